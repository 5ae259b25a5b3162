"""Settle whether a Korean clause such as "점수가 주어진다" gives one value, or how many."""

import re
from dataclasses import dataclass, field

from stress.problems.statements.layouts import korean_nouns
from stress.problems.statements.layouts.korean_lines import VAGUE, Line, Outline
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.sentences import Section

UNCOUNTED = "up to 10"
_A_TABLE = re.compile(r"행렬|격자|지도|칸|(?<![가-힣])[표판맵]|[가-힣]판|미로|보드|세로|배열|지역")
_A_WHOLE_TABLE = re.compile(r"행렬|(?:배열|[표판맵]|격자|미로|보드)$|[판표자]에 (?:적|쓰)")
_A_WIDTH = re.compile(r"가로|(?<![가-힣])열|너비")
_MANY_VALUES = re.compile(r"(?<![가-힣])(?:각|각각의|모든) |번째|들$|(?:수열|순열|배열)$")
_SEVERAL_DIGITS = re.compile(r"\$\d[\d,^{}]+\$ ?(?:이하|보다 작|[을를] 넘)")
_NO_BLANKS = re.compile(r"공백 ?없이|빈 ?칸 ?(?:없이|이 없)|붙[어여]")
_A_SIGN = re.compile(
    r"`([^`\s])`|\$(-?\d|[A-Z])\$"
    r"(?= ?(?:[은는] [가-힣]|인 경우|이?면|으?로[, ]|또는|혹은)|\)|[이가] 주어)"
)


def legend(outline: Outline, line: Line) -> list[str]:
    """The signs whose meanings are given, as in "0은 빈 칸, 1은 벽이다"."""
    names = {value.name for value in outline.values()}
    for text in outline.about(line), outline.text(Section.STORY):
        signs = {quoted or bare for quoted, bare in _A_SIGN.findall(text)} - names
        if len(signs) > 1:
            return sorted(signs)
    return []


