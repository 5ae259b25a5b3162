"""The one function behind the command, the Python API and the pytest plugin."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from stress.checks import conclusion, second_try, this_machine, weighing, witnesses
from stress.explain import place
from stress.explain.explanation import explain
from stress.limits import at_the_limits
from stress.model.input import Given
from stress.model.progress import Listener
from stress.model.results.result import Result, SecondTry
from stress.model.settings.options import DEFAULT_REPAIR
from stress.model.tally import AnyTally
from stress.problems.problem import Problem
from stress.problems.target import Target
from stress.programs.engines import session
from stress.programs.program import Program
from stress.search import trust
from stress.search.hunt import hunt
from stress.search.job import Ending, Job
from stress.storage.checkpoint import Checkpoint
from stress.storage.history import History


def examine(
    target: Target,
    listener: Listener = lambda _: None,
    seed: int | None = None,
    settled: Callable[[Result], None] = lambda _: None,
) -> Result:
    """Check one target. It never raises: an error or Ctrl-C is recorded in the Result.

    `seed` lets several targets share one, if --seed is not given. `settled` is called with a
    failure before each slow step, such as the search for a repair, so that it can be shown early.
    """
    started, seed = time.monotonic(), target.effort.chosen_seed() if seed is None else seed
    result = target.blank_result(seed)

    def timed(result: Result) -> Result:
        return replace(result, seconds=time.monotonic() - started)

    def show(result: Result) -> None:
        if not witnesses.may_be_confirmed(result):
            settled(timed(result))

    try:
        with ExitStack() as cleanup:
            problem, program = target.load(seed)
            cleanup.callback(problem.close)
            cleanup.callback(lambda: session.release(program.key))
            job = _job(target, problem, program, seed, listener)

            program, tally = trust.resume(job, program)
            if target.so_far:
                tally.add(target.so_far)
                tally.once_smallest += target.so_far.once_smallest
            first = (problem.domain.parse(text, Given.BY_AN_EARLIER_RUN) for text in target.first)
            tally.once_smallest += filter(None, first)
            program, tally, ending = searched(job, program, tally)
            trust.require_a_sound_reference(tally, ending)
            this_machine.require_what_it_imports(target.path, program, ending.failures)

            result = conclusion.reached(result, target, job, program, tally, ending)
            result, judging = at_the_limits.checked(result, target, job, program)
            cleanup.callback(judging.problem.close)  # It may have gained a tool.
            result = conclusion.remembered(result, job, tally)
            result = witnesses.with_assumptions(result, target, job, program)
            job = judging
            if result.counterexample and program.is_c_or_cpp and not problem.hints:
                show(result)  # The sanitizers need a build.
            result = replace(result, explanation=explain(job.problem, program, result))
            result = weighing.with_the_sanitizers(result)
            if result.trouble:
                show(result)
                result = witnesses.with_what_explains_it(
                    place.located(job.problem, program, result)
                )
            if result.trouble and (seconds := _repair_seconds(target, result)):
                from stress.checks.full_check import FullCheck
                from stress.repair import attempt  # ast-grep is slow to import.

                show(result)
                repairing = replace(target, repair_seconds=seconds)
                check = partial(FullCheck, target, job, result, list(tally.once_smallest))
                result = attempt.attempted(repairing, job, program, tally, result, check)
                result = witnesses.with_what_explains_it(result)
    except (Exception, KeyboardInterrupt) as error:
        result = conclusion.prevented(result, error, witnesses.was_accepted(target))
    result = conclusion.with_advice(result, target)
    if second := second_try.after(target, result):
        change, changed = second
        found = None
        if changed:
            show(result)
            found = examine(changed, listener, seed)
        result = replace(result, second_try=SecondTry(change, found))
        if found:
            result = witnesses.after_pypy(result, found)
    return timed(result)


def _repair_seconds(target: Target, result: Result) -> float:
    """The time to look for a repair. One that would confirm a failure is looked for unasked."""
    is_a_witness = witnesses.wants_a_repair(result) and target.may_repair_as_a_witness
    return target.repair_seconds or (DEFAULT_REPAIR if is_a_witness else 0)


def searched(job: Job, program: Program, tally: AnyTally) -> tuple[Program, AnyTally, Ending]:
    """Search the small inputs, shrink and confirm. If a fast engine was wrong, redo it without."""
    with at_the_limits.building_meanwhile(job) as meanwhile:
        ending = hunt(meanwhile, program, tally)
    ending = trust.confirm(job, program, tally, ending)
    if tally.disagreement:
        program, tally = trust.fall_back(job, program, tally)
        ending = ending if ending.was_cut_short else hunt(job, program, tally)
        ending = trust.confirm(job, program, tally, ending)
    return program, tally, ending


def _job(target: Target, problem: Problem, program: Program, seed: int, listener: Listener) -> Job:
    file = None if target.is_a_second_try else target.path
    history = History(file, problem.history_name, problem.old_history_name)
    checkpoint = None
    if target.effort.checkpoint and problem.checkpoints:
        checkpoint = Checkpoint(
            Path(target.effort.checkpoint), problem.checkpoints, program.identity
        )
    only = None if target.only is None else problem.domain.parse(target.only, Given.BY_THE_USER)
    return Job(problem, target.effort, seed, listener, history, checkpoint, only)
