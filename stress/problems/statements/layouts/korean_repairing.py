"""Let the samples repair a line whose Korean words were misread, as in how many values it has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

from stress.problems.statements.layouts import korean_names, korean_shapes
from stress.problems.statements.layouts.korean_lines import Line, Outline
from stress.problems.statements.layouts.korean_shapes import UNCOUNTED, Shapes
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.sentences import Section

_WIDEST = 8  # A line with more values than this is an array.
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_ARRAY = re.compile(r"\w+\[(.+)\]")
_FACTOR = re.compile(r"[0-9]{1,9}|[A-Za-z]\w*|[^*]")
_AN_END = re.compile(r"(?:0|-1)(?: (?:0|-1))*|[#.*]|END|end")
_HAS_BLANKS = re.compile(r"(?:공백|띄어 ?쓰기)[^.]{0,24}(?:이루어|구성|포함)")


@dataclass
class _Sample:
    """It is read as far as the end of its first test."""

    unread: list[list[str]]  # The words of each line.
    numbers: dict[str, int] = field(default_factory=dict)


class _Row(NamedTuple):
    words: list[str]
    numbers: dict[str, int]  # Those of earlier lines.

    def has(self, count: str) -> bool:
        return len(self.words) == _evaluate(count, self.numbers)


class Repair:
    """Reads the samples beside an outline, one line at a time."""

    def __init__(self, shapes: Shapes, samples: Sequence[str]) -> None:
        self._shapes = shapes
        self._outline = shapes.outline
        self._samples = [_Sample(_split_into_words(each)) for each in samples]
        self._is_lost = not samples

    def find_the_last_line(self) -> None:
        """Take a line such as `0 0` for the input's end, if the statement speaks of an end."""
        ends = {" ".join(sample.unread[-1]) for sample in self._samples}
        about = self._outline.text(Section.INPUT)
        if self._outline.last_line or self._outline.count_of_tests() or len(ends) != 1:
            return
        [end] = ends
        if _AN_END.fullmatch(end) and re.search("종료|끝|마지막", about) and self._outline.lines:
            self._outline.last_line = end
            self._outline.unsure.append(self._outline.lines[0].said)

    def mend(self, line: Line) -> None:
        """Change a settled line as little as makes it fit. Each earlier one must have been here."""
        if self._is_lost:
            return
        counts = _find_counts(self._outline, line)
        for repeats in dict.fromkeys([line.repeats, *counts, ""]):
            rows = self._find_rows(line, repeats)
            if rows is None:
                continue
            if _fits(line, rows) or self._reshape(line, rows, counts):
                self._move_on(line, repeats)
                return
        self._is_lost = True

    def _find_rows(self, line: Line, repeats: str) -> list[_Row] | None:
        """The next lines of all the samples, or None if there are too few or some are left."""
        has_tests = self._outline.count_of_tests() or self._outline.has_uncounted_tests()
        is_the_end = line is self._outline.lines[-1] and not has_tests and repeats != UNCOUNTED
        rows: list[_Row] = []
        for sample in self._samples:
            times = _count_rows(repeats, sample)
            if times is None or not 0 <= times <= len(sample.unread):
                return None
            if is_the_end and times < len(sample.unread):
                return None
            rows += (_Row(words, sample.numbers) for words in sample.unread[:times])
        return rows

    def _move_on(self, line: Line, repeats: str) -> None:
        if repeats != line.repeats:
            self._outline.unsure.append(line.said)
            line.repeats = repeats
        for value in line.values:
            value.is_repeated = bool(repeats)
        for sample in self._samples:
            times = _count_rows(repeats, sample)
            if not repeats:
                names = (value.name for value in line.values)
                sample.numbers |= _as_numbers(list(names), sample.unread[0])
            del sample.unread[:times]

    def _reshape(self, line: Line, rows: list[_Row], counts: list[str]) -> bool:
        """Give a line the shape of these rows, if they have one."""
        widths = {len(row.words) for row in rows}
        first = line.values[0]
        is_alone = len(line.values) == 1
        is_of_words = not all(_NUMBER.fullmatch(word) for row in rows for word in row.words)
        lengths = [count for count in counts if all(row.has(count) for row in rows)]
        is_narrow = len(widths) == 1 and max(widths) <= _WIDEST
        is_sure = False
        if is_alone and is_of_words and _HAS_BLANKS.search(self._outline.about(line)):
            self._make_one_word(line)
            self._shapes.lengths.append(f"{first.name}: space")
        elif lengths and max(widths) > 1 and (is_alone or not is_narrow):
            if sum(value.is_named for value in line.values) > 1:
                return False
            self._make_an_array(line, lengths[0])
            is_sure = is_alone and len(lengths) == 1 and not line.repeats
        elif is_alone and len(widths) > 1 and all(map(_counts_itself, rows)):
            count = Value.unnamed("개수")
            count.name = korean_names.choose(self._outline, line)
            self._make_an_array(line, count.name)
            line.values.insert(0, count)
        elif not (is_narrow and self._set_the_width(line, max(widths))):
            return False
        if not is_sure:
            self._outline.unsure.append(line.said)
        return True

    def _make_one_word(self, line: Line) -> None:
        self._forget_the_shape(line)
        line.values[0].is_a_word = True

    def _make_an_array(self, line: Line, count: str) -> None:
        self._forget_the_shape(line)
        value = max(line.values, key=lambda each: each.is_named)
        value.item = f"{value.name}[{count}]"
        line.values = [value]

    def _set_the_width(self, line: Line, width: int) -> bool:
        """Add or drop values that have no name."""
        unnamed = [value for value in line.values if not value.is_named]
        if not 0 < width >= len(line.values) - len(unnamed):
            return False
        self._forget_the_shape(line)
        while len(line.values) > width:
            line.values.remove(unnamed.pop())
        while len(line.values) < width:
            # The words before a name may have been other values, and not its description.
            new = replace(unnamed[-1]) if unnamed else Value.unnamed()
            new.name = korean_names.choose(self._outline, line)
            line.values.insert(line.values.index(unnamed[-1]) + 1 if unnamed else 0, new)
        return True

    def _forget_the_shape(self, line: Line) -> None:
        lengths = self._shapes.lengths
        for value in line.values:
            value.item = ""
            lengths[:] = (each for each in lengths if not each.startswith(f"|{value.name}|"))


