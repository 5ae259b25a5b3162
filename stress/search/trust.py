"""Check a fast engine against fresh processes. If they differ, the fresh process is right.

Some of the engine's passes are audited, and its failures are confirmed. If the two differ, the
engine is blamed only if each repeats its own result. Otherwise the program is unsteady, and the
failure stands. Once an engine is blamed, only what fresh processes checked still counts, and that
version of the program never gets a fast engine again.
"""

import time
from dataclasses import replace

from stress.judges.judge import Judge
from stress.model.message import Message
from stress.model.results.what_ran import Stop
from stress.model.ruling import Ruling
from stress.model.run import Request
from stress.model.settings.tuning import TrustTuning
from stress.model.tally import AnyTally, Disagreement, Tally
from stress.model.verdict import CheckError, Verdict
from stress.model.words import brief
from stress.programs.engines import session
from stress.programs.engines.session import Session
from stress.programs.processes.watchdog import clock
from stress.programs.program import Program
from stress.search.job import Ending, Job


def resume(job: Job, program: Program) -> tuple[Program, AnyTally]:
    """Load the checkpoint, if any. Turn off the fast engine if an earlier run blamed it."""
    saved = job.checkpoint.load() if job.checkpoint else None
    tally = saved or Tally.like(job.problem.domain.coverage())
    tally.resumed = tally.coverage.cases
    if program.identity == job.history.distrusted or (job.checkpoint and job.checkpoint.distrusted):
        why = Message("{engine} differed from a fresh run before", engine=program.engine)
        return _without_the_engine(job, program, tally, why)
    return program, tally


def audit_is_due(running: Session, seconds: float, share: float) -> bool:
    """Add a share of an engine run's time, and say whether to audit it. The first always is."""
    running.audit_credit += seconds * share
    return running.audit_credit >= 0


def audited(
    judge: Judge, running: Session, tally: AnyTally, fast: Ruling, asked: float, tuning: TrustTuning
) -> Ruling:
    """The ruling to count: `fast`, unless an audit differs. `asked` is when its run began."""
    started = clock()
    if (
        fast.run.fresh
        or fast.doubt
        or not audit_is_due(running, started - asked, tuning.audit_share)
    ):
        return fast
    ruling = fast
    fresh = judge.rule_again(running.fresh, fast.given)
    tally.keep_if_slowest(fresh.run.seconds or 0, fast.given)
    if fresh.failed != fast.failed:
        failure = _repeated(judge, running, fresh if fresh.failed else fast, tuning)
        if failure and (fast.failed or failure.unsteady):
            ruling = failure._replace(unsteady=True)
        else:
            tally.disagreement = Disagreement(fast.given, failure)
            ruling = Ruling(fast.given, fast.run)
    running.audit_credit -= clock() - started
    return ruling


def confirm(job: Job, program: Program, tally: AnyTally, ending: Ending) -> Ending:
    """Repeat the failures in fresh processes, and add them to the ending, smallest first."""
    failures = sorted(tally.smallest.values(), key=lambda failure: failure.given.rank)
    if not job.effort.keep_going:
        failures = [each for each in failures if each.verdict in job.sought(tally)][:1]

    def confirmed(failure: Ruling) -> Ruling | None:
        if tally.disagreement:
            return None
        with session.borrow(program) as running:
            repeated = _repeated(job.problem.judge, running, failure, job.effort.tuning.trust)
        if not repeated:
            tally.disagreement = Disagreement(failure.given, None)
        return repeated

    try:
        shown = list(map(confirmed, failures))
    except KeyboardInterrupt:  # After Ctrl-C, repeat only those that no fresh process has shown.
        ending = ending._replace(stop=Stop.INTERRUPTED)
        shown = [each if each.run.fresh else confirmed(each) for each in failures]
    return ending._replace(failures=tuple(each for each in shown if each))


