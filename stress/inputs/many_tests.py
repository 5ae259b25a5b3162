"""Tell whether an input holds several independent tests, and join or split such inputs.

Tests are independent if the output for two inputs joined is their two outputs joined.

If a statement does not bound the number of tests, a validator often invents a bound that even
accepted solutions are too slow for. So that number is raised only in `limits/shapes/most_tests.py`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, cycle, islice, pairwise, product, takewhile
from typing import NamedTuple

from msgspec import Struct

from stress.programs.tool import Tool

_JOINS = 20  # So many joined inputs are enough to trust a way of joining.
# To split an input, at most _TRIED_RULES different splits are tried. Each is cut at the ends of
# _PARTS equal parts.
_TRIED_RULES, _PARTS = 4, 4
_SECONDS = 2  # For each run of the solver.
_UNANSWERED = 3  # A way of joining is tried no further once the solver has failed so often.

Join = Callable[[str, str], str]


class Tests(Struct, frozen=True):
    """How a problem's inputs hold several tests."""

    most: int  # The most tests in one of the usual inputs.
    is_counted: bool  # Whether the first line counts them. If not, a mark or the end follows them.
    has_a_mark: bool = False


def count_in(text: str) -> int:
    """The number that is alone on the text's first line, or 0."""
    first = text[:20].partition("\n")[0].strip()
    return int(first) if first.isdecimal() else 0


def with_their_count(tests: Sequence[str]) -> str:
    """The input that has these tests, after a line that counts them."""
    return f"{len(tests)}\n{''.join(tests)}"


# Whether tests are independent


def _answer(solver: Tool, text: str) -> list[str] | None:
    """The words of the solver's output, or None if it fails."""
    run = solver.run(text, _SECONDS)
    return None if run.fault else run.output.split()


def _are_joined(first: list[str], second: list[str], both: list[str]) -> bool:
    """Whether the words of `both` are those of `first` and then `second`.

    Outputs may number their tests, so numbers in `second` may all be higher by the same amount.
    """
    if both[: len(first)] != first or len(both) != len(first) + len(second):
        return False
    pairs = zip(second, both[len(first) :], strict=True)
    shifts = {_shift(alone, later) for alone, later in pairs if alone != later}
    if not shifts:
        return True
    return len(shifts) == 1 and 0 < min(shifts) <= len(first) and len(second) > 1


def _shift(alone: str, later: str) -> int:
    """How much higher the number in the later word is, or 0 if either word has no digits."""
    before, after = ("".join(filter(str.isdecimal, word))[:18] for word in (alone, later))
    return int(after) - int(before) if before and after else 0


# Joining inputs


def among(usual: Sequence[str], validator: Tool, solver: Tool) -> Tests | None:
    """How these inputs hold several tests, or None if they do not."""
    texts = sorted((text for text in dict.fromkeys(usual) if text.strip() != "0"), key=len)

    def can_be_joined(join: Join) -> bool:
        return _can_be_joined(join, texts, validator, solver)

    counts = [count_in(text) for text in texts]
    if texts and all(counts) and can_be_joined(_join_counted):
        return Tests(max(counts), is_counted=True)
    last_lines = {_split_off_the_mark(text)[1] for text in texts}
    if len(last_lines) == 1 and can_be_joined(_join_marked):
        return Tests(1, is_counted=False, has_a_mark=True)
    if can_be_joined(str.__add__):
        return Tests(1, is_counted=False)
    return None


def _can_be_joined(join: Join, texts: list[str], validator: Tool, solver: Tool) -> bool:
    """Whether the solver answers joined inputs as it answers each alone.

    Two short inputs can be independent by chance, so each is joined to all the earlier ones where
    that is valid.
    """
    confirmed = unanswered = 0
    so_far = ""
    for neighbour, second in reversed(list(pairwise([*texts[:1], *texts]))):
        if confirmed == _JOINS or unanswered == _UNANSWERED:
            break
        for first in so_far, neighbour:
            if first and not validator.run(join(first, second)).fault:
                break
        else:
            continue
        both = join(first, second)
        answers = (_answer(solver, text) for text in (second, first, both))
        answered = list(takewhile(lambda words: words is not None, answers))
        if len(answered) < 3:
            unanswered += 1
            continue
        other, one, whole = (words or [] for words in answered)
        if not _are_joined(one, other, whole):
            return False
        confirmed += 1
        so_far = both
    return confirmed > 0


