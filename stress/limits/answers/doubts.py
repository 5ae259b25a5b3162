"""Decide what is in doubt on large inputs with no answer, and whether a copy can settle it."""

from collections.abc import Sequence

from stress.limits.answers.answers import FLOATS, NO_COPY, Answers
from stress.limits.large_runs import Ran
from stress.limits.workbench import Workbench
from stress.model.evidence import SHOWN
from stress.programs.builds.build import SourceCode

# Code that computes with floats, by grammar. In JavaScript every number is one.
_USES_FLOATS = {
    "python": r"(?<!/)/(?!/)|\*\*\W*\d*\.|\b(?:sqrt|log\w*|float|numpy|math\.pow)\b",
    "javascript": "",
    "typescript": "",
}
_NAMES_FLOATS = r"\b(?:[dD]ouble|[fF]loat\w*|f64|to_f|[sS]qrt|[pP]ow|[lL]og(?:2|10)?)\b"


def checked(bench: Workbench, ran: Sequence[Ran]) -> Answers:
    """What is known of the answers to these inputs, which the program has run without a fault."""
    if unchecked := next((each.unchecked for each in ran if each.unchecked), None):
        return Answers(unchecked)
    if not (unanswered := [each for each in ran if not each.has_an_answer]):
        return Answers(SHOWN)
    if bench.target.solution.run is not None:  # We know nothing of its language.
        return Answers(NO_COPY)
    if not (source := bench.program.source):  # It is a Python callable.
        return Answers(SHOWN)
    # ast-grep is slow to import.
    from stress.limits.answers.copy_check import CopyCheck
    from stress.repair import wide_copies

    answers = Answers(SHOWN)
    if wide_copies.has_narrow_integers(source):
        answers = CopyCheck(bench, source, ran).compare(unanswered)
    if answers.finding is SHOWN and _may_lose_digits(source, ran):
        return Answers(FLOATS)
    return answers


def _may_lose_digits(source: SourceCode, ran: Sequence[Ran]) -> bool:
    """Whether it uses floats, and only inputs with no answer have numbers too long for them."""
    long_ones = [each for each in ran if each.has_a_long_number]
    if not long_ones or any(each.has_an_answer for each in long_ones):
        return False
    return bool(source.find(_USES_FLOATS.get(source.language.grammar, _NAMES_FLOATS)))
