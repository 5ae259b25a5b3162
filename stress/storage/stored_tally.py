"""A tally as checkpoints hold it. To change one of these types is to make a new format."""

from collections import Counter
from dataclasses import replace

from msgspec import Struct

from stress.model.case import Batch, Case, Input, Span
from stress.model.counterexample import Counterexample
from stress.model.message import plain
from stress.model.problem import Problem
from stress.model.run import Cause, Fault, Run
from stress.model.tally import Tally
from stress.model.verdict import Verdict


class _Outcome(Struct):
    output: str
    errors: str
    fault: Verdict | None
    detail: str


class _Failure(Struct):
    case: Case
    outcome: _Outcome
    fresh: bool
    unsteady: bool


class Format2(Struct):
    covered: list[tuple[Case, list[Span]]]  # A prefix, and the spans of the last integer.
    smallest: list[_Failure]
    failing: list[tuple[Case, int]]  # By region.
    slowest: tuple[float, Case] | None
    fresh: "Format2 | None"


def stored(tally: Tally) -> Format2:
    return Format2(
        [(batch.prefix, batch.spans) for batch in tally.coverage],
        list(map(_stored_failure, tally.smallest.values())),
        list(tally.failing.items()),
        (tally.slowest[0], tally.slowest[1].case) if tally.slowest else None,
        stored(tally.fresh) if tally.fresh else None,
    )


def _stored_failure(failure: Counterexample) -> _Failure:
    seen = failure.run
    outcome = _Outcome(
        seen.output, seen.errors, seen.verdict, plain(seen.fault.words) if seen.fault else ""
    )
    return _Failure(failure.given.case, outcome, seen.fresh, failure.unsteady)


def restored(saved: Format2, problem: Problem) -> Tally:
    """Raises ValueError if it cannot be a tally of this problem."""
    tally = Tally(failing=Counter(dict(saved.failing)))
    tally.fresh = restored(saved.fresh, problem) if saved.fresh else None
    for prefix, spans in saved.covered:
        tally.coverage.add_batch(Batch(prefix, spans))
    for each in saved.smallest:
        seen = each.outcome
        outcome = Run(seen.output, seen.errors, _fault(seen), fresh=each.fresh)
        failure = problem.grade(_input(problem, each.case), outcome)
        if not failure:
            raise ValueError("a stored failure passes")
        tally.keep_if_smallest(replace(failure, unsteady=each.unsteady))
    if saved.slowest:
        tally.slowest = saved.slowest[0], _input(problem, saved.slowest[1])
    return tally


def _fault(seen: _Outcome) -> Fault | None:
    """Only its verdict is stored. A fresh run gives the exact cause before it is shown."""
    return next((Fault(cause, seen.detail) for cause in Cause if cause.verdict is seen.fault), None)


def _input(problem: Problem, case: Case) -> Input:
    given = problem.input(case)
    if not given:
        raise ValueError("a stored case is not in play")
    return given


class _Variant1(Struct):
    distinct: bool


class _Coverage1(Struct):
    variant: _Variant1
    edges: dict[int, list[int]]


class _Failure1(Struct):
    pair: Case
    outcome: _Outcome
    by_reference: bool


class Format1(Struct):
    coverage: _Coverage1
    smallest: dict[str, _Failure1]
    failing_cells: dict[int, dict[int, int]]
    slowest: tuple[float, Case] | None


def restored_1(old: Format1, problem: Problem) -> Tally:
    covered: list[tuple[Case, list[Span]]] = []
    for first, cuts in old.coverage.edges.items():
        if old.coverage.variant.distinct:  # It listed as covered the case that is not valid.
            cuts = sorted({*cuts} ^ {first, first + 1})
        covered.append(((first,), list(zip(cuts[::2], cuts[1::2], strict=True))))
    smallest = [_Failure(f.pair, f.outcome, f.by_reference, False) for f in old.smallest.values()]
    failing: list[tuple[Case, int]] = [
        ((row, column), count)
        for row, counts in old.failing_cells.items()
        for column, count in counts.items()
    ]
    tally = restored(Format2(covered, smallest, failing, old.slowest, None), problem)
    # It tells of its failures alone whether a fresh process ran them.
    tally.fresh = Tally(fresh=None)
    for failure in tally.smallest.values():
        if failure.run.fresh:
            tally.fresh.count(failure.given, failure.run, failure)
    return tally
