"""Sort a statement's blocks into sections by their headings."""

from typing import NamedTuple

from stress.problems.statements.pages.blocks import MARKS, Block, Kind, plain
from stress.problems.statements.pages.headings import Section, section_of

_IN_SAMPLES = {Section.INPUT: Section.SAMPLE_INPUT, Section.OUTPUT: Section.SAMPLE_OUTPUT}
_OF_SAMPLES = (Section.EXAMPLES, Section.ILLUSTRATION, Section.SAMPLE_INPUT, Section.SAMPLE_OUTPUT)


class Part(NamedTuple):
    """What stands under one heading."""

    section: Section
    blocks: list[Block]


def parts_of(blocks: list[Block]) -> list[Part]:
    """Split the blocks at each known heading. Any other heading stays, as text of its section."""
    parts = [Part(Section.TOP, [])]
    has_input = False
    for block in blocks:
        section = heading_in(block)
        last = parts[-1].section
        if section is None:
            if last is not Section.LEFT_OUT and _is_a_follow_up(block):
                parts.append(Part(Section.LEFT_OUT, []))
            parts[-1].blocks.append(block)
            continue
        if last in _OF_SAMPLES and (has_input or block.kind is not Kind.HEADING):
            section = _IN_SAMPLES.get(section, section)
        has_input = has_input or section is Section.INPUT
        parts.append(Part(section, []))
    return parts


def heading_in(block: Block) -> Section | None:
    """The section that a block starts. Many pages set a heading as a paragraph of its own."""
    if block.kind is Kind.HEADING:
        return section_of(plain(block.text))
    if block.kind is not Kind.PARAGRAPH or block.text.endswith(".") or MARKS.search(block.text):
        return None
    return section_of(block.text)


def _is_a_follow_up(block: Block) -> bool:
    return block.text[:10].lower().startswith(("follow up", "follow-up", "follow\xa0up"))


def blocks_of(parts: list[Part], *sections: Section) -> list[Block]:
    """The blocks of some sections. What a page repeats under the same heading is taken once."""
    distinct = dict.fromkeys(tuple(part.blocks) for part in parts if part.section in sections)
    return [block for blocks in distinct for block in blocks]
