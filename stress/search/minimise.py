"""Shrink a failure, and run the smaller cases to prove it the smallest."""

from contextlib import suppress
from math import inf

from stress.model.case import Plan, singly
from stress.model.counterexample import Counterexample
from stress.model.message import Message
from stress.model.options import DEFAULT_BUDGET
from stress.model.progress import CONFIRMING
from stress.model.verdict import Verdict
from stress.search.job import Job
from stress.search.runner import Budget, Runner

# Each of these takes seconds to reach, so after so many more of them the input is left as it is.
_SLOW_VERDICTS, _SLOW_FAILURES = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT]), 2
# Enough to find a boundary with fresh processes.
_SHRINK_SECONDS = 12
# A slow failure is shrunk for so long, with each run ended at the ceiling.
_HURRIED_SECONDS, _CEILING = 3, 0.2
# If that finds nothing that fails under the real limit, shrinking gets this share of the limit.
_SHARE_UNHURRIED = 0.25


class _Spent(Exception):
    """No more cases may run."""


def minimise(job: Job, runner: Runner, time_limit: float) -> None:
    options = job.options
    if options.cases:
        budget = Budget(options.budget or _SHRINK_SECONDS, options.cases)
    else:
        budget = Budget(options.budget or DEFAULT_BUDGET)

    def among(verdicts: frozenset[Verdict]) -> None:
        if _smallest(runner, verdicts).verdict in options.unshrunk:
            return
        if _is_slow(runner, verdicts):
            _minimise_in_a_hurry(runner, verdicts, time_limit)
        if not _is_slow(runner, verdicts):
            _minimise(runner, verdicts, Budget(_SHRINK_SECONDS), budget)

    if options.keep_going:
        done: set[Verdict] = set()
        while verdict := min(runner.tally.smallest.keys() - done, default=None):
            among(frozenset([verdict]))
            done.add(verdict)
    elif runner.tally.smallest:
        among(job.sought(runner.tally))


def _is_slow(runner: Runner, verdicts: frozenset[Verdict]) -> bool:
    return _smallest(runner, verdicts).verdict in _SLOW_VERDICTS


def _smallest(runner: Runner, verdicts: frozenset[Verdict]) -> Counterexample:
    """A suspect stands for a failure, for as long as it is in the tally."""
    failure = runner.tally.least(verdicts)
    assert failure
    return min([failure, *runner.tally.suspects], key=lambda each: each.given.size)


def _minimise_in_a_hurry(runner: Runner, verdicts: frozenset[Verdict], time_limit: float) -> None:
    """A run that passes under the ceiling has passed. One that does not may yet."""
    runner.ceiling = min(_CEILING, time_limit / 2)
    try:
        _minimise(runner, verdicts, Budget(_HURRIED_SECONDS * 2 / 3), Budget(_HURRIED_SECONDS / 3))
    finally:
        suspects, runner.tally.suspects, runner.ceiling = runner.tally.suspects, [], inf
    if not suspects:
        return
    runner.phase, before = CONFIRMING, _smallest(runner, verdicts)
    least = min((each.given for each in suspects), key=lambda given: given.size)
    if least.size < before.given.size:
        runner.run(singly([least.case]), verdicts, Budget())
        if _smallest(runner, verdicts) is before:  # It is only slow, and does not hang.
            _minimise(runner, verdicts, Budget(time_limit * _SHARE_UNHURRIED), Budget(0))


def _minimise(
    runner: Runner, verdicts: frozenset[Verdict], for_shrinking: Budget, for_smaller: Budget
) -> None:
    """Leave in the tally the smallest failure of these verdicts that can be found."""
    problem, tally, slow_failures = runner.problem, runner.tally, 0

    def attempt(plan: Plan) -> Counterexample:
        nonlocal slow_failures
        if slow_failures >= _SLOW_FAILURES or tally.disagreement or not left():
            raise _Spent
        met = runner.run(plan, verdicts | _SLOW_VERDICTS, left())
        # Under a ceiling, even they are quick.
        slow_failures += bool(met & _SLOW_VERDICTS) and runner.ceiling == inf
        return _smallest(runner, verdicts)

    runner.phase, left = Message("shrinking"), for_shrinking.countdown(tally.coverage)
    with suppress(_Spent):
        problem.shrink(_smallest(runner, verdicts), attempt, tally)
    runner.phase, left = Message("trying smaller inputs"), for_smaller.countdown(tally.coverage)
    # Even where the walk cannot end in a proof, it meets failures that no shrinking leads to.
    with suppress(_Spent):
        before = None
        while before != (now := (_smallest(runner, verdicts), slow_failures)):
            before = now
            attempt(problem.smaller(now[0], runner.fast))
