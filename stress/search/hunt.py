"""A whole search: find a failure, shrink it, and run the smaller cases to prove it the smallest."""

import time
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from stress.model.case import Case, Input, Plan
from stress.model.options import DEFAULT_BUDGET, Options
from stress.model.outcome import Counterexample, Outcome
from stress.model.progress import Progress
from stress.model.result import Stop
from stress.model.tally import Tally
from stress.model.verdict import ANY_VERDICT, CheckError, Verdict
from stress.programs import session
from stress.programs.program import Program
from stress.search import workers
from stress.search.job import Job
from stress.search.runner import Budget, Runner

# Each of these takes seconds to reach, so after so many more of them the input is left as it is.
_SLOW_VERDICTS, _SLOW_FAILURES = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT]), 2
# Enough to find a boundary with fresh processes.
_SHRINK_SECONDS = 12


class Ending(NamedTuple):
    stop: Stop
    error: str = ""
    transcript: Outcome | None = None

    @property
    def was_cut_short(self) -> bool:
        return self.stop in (Stop.INTERRUPTED, Stop.ERROR)


def hunt(job: Job, program: Program, tally: Tally) -> Ending:
    """Add to the tally. However this ends, what the tally holds is true."""
    try:
        if job.problem.only:
            return _run_alone(job, program, tally, job.problem.only)
        try:
            _search_and_shrink(job, program, tally)
        except CheckError:
            _save(job, tally)
            raise
        _save(job, tally)
    except KeyboardInterrupt:
        return Ending(Stop.INTERRUPTED)
    except CheckError as error:
        return Ending(Stop.ERROR, str(error))
    if tally.disagreement:
        return Ending(Stop.ENGINE_DISAGREED)
    if tally.smallest and not job.options.keep_going:
        return Ending(Stop.FAILURE)
    is_whole = tally.coverage.cases >= job.problem.total
    return Ending(Stop.ALL_CASES_RAN if is_whole else Stop.BUDGET_SPENT)


def _run_alone(job: Job, program: Program, tally: Tally, given: Input) -> Ending:
    with session.borrow(program) as running:
        outcome = running.run_fresh(given.text)
    tally.count(given, outcome, job.problem.grade(given, outcome))
    return Ending(Stop.ALL_CASES_RAN, transcript=outcome)


def _save(job: Job, tally: Tally) -> None:
    if job.checkpoint:
        job.checkpoint.save(tally)


def _search_and_shrink(job: Job, program: Program, tally: Tally) -> None:
    problem, options, resumed = job.problem, job.options, tally.coverage.cases

    def heartbeat() -> None:
        if job.checkpoint and job.checkpoint.is_due():
            job.checkpoint.save(tally)
        counts = tally.coverage.cases, resumed, time.monotonic() - started
        job.listener(Progress(problem, *counts, runner.fast, runner.phase, tally.least()))

    if job.checkpoint:
        job.checkpoint.engines.add(program.engine)
        job.checkpoint.save(tally)
    remembered = tally.once_smallest + (job.history.cases if options.seed is None else [])
    with workers.start(problem, program, options) as pool:
        runner = Runner(problem, bool(program.fast), pool, tally, heartbeat)
        started = time.monotonic()
        _search(runner, options, remembered)
        _minimise_each(runner, options)
    if tally.smallest:
        runner.phase = "confirming"
        heartbeat()


def _search(runner: Runner, options: Options, remembered: list[Case]) -> None:
    problem, tally = runner.problem, runner.tally
    left = Budget(options.seconds or inf, options.cases or inf).countdown(tally.coverage)
    is_default = options.budget is None and options.cases is None

    def go(plan: Plan, halts: frozenset[Verdict], budget: Budget) -> None:
        if halts.isdisjoint(tally.smallest) and (budget or not tally.coverage.cases):
            runner.run(plan, halts, budget)

    runner.phase = "opening"
    for plan in problem.opening(runner.fast, remembered):
        # After a failure the verdict is settled, so the budget may end the opening.
        go(plan, ANY_VERDICT, Budget() if is_default else left())
    runner.phase = "searching"
    for plan in problem.after_the_opening(runner.fast):
        go(plan, frozenset() if options.keep_going else ANY_VERDICT, left())


def _minimise_each(runner: Runner, options: Options) -> None:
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
        _minimise(runner, ANY_VERDICT, budget)


def _minimise(runner: Runner, verdicts: frozenset[Verdict], budget: Budget) -> None:
    """Leave in the tally the smallest failure of these verdicts that can be found."""
    problem, tally, slow_failures = runner.problem, runner.tally, 0

    def smallest() -> Counterexample:
        failure = tally.least(verdicts)
        assert failure
        return failure

    def attempt(plan: Plan) -> Counterexample:
        nonlocal slow_failures
        if slow_failures < _SLOW_FAILURES and (allowance := left()):
            met = runner.run(plan, verdicts | _SLOW_VERDICTS, allowance)
            slow_failures += bool(met & _SLOW_VERDICTS)
        return smallest()

    runner.phase = "shrinking"
    left: Callable[[], Budget] = Budget(_SHRINK_SECONDS).countdown(tally.coverage)
    problem.shrink(smallest(), attempt)
    runner.phase = f"trying smaller {problem.noun}s"
    left, before = budget.countdown(tally.coverage), None
    # Even where the walk cannot end in a proof, it meets failures that no shrinking leads to.
    while before != (smallest(), slow_failures):
        before = smallest(), slow_failures
        attempt(problem.smaller(smallest(), runner.fast))
