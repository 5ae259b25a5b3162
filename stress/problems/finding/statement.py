"""Find a problem's statement, and add what it says to the problem's parts (docs/statements.md)."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from stress.model import online_judges
from stress.model.input import Stored, make_input
from stress.model.message import Message, joined, one_line
from stress.model.verdict import CheckError
from stress.problems.finding import listing, naming
from stress.problems.finding.parts import Facts, Parts, SavedSamples, Stated
from stress.problems.statements.page import Page
from stress.programs import languages
from stress.storage import inputs, text

_SUFFIXES = ".md", ".html", ".htm", ".txt"
_OF_A_FOLDER = (
    *(stem + suffix for stem in ("statement", "problem") for suffix in _SUFFIXES),
    "readme.md",
)
# BaekjoonHub gives each problem a folder, whose README starts with a title and a link.
_BY_BAEKJOONHUB = re.compile(
    r"\s*# .*\s+\[[^\n\]]*\]\(https?://[\w.]*(?P<site>programmers\.co\.kr|acmicpc\.net)/"
)
# A folder's run reads each statement twice: to choose its files, and to check them.
_MOST_PAGES = 4096


def named(given: str) -> Stated:
    """The statement of --statement. A copy of stdin is kept, for the command under `again`."""
    if re.match(r"https?:/", given):
        raise CheckError("sullae works offline: save the page, or copy its text into a file")
    if Path(given).suffix.lower() in languages.BY_EXTENSION:
        raise CheckError("{path} is a program, not a statement; is it the --reference?", path=given)
    if given != "-":
        return read(Path(given), is_named=True)
    content = inputs.read(given, text.MAX_FILE_BYTES)
    if not content.strip():
        raise CheckError("--statement -: stdin is empty")
    copy = _keep_once(content)
    return Stated(copy or Path(given), _parse(content, "stdin"), is_named=True)


@lru_cache(maxsize=1)
def _keep_once(content: str) -> Path | None:
    """If it were written again for each file, --watch would take that for a change."""
    return inputs.save_a_statement(content)


def read(path: Path, is_named: bool = False) -> Stated:
    return Stated(path, _parse(text.read(path), one_line(path)), is_named)


@lru_cache(maxsize=_MOST_PAGES)
def _parse(content: str, name: str) -> Page:
    from stress.problems.statements.pages import parsing  # Its libraries are slow to import.

    return parsing.parse(content, name)


def beside(solution: Path, tools: Iterable[Path] = ()) -> Path | None:
    """The statement that is saved beside a solution, unless it may be another program's.

    `tools` are the files that the user gave as a reference, a generator or the like.
    """
    stem = listing.plain(solution.stem)
    if own := _first_statement(solution.parent, [stem + suffix for suffix in _SUFFIXES]):
        return own
    shared = in_the_folder(solution.parent)
    if not shared or _BY_BAEKJOONHUB.match(text.read(shared)):
        return shared
    if naming.is_of_a_tool(solution.name):
        return None
    taken = {stem, *(listing.plain(each.stem) for each in tools)}
    for name, path in listing.entries(solution.parent).items():
        is_a_program = path.suffix.lower() in languages.BY_EXTENSION
        if is_a_program and Path(name).stem not in taken and not naming.is_of_a_tool(name):
            return None
    return shared


def in_the_folder(folder: Path) -> Path | None:
    """The statement of a whole folder."""
    return _first_statement(folder, _OF_A_FOLDER)


def _first_statement(folder: Path, names: Iterable[str]) -> Path | None:
    here = listing.entries(folder)
    for name in names:
        if name in here and is_one(here[name]):
            return here[name]
    return None


def is_one(path: Path) -> bool:
    """Whether a file has a statement's extension, and reads like one."""
    with suppress(CheckError):
        return path.suffix.lower() in _SUFFIXES and _is_a_statement(text.read(path))
    return False


@lru_cache(maxsize=_MOST_PAGES)
def _is_a_statement(content: str) -> bool:
    if _BY_BAEKJOONHUB.match(content):
        return True
    from stress.problems.statements.pages import recognising

    return recognising.looks_like_a_statement(content)


def is_for_programmers(solution: Path) -> bool:
    """Whether BaekjoonHub saved it as a solution on Programmers."""
    readme = listing.entries(solution.parent).get("readme.md")
    with suppress(CheckError):
        saved = _BY_BAEKJOONHUB.match(text.read(readme)) if readme else None
        return saved is not None and saved["site"] == "programmers.co.kr"
    return False


def left_out(parts: Parts, cause: str) -> Parts:
    """The parts, with a note on why a statement that was found is not used."""
    note = joined(": ", [Message("the statement was left out"), cause])
    return replace(parts, notes=(*parts.notes, note))


def add(parts: Parts, stated: Stated) -> Parts:
    """Add a statement's title, limits and samples. What the parts have already comes first."""
    page = stated.page
    parts = replace(parts, statement=stated, facts=_fill_in(parts.facts, page))
    if page.is_interactive or parts.programs.interactor:  # Its samples are dialogues.
        return parts
    return _add_examples(parts, stated)


def _fill_in(facts: Facts, page: Page) -> Facts:
    return replace(
        facts,
        title=facts.title or one_line(page.title),
        site=page.site if facts.site is online_judges.UNKNOWN else facts.site,
        seconds=facts.seconds or page.seconds,
        megabytes=facts.megabytes or page.megabytes,
        is_interactive=facts.is_interactive or page.is_interactive,
        parameters=page.parameters,
    )


def _add_examples(parts: Parts, stated: Stated) -> Parts:
    examples = []
    for number, example in enumerate(stated.page.examples, 1):
        origin = Stored(Message("example {number}", number=number), is_a_sample=True)
        examples.append(make_input(inputs.as_typed(example.given), origin, example.answer))
    saved = parts.samples
    if not examples:
        return parts
    if saved.are_shared:
        note = Message(
            "the samples in {path} were left out, since they may be another program's",
            path=saved.path,
        )
        parts = replace(parts, notes=(*parts.notes, note))
        saved = SavedSamples()
    known = {tuple(each.text.split()) for each in saved.inputs if each.answer is not None}
    new = [each for each in examples if tuple(each.text.split()) not in known]
    return replace(parts, samples=SavedSamples((*saved.inputs, *new), saved.path or stated.path))
