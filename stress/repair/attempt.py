"""The search for a repair: list the edits, screen them quickly, then check the survivors fully."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Protocol

from stress.inputs.shapes.shape import Shaped
from stress.inputs.source import Terms, opening_inputs
from stress.model.input import Input
from stress.model.message import Counted, Message
from stress.model.progress import Phase, Progress
from stress.model.results.explanation import Repair
from stress.model.results.result import Result
from stress.model.ruling import Ruling
from stress.model.run import Cause
from stress.model.tally import AnyTally
from stress.model.verdict import CheckError, Verdict
from stress.model.words import clauses
from stress.problems.problem import Problem
from stress.problems.target import Target
from stress.programs.languages import syntax
from stress.programs.processes import system
from stress.programs.program import Program
from stress.repair import clues, dialects, diff
from stress.repair.builds import Builds
from stress.repair.edits import kinds
from stress.repair.edits.subject import Subject
from stress.repair.screen import Screening
from stress.search.job import Job

# The number of edits grows faster than the file. Most solutions are under a tenth of this size.
_MOST_CHARACTERS = 30_000
# Limits on the example inputs for screening: how many, how long, and the time to make them.
_EXAMPLES, _LARGE_EXAMPLE, _EXAMPLE_SECONDS = 150, 20_000, 0.3
_SANITIZED_SLOWDOWN = 5
# When the time is up, an edit that is being checked gets this many times the budget to finish.
_GRACE = 3


class TooLate(Exception):
    """An edit was still being checked at the deadline."""


class EditCheck(Protocol):
    """The whole check, for an edit that has passed the screening."""

    @property
    def failed(self) -> list[Input]:
        """Inputs that the file or an earlier edit failed. They run first."""

    def of(self, edited: str, is_doubtful: bool) -> int | Ruling | None:
        """The number of inputs if the text passes them all, or else its failure, if it has one."""


def attempted(
    target: Target,
    job: Job,
    program: Program,
    tally: AnyTally,
    result: Result,
    check_until: Callable[[float], EditCheck],
) -> Result:
    """Add a repair to the result, or the reason why none was found."""
    failure = result.trouble
    if not (failure and program.source) or result.interrupted:
        return result
    if failure.run.cause in (Cause.LOCAL_FILE, Cause.STALLED):
        return result
    if failure.is_large and failure.verdict in (Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT):
        return result
    try:
        found = _search(target, job, program, tally, result, check_until)
    except (CheckError, RecursionError) as error:
        found = Message("not tried: {error}", error=error)
    if isinstance(found, str):
        return result.with_diagnosis(replace(result.diagnosis, no_repair=found))
    return result.with_diagnosis(replace(result.diagnosis, repair=found))


def _subject(problem: Problem, program: Program, result: Result) -> Subject:
    """Parse the program for editing. Raises CheckError if it must not be edited."""
    source, failure, found = program.source, result.trouble, clues.of(problem, result)
    assert source
    assert failure
    if not (dialect := dialects.BY_LANGUAGE.get(source.language_name)):
        raise CheckError("there are no edits for {language}", language=source.language_name)
    if failure.unsteady and not found.uninitialised:
        raise CheckError("a pass could be luck, as the output changes between runs")
    if len(source.text) > _MOST_CHARACTERS:
        raise CheckError("the file has more than {most:,} characters", most=_MOST_CHARACTERS)
    subject = Subject(source.text, dialect, found)
    if where := dialects.reach_outside(subject.root, dialect):
        raise CheckError("{where}, which an edit could make unsafe", where=where)
    return subject


def _search(
    target: Target,
    job: Job,
    program: Program,
    tally: AnyTally,
    result: Result,
    check_until: Callable[[float], EditCheck],
) -> Repair | str:
    """A repair, or the reason why there is none. The reason is "" if it is not worth showing."""
    failure, deadline = result.trouble, time.monotonic() + target.repair_seconds
    assert failure
    assert target.path
    if not job.problem.sources:
        raise CheckError("an edit needs more inputs than one; give --generator")
    checks_answers = job.problem.has_a_judge and not tally.unchecked
    if failure.verdict is Verdict.WRONG_ANSWER and not checks_answers:
        raise CheckError("an edit needs more inputs with answers; give --generator and --reference")
    job.listener(Progress(Phase.REPAIRING))
    subject, jobs = _subject(job.problem, program, result), job.effort.jobs or system.cores()
    wanted = kinds.ALL if checks_answers else kinds.KEEPING_THE_LOGIC
    # An edit can hide undefined behaviour by luck, so in that case the builds use sanitizers.
    is_undefined = result.has_undefined_failure
    last_moment = deadline + _GRACE * target.repair_seconds
    check, almost_cured = check_until(last_moment), ""
    with closing(Builds(subject, program, jobs, is_undefined)) as builds:
        # If the output varies between runs, try only the surest edits, such as initialising a
        # variable. Any other could pass by luck, by changing what an uninitialised variable holds.
        edits = builds.planned(
            [e for e in kinds.edits(subject, wanted) if not (failure.unsteady and e.rarity > 0)]
        )
        slowdown = _SANITIZED_SLOWDOWN if is_undefined else 1
        screen = Screening(
            builds, job.problem.judge, jobs, slowdown * subject.dialect.search_seconds
        )

        def remember(ruling: Ruling) -> None:
            check.failed.insert(0, ruling.given)
            if clues.is_large(ruling):
                screen.add_large_failure(ruling, program.limits.seconds * (1 + 2 * is_undefined))
            else:
                screen.add_failure(ruling)

        remember(failure.ruling)
        with closing(screen.survivors(edits, _examples(job.problem), deadline)) as survivors:
            for each in survivors:
                edited = syntax.applied(subject.text, each.changes)
                line, change = diff.make_diff(target.path, subject.text, edited)
                try:
                    outcome = check.of(edited, each.is_doubtful)
                except TooLate:
                    return Message("an edit was still being checked; give a longer --repair")
                if isinstance(outcome, int):
                    return Repair(line, change, outcome, edited, checks_answers)
                if outcome:
                    remember(outcome)
                if outcome and isinstance(outcome.given.origin, Shaped) and not almost_cured:
                    almost_cured = Message(
                        "an edit of line {line} cures this input, but not large ones: {verdict}",
                        line=line,
                        verdict=outcome.verdict.words,
                    )
    if not edits and (subject.clues.is_slow or not checks_answers):
        return ""
    none = Counted(
        "the {count} small edit does not pass",
        "none of {count:,} small edits passes",
        count=screen.tried,
    )
    left = len(edits) - screen.tried
    more = Message("a longer --repair would try {left:,} more", left=left) if left else ""
    return clauses([none, more, almost_cured])


def _examples(problem: Problem) -> Iterator[Input]:
    """Some small inputs from the start of the search, on which the edits are screened."""
    deadline = time.monotonic() + _EXAMPLE_SECONDS
    for given in islice(opening_inputs(problem.sources, Terms()), _EXAMPLES):
        if len(given.text) < _LARGE_EXAMPLE:
            yield given
        if time.monotonic() > deadline:
            return
