"""Gather the hints and sanitizer findings for a verdict. An error here never changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from stress.explain import forced_draws, undefined_behaviour
from stress.model.message import Message, joined
from stress.model.results.explanation import Explanation
from stress.model.results.result import Result
from stress.model.verdict import LIMITS, CheckError, Verdict
from stress.problems.problem import Problem
from stress.programs import sanitizers
from stress.programs.engines import session
from stress.programs.program import Program


def explain(problem: Problem, program: Program, result: Result) -> Explanation:
    failure, explanation = result.counterexample, Explanation()
    look = undefined_behaviour.Look(is_complete=sanitizers.are_on(program))
    notes: list[str] = []
    if result.interrupted or result.verdict is Verdict.ERROR:
        return explanation
    with _noted(notes, Message("no hint")):
        notes += filter(None, [forced_draws.note(problem, program, failure)] if failure else [])
    if result.failure and result.failure.verdict in LIMITS:
        # Its output gives no hint, and each run would be slow.
        return Explanation(notes=tuple(notes))
    if program.source and program.is_c_or_cpp:
        with _noted(notes, Message("not sanitized")):
            if lack := sanitizers.why_no_address_sanitizer(program.source.language_name):
                notes.append(
                    Message("{lack}, so fewer kinds of undefined behaviour are seen", lack=lack)
                )
    if sanitizers.are_on(program):
        look = look._replace(explains=bool(failure and failure.run.cause in sanitizers.CAUSES))
    elif program.is_c_or_cpp:
        with _noted(notes, Message("not sanitized")):
            edge_cases = [result.ran.only] if result.ran.only else problem.extremes()
            suspect = (
                result.trouble if result.trouble and result.trouble.verdict not in LIMITS else None
            )
            look = undefined_behaviour.look(problem.judge, program, suspect, edge_cases)
    if failure and problem.hints and not look.explains and not failure.unsteady:
        with _noted(notes, Message("no hint")), session.borrow(program) as running:
            explanation = problem.hints(running, failure)
    return replace(
        explanation,
        undefined_behaviour=look.seen,
        is_sanitized=look.is_complete,
        notes=tuple(notes),
    )


@contextmanager
def _noted(notes: list[str], missing: str) -> Iterator[None]:
    """Turn an error into a note that says what is missing, and why."""
    try:
        yield
    except CheckError as error:
        notes.append(joined(": ", [missing, error]))
    except Exception as error:
        notes.append(
            Message("{missing}: a fault in sullae: {error}", missing=missing, error=repr(error))
        )
