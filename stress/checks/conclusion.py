"""Turn the end of a check into its Result."""

from contextlib import suppress
from dataclasses import replace

from stress.explain import second_file, slips
from stress.model import gaps
from stress.model.input import Input
from stress.model.message import Message, joined
from stress.model.results.counterexample import Counterexample
from stress.model.results.result import Result, Stop
from stress.model.ruling import Ruling
from stress.model.run import Cause, trimmed
from stress.model.tally import AnyTally, Sample
from stress.model.verdict import CheckError, CompileError, Verdict
from stress.model.words import our_fault, refused
from stress.problems.target import Target
from stress.programs.builds.build import SourceCode, way_of
from stress.programs.languages.python import HIDDEN_STATE
from stress.programs.processes.watchdog import Cancelled
from stress.programs.program import Program
from stress.search.job import Ending, Job
from stress.storage import inputs

_TOO_SOON = Message("interrupted before there was a result")


def reached(
    blank: Result, target: Target, job: Job, program: Program, tally: AnyTally, ending: Ending
) -> Result:
    """Fill in the result of a search that has ended."""
    failures = [_described(job, program, tally, ending, failure) for failure in ending.failures]
    covered = job.problem.domain.covered(tally, None if job.only else job.terms(program))
    unjudged = tally.unjudged and Counterexample(tally.unjudged, trimmed(tally.unjudged.expected))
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
        failures=tally.coverage.failures if job.effort.keep_going else None,
        counterexamples=tuple(failures),
        declared=target.declared if target.must_fail or failures else None,
        dropped=tuple(tally.dropped.values()),
        unjudged=unjudged if verdict is Verdict.PASS else None,
        only=job.only,
        transcript=ending.transcript,
        engine=program.fresh.name if _all_fresh(tally) else program.engine,
        fallback=program.fallback,
        standard=_standard(program.source) if program.source else "",
        set_aside=job.checkpoint.copy if job.checkpoint else None,
        samples=() if job.only else tuple(_sample(each, tally) for each in job.problem.listed),
        samples_from=job.problem.listed_from,
        problems_notes=job.problem.notes,
        slowest=tally.slowest,
        time_limit=program.limits.seconds,
        memory_limit=program.limits.megabytes,
    )


def _sample(given: Input, tally: AnyTally) -> Sample:
    return tally.samples.get(given.key, Sample(""))._replace(name=given.origin.name)


def _described(
    job: Job, program: Program, tally: AnyTally, ending: Ending, failure: Ruling
) -> Counterexample:
    failure = slips.with_a_local_file(job.problem.judge, program, failure)
    start = (
        None
        if job.only or ending.was_cut_short
        else ending.starts.get(failure.verdict, failure.given)
    )
    needs_its_seed = failure.unsteady and program.hash_seeds
    if needs_its_seed and not (program.source and program.source.find(HIDDEN_STATE)):
        note = Message("a set of strings has another order in each run of Python; sort it first")
        failure = failure._replace(notes=(*failure.notes, note))
    found = job.problem.domain.describe(failure, tally, start)
    is_lost = ending.fails_the_sample and failure.run.cause is not Cause.LOCAL_FILE
    seed = ("--seed", str(job.seed)) if needs_its_seed else ()
    return replace(found, fails_the_sample=is_lost, replay=(*found.replay, *seed))


def remembered(result: Result, job: Job, tally: AnyTally) -> Result:
    """Keep the failing inputs, and see whether the one that failed last time now passes."""
    history, failures = job.history, tuple(map(kept, result.counterexamples))
    is_judged = result.covered.finding not in (
        gaps.OWN_REFERENCE,
        gaps.LENIENT_CHECKER,
        gaps.LENIENT_INTERACTOR,
    )
    is_judged &= not any(failure.unsteady for failure in failures)
    last = next(job.remembered(), None) if history.failing and is_judged else None
    if cured := last if last and tally.has_passed(last) else None:
        history.failing = False
    if failures and not failures[0].is_large:  # Its shape is kept with the problem.
        history.failed_on(failures[0].input)
    history.save()
    near_miss = result.near_miss and kept(result.near_miss)
    return replace(result, counterexamples=failures, near_miss=near_miss, now_passes=cured)


def kept(failure: Counterexample) -> Counterexample:
    """Save the failing input in the cache, for --input. A pair is given with --case instead."""
    if failure.pair:
        return failure
    file = inputs.save(failure.input)
    return replace(failure, file=file, replay=("--input", str(file or "-"), *failure.replay))


def _standard(source: SourceCode) -> str:
    way = way_of(source)
    return source.language.standards[way] if way else ""


def with_advice(result: Result, target: Target) -> Result:
    """Add a draft of the constraints to a thin pass, or name the second file that is missing."""
    if result.passed and result.covered.finding in (gaps.ONLY_SAMPLES, gaps.NO_GENERATOR):
        return replace(result, draft=target.statement.draft())
    errors = result.counterexample.errors if result.counterexample else result.message
    if result.verdict in (Verdict.COMPILE_ERROR, Verdict.RUNTIME_ERROR):
        with suppress(OSError):
            return replace(result, advice=second_file.advice(target.path, errors))
    return result


def _all_fresh(tally: AnyTally) -> bool:
    """Whether the fast engine left every input to a fresh process, as it does with threads."""
    return bool(tally.fresh and 1 < tally.fresh.coverage.cases == tally.coverage.cases)


def prevented(so_far: Result, error: BaseException, was_accepted: bool = False) -> Result:
    """The result of a check that an exception ended. A failure that was found still stands."""
    match error:
        case KeyboardInterrupt() | Cancelled() if so_far.verdict is not Verdict.ERROR:
            return replace(so_far, stop=Stop.INTERRUPTED)
        case KeyboardInterrupt() | Cancelled():
            return replace(so_far, stop=Stop.INTERRUPTED, message=_TOO_SOON)
        case CompileError() if was_accepted:
            words = Message("Baekjoon accepted this file, but this machine's compiler refuses it:")
            return replace(so_far, message=joined("\n", [words, error]))
        case CompileError():
            return replace(so_far, verdict=Verdict.COMPILE_ERROR, message=str(error))
        case CheckError():
            return replace(so_far, message=str(error))
        case OSError():
            return replace(so_far, message=refused(error))
    return replace(
        so_far,
        verdict=Verdict.ERROR if so_far.passed else so_far.verdict,
        message=our_fault(error),
    )
