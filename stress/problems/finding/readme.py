"""The examples in the README.md that BaekjoonHub saves beside a Programmers solution."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from stress.model import online_judges, values
from stress.model.input import Input, Stored, make_input
from stress.model.message import Message, one_line
from stress.model.verdict import CheckError
from stress.problems.finding.parts import Facts, Parts, SavedSamples
from stress.storage import text

_TITLE = re.compile(r"# (?:\[.*?\] *)?(?P<title>.*) - (?P<number>[0-9]+)")
_HEADING = re.compile(r"\W*(?:입출력|입/출력) ?예[제시]?\W*|예제 입출력")
_ANSWER = re.compile(r"(?i)results?|returns?|answer|출력.*")
_REMARK = re.compile(r"예제|설명|번호|(?i:no\.?)")


class _Example(NamedTuple):
    given: str
    answer: str
    columns: tuple[str, ...] = ()


def read(path: Path) -> Parts:
    return _of_text(text.read(path), path)


@lru_cache(maxsize=4)
def _of_text(page: str, path: Path) -> Parts:
    soup = BeautifulSoup(page.replace("\xa0", " "), "html.parser")
    calls = [example for table in _tables(soup) for example in _calls(table)]
    # A later table with another number of columns cannot hold calls of the same function.
    calls = [each for each in calls if len(each.columns) == len(calls[0].columns)]
    examples = calls or list(_of_a_program(soup))
    if not examples:
        raise CheckError("{path} has no table of examples", path=path)
    title = _TITLE.match(page.lstrip())
    facts = Facts(
        title=one_line(f"{title['number']} {title['title']}") if title else "",
        site=online_judges.FUNCTION_SITE,
        parameters=examples[0].columns,
    )
    inputs = tuple(_as_input(each, number) for number, each in enumerate(examples, 1))
    return Parts(facts=facts, samples=SavedSamples(inputs, path))


def _as_input(example: _Example, number: int) -> Input:
    origin = Stored(Message("example {number}", number=number), is_a_sample=True)
    return make_input(example.given, origin, example.answer)


def _tables(soup: BeautifulSoup) -> Iterator[Tag]:
    """The tables of examples: the first after the heading, and any that directly follow it.

    Later tables only explain the examples.
    """
    headings = (each for each in soup.find_all(string=_HEADING) if _HEADING.fullmatch(each))
    for heading in headings:
        table = heading.find_next(["table", "h3", "h4", "h5"])
        while isinstance(table, Tag) and table.name == "table":
            yield table
            table = table.find_next_sibling()


def _calls(table: Tag) -> Iterator[_Example]:
    """The examples in a table, which has a column for each parameter and one for the answer."""
    header, *rows = _cells(table) or [[]]
    columns = [at for at, name in enumerate(header) if not _REMARK.fullmatch(name)]
    if not columns:
        return
    answers = [at for at in columns if _ANSWER.fullmatch(header[at])]
    answer = (answers or columns)[-1]
    columns.remove(answer)
    parameters = tuple(header[at] for at in columns)
    for row in rows:
        if len(row) == len(header):
            lines = "".join(f"{_value(row[at])}\n" for at in columns)
            yield _Example(lines, _value(row[answer]), parameters)


def _cells(table: Tag) -> list[list[str]]:
    """The text of a table's cells, with the header as its first row."""
    rows = [[cell.get_text().strip() for cell in row(["th", "td"])] for row in table("tr")]
    if rows and rows[0][:1] == ["매개변수"]:  # It has one example, with a row for each parameter.
        return [list(column) for column in zip(*rows[1:], strict=False)]
    return rows


def _value(cell: str) -> str:
    """A table's cell as JSON. In a cell, a number may have commas and a string may lack quotes."""
    if re.fullmatch(r"-?[0-9]{1,3}(?:,[0-9]{3})+", cell):
        return cell.replace(",", "")
    return values.written(values.or_a_string(cell))


def _of_a_program(soup: BeautifulSoup) -> Iterator[_Example]:
    """The examples of a problem that is solved by a whole program, as stdin and stdout."""
    for label in soup.find_all(string=re.compile(r"^출력(?: #[0-9]+)?$")):
        given, answer = label.find_previous("pre"), label.find_next("pre")
        if answer:
            is_given = given and label.find_previous(string=re.compile(r"^입력 #"))
            yield _Example(given.get_text() if given and is_given else "", answer.get_text())
