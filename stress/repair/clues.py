"""Read a failure for clues to the edit that would fix it."""

import re

from stress.inputs.shapes.shape import Shaped
from stress.inputs.validators import source_numbers
from stress.model.results.result import Result
from stress.model.ruling import Ruling
from stress.model.run import Cause
from stress.model.verdict import Verdict
from stress.problems.problem import Problem
from stress.repair.edits.subject import Clues

_PAST_AN_END = re.compile(r"IndexError|IndexOutOfBounds|out_of_range")
_TOO_WIDE_TO_READ = re.compile(r"NumberFormatException|InputMismatchException")
_MUCH_TEXT = 100_000  # Characters of input and output.


def is_large(failure: Ruling) -> bool:
    """Whether the failing input is so large that even a right program needs time for it."""
    written = len(failure.expected) if failure.verdict is Verdict.TIME_LIMIT else 0
    has_much_text = len(failure.given.text) + written > _MUCH_TEXT
    return has_much_text or isinstance(failure.given.origin, Shaped)


def of(problem: Problem, result: Result) -> Clues:
    failure, seen = result.trouble, result.explanation.undefined_behaviour
    assert failure
    cause = seen and seen.fault.cause
    warnings = "\n".join(each.about for each in result.diagnosis.warnings)
    may_overflow = bool(re.search(r"\d{10}", f"{failure.expected} {failure.actual}"))
    may_overflow |= "-" in failure.actual and "-" not in failure.expected
    may_overflow |= cause is Cause.OVERFLOW or bool(_TOO_WIDE_TO_READ.search(failure.errors))
    may_overflow |= (
        bool(result.costs.largest) and failure.verdict is Verdict.WRONG_ANSWER and not cause
    )
    validator = problem.planner and problem.planner.validator.program.source
    sizes, edge = dict(result.costs.largest.sizes if result.costs.largest else ()), failure.boundary
    return Clues(
        line=failure.line,
        errors=failure.errors,
        may_overflow=may_overflow,
        uninitialised=frozenset(re.findall(r"(\w+)\W+ (?:is|may be) (?:used )?uninit", warnings)),
        is_past_an_end=bool(_PAST_AN_END.search(failure.errors))
        or (result.has_undefined_failure and cause is Cause.UNDEFINED_BEHAVIOUR),
        bounds=tuple(
            sorted(
                {*source_numbers.numbers_in(validator.text if validator else ""), *sizes.values()}
            )
        ),
        boundary=(edge.passes, sizes[edge.name]) if edge and edge.name in sizes else None,
        is_slow=failure.verdict is Verdict.TIME_LIMIT and is_large(failure.ruling),
        reads_much=len(failure.input) > _MUCH_TEXT,
        is_steep=bool(result.costs.growth and result.costs.growth.is_steep),
    )
