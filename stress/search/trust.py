"""How far a fast engine is trusted. A fresh process has the last word.

The engine's passes are audited and its failures are confirmed. Where the two differ, the engine is
blamed only if each keeps to its own result. Otherwise the program is unsteady, and the failure
stands. Once an engine is blamed, only what fresh processes checked still counts, and that version
of the program never gets a fast engine again.
"""

import time
from dataclasses import replace

from stress.model.case import Input
from stress.model.counterexample import Counterexample
from stress.model.message import Message
from stress.model.problem import Problem
from stress.model.result import Stop
from stress.model.run import Request
from stress.model.tally import Disagreement, Tally
from stress.model.verdict import Verdict
from stress.model.words import brief
from stress.programs import session
from stress.programs.program import Program
from stress.programs.session import Session
from stress.search.job import Ending, Job

# The share of a fast engine's time that goes on running its inputs again in a fresh process.
_AUDIT_SHARE = 0.03
# A program that tosses a coin can repeat itself, so a quick one is run several times.
_REPEATS, _REPEAT_SECONDS = 6, 0.05
_HASH_SEEDS_SECONDS = 1


def resume(job: Job, program: Program) -> tuple[Program, Tally]:
    """Begin from the checkpoint, if any, and with what earlier runs learnt of the engine."""
    tally = job.checkpoint.load() if job.checkpoint else Tally()
    tally.resumed = tally.coverage.cases
    if program.identity == job.history.distrusted or (job.checkpoint and job.checkpoint.distrusted):
        why = Message("{engine} differed from a fresh run before", engine=program.engine)
        return _without_the_engine(job, program, tally, why)
    return program, tally


def audit_is_due(running: Session, seconds: float) -> bool:
    """Call it with the time of each of the engine's runs. The first is always audited."""
    running.audit_credit += seconds * _AUDIT_SHARE
    return running.audit_credit >= 0


def audit(
    problem: Problem, running: Session, tally: Tally, given: Input, fast: Counterexample | None
) -> Counterexample | None:
    """The failure to count for an input, in place of the engine's."""
    started, outcome = time.monotonic(), running.run_fresh(Request(given.text))
    tally.keep_if_slowest(outcome.seconds or 0, given)
    fresh, failure = problem.grade(given, outcome), fast
    if (seen := fresh or fast) and not (fresh and fast):
        failure = _repeated(problem, running, seen)
        if failure is None or (fresh and not failure.unsteady):
            tally.disagreement, failure = Disagreement(given, failure), None
        else:
            failure = replace(failure, unsteady=True)
    running.audit_credit -= time.monotonic() - started
    return failure


def confirm(job: Job, program: Program, tally: Tally, ending: Ending) -> Ending:
    """Add the failures to show, smallest first, as fresh processes give them."""
    failures = sorted(tally.smallest.values(), key=lambda failure: failure.given.size)
    if not job.options.keep_going:
        failures = [each for each in failures if each.verdict in job.sought(tally)][:1]

    def confirmed(failure: Counterexample) -> Counterexample | None:
        if tally.disagreement:
            return None
        with session.borrow(program) as running:
            repeated = _repeated(job.problem, running, failure)
        if not repeated:
            tally.disagreement = Disagreement(failure.given, None)
        return repeated

    try:
        shown = list(map(confirmed, failures))
    except KeyboardInterrupt:  # What a fresh process has shown once need not be shown again.
        ending = ending._replace(stop=Stop.INTERRUPTED)
        shown = [each if each.run.fresh else confirmed(each) for each in failures]
    return ending._replace(failures=tuple(filter(None, shown)))


def _repeated(problem: Problem, running: Session, failure: Counterexample) -> Counterexample | None:
    """The failure, marked if it changes from run to run. None if it is the engine's."""
    seen: list[Counterexample | None] = [failure] if failure.run.fresh else []
    if failure.unsteady or (seen and failure.verdict is Verdict.TIME_LIMIT):
        return failure
    hash_seeds = len(running.program.hash_seeds)
    deadline = time.monotonic() + (_HASH_SEEDS_SECONDS if hash_seeds else _REPEAT_SECONDS)
    for turn in range(hash_seeds or _REPEATS):
        running.turn = turn
        seen.append(problem.grade(failure.given, running.run_fresh(Request(failure.input))))
        running.turn = 0
        # How much is printed before a limit strikes is a matter of timing.
        kinds = {f and (f.verdict, f.run.cause or f.run.output) for f in seen}
        if len(kinds) > 1 or time.monotonic() > deadline:
            break
    if repeated := next(filter(None, seen), None):
        # Of equal runs, the last is never from a checkpoint, which keeps only the English.
        repeated = next(f for f in reversed(seen) if f and f.run == repeated.run)
        return replace(repeated, unsteady=len(kinds) > 1, fails_the_sample=failure.fails_the_sample)
    return None if _engine_repeats(running, failure) else replace(failure, unsteady=True)


def _engine_repeats(running: Session, failure: Counterexample) -> bool:
    recipe, engine = running.program.fast, running.fast_engine()
    # With no engine here, the failure is from a checkpoint.
    if not recipe or not engine or recipe.refuses_unsteady:
        return True
    # An engine that lets state carry over is still right on its first run.
    _, *outcomes = (running.run_fast([Request(failure.input)])[0] for _ in range(_REPEATS))
    return all(outcome == failure.run for outcome in outcomes)


def fall_back(job: Job, program: Program, tally: Tally) -> tuple[Program, Tally]:
    """What to go on with after the tally's disagreement."""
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
    if failure and given.key not in kept.coverage:
        with session.borrow(program) as running:
            if failure := job.problem.review(running, failure):
                kept.count(failure.given, failure.run, failure)
    return program, kept


def _without_the_engine(
    job: Job, program: Program, tally: Tally, why: str
) -> tuple[Program, Tally]:
    assert tally.fresh
    kept = Tally(once_smallest=list(tally.once_smallest))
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
