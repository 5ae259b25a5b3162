"""The lines that say what `--save` wrote."""

from collections import Counter

from stress.model.message import Counted, joined
from stress.model.results.suite import Suite
from stress.reports.language import say
from stress.reports.layout.line import Line, Paragraph


def show_suite(suite: Suite) -> Paragraph:
    new = [each for each in suite.tests if each.is_new]
    total = Counted(
        "{count} test in {path}", "{count} tests in {path}", count=len(new), path=suite.folder
    )
    kinds = Counter(each.name.partition("-")[0] for each in new)
    by_kind = ", ".join(_counted(kind, count) for kind, count in kinds.items())
    lines = [Line(say("saved"), joined(": ", [total, by_kind]))]
    if old := len(suite.tests) - len(new):
        lines.append(Line("", say("{count} more were there already", count=old)))
    if lacking := ", ".join(each.name for each in new if not each.has_an_answer):
        lines.append(Line("", say("no reference gave an answer to {tests}", tests=lacking)))
    if suite.may_be_invalid:
        doubt = say("apart from the samples, the statement may not allow these inputs")
        lines.append(Line("", doubt))
    return lines + _show_catches(suite)


def _show_catches(suite: Suite) -> list[Line]:
    """For each wrong solution, the tests that it fails."""
    lines: list[Line] = []
    for solution in suite.solutions:
        tests = ", ".join(suite.that_catch(solution)) or say("none of those with an answer")
        label = "" if lines else say("catch")
        lines.append(Line(label, f"{solution}: {tests}"))
    return lines


def _counted(kind: str, count: int) -> str:
    return {
        "sample": say("{count} sample", count=count),
        "failing": say("{count} failing", count=count),
        "small": say("{count} small", count=count),
        "large": say("{count} large", count=count),
    }.get(kind, f"{count} {kind}")