@dataclass
class Shapes:
    """One way to make the choices that an outline leaves."""

    outline: Outline
    has_samples: bool
    reversed_choice: int | None  # The one choice, if any, that is made the less likely way.
    choices: int = 0  # How many have been made.
    lengths: list[str] = field(default_factory=list)  # Of the words, as constraints.

    def settle(self, line: Line) -> None:
        """Settle how often a line comes, and whether its last value is one of many."""
        earlier = [each for each in self.outline.values(before=line) if each.is_one_number]
        earlier = [each for each in earlier if each is not self.outline.count_of_tests()]
        counts = [value for value in earlier if value.is_a_count] or earlier
        if line.repeats == "?":
            self._settle_the_repeats(line, counts)
        value = line.values[-1]
        if line.forms or value.item or line.count in (str(len(line.values)), "1"):
            return
        if len(line.values) > 1:
            self._settle_several(line)
        elif line.count:
            self._settle_counted(line, earlier)
        elif line.repeats:
            self._settle_a_row(line, earlier)
        elif counts and not value.is_a_word:
            self._settle_a_line(line, counts)

    def is_a_tree(self, line: Line) -> bool:
        """Whether N-1 pairs are the edges of a tree, where the statement has no word for it."""
        return self._choose(True, line, is_sure=False)

    def _choose(self, is_likely: bool, line: Line, *, is_sure: bool) -> bool:
        """Make a choice that the samples may reverse."""
        if not (is_sure or self.has_samples):
            self.outline.unsure.append(line.said)
        self.choices += 1
        return is_likely != (self.choices - 1 == self.reversed_choice)

    def _settle_the_repeats(self, line: Line, counts: list[Value]) -> None:
        is_one_to_a_line = "하나씩" in self.outline.about(line) or len(counts) == 1
        is_one_to_a_line |= len(line.values) > 1
        if line.count and not line.count.isdigit() and is_one_to_a_line:
            line.repeats, line.count = line.count, ""
        elif counts:
            line.repeats = self._choose_a_count(line, counts)
        else:
            line.repeats = UNCOUNTED
            self._choose(True, line, is_sure=self.outline.has_uncounted_tests())

    def _settle_several(self, line: Line) -> None:
        unnamed = [value for value in line.values if not value.is_named]
        is_a_plain_pair = len(unnamed) == len(line.values) == 2 and not unnamed[0].is_a_count
        if line.count and not line.count.isdigit() and line.count != line.repeats:
            is_counted_here = line.count == line.values[-2].name
            self._make_many(line, line.count, self._choose(True, line, is_sure=is_counted_here))
        elif line.count.isdigit() or (unnamed and not is_a_plain_pair):
            self._choose(True, line, is_sure=False)

    def _settle_counted(self, line: Line, earlier: list[Value]) -> None:
        """A count such as "N개의" may be of one line's values, or of all the lines'."""
        [value] = line.values
        noun = value.nouns[0]
        is_spaced = line.clause.is_spaced
        if line.count == line.repeats:
            is_a_table = _is_of_a_table([*earlier, value])
            is_of_each = bool(re.search(r"각각|각 줄|개씩|마다", self.outline.about(line)))
            signs = [is_spaced, is_a_table, is_of_each, line.counts_letters].count(True)
            is_a_row = signs > 0 and not (value.is_a_word and not line.counts_letters)
            if not self._choose(is_a_row, line, is_sure=signs != 1):
                return
        is_of_letters = line.counts_letters or line.clause.is_joined
        is_of_letters |= noun.endswith(("문자", "알파벳")) or self._has_letters(line, value)
        is_sure = is_spaced or line.clause.is_joined or line.counts_letters or not line.repeats
        is_sure |= bool(re.search("정수|자연수", line.said)) or line.count.isdigit()
        is_spaced = self._choose(is_spaced or not is_of_letters, line, is_sure=is_sure)
        self._make_many(line, line.count, is_spaced)

    def _settle_a_row(self, line: Line, earlier: list[Value]) -> None:
        """A repeated line with one noun may be a row of a table."""
        [value] = line.values
        height = [each.nouns for each in earlier if each.name == line.repeats]
        others = [each for each in earlier if each.name != line.repeats]
        widths = [each for each in others if any(map(_A_WIDTH.search, each.nouns))]
        if value.is_a_word and not widths:
            return
        is_a_row = (
            line.clause.is_spaced
            or line.clause.is_joined
            or bool(_A_WHOLE_TABLE.search(value.nouns[0]))
        )
        if not value.is_named:
            is_a_row |= bool(widths or legend(self.outline, line) or VAGUE.search(value.nouns[0]))
        is_sure = not is_a_row or (line.clause.is_spaced and bool(widths))
        # Numbers of several digits cannot do without blanks.
        is_a_table = bool(_A_WHOLE_TABLE.search(value.nouns[0])) and bool(widths or not others)
        is_sure |= is_a_table and bool(_SEVERAL_DIGITS.search(self.outline.about(line)))
        if not self._choose(is_a_row, line, is_sure=is_sure):
            return
        widths += (e for e in others if e.name in "MmCcWw" and e.nouns in [[""], *height])
        is_of_letters = value.is_a_word or self._has_letters(line, value)
        is_spaced = self._choose(line.clause.is_spaced or not is_of_letters, line, is_sure=True)
        self._make_many(line, widths[0].name if widths else line.repeats, is_spaced)

    def _has_letters(self, line: Line, value: Value) -> bool:
        if _NO_BLANKS.search(self.outline.about(line)):
            return True
        signs = [] if re.search("수$", value.nouns[0]) else legend(self.outline, line)
        return bool(line.repeats) and not all(sign[-1].isdigit() for sign in signs)

    def _settle_a_line(self, line: Line, counts: list[Value]) -> None:
        """A single line with one noun may be an array, though nothing says how long."""
        [value] = line.values
        is_many = value.has_an_index or line.clause.is_spaced or line.clause.is_in_order
        is_many |= bool(_MANY_VALUES.search(value.nouns[0])) or line.clause.is_joined
        is_sure = is_many or value.is_named or value.is_a_count
        if not is_sure and find_owners(line, counts):
            is_many = is_sure = True
        if not is_many and re.search("(?:순서대|차례대?)로 주어", self.outline.about(line)):
            is_sure = False
        if self._choose(is_many, line, is_sure=is_sure):
            self._make_many(line, self._choose_a_count(line, counts), not line.clause.is_joined)

    def _choose_a_count(self, line: Line, counts: list[Value]) -> str:
        owners = find_owners(line, counts)
        just_before = self.outline.lines[self.outline.lines.index(line) - 1].values
        likely = [each for each in owners or counts if each in just_before] or owners or counts
        others = [each for each in counts if each is not likely[0]]
        is_sure = len(likely) == 1 or (likely[0].name in "Nn" and not line.repeats)
        is_one_fewer = re.search(rf"{re.escape(likely[0].name)} ?- ?1\b", self.outline.about(line))
        if is_one_fewer and self._choose(False, line, is_sure=False):
            return f"{likely[0].name}-1"
        if others and not self._choose(True, line, is_sure=is_sure):
            return others[0].name
        return likely[0].name

    def _make_many(self, line: Line, count: str, is_spaced: bool) -> None:
        value = line.values[-1]
        if not is_spaced:
            value.is_a_word = True
            self.lengths.append(f"|{value.name}| = {count}")
            return
        value.item = f"{value.name}[{count}]"
        if value.nouns[0].endswith("문자"):
            self.lengths.append(f"|{value.name}| = 1")


def _is_of_a_table(values: list[Value]) -> bool:
    return any(_A_TABLE.search(noun) for value in values for noun in value.nouns)


def find_owners(line: Line, counts: list[Value]) -> list[Value]:
    """The counts of things that a line speaks of, as "책의 개수" is for "책의 위치"."""
    stems = korean_nouns.stems(" ".join(noun for value in line.values for noun in value.nouns))
    owners = []
    for count in counts:
        things = tuple(each[-2] for each in map(korean_nouns.stems, count.nouns) if len(each) > 1)
        if any(stem.startswith(things) for stem in stems):
            owners.append(count)
    return owners
