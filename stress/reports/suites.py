"""What `--save` wrote, in words."""

from collections import Counter
from collections.abc import Iterator

from stress.model.message import Counted, joined
from stress.model.results.suite import Suite
from stress.reports.language import say


def lines(suite: Suite) -> Iterator[tuple[str, str]]:
    """The label and the text of each line."""
    new = [each for each in suite.tests if each.is_new]
    kinds = Counter(each.name.partition("-")[0] for each in new)
    said = Counted(
        "{count} test in {path}", "{count} tests in {path}", count=len(new), path=suite.folder
    )
    yield say("saved"), joined(": ", [said, ", ".join(_counted(*each) for each in kinds.items())])
    if old := len(suite.tests) - len(new):
        yield "", say("{count} more were there already", count=old)
    if lacking := [each.name for each in new if not each.has_an_answer]:
        yield "", say("no reference gave an answer to {tests}", tests=", ".join(lacking))
    for solution in suite.solutions:
        caught = ", ".join(suite.that_catch(solution)) or say("none of those with an answer")
        yield say("catch") if solution == suite.solutions[0] else "", f"{solution}: {caught}"


def _counted(kind: str, count: int) -> str:
    return {
        "sample": say("{count} sample", count=count),
        "failing": say("{count} failing", count=count),
        "small": say("{count} small", count=count),
        "large": say("{count} large", count=count),
    }.get(kind, f"{count} {kind}")
