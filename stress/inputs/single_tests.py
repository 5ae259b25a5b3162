"""The source that cuts an input of several tests down to the tests that fail.

Shrinking the draws cannot do that if the generator always prints the same count.
"""

from collections.abc import Iterable, Iterator, Sequence

from stress.inputs.many_tests import Splitter, with_their_count
from stress.inputs.source import Source, Terms
from stress.model.input import Given, Input, Plan, make_input
from stress.programs.tool import Tool

_FEW_TESTS = 64  # With more, only halves are tried.


class SingleTests(Source):
    def __init__(self, solver: Tool) -> None:
        self._splitter = Splitter(solver)

    def opening(self, terms: Terms) -> Iterable[Plan]:
        return ()

    def make(self, origins: Sequence[Input]) -> Iterator[Input]:
        return iter(origins)

    def smaller(self, than: Input, terms: Terms) -> Plan:
        """Inputs with fewer of the tests."""
        tests = self._splitter.tests_in(than.text)
        texts = (with_their_count(tests[start:end]) for start, end in _spans(len(tests)))
        return (make_input(text, Given.BY_SHRINKING, None, than.is_forced) for text in texts)


def _spans(count: int) -> list[tuple[int, int]]:
    """The runs of tests to keep. Pairs are tried too, for a table that is not cleared."""
    half = count // 2
    spans = [(0, half), (half, count), (0, count - half // 2), (half // 2, count)]
    if count <= _FEW_TESTS:
        singles = [(at, at + 1) for at in range(count)]
        pairs = [(at, at + 2) for at in range(count - 1)]
        all_but_an_end = [(0, count - 1), (1, count)]
        spans = singles + pairs + spans + all_but_an_end
    return [(start, end) for start, end in spans if 0 < end - start < count]
