"""After the small inputs, check the large ones, and add what they show to the Result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from stress.limits import (
    counterexamples,
    growth_ladder,
    guessed_tests,
    large_runs,
    workbench,
    worst_case,
)
from stress.limits.answers import doubts as large_answers
from stress.limits.fair_runner import JudgedRun
from stress.limits.workbench import Workbench
from stress.model import gaps
from stress.model.evidence import SHOWN, Gap, Need
from stress.model.input import Input
from stress.model.message import Counted, Message, joined
from stress.model.progress import Progress
from stress.model.results.counterexample import Counterexample
from stress.model.results.large import Large, Untried, in_words
from stress.model.results.result import Result, Stop
from stress.model.ruling import Dropped, Ruling
from stress.model.run import Cause
from stress.model.verdict import LIMITS, CheckError, Verdict
from stress.model.words import in_bytes, our_fault, refused
from stress.problems.target import Target
from stress.programs.languages import precompiled
from stress.programs.processes import threads
from stress.programs.processes.watchdog import Cancelled
from stress.programs.program import Program
from stress.search.job import Job

_LONG = 2000  # Characters. If a shrunk failure is longer, shapes may find a shorter one.
# A pass that takes over this share of the time limit gets its growth measured.
_NEAR_THE_LIMIT = 0.5
_GUESSED_SHAPES = 2  # How many of the slowest shapes stand in for a slow small input.
_BUILD_AFTER = 1  # Seconds of search. Most wrong programs have failed by then.


@contextmanager
def building_meanwhile(job: Job) -> Iterator[Job]:
    """The same job, which builds the validator and missing precompiled headers as it searches."""
    planner = job.problem.planner
    unbuilt = [planner.validator] if planner else []
    with threads.pool(1) as pool:

        def listener(progress: Progress) -> None:
            job.listener(progress)
            if progress.seconds > _BUILD_AFTER and not progress.failure:
                precompiled.catch_up()
                if unbuilt:
                    # A build error is raised again when it is used.
                    pool.submit(unbuilt.pop().build)

        yield replace(job, listener=listener)


def checked(result: Result, target: Target, job: Job, program: Program) -> tuple[Result, Job]:
    """The result after the large inputs, and the job whose judge can rule on its failure."""
    if not job.problem.may_be_larger or job.only or result.interrupted:
        return result, job
    if result.passed and job.effort.large == 0:
        return replace(result, untried=Untried.TURNED_OFF), job
    if result.passed and not job.problem.planner:
        return replace(result, untried=Untried.NO_VALIDATOR), job
    if not (result.passed or _has_more_to_show(result, target, job)):
        return result, job
    try:
        with workbench.opened(job, target, program) as bench:
            if result.counterexample:
                return _of_a_small_failure(result, result.counterexample, bench), job
            result = _of_a_pass(result, bench)
            return result, bench.job
    except (KeyboardInterrupt, Cancelled):
        return interrupted(result), job
    except (CheckError, OSError) as error:  # The result of the small inputs still stands.
        return _after_an_error(result, error) if result.passed else result, job


def interrupted(result: Result) -> Result:
    """The result after Ctrl-C on the large inputs."""
    return replace(result, stop=Stop.INTERRUPTED)


def _after_an_error(result: Result, error: CheckError | OSError) -> Result:
    why = refused(error) if isinstance(error, OSError) else str(error)
    dropped = Dropped(Message("no large input could be checked"), "", why)
    result = replace(result, dropped=(*result.dropped, dropped))
    return result.with_finding(Need.LIMITS, gaps.NO_LARGE_INPUTS)


def _of_a_pass(result: Result, bench: Workbench) -> Result:
    outcome = large_runs.run(bench)
    result = _with_outcome(result, outcome)
    if outcome.failure:
        return _with_a_failure(result, outcome.failure, bench)
    if not outcome.large:
        return _with_what_was_reached(result, outcome)
    answers = large_answers.checked(bench, outcome.ran)
    if answers.failure:
        return _with_a_failure(result, answers.failure, bench, answers.replay)
    result = result.with_finding(Need.LARGE_ANSWERS, answers.finding)
    if answers.is_by_a_copy:
        result = replace(result, largest=replace(outcome.large, is_compared_with_a_copy=True))
    result = _with_time_and_memory(result, outcome, bench)
    if result.interrupted:
        return result
    if seen := counterexamples.find_undefined_behaviour(bench, outcome.passed):
        result = result.with_finding(Need.DEFINED_BEHAVIOUR, gaps.UNDEFINED_BEHAVIOUR)
        result = replace(result, near_miss=counterexamples.described(bench, seen))
        return _explained(result, lambda: _with_a_shrunk_finding(result, bench, seen))
    return result


def _with_a_shrunk_finding(result: Result, bench: Workbench, seen: Ruling) -> Result:
    return replace(result, near_miss=counterexamples.shrink_undefined_behaviour(bench, seen))


def _with_time_and_memory(
    result: Result, outcome: large_runs.LargeRuns, bench: Workbench
) -> Result:
    """Say whether the limits were met, by one large test and by many tests."""
    slowest = outcome.slowest
    if slowest and slowest.seconds > result.time_limit:
        late = slowest.ruling._replace(verdict=Verdict.TIME_LIMIT)
        result = replace(result, near_miss=counterexamples.described(bench, late))
        result = result.with_finding(Need.LIMITS, gaps.OVER_THE_LIMIT)
    elif outcome.finding is SHOWN and bench.inputs.may_hold_many_tests:
        result = _with_many_tests(result, bench)
    else:
        result = _with_what_was_reached(result, outcome)
    if slowest and slowest.seconds > _NEAR_THE_LIMIT * result.time_limit:
        return _explained(result, lambda: _with_growth(result, bench, slowest))
    return result


def _with_what_was_reached(result: Result, outcome: large_runs.LargeRuns) -> Result:
    if outcome.finding is SHOWN or Need.LIMITS in result.evidence.needs:
        return result.with_finding(Need.LIMITS, outcome.finding)
    return replace(result, untried=Untried.NO_BOUNDS)


def _with_many_tests(result: Result, bench: Workbench) -> Result:
    assert result.largest
    guessed = guessed_tests.run(bench)
    most_tests = max(result.largest.most_tests, guessed.most_tests)
    result = replace(result, largest=replace(result.largest, most_tests=most_tests))
    if not guessed.failure:
        return result.with_finding(Need.LIMITS, SHOWN if most_tests else gaps.ONE_TEST_ONLY)
    near_miss = counterexamples.described(bench, guessed.failure.ruling)
    gap = _of_guessed_tests(guessed.failure)
    return replace(result, near_miss=near_miss).with_finding(Need.LIMITS, gap)


def _of_guessed_tests(failure: JudgedRun) -> Gap:
    ruling, theirs = failure.ruling, failure.prepared.seconds
    what = joined(": ", [ruling.verdict.words, ruling.reason if ruling.run.fault else ""])
    if ruling.verdict is Verdict.TIME_LIMIT and theirs is not None:
        what = Message(
            "{what}, where the reference takes {seconds:.2f} s",
            what=what,
            seconds=max(theirs, 0.01),
        )
    count = ruling.given.origin.shape.tests
    return Gap(
        Message("it fails on {count:,} tests in one input ({what})", count=count, what=what),
        Message("this is a bug if the statement allows so many"),
    )


def _has_more_to_show(result: Result, target: Target, job: Job) -> bool:
    """Whether large inputs could explain a failure that came before them."""
    failure = result.counterexample
    if not (failure and job.problem.planner) or job.effort.large == 0 or target.is_a_second_try:
        return False
    if failure.fails_the_sample or failure.run.cause is Cause.LOCAL_FILE:
        return False
    return _is_too_slow_or_large(failure) or (
        failure.verdict not in LIMITS and len(failure.input) > _LONG
    )


def _is_too_slow_or_large(failure: Counterexample) -> bool:
    return failure.run.cause is Cause.CPU_TIME or failure.verdict is Verdict.MEMORY_LIMIT


def _of_a_small_failure(result: Result, failure: Counterexample, bench: Workbench) -> Result:
    if _is_too_slow_or_large(failure):
        starts = map(growth_ladder.Start, _likely_to_be_slow(bench))
        is_of_memory = failure.verdict is Verdict.MEMORY_LIMIT
        return replace(result, growth=growth_ladder.growth(bench, starts, is_of_memory))
    trial = large_runs.run(bench).failure
    if not trial or trial.ruling.verdict in LIMITS:
        return result
    found = counterexamples.shrink_a_failure(bench, trial)
    if found.given.rank >= failure.given.rank:
        return result
    others = (each for each in result.counterexamples[1:] if each.verdict is not found.verdict)
    return replace(result, verdict=_verdict(found, trial), counterexamples=(found, *others))


def _likely_to_be_slow(bench: Workbench) -> Iterator[Input]:
    """Large inputs that are likely to be slow. They replace a failure that cannot be scaled."""
    if ranked := worst_case.slowest_first(bench, bench.inputs.standard()):
        origins = chain(ranked[:_GUESSED_SHAPES], worst_case.worse(bench, ranked))
        yield from filter(None, (bench.do(bench.inputs.make, each) for each in origins))


def _with_outcome(result: Result, outcome: large_runs.LargeRuns) -> Result:
    result = replace(result, dropped=(*result.dropped, *outcome.dropped))
    if not (large := outcome.large):
        return result
    cases = result.cases + large.inputs
    covered = replace(result.covered, cases=cases, words=_words(result, large))
    return replace(result, covered=covered, largest=large)


def _with_a_failure(
    result: Result, trial: JudgedRun, bench: Workbench, replay: tuple[str, ...] = ()
) -> Result:
    """The result with this failure, and with its growth or a smaller input."""

    def failed(found: Counterexample, verdict: Verdict) -> Result:
        return replace(
            result,
            verdict=verdict,
            counterexamples=(replace(found, replay=(*found.replay, *replay)),),
            stop=Stop.FAILURE,
            unjudged=None,
            failures=None if result.failures is None else 1,
        )

    def shrunk() -> Result:
        found = counterexamples.shrink_a_failure(bench, trial)
        return failed(found, _verdict(found, trial))

    as_found = counterexamples.described(bench, trial.ruling)
    plain = failed(as_found, as_found.verdict)
    if _is_too_slow_or_large(as_found) and not bench.target.is_a_second_try:
        return _explained(plain, lambda: _with_growth(plain, bench, trial))
    return _explained(plain, shrunk)


def _verdict(shrunk: Counterexample, start: JudgedRun) -> Verdict:
    """The verdict to report. If only the sanitizers show the shrunk failure, it is the original."""
    return start.ruling.verdict if "--sanitize" in shrunk.replay else shrunk.verdict


def _explained(result: Result, explain: Callable[[], Result]) -> Result:
    """Add the growth or a shrunk input to a result. An error here never changes its verdict."""
    try:
        return explain()
    except (KeyboardInterrupt, Cancelled):
        return interrupted(result)
    except (CheckError, OSError):
        return result
    except Exception as error:
        return replace(result, message=our_fault(error))


def _with_growth(result: Result, bench: Workbench, trial: JudgedRun) -> Result:
    (given, run, verdict, *_), prepared = trial
    starts = [growth_ladder.Start(given, run, prepared)]
    growth = growth_ladder.growth(bench, starts, verdict is Verdict.MEMORY_LIMIT)
    power = growth.law.power if growth and growth.law and not growth.is_of_memory else 0
    largest = result.largest and replace(result.largest, growth=power or None)
    return replace(result, growth=growth, largest=largest)


def _words(small: Result, large: Large) -> Message:
    sizes = in_words(large.sizes) or in_bytes(large.bytes)
    inputs = Counted("{count:,} small input", "{count:,} small inputs", count=small.cases)
    said = {"inputs": inputs, "large": large.inputs, "sizes": sizes}
    if large.is_at_the_limits:
        return Message("{inputs}, and {large} at the limits ({sizes})", **said)
    return Message("{inputs}, and {large} larger ({sizes})", **said)
