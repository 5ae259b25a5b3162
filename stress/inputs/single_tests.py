"""Cut an input that starts with a count of tests down to the tests that fail.

Shrinking the draws cannot do that if the generator always prints the same count.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product

from stress.inputs.many_tests import are_joined, count_in
from stress.inputs.source import Source, Terms
from stress.model.input import Given, Input, Plan, of_text
from stress.programs.tool import Tool

Word = tuple[int, int]  # A word's line in a test, and its index on that line.
# A test's length in lines: a constant plus these words' values.
Rule = tuple[int, tuple[Word, ...]]

_WORDS = list(product(range(3), range(3)))
_RULES: list[Rule] = [
    (lines, words)
    for count in range(3)
    for words in combinations(_WORDS, count)
    for lines in range(6)
]
_TRIED_RULES, _PARTS, _SECONDS = 4, 4, 1
_FEW_TESTS = 64  # With more, only halves are tried.


def splits(text: str) -> Iterator[tuple[Rule, list[str]]]:
    r"""Each rule that cuts the text into as many tests as its first line says, with those tests.

    >>> next(splits("2\n1\na\n2\nb\nc\n"))[1]
    ['1\na\n', '2\nb\nc\n']
    """
    count, lines = count_in(text), text.rstrip().split("\n")[1:]
    for rule in _RULES if 1 < count <= len(lines) else ():
        starts = [0]
        while len(starts) <= count and (length := _length(rule, lines, starts[-1])):
            starts.append(starts[-1] + length)
        if len(starts) > count and starts[-1] == len(lines):
            yield rule, ["\n".join([*lines[start:end], ""]) for start, end in pairwise(starts)]


def _length(rule: Rule, lines: list[str], start: int) -> int:
    """The number of lines of the test that starts at `start`, or 0 if the rule does not fit."""
    length, words = rule
    for line, place in words:
        text = lines[start + line][:99] if start + line < len(lines) else ""
        word = "".join(text.split()[place : place + 1])
        if not (word.isascii() and word.isdigit()):
            return 0
        length += int(word)
    is_within = all(line < length for line, _ in words) and start + length <= len(lines)
    return length if is_within else 0


@dataclass
class SingleTests(Source):
    solver: Tool  # Its outputs show whether a split into tests is right.
    _confirmed: set[Rule] = field(default_factory=set)  # The rules that its outputs have confirmed.

    def opening(self, terms: Terms) -> Iterable[Plan]:
        return ()

    def make(self, origins: Sequence[Input]) -> Iterator[Input]:
        return iter(origins)

    def smaller(self, than: Input, terms: Terms) -> Plan:
        """Inputs with fewer of the tests. Pairs are tried too, for a table that is not cleared."""
        tests = self._tests(than.text)
        count, half = len(tests), len(tests) // 2
        spans = [(0, half), (half, count), (0, count - half // 2), (half // 2, count)]
        if count <= _FEW_TESTS:
            spans[:0] = ((at, at + width) for width in (1, 2) for at in range(count - width + 1))
            spans += (0, count - 1), (1, count)
        texts = (_joined(tests[start:end]) for start, end in spans if 0 < end - start < count)
        return (of_text(text, Given.BY_SHRINKING, None, than.is_forced) for text in texts)

    def _tests(self, text: str) -> list[str]:
        tried: list[list[str]] = []
        for rule, tests in splits(text):
            if tests not in tried and len(tried) < _TRIED_RULES:
                tried.append(tests)
                if rule in self._confirmed or self._are_independent(tests):
                    self._confirmed.add(rule)
                    return tests
        return []

    def _are_independent(self, tests: list[str]) -> bool:
        """Whether the outputs for two parts of the tests, joined, equal the output for all."""
        cuts = sorted({1, *(len(tests) * part // _PARTS for part in range(1, _PARTS))} - {0})
        if (whole := self._output(tests)) is None:
            return False
        for cut in cuts:
            first, second = self._output(tests[:cut]), self._output(tests[cut:])
            if not (first and second and are_joined(first, second, whole)):
                return False
        return True

    def _output(self, tests: list[str]) -> list[str] | None:
        run = self.solver.run(_joined(tests), _SECONDS)
        return None if run.fault else run.output.split()


def _joined(tests: list[str]) -> str:
    return f"{len(tests)}\n{''.join(tests)}"
