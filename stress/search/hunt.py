"""A whole search: the opening, more cases while the budget lasts, and then shrinking."""

import time
from collections.abc import Callable
from itertools import chain
from math import inf
from statistics import mode

from stress.model.case import Case, Input, Plan, singly
from stress.model.message import Message
from stress.model.options import Options
from stress.model.progress import CONFIRMING, SEARCHING, Progress
from stress.model.result import Stop
from stress.model.run import Request
from stress.model.tally import Tally
from stress.model.verdict import ANY_VERDICT, CheckError, Verdict
from stress.programs import session
from stress.programs.program import Program
from stress.search import cluster, workers
from stress.search.job import Ending, Job
from stress.search.minimise import minimise
from stress.search.runner import Budget, Runner

# If most inputs are dropped, the search ends after so many, or so many that each cost a time limit.
_DROPS, _SLOW_DROPS = 200, 4


def hunt(job: Job, program: Program, tally: Tally) -> Ending:
    """Add to the tally. However this ends, what the tally holds is true."""
    try:
        if job.problem.only:
            return _run_alone(job, program, tally, job.problem.only)
        try:
            _search_and_shrink(job, program, tally)
        finally:
            if job.checkpoint and tally.is_whole:
                job.checkpoint.save(tally)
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
        outcome = running.run_fresh(Request(given.text))
        failure = job.problem.grade(given, outcome)
        failure = failure and job.problem.review(running, failure)
    given = failure.given if failure else given
    if given.doubt:
        raise CheckError(given.doubt.as_an_error())
    tally.count(given, outcome, failure)
    return Ending(Stop.ALL_CASES_RAN, transcript=outcome)


def _search_and_shrink(job: Job, program: Program, tally: Tally) -> None:
    problem, options = job.problem, job.options

    def heartbeat() -> None:
        if job.checkpoint and job.checkpoint.is_due():
            job.checkpoint.save(tally)
        _require_gradable_inputs(tally, at_the_end=False)
        counts = tally.coverage.cases, tally.resumed, time.monotonic() - started
        job.listener(Progress(problem, *counts, runner.fast, runner.phase, tally.least()))

    if job.checkpoint:
        job.checkpoint.engines.add(program.engine)
        job.checkpoint.save(tally)
    remembered = job.history.cases if options.seed is None else []
    with (
        cluster.connected(problem, program, options.scheduler)
        if options.scheduler
        else workers.local(problem, program, options.jobs)
    ) as pool:
        runner = Runner(problem, bool(program.fast), pool, tally, heartbeat)
        started = time.monotonic()
        _search(runner, options, remembered)
        _require_gradable_inputs(tally, at_the_end=True)
        minimise(job, runner, program.limits.seconds)
    if tally.smallest:
        runner.phase = CONFIRMING
        heartbeat()


def _search(runner: Runner, options: Options, remembered: list[Case]) -> None:
    problem, tally = runner.problem, runner.tally
    cases = (options.cases or inf) - (tally.coverage.cases - tally.resumed)
    left = Budget(options.seconds or inf, cases).countdown(tally.coverage)
    is_default = options.budget is None and options.cases is None

    def go(plan: Plan, halts: frozenset[Verdict], budget: Callable[[], Budget]) -> bool:
        """Whether the plan ran to its end. It is taken up again if some cases did not count."""
        while halts.isdisjoint(tally.smallest) and not tally.disagreement:
            if tally.coverage.cases >= problem.total:
                return True
            if not budget() and tally.coverage.cases:
                break
            if not (first := next(plan, None)):
                return True
            runner.run(chain([first], plan), halts, budget())
        return False

    runner.phase = Message("opening")
    # An engine that was blamed may have been right about some of its failures.
    go(singly(list(tally.once_smallest)), ANY_VERDICT, Budget)
    # After a failure the verdict is settled, so the budget may end the opening.
    opening = problem.opening(runner.fast, remembered)
    tally.has_opened = all(
        go(plan, ANY_VERDICT, Budget if is_default else left) for plan in opening
    )
    runner.phase = SEARCHING
    for plan in problem.after_the_opening(runner.fast, tally):
        go(plan, frozenset() if options.keep_going else ANY_VERDICT, left)


def _require_gradable_inputs(tally: Tally, at_the_end: bool) -> None:
    """A pass means little if most inputs were dropped."""
    if tally.smallest or len(tally.dropped) <= tally.coverage.cases:
        return
    dropped, total = list(tally.dropped.values()), len(tally.dropped) + tally.coverage.cases
    slow = sum(each.is_slow for each in dropped)
    if at_the_end or len(dropped) >= _DROPS or slow >= _SLOW_DROPS:
        reason = mode(each.reason for each in dropped)
        example = next(each for each in dropped if each.reason == reason)
        raise CheckError(
            Message(
                "{dropped:,} of {total:,} inputs were dropped; {example}",
                dropped=len(dropped),
                total=total,
                example=example,
            )
        )
