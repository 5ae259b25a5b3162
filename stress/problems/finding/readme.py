"""The examples in the README.md that BaekjoonHub saves beside a Programmers solution."""

from functools import lru_cache
from pathlib import Path

from stress.model import online_judges
from stress.model.input import Input, Stored, make_input
from stress.model.message import Message
from stress.model.verdict import CheckError
from stress.problems.finding.parts import Facts, Parts, SavedSamples
from stress.problems.statements.page import Example, Page
from stress.problems.statements.pages.parsing import NoStatement, parse
from stress.storage import text


def read(path: Path) -> Parts:
    return _of_text(text.read(path), path)


@lru_cache(maxsize=4)
def _of_text(readme: str, path: Path) -> Parts:
    try:
        page = parse(readme, str(path))
    except NoStatement:
        page = Page()
    if not page.examples:
        raise CheckError("{path} has no table of examples", path=path)
    facts = Facts(title=page.title, site=online_judges.FUNCTION_SITE, parameters=page.parameters)
    inputs = tuple(_as_input(each, number) for number, each in enumerate(page.examples, 1))
    return Parts(facts=facts, samples=SavedSamples(inputs, path))


def _as_input(example: Example, number: int) -> Input:
    origin = Stored(Message("example {number}", number=number), is_a_sample=True)
    return make_input(example.given, origin, example.answer)
