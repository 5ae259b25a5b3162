"""Read a failure for clues to the edit that would fix it."""

import re

from stress.inputs import constants
from stress.inputs.shapes.shape import Shaped
from stress.model.results.counterexample import Counterexample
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


def gather_clues(problem: Problem, result: Result) -> Clues:
    failure = result.trouble
    assert failure
    largest, growth = result.costs.largest, result.costs.growth
    sizes = dict(largest.sizes) if largest else {}
    boundary = None
    if failure.boundary and failure.boundary.name in sizes:
        boundary = failure.boundary.passes, sizes[failure.boundary.name]
    return Clues(
        line=failure.line,
        errors=failure.errors,
        may_overflow=_may_overflow(result, failure),
        uninitialised=_find_uninitialised(result),
        is_past_an_end=_is_past_an_end(result, failure),
        bounds=tuple(sorted({*_numbers_in_the_validator(problem), *sizes.values()})),
        boundary=boundary,
        is_slow=failure.verdict is Verdict.TIME_LIMIT and is_large(failure.ruling),
        reads_much=len(failure.input) > _MUCH_TEXT,
        is_steep=bool(growth and growth.is_steep),
    )


def _may_overflow(result: Result, failure: Counterexample) -> bool:
    has_ten_digits = re.search(r"\d{10}", f"{failure.expected} {failure.actual}")
    has_turned_negative = "-" in failure.actual and "-" not in failure.expected
    if has_ten_digits or has_turned_negative or _TOO_WIDE_TO_READ.search(failure.errors):
        return True
    if seen := result.explanation.undefined_behaviour:
        return seen.fault.cause is Cause.OVERFLOW
    # An overflow is the usual cause of a wrong answer that only large inputs show.
    return bool(result.costs.largest) and failure.verdict is Verdict.WRONG_ANSWER


def _is_past_an_end(result: Result, failure: Counterexample) -> bool:
    if _PAST_AN_END.search(failure.errors):
        return True
    seen = result.explanation.undefined_behaviour
    if not seen or not result.has_undefined_failure:
        return False
    return seen.fault.cause is Cause.UNDEFINED_BEHAVIOUR


def _find_uninitialised(result: Result) -> frozenset[str]:
    """The variables that the compiler's warnings call uninitialised."""
    warnings = "\n".join(each.about for each in result.diagnosis.warnings)
    return frozenset(re.findall(r"(\w+)\W+ (?:is|may be) (?:used )?uninit", warnings))


def _numbers_in_the_validator(problem: Problem) -> set[int]:
    source = problem.known_bounds.validator.program.source if problem.known_bounds else None
    return set(constants.numbers_in(source.text)) if source else set()
