"""Read a statement in any of its forms."""

import re
import unicodedata
from dataclasses import replace

from stress.model.verdict import CheckError
from stress.problems.statements.page import Page
from stress.problems.statements.pages import (
    flattened,
    from_copy,
    from_html,
    from_markdown,
    katex_copies,
    paragraphs,
    sizes,
)
from stress.problems.statements.pages.blocks import Block, unmarked
from stress.problems.statements.pages.examples import examples_of
from stress.problems.statements.pages.header import header_of, site_of
from stress.problems.statements.pages.headings import Section
from stress.problems.statements.pages.sections import blocks_of, parts_of

_INTERACTIVE = re.compile(
    r"(?i)\b(?:is an interactive|(?:problem|task) is interactive)|인터랙티브 문제|인터렉티브 문제"
)


def parse(text: str, name: str) -> Page:
    """Read Markdown, HTML, or text that was copied from a browser. Errors call the text `name`."""
    try:
        sizes.CHARACTERS.check(len(text))
        text = re.sub(r"\r\n?", "\n", unmarked(text).removeprefix("\ufeff"))
        page = _read(unicodedata.normalize("NFC", text))  # macOS may store Hangul in parts.
    except sizes.TooLarge as error:
        raise CheckError(
            "{name} is too large for a statement: {reason}", name=name, reason=error.reason
        ) from None
    if not (page.input or page.constraints or page.examples or page.is_interactive):
        raise CheckError(
            "{name} is not a statement: it has no heading such as Input, Constraints or Example",
            name=name,
        )
    return replace(page, site=site_of(text, has_calls=bool(page.parameters)))


def _read(text: str) -> Page:
    if from_html.is_a_document(text):
        return _page(from_html.blocks(text))
    if not from_markdown.is_markdown(text):
        page = _page(from_copy.blocks(text))
        return page if katex_copies.is_one(text) else flattened.restored(page)
    page = _page(from_markdown.blocks(text))
    if re.search("</(?:p|li|su[bp])>", text):  # HTML keeps its scripts. Markdown may hold a copy.
        return page
    return flattened.restored(page)


def _page(blocks: list[Block]) -> Page:
    header = header_of(blocks)
    parts = parts_of(blocks[header.length :])
    examples, parameters = examples_of(parts)
    story = blocks_of(parts, Section.STORY) or parts[0].blocks
    if not story:  # The limits may follow it.
        story = [block for block in blocks[: header.length] if block.text.endswith(".")]
    constraints = blocks_of(parts, Section.CONSTRAINTS)
    given = blocks_of(parts, Section.INPUT)
    output = blocks_of(parts, Section.OUTPUT, Section.INTERACTION)
    if parameters:  # Some of Programmers' problems describe the parameters as an input.
        story, output = story + output, []
        constraints, given = given + constraints, []
    kept = _prepared([story, constraints, given, output])
    written = [paragraphs.written(blocks) for blocks in kept]
    says_so = any(_INTERACTIVE.search(each.text) for section in written for each in section)
    return Page(
        title=header.title,
        seconds=header.seconds,
        megabytes=header.megabytes,
        story=written[0],
        constraints=written[1],
        input=written[2],
        output=written[3],
        is_interactive=says_so or bool(blocks_of(parts, Section.INTERACTION)),
        examples=examples,
        parameters=parameters,
    )


def _prepared(sections: list[list[Block]]) -> list[list[Block]]:
    """The sections with their formulas marked, if they are small enough to be written."""
    texts = [
        block.text + " ".join(map(" ".join, block.rows)) for each in sections for block in each
    ]
    sizes.PROSE.check(sum(len(text) + 1 for text in texts))
    marked = [[paragraphs.with_formulas_marked(block) for block in each] for each in sections]
    formulas = {f for each in marked for block in each for f in paragraphs.formulas_in(block)}
    sizes.FORMULAS.check(sum(map(len, formulas)))
    return marked
