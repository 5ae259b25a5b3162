"""Look for one small edit with which a failing program passes."""

import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice

from stress.explain import undefined_behaviour
from stress.inputs.source import Terms, opening_inputs
from stress.model.effort import Effort
from stress.model.input import Input
from stress.model.message import Counted, Message
from stress.model.progress import Phase, Progress
from stress.model.result import Repair, Result, Stop
from stress.model.ruling import Ruling
from stress.model.run import Cause
from stress.model.tally import AnyTally, Tally
from stress.model.verdict import ANY_VERDICT, LIMITS, CheckError, CompileError
from stress.model.words import clauses
from stress.problems.problem import Problem
from stress.problems.target import Target
from stress.programs import build, loading, session, syntax
from stress.programs.processes import system
from stress.programs.program import Program
from stress.repair import dialects, diff, kinds
from stress.repair.builds import Builds
from stress.repair.screen import Screen
from stress.repair.subject import Clues, Subject
from stress.search.hunt import hunt
from stress.search.job import Job
from stress.search.large import stage

# Few solutions are a tenth as long, and the number of edits grows faster than the length.
_MOST_CHARACTERS = 30_000
# After the opening, an edited program is searched for so long with a new seed.
_FURTHER_SECONDS = 1.5
_EXAMPLES, _LARGE_EXAMPLE, _EXAMPLE_SECONDS = 150, 20_000, 0.3
_SANITIZED_SLOWDOWN = 5
# An edit that is being checked when the time is up gets so many times as long again.
_GRACE = 3


class _TooLate(Exception):
    """An edit was still being checked at the end of the grace."""


def attempted(
    target: Target, job: Job, program: Program, tally: AnyTally, result: Result
) -> Result:
    """With a repair, or with why there is none."""
    failure, seconds = result.counterexample, target.repair_seconds
    if (
        not (failure and program.source)
        or result.interrupted
        or failure.run.cause is Cause.LOCAL_FILE
        or (failure.is_large and failure.verdict in LIMITS)  # Each edit would cost a limit.
    ):
        return result
    try:
        found = _search(target, job, program, tally, result, time.monotonic() + seconds)
    except (CheckError, RecursionError) as error:
        found = Message("not tried: {error}", error=error)
    if isinstance(found, str):
        return replace(result, no_repair=found)
    return replace(result, repair=found)


def _subject(program: Program, result: Result) -> Subject:
    source, failure = program.source, result.counterexample
    assert source
    assert failure
    warnings = "\n".join(each.about for each in result.explanation.warnings)
    uninitialised = frozenset(re.findall(r"(\w+)\W+ (?:is|may be) (?:used )?uninit", warnings))
    if not (dialect := dialects.BY_LANGUAGE.get(source.language_name)):
        raise CheckError("there are no edits for {language}", language=source.language_name)
    if failure.unsteady and not uninitialised:
        raise CheckError("a pass could be luck, as the output changes between runs")
    if len(source.text) > _MOST_CHARACTERS:
        raise CheckError("the file has more than {most:,} characters", most=_MOST_CHARACTERS)
    may_overflow = bool(re.search(r"\d{10}", f"{failure.expected} {failure.actual}"))
    may_overflow |= "-" in failure.actual and "-" not in failure.expected
    seen = result.explanation.undefined_behaviour
    may_overflow |= bool(seen and seen.fault.cause is Cause.OVERFLOW)
    clues = Clues(failure.line, failure.errors, may_overflow, uninitialised)
    subject = Subject(source.text, dialect, clues)
    if where := dialects.reach_outside(subject.root, dialect):
        raise CheckError("{where}, which an edit could make unsafe", where=where)
    return subject