def require_a_sound_reference(tally: AnyTally, ending: Ending) -> None:
    """Raise an error if a wrong answer rests on a reference that contradicts a stored answer."""
    wrong = (f.given for f in ending.failures if f.verdict is Verdict.WRONG_ANSWER)
    given = next((each for each in wrong if each.answer is None), None)
    for dropped in tally.dropped.values():
        if given and dropped.discredits_the_reference:
            text = brief(given.text)
            raise CheckError(
                "the outputs differ on {input}, but {dropped}\n"
                "Correct the reference or, if several outputs are right, give a --checker.",
                input=text,
                dropped=dropped,
            )


def _repeated(
    judge: Judge, running: Session, failure: Ruling, tuning: TrustTuning
) -> Ruling | None:
    """Repeat a failure in fresh processes, and mark it if it varies. None blames the engine."""
    if failure.unsteady or (failure.run.fresh and failure.verdict is Verdict.TIME_LIMIT):
        return failure
    seen = _fresh_rulings(judge, running, failure, tuning)
    failing = [each for each in seen if each.failed]
    if not failing:
        if _engine_repeats(running, failure, tuning.repeats):
            return None
        return failure._replace(unsteady=True)
    alike = [each for each in failing if _kind(each) == _kind(failing[0])]
    # Take the last one: the first may be from a checkpoint, whose messages are only in English.
    return alike[-1]._replace(unsteady=_vary(seen))


def _fresh_rulings(
    judge: Judge, running: Session, failure: Ruling, tuning: TrustTuning
) -> list[Ruling]:
    """The rulings of fresh processes on a failing input, until two differ or the time is up."""
    seen = [failure] if failure.run.fresh else []
    hash_seeds = len(running.program.hash_seeds)
    seconds = tuning.repeat_seconds_with_hash_seeds if hash_seeds else tuning.repeat_seconds
    deadline = time.monotonic() + seconds
    usual_turn = running.turn
    for turn in range(hash_seeds or tuning.repeats):
        running.turn = turn
        seen.append(judge.rule_again(running.fresh, failure.given))
        if _vary(seen) or time.monotonic() > deadline:
            break
    running.turn = usual_turn
    return seen


def _vary(rulings: list[Ruling]) -> bool:
    return len({_kind(each) for each in rulings}) > 1


def _kind(ruling: Ruling) -> object:
    """What two runs must share to be alike. After a fault, the output depends on timing."""
    if not ruling.failed:
        return None
    return ruling.run.verdict or ruling.run.output


def _engine_repeats(running: Session, failure: Ruling, repeats: int) -> bool:
    """Whether the fast engine gives this same failing run every time."""
    # With no engine here, the failure is from a checkpoint.
    if not running.program.fast or running.program.fast.refuses_unsteady:
        return True
    # Skip the first run: an engine that leaks state between runs is still right on that one.
    _, *runs = (running.run_fast([Request(failure.given.text)])[0] for _ in range(repeats))
    return all(run == failure.run for run in runs)


def fall_back(job: Job, program: Program, tally: AnyTally) -> tuple[Program, AnyTally]:
    """Blame the fast engine. Returns the program without it, and the tally of fresh runs."""
    assert tally.disagreement
    given, failure = tally.disagreement
    job.history.distrusted = program.identity
    job.history.save()
    why = Message(
        "{engine} differed from a fresh run on {input}",
        engine=program.engine,
        input=brief(given.text),
    )
    program, kept = _without_the_engine(job, program, tally, why)
    if failure and given not in kept.coverage:
        kept.count(failure)
    return program, kept


def _without_the_engine(
    job: Job, program: Program, tally: AnyTally, why: str
) -> tuple[Program, AnyTally]:
    assert tally.fresh
    kept = Tally.like(tally.coverage)
    kept.once_smallest = tally.once_smallest
    kept.add(replace(tally.fresh, fresh=tally.fresh))
    kept.resumed = min(tally.resumed, kept.coverage.cases)
    if checkpoint := job.checkpoint:
        checkpoint.distrusted = True
        if tally.coverage.cases > kept.coverage.cases:
            checkpoint.save(tally)
            checkpoint.copy_aside()
        checkpoint.engines.clear()
    if program.fast:
        session.release(program.key)
        program = program.without_fast_engine(why)
    return program, kept