def _join_counted(first: str, second: str) -> str:
    first_count, _, first_tests = first.partition("\n")
    second_count, _, second_tests = second.partition("\n")
    return f"{int(first_count) + int(second_count)}\n{first_tests}{second_tests}"


def _join_marked(first: str, second: str) -> str:
    return _split_off_the_mark(first)[0] + second


def _split_off_the_mark(text: str) -> tuple[str, str]:
    """Split the text before its last line."""
    at = text.rstrip("\n").rfind("\n") + 1
    return text[:at], text[at:]


def joined(tests: Tests, texts: Sequence[str], count: int) -> str:
    r"""One input of at most `count` tests, which are those of these inputs, again and again.

    >>> joined(Tests(1, is_counted=True), ["1\na\n", "2\nb\nc\n"], 5)
    '4\na\nb\nc\na\n'
    """
    if tests.has_a_mark:
        bodies = [_split_off_the_mark(text)[0] for text in texts]
        mark = _split_off_the_mark(texts[0])[1]
        return "".join([*islice(cycle(bodies), count), mark])
    if not tests.is_counted:
        return "".join(islice(cycle(texts), count))
    parts: list[str] = []
    total = 0
    for own, body in cycle((count_in(text) or 1, text.partition("\n")[2]) for text in texts):
        if parts and total + own > count:
            break
        parts.append(body)
        total += own
    return "".join([f"{total}\n", *parts])


# Splitting an input


class LengthRule(NamedTuple):
    """A test's length in lines: a constant, plus the values of some of its words."""

    constant: int
    words: tuple[tuple[int, int], ...]  # Each word's line in the test, and its index on that line.

    def length_at(self, lines: list[str], start: int) -> int:
        """The number of lines of the test that starts at `start`, or 0 if the rule does not fit."""
        length = self.constant
        for line, place in self.words:
            text = lines[start + line][:99] if start + line < len(lines) else ""
            word = "".join(text.split()[place : place + 1])
            if not (word.isascii() and word.isdigit()):
                return 0
            length += int(word)
        has_its_words = all(line < length for line, _ in self.words)
        return length if has_its_words and start + length <= len(lines) else 0


_WORDS = list(product(range(3), range(3)))
_RULES = [
    LengthRule(constant, words)
    for count in range(3)
    for words in combinations(_WORDS, count)
    for constant in range(6)
]


def splits(text: str) -> Iterator[tuple[LengthRule, list[str]]]:
    r"""Each rule that cuts the text into as many tests as its first line says, with those tests.

    >>> next(splits("2\n1\na\n2\nb\nc\n"))[1]
    ['1\na\n', '2\nb\nc\n']
    """
    count = count_in(text)
    lines = text.rstrip().split("\n")[1:]
    if not 1 < count <= len(lines):
        return
    for rule in _RULES:
        starts = [0]
        while len(starts) <= count:
            length = rule.length_at(lines, starts[-1])
            if not length:
                break
            starts.append(starts[-1] + length)
        if len(starts) > count and starts[-1] == len(lines):
            yield rule, ["\n".join([*lines[start:end], ""]) for start, end in pairwise(starts)]


@dataclass
class Splitter:
    """Splits inputs that start with a count of tests."""

    solver: Tool  # Its outputs show whether a split is right.
    _confirmed: set[LengthRule] = field(default_factory=set)

    def tests_in(self, text: str) -> list[str]:
        """The input's independent tests, or an empty list if none are found."""
        tried: list[list[str]] = []
        for rule, tests in splits(text):
            if tests not in tried and len(tried) < _TRIED_RULES:
                tried.append(tests)
                if rule in self._confirmed or self._can_be_cut(tests):
                    self._confirmed.add(rule)
                    return tests
        return []

    def _can_be_cut(self, tests: list[str]) -> bool:
        """Whether the solver answers the two sides of a cut as it answers all the tests."""

        def answer(some: list[str]) -> list[str] | None:
            return _answer(self.solver, with_their_count(some))

        whole = answer(tests)
        if whole is None:
            return False
        cuts = {len(tests) * part // _PARTS for part in range(1, _PARTS)}
        for cut in sorted((cuts | {1}) - {0}):
            first, second = answer(tests[:cut]), answer(tests[cut:])
            if not (first and second and _are_joined(first, second, whole)):
                return False
        return True
