"""The layout from a block that shows the input's format, as AtCoder has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import NamedTuple

from stress.problems.statements.layouts import cells, forms
from stress.problems.statements.layouts.guess import Guess
from stress.problems.statements.page import Page
from stress.problems.statements.sentences import Sentence

_MOST_ROWS = 100
_DOTS = "…"
_ONLY_DOTS = re.compile(r"[…⋮⋱:. ]+")
_CELL = re.compile(
    r"`[^`]*`|…|\.{3,}|[A-Za-z]+'?(?:_\{(?:[^{}]|\{[^{}]*\})*\}|_[^\W_]|(?:\[[^][]*\])+|\d+)?|-?\d+|\S"
)
_A_PART = re.compile(r"(?i)(query|case|test(?:case)?|op(?:eration)?|event|q)[_ ]?\{?(\w+)\}?")


class _Style(NamedTuple):
    """The choices that the format leaves to the samples."""

    joins_cells: bool  # Whether `c_1 … c_W` is one word, though the format has blanks in it.
    counts_numbered: bool  # Whether `a_1 a_2 a_3` is an array, and three such rows are a repeat.


class _Cell(NamedTuple):
    text: str
    touches: bool  # Whether it follows the cell before it without a blank.

    @property
    def base(self) -> str:
        return cells.split(self.text)[0]

    @property
    def indexes(self) -> list[str]:
        return cells.split(self.text)[1]


Row = list[_Cell]  # A row of dots is empty.


def guesses(page: Page, sentences: tuple[Sentence, ...]) -> Iterator[Guess]:
    blocks = [each.text.split("\n") for each in page.input if each.is_a_block]
    if not 0 < sum(map(len, blocks)) <= _MOST_ROWS:
        return
    parts = blocks[1:] or [[form.replace('"', "`")] for form in forms.listed_in(sentences)]
    for joins_cells, counts_numbered in product([False, True], repeat=2):
        layout = _Layout(_Style(joins_cells, counts_numbered), parts)
        lines = tuple(layout.lines(blocks[0]))
        implied = tuple(f"|{name}| = {length}" for name, length in layout.lengths.items())
        yield Guess(lines, sentences, implied, tuple(layout.lengths))


def _row(line: str) -> Row:
    if _ONLY_DOTS.fullmatch(line):
        return []
    row = []
    for found in _CELL.finditer(line):
        touches = found.start() > 0 and line[found.start() - 1] != " "
        row.append(_Cell(_DOTS if found[0].startswith("...") else found[0], touches))
    return [cell for cell in row if cell.text != ","]


def _bases(row: Row) -> list[str]:
    """The names in a row, without indexes or repeats."""
    return list(dict.fromkeys(cell.base for cell in row if cell.text != _DOTS))


@dataclass
class _Layout:
    style: _Style
    parts: list[list[str]]  # The blocks that show one query or one test.
    lengths: dict[str, str] = field(default_factory=dict)  # Of the words.

    def lines(self, block: Sequence[str]) -> Iterator[str]:
        texts = [line.strip() for line in block if line.strip()]
        rows = list(map(_row, texts))
        at = 0
        while at < len(rows):
            size, end = self._find_a_repeat(rows, at)
            part = _A_PART.fullmatch(texts[end - 1]) if size == 1 else None
            if part and self.parts:
                yield from self._repeated_part(part)
            elif size:
                yield from self._repeat(rows[at : at + size], rows[end - size : end])
            else:
                yield self._line(rows[at])
            at = end

    def _find_a_repeat(self, rows: list[Row], at: int) -> tuple[int, int]:
        """How many rows repeat from here, or 0, and the index after the last of them."""
        if not (rows[at] and (rows[at][0].indexes or _A_PART.match(rows[at][0].text))):
            return 0, at + 1
        for size in 1, 2, 3:
            pattern = [
                _bases(row)[:1] if size == 1 else _bases(row) for row in rows[at : at + size]
            ]
            end = at + size
            has_dots = False
            while end < len(rows):
                following = rows[end : end + size]
                if not rows[end]:
                    has_dots = True
                    end += 1
                elif [
                    _bases(row)[: len(pattern[0]) if size == 1 else None] for row in following
                ] == pattern:
                    end += size
                    if has_dots:
                        return size, end
                else:
                    break
            is_a_table = len(rows[at][0].indexes) > 1 or len(_bases(rows[at])) < len(rows[at])
            if end > at + size and not has_dots and (self.style.counts_numbered or is_a_table):
                return size, end
        return 0, at + 1

    def _repeated_part(self, last: re.Match[str]) -> Iterator[str]:
        """The lines for `query_1 ⋮ query_Q`, whose formats are in the later blocks."""
        kind, count = last.groups()
        parts, self.parts = self.parts, []
        rows = [_row(line) for part in parts for line in part if line.strip()]
        are_forms = all(row and not row[0].text[0].isalpha() for row in rows)
        if kind.lower().startswith(("case", "test")):
            yield f"{count} tests:"
            yield from (f"  {line}" for line in self.lines(parts[0]))
        elif are_forms or len(rows) == len(parts):
            lines = dict.fromkeys(self._line(row) for row in rows)
            yield f"{count} lines: {' | '.join(lines)}"
        else:
            yield f"{count} times:"
            yield from (f"  {line}" for line in self.lines(parts[0]))

    def _repeat(self, firsts: list[Row], lasts: list[Row]) -> Iterator[str]:
        starts, ends = firsts[0][0].indexes, lasts[0][0].indexes
        if not (starts and ends):
            yield "? lines: ?"
            return
        count = cells.count_from(starts[0][:1] if starts[0].isdigit() else starts[0], ends[0])
        if len(starts) == 1 and re.fullmatch(r"\d\d", starts[0]):  # As in `A_{11} … A_{HW}`.
            count = ends[0][0]
        lines = [self._line(last, first, count) for first, last in zip(firsts, lasts, strict=True)]
        if len(lines) > 1:
            yield f"{count} times:"
            yield from (f"  {line}" for line in lines)
        elif starts[0] in ("0", "2") and len(starts) == 1 and "[" not in lines[0]:
            # Only this form keeps the first index, which a bound such as `p_i < i` needs.
            yield from (" ".join(cell.text for cell in firsts[0]), "⋮")
            yield " ".join(cell.text for cell in lasts[0])
        else:
            yield f"{count} lines: {lines[0]}"

    def _line(self, row: Row, first_row: Row | None = None, rows: str = "") -> str:
        """One line. If it repeats, `row` is its last row and `rows` their count."""
        above = {run[0].base: run for run in _runs(first_row or [])}
        items = []
        for run in _runs(row):
            items += self._items(run, above.get(run[0].base), rows)
        return " ".join(items)

    def _items(self, run: Row, above: Row | None, rows: str) -> list[str]:
        """The items for the cells of one name. `above` has those cells in a repeat's first row."""
        first, last = run[0], run[-1]
        if not first.text[0].isalpha():
            return [forms.fixed(cell.text.strip("`")) for cell in run]
        is_a_word = any(cell.touches and cell.text != _DOTS for cell in run[1:])
        has_dots = any(cell.text == _DOTS for cell in run)
        is_counted = len(run) > 1 and (self.style.counts_numbered or above)
        is_a_triangle = above is not None and (len(run) == 1) != (len(above) == 1)
        if not (is_a_word or has_dots or is_counted or is_a_triangle):
            return [cell.base if above else cells.name_of(cell.text) for cell in run]
        length = str(len(run))
        if is_a_triangle:
            length = "i" if len(run) > 1 else f"{rows}-i+1"
        elif has_dots:
            length = _length(run)
        if is_a_word or self.style.joins_cells:
            self.lengths[first.base] = length
            return [first.base]
        if has_dots and not above:
            return [cells.array(first.text, last.text)]
        return [f"{first.base}[{length}]"]


def _length(run: Row) -> str:
    first, last = run[0], run[-1]
    if len(first.indexes) == 1 and re.fullmatch(r"\w1", first.indexes[0]) and last.indexes:
        return last.indexes[0][1:]  # As in `A_{H1} … A_{HW}`.
    return cells.length(first.text, last.text)


def _runs(row: Row) -> list[Row]:
    """The row's cells, with those of one name together."""
    base = ""

    def key(cell: _Cell) -> str:
        nonlocal base
        if cell.text != _DOTS:
            base = cell.base
        return base

    return [list(run) for _, run in groupby(row, key)]
