"""Turn the end of a check into its Result."""

from contextlib import suppress
from dataclasses import replace

from stress.explain import second_file, slips
from stress.model.case import Input
from stress.model.counterexample import Counterexample
from stress.model.message import Message
from stress.model.result import Covered, Result, Stop
from stress.model.run import trimmed
from stress.model.tally import Tally
from stress.model.thin import Thin
from stress.model.verdict import CheckError, CompileError, Verdict
from stress.model.words import refused
from stress.problems.target import Target
from stress.programs.build import Source, way_of
from stress.programs.processes.watchdog import Cancelled
from stress.programs.program import Program
from stress.search.job import Ending, Job

_TOO_SOON = Message("interrupted before there was a result")


def reached(
    blank: Result,
    target: Target,
    job: Job,
    program: Program,
    tally: Tally,
    ending: Ending,
) -> Result:
    problem, shrunk = job.problem, not (job.problem.only or ending.was_cut_short)
    failures = [slips.with_a_local_file(problem, program, failure) for failure in ending.failures]
    failures = [problem.present(failure, tally, shrunk) for failure in failures]
    if program.hash_seeds:
        failures = [_with_its_seed(failure, blank.seed) for failure in failures]
    covered = problem.covered(tally)
    if ending.stop is Stop.ERROR or not covered.cases:
        verdict, message = Verdict.ERROR, ending.error or _TOO_SOON
    else:
        verdict, message = failures[0].verdict if failures else Verdict.PASS, ""
    return replace(
        blank,
        verdict=verdict,
        message=message,
        stop=ending.stop,
        covered=covered,
        failures=covered.failures if job.options.keep_going else None,
        counterexamples=tuple(failures),
        declared=target.declared if target.must_fail or failures else None,
        now_passes=_remember(job, tally, failures, covered),
        dropped=tuple(tally.dropped.values()),
        unjudged=_with_its_answer(tally.unjudged) if verdict is Verdict.PASS else None,
        only=problem.only,
        transcript=ending.transcript,
        engine=program.fresh.name if _all_fresh(tally) else program.engine,
        fallback=program.fallback,
        standard=_standard(program.source) if program.source else "",
        set_aside=job.checkpoint.copy if job.checkpoint else None,
        slowest=tally.slowest,
        time_limit=program.limits.seconds,
    )


def _with_its_seed(failure: Counterexample, seed: int | None) -> Counterexample:
    if not failure.unsteady:
        return failure
    note = Message("a set of strings has another order in each run of Python; sort it first")
    given = failure.given._replace(notes=(*failure.given.notes, note))
    return replace(failure, given=given, replay=(*failure.replay, "--seed", str(seed)))


def _with_its_answer(failure: Counterexample | None) -> Counterexample | None:
    return failure and replace(failure, expected=trimmed(failure.given.expected))


def _standard(source: Source) -> str:
    way = way_of(source)
    return source.language.standards[way] if way else ""


def with_advice(result: Result, target: Target) -> Result:
    errors = result.counterexample.errors if result.counterexample else result.message
    if result.verdict in (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR):
        with suppress(OSError):
            return replace(result, advice=second_file.advice(target.path, errors))
    return result


def _all_fresh(tally: Tally) -> bool:
    """A fast engine may leave every input to a fresh process, as for a program with threads."""
    return bool(tally.fresh and 1 < tally.fresh.coverage.cases == tally.coverage.cases)


def _remember(
    job: Job, tally: Tally, failures: list[Counterexample], covered: Covered
) -> Input | None:
    """Update the history. Returns the input that failed last, the first time that it passes."""
    history, cured = job.history, None
    may_be_luck = any(failure.unsteady for failure in failures)
    is_judged = covered.thin not in (Thin.OWN_REFERENCE, Thin.LENIENT_CHECKER) and not may_be_luck
    if history.failing and history.cases and job.options.seed is None and is_judged:
        given = job.problem.input(history.cases[0])
        if given and tally.has_passed(given):
            history.failing, cured = False, given
    if failures:
        history.failed_on(failures[0].given.key)
    history.save()
    return cured


def prevented(so_far: Result, error: BaseException) -> Result:
    match error:
        case KeyboardInterrupt() | Cancelled() if so_far.verdict is not Verdict.ERROR:
            return replace(so_far, stop=Stop.INTERRUPTED)
        case KeyboardInterrupt() | Cancelled():
            return replace(so_far, stop=Stop.INTERRUPTED, message=_TOO_SOON)
        case CompileError():
            return replace(so_far, verdict=Verdict.COMPILE_ERROR, message=str(error))
        case CheckError():
            return replace(so_far, message=str(error))
        case OSError():
            return replace(so_far, message=refused(error))
    return replace(
        so_far,
        message=Message("a fault in sullae, not in your program: {error}", error=repr(error)),
    )
