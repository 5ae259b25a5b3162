"""A tally as checkpoints hold it. To change one of these types is to make a new format."""

from collections import Counter

import numpy as np
from msgspec import Struct

from oracle.variant import Variant
from stress.candidates.interface import Outcome
from stress.search.coverage import Coverage
from stress.search.judge import Failure
from stress.search.tally import Tally
from stress.verdict import Verdict


class _Failure(Struct):
    case: tuple[int, int]
    verdict: Verdict
    output: str
    errors: str
    reason: str
    by_fresh: bool
    unsteady: bool


class Format2(Struct):
    covered: list[tuple[list[int], list[tuple[int, int]]]]  # [N], and the spans of K that ran.
    smallest: list[_Failure]
    failing_cells: list[tuple[tuple[int, int], int]]
    slowest: tuple[float, tuple[int, int]] | None
    fresh: "Format2 | None"


def stored(tally: Tally) -> Format2:
    coverage = tally.coverage
    return Format2(
        [([n], list(coverage.spans(n))) for n in coverage.edges],
        [
            _Failure(
                *(f.pair, f.verdict, f.outcome.output, f.outcome.errors, f.reason),
                *(f.by_reference, f.unsteady),
            )
            for f in tally.smallest.values()
        ],
        list(tally.failing_cells.items()),
        tally.slowest,
        stored(tally.fresh) if tally.fresh else None,
    )


def restored(saved: Format2, variant: Variant) -> Tally:
    coverage = Coverage(variant)
    for [n], spans in saved.covered:
        for span in spans:
            coverage.add(n, *span)
    return Tally(
        coverage,
        {f.verdict: _restored_failure(f) for f in saved.smallest},
        Counter(dict(saved.failing_cells)),
        saved.slowest,
        restored(saved.fresh, variant) if saved.fresh else None,
    )


def _restored_failure(f: _Failure) -> Failure:
    outcome = Outcome(f.output, f.errors)
    if f.verdict is not Verdict.WRONG_ANSWER:
        outcome = Outcome(f.output, f.errors, f.verdict, f.reason)
    return Failure(f.case, f.verdict, outcome, f.reason, f.by_fresh, f.unsteady)


class _Coverage1(Struct):
    edges: dict[int, list[int]]


class _Outcome1(Struct):
    output: str
    errors: str


class _Failure1(Struct):
    pair: tuple[int, int]
    verdict: Verdict
    outcome: _Outcome1
    reason: str
    by_reference: bool


class Format1(Struct):
    coverage: _Coverage1
    smallest: dict[str, _Failure1]
    failing_cells: dict[int, dict[int, int]]
    slowest: tuple[float, tuple[int, int]] | None


def restored_1(old: Format1, variant: Variant) -> Tally:
    """Format 1 tells of its failures alone whether a fresh process ran them."""
    smallest = [
        _Failure(
            f.pair, f.verdict, f.outcome.output, f.outcome.errors, f.reason, f.by_reference, False
        )
        for f in old.smallest.values()
    ]
    spans = [([n], list(zip(e[::2], e[1::2], strict=True))) for n, e in old.coverage.edges.items()]
    cells = [((n, k), count) for n, row in old.failing_cells.items() for k, count in row.items()]
    tally = restored(Format2(spans, smallest, cells, old.slowest, None), variant)
    tally.fresh = Tally(Coverage(variant))
    for failure in tally.smallest.values():
        if failure.by_reference:
            ks = np.array(failure.pair[1:])
            tally.fresh.count(failure.pair[0], ks, by_fresh=True)
            tally.fresh.count_failures(failure, ks)
    return tally
