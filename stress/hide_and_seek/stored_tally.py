"""How a checkpoint stores a tally of pairs. A change to a Struct here needs a new format number."""

from collections import Counter
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from oracle.variant import Pair
from stress.hide_and_seek.grading import grade
from stress.hide_and_seek.space import Space, Span, as_input, pair_of
from stress.hide_and_seek.spans import Spans
from stress.model.input import Input
from stress.model.message import Message, plain
from stress.model.ruling import Ruling
from stress.model.run import Cause, Fault, Run
from stress.model.tally import Tally
from stress.model.verdict import Verdict
from stress.storage.cache import digest


class _Outcome(Struct):
    output: str
    errors: str
    fault: Verdict | None
    detail: str


class _Failure(Struct):
    case: Pair
    outcome: _Outcome
    fresh: bool
    unsteady: bool


class _TallyFormat2(Struct):
    covered: list[tuple[tuple[int], list[Span]]]  # N, and the spans of K.
    smallest: list[_Failure]
    failing: list[tuple[Pair, int]]  # The number of failing pairs in each cell of the grid.
    slowest: tuple[float, Pair] | None
    fresh: "_TallyFormat2 | None"


class _Variant1(Struct):
    distinct: bool


class _Coverage1(Struct):
    variant: _Variant1
    edges: dict[int, list[int]]


class _Failure1(Struct):
    pair: Pair
    outcome: _Outcome
    by_reference: bool


class _TallyFormat1(Struct):
    coverage: _Coverage1
    smallest: dict[str, _Failure1]
    failing_cells: dict[int, dict[int, int]]
    slowest: tuple[float, Pair] | None


@dataclass(frozen=True)
class StoredTally:
    space: Space

    @property
    def about(self) -> dict[str, str]:
        rules = digest(msgspec.json.encode(self.space.variant.rules))
        return {Message("another variant"): rules, Message("another range"): str(self.space.high)}

    def stored(self, tally: Tally[Spans]) -> _TallyFormat2:
        return _TallyFormat2(
            [((batch.n,), batch.spans) for batch in tally.coverage],
            list(map(_stored_failure, tally.smallest.values())),
            list(tally.coverage.failing.items()),
            (tally.slowest[0], pair_of(tally.slowest[1])) if tally.slowest else None,
            self.stored(tally.fresh) if tally.fresh else None,
        )

    def restored(self, json: bytes, version: int) -> Tally[Spans]:
        if version == 1:
            return self._restore_format_1(msgspec.json.decode(json, type=_TallyFormat1))
        return self._restore_format_2(msgspec.json.decode(json, type=_TallyFormat2))

    def _restore_format_2(self, saved: _TallyFormat2) -> Tally[Spans]:
        tally = Tally(Spans(self.space.variant, failing=Counter(dict(saved.failing))))
        tally.fresh = self._restore_format_2(saved.fresh) if saved.fresh else None
        for [n], spans in saved.covered:
            for span in spans:
                tally.coverage.add_span(n, *span)
        for each in saved.smallest:
            seen = each.outcome
            run = Run(seen.output, seen.errors, _fault(seen), fresh=each.fresh)
            if not (failure := grade(self.space.variant, self._input(each.case), run)).failed:
                raise ValueError("a stored failure passes")
            tally.keep_if_smallest(failure._replace(unsteady=each.unsteady))
        if saved.slowest:
            tally.slowest = saved.slowest[0], self._input(saved.slowest[1])
        return tally

    def _restore_format_1(self, old: _TallyFormat1) -> Tally[Spans]:
        covered: list[tuple[tuple[int], list[Span]]] = []
        for n, cuts in old.coverage.edges.items():
            if old.coverage.variant.distinct:  # Format 1 listed the invalid pair N = K as covered.
                cuts = sorted({*cuts} ^ {n, n + 1})
            covered.append(((n,), list(zip(cuts[::2], cuts[1::2], strict=True))))
        smallest = [
            _Failure(f.pair, f.outcome, f.by_reference, False) for f in old.smallest.values()
        ]
        failing = [
            ((row, column), count)
            for row, counts in old.failing_cells.items()
            for column, count in counts.items()
        ]
        tally = self._restore_format_2(_TallyFormat2(covered, smallest, failing, old.slowest, None))
        # Format 1 records only for failures whether a fresh process ran them.
        tally.fresh = Tally(tally.coverage.empty())
        for failure in tally.smallest.values():
            if failure.run.fresh:
                tally.fresh.count(failure)
        return tally

    def _input(self, pair: Pair) -> Input:
        if not self.space.allows(pair):
            raise ValueError("a stored pair is not in play")
        return as_input(*pair)


def _stored_failure(failure: Ruling) -> _Failure:
    run = failure.run
    outcome = _Outcome(
        run.output, run.errors, run.verdict, plain(run.fault.words if run.fault else "")
    )
    return _Failure(pair_of(failure.given), outcome, run.fresh, failure.unsteady)


def _fault(seen: _Outcome) -> Fault | None:
    """A fault with the stored verdict. A fresh run finds its exact cause before it is shown."""
    return next((Fault(cause, seen.detail) for cause in Cause if cause.verdict is seen.fault), None)
