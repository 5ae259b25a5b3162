"""A statement's sentences, each with its formulas marked and the section that it is from."""

from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from stress.inputs.phrases import marking, table
from stress.problems.statements.page import Page, Paragraph


class Section(Enum):
    STORY = auto()
    CONSTRAINTS = auto()
    INPUT = auto()


class Sentence(NamedTuple):
    said: str  # In the statement's own words.
    text: str  # Marked. A layout may rewrite it, as to put a name in the place of a noun.
    section: Section
    subject: tuple[str, ...] = ()  # The names that it brings in, if the layout knows them.
    topic: tuple[str, ...] = ()  # What it is about if it has no name, though it brings none in.


def split(page: Page, names: Collection[str] = ()) -> tuple[Sentence, ...]:
    """The sentences that may be about the input. `names` are known to be names, and not words."""
    sections = {
        Section.INPUT: page.input,
        Section.CONSTRAINTS: page.constraints,
        Section.STORY: page.story,
    }
    found: list[Sentence] = []
    for section, paragraphs in sections.items():
        found += split_paragraphs(paragraphs, section, names)
    # Often only the output's description says that an answer exists.
    found += filter(is_a_promise, split_paragraphs(page.output, Section.STORY, names))
    return tuple(found)


def split_paragraphs(
    paragraphs: Iterable[Paragraph], section: Section, names: Collection[str] = ()
) -> Iterator[Sentence]:
    prose = (paragraph.text for paragraph in paragraphs if not paragraph.is_a_block)
    for paragraph in prose:
        for text in marking.sentences(marking.marked(paragraph, names)):
            yield Sentence(marking.unmarked(text), text, section)


def is_a_promise(sentence: Sentence) -> bool:
    """Whether it is about the input wherever it stands, as "It is guaranteed that…" is."""
    return bool(table.for_the_language_of(sentence.text).promises.search(sentence.text))
