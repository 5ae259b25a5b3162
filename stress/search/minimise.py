"""Shrink a failure, and run the smaller inputs to prove it the smallest."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf

from stress.inputs.fixed import READY
from stress.inputs.source import Source, Terms
from stress.model.input import Input, Plan
from stress.model.progress import Phase
from stress.model.ruling import Ruling
from stress.model.run import Cause
from stress.model.settings.options import DEFAULT_BUDGET
from stress.model.verdict import Verdict
from stress.search.job import Job
from stress.search.runner import Budget, Runner

# Each such failure takes seconds, so shrinking stops after meeting _SLOW_FAILURES of them.
_SLOW_VERDICTS, _SLOW_FAILURES = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT]), 2
# Enough for a binary search, even with a new process for each run.
_SHRINK_SECONDS = 12
# A slow failure is shrunk for this long, and each run is stopped after _CEILING seconds.
_SECONDS_UNDER_A_CEILING, _CEILING = 3, 0.2
# If the result passes at the real limit, it is shrunk with no ceiling for this share of that limit.
_SHARE_OF_THE_LIMIT = 0.25


class _OutOfBudget(Exception):
    """The budget for this step of shrinking is used up."""


def minimise(job: Job, runner: Runner, terms: Terms, time_limit: float) -> None:
    effort = job.effort
    if effort.cases:
        budget = Budget(effort.budget or _SHRINK_SECONDS, effort.cases)
    else:
        budget = Budget(effort.budget or DEFAULT_BUDGET)

    def among(verdicts: frozenset[Verdict]) -> None:
        shrinking = _Minimiser(runner, terms, verdicts)
        smallest = shrinking.smallest
        if smallest.verdict in effort.unshrunk or smallest.run.cause is Cause.STALLED:
            return
        if smallest.verdict is Verdict.WRONG_ANSWER and not job.problem.has_a_judge:
            return
        if smallest.verdict in _SLOW_VERDICTS:
            shrinking.under_a_ceiling(time_limit)
        if shrinking.smallest.verdict not in _SLOW_VERDICTS:
            shrinking.within(Budget(_SHRINK_SECONDS), budget)

    if effort.keep_going:
        done: set[Verdict] = set()
        while verdict := min(runner.tally.smallest.keys() - done, default=None):
            among(frozenset([verdict]))
            done.add(verdict)
    elif runner.tally.smallest:
        among(job.sought(runner.tally))


class _Minimiser:
    """Looks for the smallest failure with one of these verdicts, and leaves it in the tally."""

    def __init__(self, runner: Runner, terms: Terms, verdicts: frozenset[Verdict]) -> None:
        self._runner, self._terms, self._verdicts = runner, terms, verdicts
        self._left, self._slow_failures = Budget().countdown(runner.tally.coverage), 0

    @property
    def smallest(self) -> Ruling:
        """The smallest failure so far. A suspect counts as one while it is in the tally."""
        failure = self._runner.tally.least(self._verdicts)
        assert failure
        return min([failure, *self._runner.tally.suspects], key=lambda each: each.given.rank)

    def under_a_ceiling(self, time_limit: float) -> None:
        """Shrink with a short timeout, and then check again at the real limit."""
        runner, third = self._runner, _SECONDS_UNDER_A_CEILING / 3
        runner.ceiling = min(_CEILING, time_limit / 2)
        try:
            self.within(Budget(2 * third), Budget(third))
            least = self.smallest
        finally:
            runner.tally.suspects, runner.ceiling = [], inf
        if least is not (before := self.smallest):
            runner.phase = Phase.CONFIRMING
            runner.run(READY, iter([least.given]), self._verdicts, Budget())
            if self.smallest is before:  # That input was only slow, and does not hang.
                self.within(Budget(time_limit * _SHARE_OF_THE_LIMIT), Budget(0))

    def within(self, for_shrinking: Budget, for_smaller: Budget) -> None:
        """Shrink within the first budget, and then run all smaller inputs within the second."""
        runner, self._slow_failures = self._runner, 0
        runner.phase, self._left = Phase.SHRINKING, for_shrinking.countdown(runner.tally.coverage)
        # If the program opens a missing file, every input fails. Keep the sample then.
        if self.smallest.run.cause is not Cause.LOCAL_FILE:
            with suppress(_OutOfBudget):
                for source in runner.problem.sources:
                    source.shrink(self.smallest.given, self)
        runner.phase, self._left = Phase.PROVING, for_smaller.countdown(runner.tally.coverage)
        # These runs may find failures that shrinking missed, even if they end before a proof.
        with suppress(_OutOfBudget):
            before = None
            while before != (now := (self.smallest, self._slow_failures)):
                before = now
                for source in runner.problem.sources:
                    self._attempt(source, source.smaller(self.smallest.given, self._terms))

    def check_the_time(self) -> None:
        if (
            self._slow_failures >= _SLOW_FAILURES
            or self._runner.tally.disagreement
            or not self._left()
        ):
            raise _OutOfBudget

    def smallest_after(self, inputs: Iterable[Input]) -> Input:
        self._attempt(READY, iter(inputs))
        return self.smallest.given

    def _attempt(self, source: Source, plan: Plan) -> None:
        self.check_the_time()
        met = self._runner.run(source, plan, self._verdicts | _SLOW_VERDICTS, self._left())
        # Under a ceiling, slow verdicts take little time, so they are not counted.
        self._slow_failures += bool(met & _SLOW_VERDICTS) and self._runner.ceiling == inf