def _search(
    target: Target, job: Job, program: Program, tally: AnyTally, result: Result, deadline: float
) -> Repair | str:
    failure = result.counterexample
    assert failure
    assert target.path
    if not job.problem.sources:
        raise CheckError("an edit needs more inputs than one; give --generator")
    job.listener(Progress(Phase.REPAIRING))
    subject, jobs = _subject(program, result), job.effort.jobs or system.cores()
    # In another build, undefined behaviour can look right by luck.
    is_undefined = result.has_undefined_failure
    failed = [failure.given, *tally.once_smallest]
    last_moment = deadline + _GRACE * target.repair_seconds
    with closing(Builds(subject, program, jobs, is_undefined)) as builds:
        # Any other edit could move what an uninitialised variable holds, and pass by luck.
        edits = builds.planned(
            [e for e in kinds.edits(subject) if not (failure.unsteady and e.rarity > 0)]
        )
        untimed = subject.dialect.search_seconds * (_SANITIZED_SLOWDOWN if is_undefined else 1)
        screen = Screen(builds, job.problem.judge, jobs, untimed)
        screen.add_failure(failure.ruling)
        with closing(screen.survivors(edits, _examples(job.problem), deadline)) as survivors:
            for each in survivors:
                edited = syntax.applied(subject.text, each.changes)
                try:
                    shown = _checked(target, job, result, edited, failed, last_moment)
                except _TooLate:
                    return Message("an edit was still being checked; give a longer --repair")
                if isinstance(shown, int):
                    return Repair(*diff.of(target.path, subject.text, edited), shown, edited)
                if shown:
                    screen.add_failure(shown)
                    failed.insert(0, shown.given)
    none = Counted(
        "the {count} small edit does not pass",
        "none of {count:,} small edits passes",
        count=screen.tried,
    )
    if screen.tried == len(edits):
        return none
    left = len(edits) - screen.tried
    return clauses([none, Message("a longer --repair would try {left:,} more", left=left)])


def _examples(problem: Problem) -> Iterator[Input]:
    deadline = time.monotonic() + _EXAMPLE_SECONDS
    for given in islice(opening_inputs(problem.sources, Terms()), _EXAMPLES):
        if len(given.text) < _LARGE_EXAMPLE:
            yield given
        if time.monotonic() > deadline:
            return


def _checked(
    target: Target, job: Job, result: Result, edited: str, failed: list[Input], deadline: float
) -> int | Ruling | None:
    """How many inputs the edited file passes as any other would, or else one that it fails."""

    def watch_the_time(_: Progress) -> None:
        if time.monotonic() > deadline:
            raise _TooLate

    problem, seed = job.problem, job.seed + 1
    with ExitStack() as cleanup:
        try:
            program = loading.load(replace(target.solution, edited=edited), problem.limits)
        except CompileError:
            return None
        assert program.source
        cleanup.callback(build.discard, program.source)
        program = target.fit(problem, program, seed)
        cleanup.callback(session.release, program.key)
        tally = Tally.like(problem.domain.coverage())
        tally.once_smallest = list(failed)
        for seconds in 1e-6, _FURTHER_SECONDS:  # The opening runs whatever the budget.
            effort = Effort(default_budget=seconds, jobs=job.effort.jobs, unshrunk=ANY_VERDICT)
            ending = hunt(Job(problem, effort, seed, watch_the_time), program, tally)
            if ending.stop is Stop.INTERRUPTED:
                raise KeyboardInterrupt
            if ending.stop not in (Stop.BUDGET_SPENT, Stop.ALL_CASES_RAN):
                return tally.least()
        # Many an edit cures one shape by luck, and fails on its mirror image.
        if result.counterexample and result.counterexample.is_large:
            with_edit = replace(target, solution=replace(target.solution, edited=edited))
            large_job = Job(problem, job.effort, seed, watch_the_time)
            if large_failure := stage.run(large_job, with_edit, program).failure:
                return large_failure
        # Undefined behaviour that has nothing to do with the failure may stay.
        may_stay = result.explanation.undefined_behaviour and not result.has_undefined_failure
        if program.is_c_or_cpp and not may_stay:
            failure = result.counterexample
            if undefined_behaviour.look(problem.judge, program, failure, problem.extremes())[0]:
                return None
        return int(tally.coverage.cases)
