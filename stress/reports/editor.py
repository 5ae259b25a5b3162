"""`--editor`: each finding as `FILE:LINE: error: words`, the form that editors read."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from stress.model.message import joined
from stress.model.results.result import Result
from stress.model.verdict import Verdict
from stress.model.words import brief, clauses
from stress.reports import listing, summary
from stress.reports.escaping import printable_name
from stress.reports.language import say, translated


class Finding(NamedTuple):
    line: int
    severity: Literal["error", "warning", "info"]
    words: str


def lines(results: list[Result]) -> Iterator[str]:
    """A bundled solver has no file, and so no line."""
    for result in (each for each in results if Path(each.candidate).is_file()):
        name = printable_name(result.candidate)
        for line, severity, words in _findings(result):
            yield f"{name}:{line}: {severity}: {printable_name(words)}"


def line_of(result: Result) -> int:
    """The line that best stands for a failure, or else the first."""
    if result.verdict is Verdict.COMPILE_ERROR:
        return _compile_error(result).line
    return (result.trouble and result.trouble.line) or (result.repair.line if result.repair else 1)


def _findings(result: Result) -> Iterator[Finding]:
    explanation, repair = result.explanation, result.repair
    if result.verdict is Verdict.COMPILE_ERROR:
        yield _compile_error(result)
    elif result.counterexample:
        yield Finding(line_of(result), "warning" if result.assumes else "error", _failure(result))
    elif result.thin:
        yield Finding(line_of(result), "warning", summary.thin(result))
    elif not result.passed:
        yield Finding(
            1, "warning", say("could not be checked: {cause}", cause=_first(result.message))
        )
    if seen := explanation.undefined_behaviour:
        where = say("undefined behaviour on {input}", input=result.in_brief(seen.given.text))
        yield Finding(seen.line or 1, "warning", joined(": ", [where, _first(seen.what)]))
    yield from (Finding(each.line, "warning", each.about) for each in result.diagnosis.warnings)
    if repair:
        added = [row.text.strip() for row in listing.of(result) if row.sign == "+"]
        edit = added[0] if len(added) == 1 else say("see the report")
        yield Finding(repair.line, "info", joined(": ", [say("try this"), edit]))


def _failure(result: Result) -> str:
    failure, place = result.counterexample, result.diagnosis.place
    assert failure
    given = summary.input_in_brief(result, failure)
    why = failure.ruling.reason
    if failure.verdict is Verdict.WRONG_ANSWER and failure.ruling.has_an_answer:
        outputs = brief(failure.expected), brief(failure.actual) or say("(nothing)")
        why = say("expected {expected}, got {actual}", expected=outputs[0], actual=outputs[1])
    what = say("{verdict} on {input}", verdict=summary.verdict(result), input=given)
    return clauses([what, _first(why), place.about if place else ""])


def _compile_error(result: Result) -> Finding:
    """The first error in the compiler's words. Python gives its cause last."""
    name = re.escape(Path(result.candidate).name)
    found = re.findall(rf'{name}(?::|", line )(\d+)(?::\d+)?:? ?(.*)', result.message)
    errors = [each for each in found if "error" in each[1]] or found
    line, words = errors[0] if errors else (1, "")
    rows = result.message.strip().split("\n")
    words = words or next((row for row in rows if re.search("(?i)error", row)), rows[0])
    return Finding(int(line), "error", joined(": ", [result.verdict.words, words]))


def _first(words: str) -> str:
    return translated(words).partition("\n")[0]
