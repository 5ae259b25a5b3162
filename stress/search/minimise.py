"""Shrink a failure, and run the smaller inputs to prove it the smallest."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf

from stress.inputs.fixed import READY
from stress.inputs.shrink_loop import OutOfBudget, repeat_while_shrinking
from stress.inputs.source import Source, Terms
from stress.model.input import Input, Plan
from stress.model.progress import Phase
from stress.model.ruling import Ruling
from stress.model.run import Cause
from stress.model.settings.options import DEFAULT_BUDGET
from stress.model.settings.tuning import SearchTuning
from stress.model.verdict import Verdict
from stress.search.job import Job
from stress.search.runner import Budget, Runner

_SLOW_VERDICTS = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT])
_SLOW_FAILURES = 2  # Each such failure takes seconds, so shrinking stops after meeting so many.
# If the result passes at the real limit, it is shrunk with no ceiling for this share of that limit.
_SHARE_OF_THE_LIMIT = 0.25


def minimise(job: Job, runner: Runner, terms: Terms, time_limit: float) -> None:
    """Shrink the failure that is sought, or with --keep-going one of each verdict."""
    tally = runner.tally
    if job.effort.keep_going:
        done: set[Verdict] = set()
        while waiting := tally.smallest.keys() - done:  # Shrinking may meet a new verdict.
            verdict = min(waiting)
            _minimise_one(job, _Minimiser(runner, terms, frozenset([verdict])), time_limit)
            done.add(verdict)
    elif tally.smallest:
        _minimise_one(job, _Minimiser(runner, terms, job.sought(tally)), time_limit)


def _minimise_one(job: Job, minimiser: "_Minimiser", time_limit: float) -> None:
    effort, failure = job.effort, minimiser.failure
    tuning = effort.tuning.search
    if failure.verdict in effort.unshrunk or failure.run.cause is Cause.STALLED:
        return
    if failure.verdict is Verdict.WRONG_ANSWER and not job.problem.key.judges_every_output:
        return
    if failure.verdict in _SLOW_VERDICTS:
        minimiser.under_a_ceiling(time_limit, tuning)
    if minimiser.failure.verdict in _SLOW_VERDICTS:
        return
    if effort.cases:
        for_smaller = Budget(effort.budget or tuning.shrink_seconds, effort.cases)
    else:
        for_smaller = Budget(effort.budget or DEFAULT_BUDGET)
    minimiser.within(Budget(tuning.shrink_seconds), for_smaller)


class _Minimiser:
    """Looks for the smallest failure with one of these verdicts, and leaves it in the tally.

    The sources try their inputs through it, as their `Attempts`.
    """

    def __init__(self, runner: Runner, terms: Terms, verdicts: frozenset[Verdict]) -> None:
        self._runner = runner
        self._terms = terms
        self._verdicts = verdicts
        self._left = Budget().countdown(runner.tally.coverage)
        self._slow_failures = 0

    @property
    def failure(self) -> Ruling:
        """The smallest failure so far. A suspect counts as one while it is in the tally."""
        least = self._runner.tally.least(self._verdicts)
        assert least
        return min([least, *self._runner.tally.suspects], key=lambda each: each.given.rank)

    @property
    def smallest(self) -> Input:
        return self.failure.given

    def under_a_ceiling(self, time_limit: float, tuning: SearchTuning) -> None:
        """Shrink with a short timeout, and then check again at the real limit."""
        runner = self._runner
        third = tuning.seconds_under_a_ceiling / 3
        runner.ceiling = min(tuning.ceiling, time_limit / 2)
        try:
            self.within(Budget(2 * third), Budget(third))
            suspect = self.failure
        finally:
            runner.tally.suspects = []
            runner.ceiling = inf
        before = self.failure
        if suspect is before:
            return
        runner.phase = Phase.CONFIRMING
        runner.run(READY, iter([suspect.given]), self._verdicts, Budget())
        if self.failure is before:  # That input was only slow, and does not hang.
            self.within(Budget(time_limit * _SHARE_OF_THE_LIMIT), Budget(0))

    def within(self, for_shrinking: Budget, for_smaller: Budget) -> None:
        """Shrink within the first budget, and then run all smaller inputs within the second."""
        self._slow_failures = 0
        self._begin(Phase.SHRINKING, for_shrinking)
        # If the program opens a missing file, every input fails. Keep the sample then.
        if self.failure.run.cause is not Cause.LOCAL_FILE:
            with suppress(OutOfBudget):
                for source in self._runner.problem.sources:
                    source.shrink(self.smallest, self)
        self._begin(Phase.PROVING, for_smaller)
        # These runs may find failures that shrinking missed, even if they end before a proof.
        with suppress(OutOfBudget):
            repeat_while_shrinking(lambda: (self.failure, self._slow_failures), self._run_smaller)

    def _begin(self, phase: Phase, budget: Budget) -> None:
        self._runner.phase = phase
        self._left = budget.countdown(self._runner.tally.coverage)

    def _run_smaller(self) -> None:
        for source in self._runner.problem.sources:
            self._attempt(source, source.smaller(self.smallest, self._terms))

    def check_the_time(self) -> None:
        is_too_slow = self._slow_failures >= _SLOW_FAILURES
        if is_too_slow or self._runner.tally.disagreement or not self._left():
            raise OutOfBudget

    def consider(self, inputs: Iterable[Input]) -> bool:
        before = self.smallest.key
        self._attempt(READY, iter(inputs))
        return self.smallest.key != before

    def _attempt(self, source: Source, plan: Plan) -> None:
        self.check_the_time()
        met = self._runner.run(source, plan, self._verdicts | _SLOW_VERDICTS, self._left())
        # Under a ceiling, slow verdicts take little time, so they are not counted.
        if met & _SLOW_VERDICTS and self._runner.ceiling == inf:
            self._slow_failures += 1
