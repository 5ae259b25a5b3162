"""The shapes that hold as many tests as a validator allows. Other shapes hold one large test.

Such an input is a few different tests, repeated. So it needs no help from what makes them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from stress.inputs import many_tests
from stress.inputs.shapes.shape import Shape
from stress.inputs.shapes.shaper import Attempt, Shaper
from stress.limits.shapes.family import Family
from stress.programs.tool import Tool

_UNSTATED_COUNT = 30  # Our choice, if the validator sets no bound.
_THEMES = 2  # The first standard shapes have random values, and then the greatest.
_LEAST_CAPS = 1, 4, 16
_DIFFERENT_TESTS, _DIFFERENT_BYTES = 8, 100_000  # Longer tests are all alike, to save time.


def repeated(shaper: Shaper, shape: Shape) -> Attempt:
    """Make the input of a shape, with all its tests. It has not been validated."""
    first, tests = shaper.unchecked(shape), shaper.layout.many_tests
    if not (first.is_valid and shape.tests and tests):
        return first
    others = range(1, min(shape.tests, _DIFFERENT_TESTS, _DIFFERENT_BYTES // len(first.text)))
    made = (shaper.attempt(shape.with_seed(shape.seed + each)) for each in others)
    texts = [first.text, *(each.text for each in made if each.is_valid)]
    sites = dict(first.sites)
    if tests.is_counted and (counter := shaper.layout.tests) in sites:
        sites[counter] = replace(sites[counter], greatest=shape.tests)
    return first._replace(text=many_tests.joined(tests, texts, shape.tests), sites=sites)


@dataclass(frozen=True)
class ManyTestsPlanner:
    shaper: Shaper
    validator: Tool
    numbers: Sequence[int]  # Those in the validator's source.
    most_bytes: int
    has_a_bound: bool  # Whether the validator is known to bound the count, however high.

    def added_to(self, family: Family) -> Family:
        """The family with its shapes of many tests, if any is valid."""
        bases = family.shapes[:_THEMES]
        tiny_ones = (self._capped(bases[0], cap) for cap in _LEAST_CAPS)
        if not (tiny := next(filter(self._is_valid, tiny_ones), None)):
            return family
        fitting = self.most_bytes // self._length(tiny)
        counts = sorted({min(count, fitting) for count in (*self.numbers, fitting)}, reverse=True)
        most = next((e for e in counts if e > 1 and self._is_valid(replace(tiny, tests=e))), 0)
        is_stated = most < fitting or self.has_a_bound
        most = most if is_stated else min(most, _UNSTATED_COUNT)
        shapes = list(filter(None, (self._largest(base, most) for base in bases if most)))
        fewer = replace(bases[0], tests=min(most, self.most_bytes // family.length))
        if 1 < fewer.tests < most and self._is_valid(fewer):
            shapes.append(fewer)
        return replace(family, with_many_tests=shapes, is_their_count_stated=is_stated)

    def _largest(self, base: Shape, count: int) -> Shape | None:
        """The shape with so many tests, each as large as a bound on their sum or our own allows."""
        shapes = [replace(each, tests=count) for each in self._rising(base, count)]
        valid = next(filter(self._is_valid, shapes[-1:]), None)
        # The larger the tests, the likelier they break a bound, so a binary search finds the last.
        low, high = 0, 0 if valid else len(shapes) - 1
        while low < high:
            if self._is_valid(shapes[middle := (low + high) // 2]):
                valid, low = shapes[middle], middle + 1
            else:
                high = middle
        return valid

    def _rising(self, base: Shape, count: int) -> Iterator[Shape]:
        """Valid shapes of one test, each larger than the last, while so many would fit."""
        caps = {2**power for power in range(0, 63, 2)} | {n // count for n in self.numbers}
        last = None
        for cap in sorted(caps - {0}):
            if (shape := self._capped(base, cap)) != last:
                last, made = shape, self.shaper.attempt(shape)
                if made.is_valid and len(made.text) * count > self.most_bytes and cap > 1:
                    return
                if made.is_valid:
                    yield shape

    def _is_valid(self, shape: Shape) -> bool:
        made = repeated(self.shaper, shape)
        return made.is_valid and not self.validator.run(made.text).fault

    def _capped(self, shape: Shape, cap: int) -> Shape:
        """One test, whose sizes and single numbers are at most about `cap`."""
        layout = self.shaper.layout
        shape = layout.capped(shape, cap)
        for site in layout.parameters:
            if site.low <= cap < (shape[site.id].top or site.high) and not site.is_a_fraction:
                shape = shape.with_(site.id, top=cap)
        return shape if layout.tests is None else self._as_one_test(shape, layout.tests)

    def _as_one_test(self, shape: Shape, counter: int) -> Shape:
        return shape.with_(counter, top=max(1, self.shaper.layout.sites[counter].low))

    def _length(self, shape: Shape) -> int:
        return max(1, len(self.shaper.unchecked(shape).text))