def _split_into_words(sample: str) -> list[list[str]]:
    return [line.split() for line in sample.strip().split("\n")]


def _find_counts(outline: Outline, line: Line) -> list[str]:
    """What may count a line's values or its repeats, the likeliest first."""
    earlier = [each for each in outline.values(before=line) if each.is_one_number]
    earlier = [each for each in earlier if each is not outline.count_of_tests()]
    likely = [*korean_shapes.find_owners(line, earlier), *(e for e in earlier if e.is_a_count)]
    names = list(dict.fromkeys(each.name for each in [*likely, *earlier]))
    return names + [f"{name}-1" for name in names]


def _count_rows(repeats: str, sample: _Sample) -> int | None:
    return 1 if repeats in ("", UNCOUNTED) else _evaluate(repeats, sample.numbers)


def _fits(line: Line, rows: list[_Row]) -> bool:
    return all(len(row.words) in _find_widths(line, row) for row in rows)


def _find_widths(line: Line, row: _Row) -> Iterator[int]:
    """How many words the row should have. There is no answer if a count is not known."""
    numbers = row.numbers | _as_numbers([value.name for value in line.values], row.words)
    width = 0
    for value in line.values:
        count: int | None = 1
        if array := _ARRAY.fullmatch(value.item):
            count = _evaluate(array[1], numbers)
        elif value.item:  # Such as `A_0 … A_{N-1}`, which is taken at its word unless it is alone.
            count = len(row.words) - len(line.values) + 1 if len(row.words) > 1 else None
        if count is None:
            return
        width += count
    yield width


def _counts_itself(row: _Row) -> bool:
    return row.words[:1] == [str(len(row.words) - 1)]


def _as_numbers(names: list[str], words: list[str]) -> dict[str, int]:
    pairs = zip(names, words, strict=False)
    return {name: int(word) for name, word in pairs if _NUMBER.fullmatch(word)}


def _evaluate(count: str, numbers: dict[str, int]) -> int | None:
    """The value of a sum of products, or None if it is anything else.

    >>> [_evaluate(each, {"N": 4, "M": 3}) for each in ("2N-1", "N*M+1", "K", "N/2")]
    [7, 13, None, None]
    """
    total = 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", count):
        factors = [int(e) if e.isdecimal() else numbers.get(e) for e in _FACTOR.findall(term)]
        known = [each for each in factors if each is not None]
        if len(known) < len(factors):
            return None
        total += -prod(known) if sign == "-" else prod(known)
    return total
