"""A whole search: the opening, more inputs while the budget lasts, and then shrinking."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from math import inf
from statistics import mode

from stress.inputs.fixed import READY
from stress.inputs.source import Source, Terms
from stress.model.input import Input, Plan
from stress.model.progress import Phase, Progress
from stress.model.results.what_ran import Stop
from stress.model.ruling import Ruling
from stress.model.run import Cause
from stress.model.tally import AnyTally
from stress.model.verdict import ANY_VERDICT, CheckError, Verdict
from stress.problems.problem import Problem
from stress.programs.engines import session
from stress.programs.program import Program
from stress.search import cluster, hash_seeds, workers
from stress.search.job import Ending, Job
from stress.search.minimise import minimise
from stress.search.runner import Budget, Runner

# If most inputs are dropped, the search ends after _DROPS of them, or _SLOW_DROPS that timed out.
_DROPS, _SLOW_DROPS = 200, 4
_SLOW_SAMPLES = 3  # After this many samples have timed out, the others are not run.
_TURN = 500  # How many origins a source plans before the next source has its turn.


def hunt(job: Job, program: Program, tally: AnyTally) -> Ending:
    """Search and shrink, and add each run to the tally. It stays valid however this ends."""
    try:
        if job.only:
            return _run_alone(job, program, tally, job.only)
        try:
            ending = _search_and_shrink(job, program, tally)
        finally:
            if job.checkpoint and tally.is_whole:
                job.checkpoint.save(tally)
    except KeyboardInterrupt:
        return Ending(Stop.INTERRUPTED)
    except CheckError as error:
        return Ending(Stop.ERROR, str(error))
    if tally.disagreement:
        return Ending(Stop.ENGINE_DISAGREED)
    if tally.smallest and not job.effort.keep_going:
        return ending
    is_whole = tally.coverage.cases >= job.problem.domain.total
    return ending._replace(stop=Stop.ALL_CASES_RAN if is_whole else Stop.BUDGET_SPENT)


def _run_alone(job: Job, program: Program, tally: AnyTally, given: Input) -> Ending:
    with session.borrow(program) as running:
        ruling = job.problem.judge.rule_again(running.fresh, given)
    if ruling.doubt:
        raise CheckError(ruling.doubt.as_an_error())
    if not ruling.failed:
        ruling = hash_seeds.under_other_hash_seeds(job.problem, program, [given], tally) or ruling
    tally.count(ruling)
    return Ending(Stop.ALL_CASES_RAN, transcript=ruling.run)


def _search_and_shrink(job: Job, program: Program, tally: AnyTally) -> Ending:
    problem, effort, terms = job.problem, job.effort, job.terms(program)
    about = problem.domain.noun, problem.domain.total
    bound_for = problem.bound_for and partial(problem.bound_for, terms)

    def heartbeat() -> None:
        if job.checkpoint and job.checkpoint.is_due():
            job.checkpoint.save(tally)
        _require_judged_inputs(tally, at_the_end=False)
        counts = tally.coverage.cases, tally.resumed, time.monotonic() - started
        job.listener(Progress(runner.phase, *counts, *about, tally.least(), bound_for))

    if job.checkpoint:
        job.checkpoint.engines.add(program.engine)
        job.checkpoint.save(tally)
    # A sweep keeps its order.
    is_a_sweep = effort.mode == "exhaustive" and problem.domain.total < inf
    remembered = [] if is_a_sweep or effort.mode == "random" else [*filter(None, job.remembered())]
    with (
        cluster.connected(problem, program, effort.scheduler)
        if effort.scheduler
        else workers.local(problem, program, effort.jobs, tally)
    ) as pool:
        runner = Runner(problem, pool, tally, heartbeat)
        started = time.monotonic()
        _search(job, runner, terms, remembered)
        _require_judged_inputs(tally, at_the_end=True)
        if not tally.smallest and (
            failure := hash_seeds.at_a_pass(problem, program, terms, tally, remembered)
        ):
            tally.count(failure)
        starts = {verdict: failure.given for verdict, failure in tally.smallest.items()}
        # If the file may be for another problem, the failing sample shows that best, so keep it.
        is_doubted = _suggests_another_problem(problem, program, tally.least())
        # Smaller inputs cannot be judged by a reference that fails a sample.
        if not (is_doubted or any(each.reference_fails_too for each in tally.smallest.values())):
            minimise(job, runner, terms, program.limits.seconds)
    if tally.smallest:
        runner.phase = Phase.CONFIRMING
        heartbeat()
    return Ending(Stop.FAILURE, starts=starts, fails_the_sample=is_doubted)


def _search(job: Job, runner: Runner, terms: Terms, remembered: list[Input]) -> None:
    problem, effort, tally = job.problem, job.effort, runner.tally
    cases = (effort.cases or inf) - (tally.coverage.cases - tally.resumed)
    left = Budget(effort.seconds or inf, cases).countdown(tally.coverage)

    def is_all_covered() -> bool:
        return bool(tally.coverage.cases >= problem.domain.total)

    def follow(
        source: Source, plan: Plan, halts: frozenset[Verdict], budget: Callable[[], Budget]
    ) -> bool:
        """Run a plan, and return whether it reached its end.

        The runner is started again if budget is left, as repeated inputs do not count against it.
        """
        while halts.isdisjoint(tally.smallest) and not tally.disagreement:
            if not budget() and tally.coverage.cases:
                return is_all_covered()
            if is_all_covered() or (first := next(plan, None)) is None:
                return True
            runner.run(source, chain([first], plan), halts, budget())
        return False

    runner.phase = Phase.OPENING
    for _ in range(_SLOW_SAMPLES):
        if not runner.run(READY, iter(problem.listed), frozenset([Verdict.TIME_LIMIT]), Budget()):
            break
    # Run the earlier failures first: an engine that was blamed may have been right about some.
    follow(READY, iter(list(tally.once_smallest)), ANY_VERDICT, Budget)
    opening = [(source, plan) for source in problem.sources for plan in source.opening(terms)]
    opening.insert(1, (READY, iter(remembered)))
    is_default = effort.budget is None and effort.cases is None
    tally.has_opened = all(
        follow(*each, ANY_VERDICT, Budget if is_default else left) for each in opening
    )
    if problem.spread and tally.has_opened:
        rest = left()  # Its time is not taken from the budget, since it may wait for a build.
        last_case = tally.coverage.cases + rest.cases
        follow(READY, iter(problem.spread.inputs()), ANY_VERDICT, Budget)
        left = Budget(rest.seconds, last_case - tally.coverage.cases).countdown(tally.coverage)
    runner.phase = Phase.SEARCHING
    halts = frozenset() if effort.keep_going else ANY_VERDICT
    for source, plan in _in_turns((each, each.further(terms, tally)) for each in problem.sources):
        if not follow(source, plan, halts, left) or is_all_covered():
            return


def _in_turns(plans: Iterable[tuple[Source, Iterable[Plan]]]) -> Iterator[tuple[Source, Plan]]:
    """Let the sources take turns with parts of their plans, until only one has any left."""
    waiting = [(source, own) for source, each in plans if (own := list(each))]
    while len(waiting) > 1:
        source, own = waiting.pop(0)
        if part := list(islice(own[0], _TURN)):
            yield source, iter(part)
        if own := own if part else own[1:]:
            waiting.append((source, own))
    yield from ((source, plan) for source, own in waiting for plan in own)


def _require_judged_inputs(tally: AnyTally, at_the_end: bool) -> None:
    """Raise an error if most inputs were dropped, since a pass would then mean little."""
    if tally.smallest or len(tally.dropped) <= tally.coverage.cases:
        return
    dropped, total = list(tally.dropped.values()), len(tally.dropped) + tally.coverage.cases
    if tally.coverage.cases and all(each.breaks_a_promise for each in dropped):
        return
    slow = sum(each.is_slow for each in dropped)
    if at_the_end or len(dropped) >= _DROPS or slow >= _SLOW_DROPS:
        reason = mode(each.reason for each in dropped)
        example = next(each for each in dropped if each.reason == reason)
        raise CheckError(
            "{dropped:,} of {total:,} inputs were dropped; {example}",
            dropped=len(dropped),
            total=total,
            example=example,
        )


def _suggests_another_problem(problem: Problem, program: Program, failure: Ruling | None) -> bool:
    """Whether the problem was guessed, and the file fails a sample and passes no usual input."""
    usual = problem.usual
    if not (failure and problem.is_guessed and failure.given in usual.samples):
        return False
    if failure.run.cause is Cause.LOCAL_FILE:
        return False
    with session.borrow(program) as running:
        for given in chain(usual.samples, usual.drawn):
            if given == failure.given:
                continue
            ruling = problem.judge.rule_again(running, given)
            if ruling.passed:
                return False
            if ruling.verdict is Verdict.TIME_LIMIT:  # More runs would take too long.
                break
    return True
