"""Shrink a failure, and run the smaller cases to prove it the smallest."""

from contextlib import suppress

from stress.model.case import Plan
from stress.model.options import DEFAULT_BUDGET
from stress.model.outcome import Counterexample
from stress.model.verdict import Verdict
from stress.search.job import Job
from stress.search.runner import Budget, Runner

# Each of these takes seconds to reach, so after so many more of them the input is left as it is.
_SLOW_VERDICTS, _SLOW_FAILURES = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT]), 2
# Enough to find a boundary with fresh processes.
_SHRINK_SECONDS = 12


class _Spent(Exception):
    """No more cases may run."""


def minimise(job: Job, runner: Runner) -> None:
    options = job.options
    if options.cases:
        budget = Budget(options.budget or _SHRINK_SECONDS, options.cases)
    else:
        budget = Budget(options.budget or DEFAULT_BUDGET)
    if options.keep_going:
        done: set[Verdict] = set()
        while verdict := min(runner.tally.smallest.keys() - done, default=None):
            _minimise(runner, frozenset([verdict]), budget)
            done.add(verdict)
    elif runner.tally.smallest:
        _minimise(runner, job.sought(runner.tally), budget)


def _minimise(runner: Runner, verdicts: frozenset[Verdict], budget: Budget) -> None:
    """Leave in the tally the smallest failure of these verdicts that can be found."""
    problem, tally, slow_failures = runner.problem, runner.tally, 0

    def smallest() -> Counterexample:
        failure = tally.least(verdicts)
        assert failure
        return failure

    def attempt(plan: Plan) -> Counterexample:
        nonlocal slow_failures
        if slow_failures >= _SLOW_FAILURES or tally.disagreement or not left():
            raise _Spent
        met = runner.run(plan, verdicts | _SLOW_VERDICTS, left())
        slow_failures += bool(met & _SLOW_VERDICTS)
        return smallest()

    runner.phase, left = "shrinking", Budget(_SHRINK_SECONDS).countdown(tally.coverage)
    with suppress(_Spent):
        problem.shrink(smallest(), attempt)
    runner.phase, left = f"trying smaller {problem.noun}s", budget.countdown(tally.coverage)
    # Even where the walk cannot end in a proof, it meets failures that no shrinking leads to.
    with suppress(_Spent):
        before = None
        while before != (smallest(), slow_failures):
            before = smallest(), slow_failures
            attempt(problem.smaller(smallest(), runner.fast))
