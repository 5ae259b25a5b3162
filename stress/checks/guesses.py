"""Weigh what was guessed in reading a statement, so that no guess is held against a program."""

import re
from dataclasses import replace

from stress.judges.compare import Comparison
from stress.model.evidence import Gap, Need
from stress.model.input import Stored
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.outcome import Passed
from stress.model.results.result import Result, Skeleton
from stress.model.results.statement import AsRead
from stress.model.verdict import Verdict
from stress.storage import inputs

# An upper bound, or letters and decimals after a colon.
_MAY_BE_TOO_NARROW = re.compile(r"[^\d\s<=-].*(<|≤)|>=? *[^\d\s=-]|:")

_UNTESTED = Gap(
    Message("no sample tested how the statement was read"),
    Message("check the reading, and give it as --constraints"),
)
_SKELETON = """\
import sys

given, output, answer = (open(name, encoding="utf-8").read() for name in sys.argv[1:4])
# `given` is the input. `answer` is one right output, or is empty if none is known.
is_right = FILL_IN  # Whether `output` is right too.
sys.exit(0 if is_right else 1)
"""


def assumptions(
    failure: Counterexample, statement: AsRead | None, comparison: Comparison
) -> list[str]:
    """What a failure or a disagreement assumes of the statement."""
    assumes: list[str] = []
    if statement and not isinstance(failure.given.origin, Stored):
        assumes += statement.assumes
    if statement and failure.ruling.reference_fails_too:
        assumes.append(
            Message(
                "{path} is this program's statement, and only the sample's output is right",
                path=statement.path,
            )
        )
    if comparison.other_answers and may_be_right_too(failure, comparison):
        sentence = comparison.other_answers.sentence
        assumes.append(
            Message(
                'the outputs are not both right, though the statement says: "{sentence}"',
                sentence=sentence,
            )
        )
    return assumes


def may_be_right_too(failure: Counterexample, comparison: Comparison) -> bool:
    """Whether it is only a difference of outputs, which the statement may allow."""
    if not comparison.other_answers:
        return False
    if failure.verdict is Verdict.DISAGREES:
        first, *others = (side.output for side in failure.sides)
        return not all(comparison.is_surely_wrong(first, each) for each in others)
    if failure.verdict is not Verdict.WRONG_ANSWER or failure.run.fault:
        return False
    return not comparison.is_surely_wrong(failure.expected, failure.actual)


def with_a_skeleton(result: Result, comparison: Comparison) -> Result:
    """Offer the start of a checker, if only that could confirm the failure."""
    if not any(may_be_right_too(each, comparison) for each in result.counterexamples):
        return result
    return replace(result, skeleton=Skeleton(_SKELETON, inputs.save_a_program(_SKELETON, ".py")))


def with_their_gaps(result: Result) -> Result:
    """Make a pass thin if its inputs came from a reading that may be too narrow, or wrong."""
    statement = result.statement
    if not (statement and statement.makes_inputs) or result.ran.only:
        return result
    if not isinstance(result.outcome, Passed):
        return result
    findings = result.outcome.evidence.findings
    if not statement.is_tested:
        result = result.with_finding(Need.SAMPLES, _UNTESTED)
    reason = _say_why_too_narrow(statement)
    if reason and not isinstance(findings.get(Need.VALUES), Gap):
        advice = Message("if other inputs are allowed, correct that in --constraints")
        result = result.with_finding(Need.VALUES, Gap(reason, advice))
    return result


def _say_why_too_narrow(statement: AsRead) -> Message | None:
    """Why the statement may allow many more inputs than its reading does."""
    if statement.doubtful_powers:
        number, power = statement.doubtful_powers[0]
        return Message(
            "{number} may be {power}, since a copy flattens powers", number=number, power=power
        )
    if narrow := [each for each in statement.supplied if _MAY_BE_TOO_NARROW.search(each)]:
        return Message(
            "we found no such limit in the statement, and chose {bounds}", bounds="; ".join(narrow)
        )
    return None
