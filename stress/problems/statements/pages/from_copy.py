"""The blocks of a statement that was copied from a browser, or typed, as plain text."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from stress.problems.statements.pages import katex_copies, sizes
from stress.problems.statements.pages.blocks import Block, Kind
from stress.problems.statements.pages.headings import Section, section_of

_OF_SAMPLES = {Section.SAMPLE_INPUT, Section.SAMPLE_OUTPUT}
_OF_EXAMPLES = {Section.EXAMPLES, Section.ILLUSTRATION}
_OF_PROSE = set(Section) - _OF_SAMPLES - _OF_EXAMPLES - {Section.LEFT_OUT}

_BUTTONS = ("Copy", "복사", "```")
_WORDS = re.compile(r"[A-Za-z]{2}[,.]? [A-Za-z]{1,20},? [a-z]{2}|[가-힣]")
_EXPLANATION = re.compile(
    r"[가-힣≤≥×→…−≠\u2223\u200b]|\S=[0-9(]|^[Ff]igure"
    r"|[A-Za-z]{2},? [A-Za-z]{1,20},? [a-z]{2}|[a-z]{2} \S{1,99}[.:]$"
)
# A line that ends in a blank after a word, or before a script.
_OPENS = re.compile(r"(?m).*(?:(?:[A-Za-z]{2}|[,:]) $|\($| \n.+\n[ \u200b])")
_GOES_ON = re.compile(r""" {1,2}\S|[,;:)\]?!\u2019”—]|\.(?!\.)|['"](?:\W|s |$)|-[a-z]{2}|th\b""")
# Cells that touch are copied each on its own line. Those of one row have the same first index.
_ROW = re.compile(r"(?m)^(\w_\{\w+,)\w+\}(?:\n?(?:…\n?)?\1\w+\})++$")
_SENTENCE = 40  # On AtCoder, a longer line of words is never an output.
_ANNOUNCES = re.compile("[Ff]ormat|Standard Input|test case|形式|형식")
_WIDTH = 60  # A shorter line was not broken to fit a window.


class _Run(NamedTuple):
    """A heading, and the lines that follow it."""

    heading: str
    section: Section
    lines: list[str]


class _Habits(NamedTuple):
    has_katex: bool
    has_tokens: bool


def blocks(text: str) -> list[Block]:
    sizes.COPIED_LINES.check(text.count("\n"))
    has_katex = katex_copies.is_one(text)
    runs = _runs(text.replace("\xa0", " ").split("\n"), has_katex)
    sizes.HEADINGS.check(len(runs))
    prose = [run.lines for run in runs if run.section in _OF_PROSE]
    sizes.LINES.check(sum(map(len, prose)))
    sizes.PROSE.check(sum(len(line) for lines in prose for line in lines))
    has_tokens = has_katex and any(katex_copies.has_tokens("\n".join(lines)) for lines in prose)
    habits = _Habits(has_katex, has_tokens)
    found: list[Block] = []
    for run in runs:
        if run.heading:
            found.append(Block(Kind.HEADING, run.heading))
        found += _blocks_of(run, habits)
    if has_katex:
        _end_the_first_line(found)
    return found


def _end_the_first_line(found: list[Block]) -> None:
    """Break the format's first line where the samples do.

    If a line of the format ends in a blank, it is copied as if the next one went on from it.
    """
    widths = {
        len(sample.text.partition("\n")[0].split())
        for heading, sample in pairwise(found)
        if heading.kind is Kind.HEADING and section_of(heading.text) is Section.SAMPLE_INPUT
    }
    at = next((at for at, block in enumerate(found) if block.kind is Kind.PRE), None)
    if at is None or len(widths) != 1 or 0 in widths:
        return
    names = rf"(?:[A-Za-z]+ +){{{widths.pop()}}}(?=[A-Za-z])"
    found[at] = Block(Kind.PRE, re.sub(rf"\A{names}", "\\g<0>\n", found[at].text))


def _runs(lines: list[str], has_katex: bool) -> list[_Run]:
    runs = [_Run("", Section.TOP, [])]
    has_input = False
    for line in lines:
        section = _heading(line, runs[-1], has_input)
        is_before_a_formula = has_katex and re.fullmatch("[A-Za-z]+ ", line)
        if section is None or is_before_a_formula:
            runs[-1].lines.append(line)
            continue
        has_input = has_input or section is Section.INPUT
        # The menus above a statement have such items as "Hint", and the story follows them.
        if section is Section.LEFT_OUT and runs[-1].section in (Section.TOP, Section.STORY):
            section = Section.TOP
        if section is Section.SAMPLE_INPUT and not re.search("[0-9]", line):
            line = "Sample Input"
        elif section is Section.SAMPLE_OUTPUT and not re.search("[0-9]", line):
            line = "Sample Output"
        runs.append(_Run(line, section, []))
    return runs


def _heading(line: str, last: _Run, has_input: bool) -> Section | None:
    """The section that a line starts. A line of a sample may look like a heading, and is none."""
    section = section_of(line)
    if section is None or line.endswith(".") or "\t" in line.strip():
        return None
    if last.section in _OF_PROSE or last.section is Section.LEFT_OUT:
        is_a_formula = line[0].islower() and line.strip() not in ("input", "output")
        return None if is_a_formula else section
    if section is Section.INPUT or section is Section.OUTPUT:
        if not has_input and last.heading.endswith(":"):  # It labels a part of a call.
            return None
        section = Section[f"SAMPLE_{section.name}"]
    elif line.isascii() and (line.islower() or line.isupper()):
        return None
    if last.section is Section.SAMPLE_INPUT and section is not Section.SAMPLE_OUTPUT:
        return None
    return section


def _blocks_of(run: _Run, habits: _Habits) -> list[Block]:
    if run.section is Section.LEFT_OUT:
        return []
    if run.section in _OF_SAMPLES:
        return [Block(Kind.PRE, "\n".join(_sample(run, habits)))]
    if run.section in _OF_EXAMPLES:
        return [_table_or(Kind.PRE, lines) for lines in _by_tabs(run.lines)]
    lines = run.lines
    if habits.has_tokens:
        lines = katex_copies.without_tokens(lines)
    if habits.has_katex:
        lines = katex_copies.with_scripts(lines)
    found: list[Block] = []
    for group in _by_tabs(_joined(lines, habits.has_katex)):
        if "\t" in group[0].strip():
            found.append(_table_or(Kind.PARAGRAPH, group))
        elif run.section in (Section.INPUT, Section.OUTPUT, Section.INTERACTION):
            found += _with_formats(group)
        else:
            found += [Block(Kind.PARAGRAPH, line.strip()) for line in group if line.strip()]
    return found


def _by_tabs(lines: list[str]) -> list[list[str]]:
    """Group the rows of each table, whose cells a browser parts with tabs."""
    groups: list[list[str]] = []
    for line in lines:
        is_a_row = "\t" in line.strip()
        first = groups[-1][0] if groups else None
        if first is None or is_a_row != ("\t" in first.strip()) or (is_a_row and line == first):
            groups.append([])
        groups[-1].append(line)
    return groups


def _table_or(kind: Kind, lines: list[str]) -> Block:
    if "\t" not in lines[0].strip():
        return Block(kind, "\n".join(lines))
    return Block(Kind.TABLE, rows=tuple(tuple(line.split("\t")) for line in lines))


def _joined(lines: list[str], has_katex: bool) -> list[str]:
    """Undo the line breaks that a browser puts before or after a formula."""
    paragraphs: list[list[str]] = [[""]]
    for line in lines:
        last = paragraphs[-1][-1]
        if not last.strip() or not line.strip():
            paragraphs.append([line])
        elif _is_broken_at_a_formula(last, line, has_katex):
            paragraphs[-1].append(line)
        elif len(last) > _WIDTH and re.match("[a-z,] [a-z]{2}", f"{last[-1]} {line}"):
            paragraphs[-1].append(f" {line}")
        else:
            paragraphs.append([line])
    return ["".join(pieces) for pieces in paragraphs]


def _is_broken_at_a_formula(last: str, line: str, has_katex: bool) -> bool:
    if last.endswith("  / "):  # AtCoder's title is followed by two flags.
        return False
    is_open = last.endswith((" ", "(", "[")) or bool(re.search("[a-z]-$", last[-2:]))
    if has_katex:  # It breaks the line before a formula, as Baekjoon does. Codeforces does after.
        return is_open
    if line.startswith(("$", "\\(")):
        return is_open or (bool(_WORDS.search(last)) and not last.endswith((".", ":", ")", "$")))
    return bool(_GOES_ON.match(line))


def _with_formats(lines: list[str]) -> Iterator[Block]:
    """The paragraphs about the input, and the blocks that show its format after a colon."""
    is_announced = False
    filled = (line.strip() for line in lines if line.strip())
    for is_prose, group in groupby(filled, _is_prose):
        texts = list(group)
        if is_prose or not is_announced:
            yield from (Block(Kind.PARAGRAPH, text) for text in texts)
            is_announced = any(_ANNOUNCES.search(text) for text in texts[-2:])
        elif len(texts) > 1 and all(text.split()[0] == str(at) for at, text in enumerate(texts, 1)):
            yield from (Block(Kind.PRE, text) for text in texts)  # One for each type of query.
        else:
            texts = ["⋮" if text == ":" else text for text in texts]
            yield Block(Kind.PRE, _ROW.sub(lambda row: row[0].replace("\n", ""), "\n".join(texts)))


def _is_prose(line: str) -> bool:
    return bool(
        _WORDS.search(line) or re.search(r"[a-z]{2} .*[^.][.:]$|[a-z]:$|[≤<=]", line[-200:])
    )


def _sample(run: _Run, habits: _Habits) -> list[str]:
    lines = run.lines
    for _ in _BUTTONS:
        if lines and lines[0].strip() in _BUTTONS:
            lines = lines[1:]
    # Where samples are numbered, an explanation may follow the output with nothing between.
    if run.section is Section.SAMPLE_OUTPUT and re.search("[0-9]", run.heading):
        lines = lines[: _length_of_the_output(lines, habits)]
    end = len(lines)
    while end and lines[end - 1].strip() in ("", "```"):
        end -= 1
    return lines[:end]


def _length_of_the_output(lines: list[str], habits: _Habits) -> int:
    """How many lines come before the first that is prose, unless the output itself is prose."""
    if not lines:
        return 0
    is_prose = bool(_EXPLANATION.search(lines[0]))
    if is_prose and habits.has_katex and (lines[0].endswith(" ") or len(lines[0]) > _SENTENCE):
        return 0
    for at in range(1, len(lines)):
        line = lines[at]
        opens_a_formula = habits.has_katex and _OPENS.match("\n".join(lines[at : at + 3]))
        if is_prose:
            ends = not line or (lines[0].isascii() and not line.isascii())
        else:
            ends = bool(_EXPLANATION.search(line))
        if ends or opens_a_formula:
            return katex_copies.start_of_the_formula(lines, at) if habits.has_tokens else at
    return len(lines)
