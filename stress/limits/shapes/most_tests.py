"""The shapes that hold as many tests as a validator allows. Other shapes hold one large test.

Such an input is a few different tests, repeated. So it needs no help from what makes them.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from msgspec.structs import replace

from stress.inputs import many_tests
from stress.inputs.shapes.shape import Shape
from stress.inputs.shapes.shaper import Attempt, Shaper
from stress.limits.shapes.family import Family
from stress.programs.tool import Tool

_UNSTATED_COUNT = 30  # Our choice, if the validator sets no bound.
_THEMES = 2  # The first standard shapes have random values, and then the greatest.
_LEAST_CAPS = 1, 4, 16
_UNEVEN = 1, 30, 3, 1, 100, 10, 1  # The sizes of uneven tests, after a first of the full size.
_DIFFERENT_TESTS, _DIFFERENT_BYTES = 8, 100_000  # Longer tests are all alike, to save time.


def repeated(shaper: Shaper, shape: Shape) -> Attempt:
    """Make the input of a shape, with all its tests. It has not been validated."""
    first = shaper.unchecked(shape)
    tests = shaper.layout.many_tests
    if not (first.is_valid and shape.tests and tests):
        return first
    different = min(shape.tests, _DIFFERENT_TESTS, _DIFFERENT_BYTES // len(first.text))
    shapes = [shape.with_seed(shape.seed + step) for step in range(1, different)]
    if shape.are_tests_uneven:
        shapes = [shaper.layout.capped(each, cap) for each, cap in zip(shapes, cycle(_UNEVEN))]
    texts = [first.text, *(each.text for each in map(shaper.attempt, shapes) if each.is_valid)]
    sites = dict(first.sites)
    counter = shaper.layout.tests
    if tests.is_counted and counter in sites:
        sites[counter] = replace(sites[counter], greatest=shape.tests)
    return first._replace(text=many_tests.joined(tests, texts, shape.tests), sites=sites)


@dataclass(frozen=True)
class ManyTestsPlanner:
    """Finds how many tests an input may hold, and how large each may then be."""

    shaper: Shaper
    validator: Tool
    numbers: Sequence[int]  # Those in the validator's source.
    most_bytes: int
    has_a_bound: bool  # Whether the validator is known to bound the count, however high.

    def added_to(self, family: Family) -> Family:
        """The family with its shapes of many tests, if any is valid."""
        first = family.shapes[0]
        tiny = self._tiny(first)
        if not tiny:
            return family
        fitting = self.most_bytes // self._length(tiny)
        most = self._most_tests(tiny, fitting)
        is_stated = most < fitting or self.has_a_bound
        if not is_stated:
            most = min(most, _UNSTATED_COUNT)
        shapes = []
        if most:
            largest = [self._largest(base, most) for base in family.shapes[:_THEMES]]
            shapes = [shape for shape in largest if shape]
        if shapes and self.shaper.layout.sizes:
            shapes.append(replace(shapes[0], are_tests_uneven=True))
        # Also as many tests of the full size as there is room for.
        fewer = replace(first, tests=min(most, self.most_bytes // family.length))
        if 1 < fewer.tests < most and self._is_valid(fewer):
            shapes.append(fewer)
        return replace(family, with_many_tests=shapes, is_their_count_stated=is_stated)

    def _tiny(self, shape: Shape) -> Shape | None:
        """The shape as one very small valid test."""
        for cap in _LEAST_CAPS:
            tiny = self._capped(shape, cap)
            if self._is_valid(tiny):
                return tiny
        return None

    def _most_tests(self, tiny: Shape, fitting: int) -> int:
        """The greatest valid count of tiny tests, or 0. A bound is a number in the source."""
        counts = {min(count, fitting) for count in (*self.numbers, fitting)}
        for count in sorted(counts, reverse=True):
            if count > 1 and self._is_valid(replace(tiny, tests=count)):
                return count
        return 0

    def _largest(self, base: Shape, count: int) -> Shape | None:
        """The shape with so many tests, each as large as a bound on their sum or our own allows."""
        shapes = [replace(each, tests=count) for each in self._rising(base, count)]
        if shapes and self._is_valid(shapes[-1]):
            return shapes[-1]
        # The larger the tests, the likelier they break a bound, so a binary search finds the last.
        first_refused = bisect_left(shapes[:-1], True, key=lambda each: not self._is_valid(each))
        return shapes[first_refused - 1] if first_refused else None

    def _rising(self, base: Shape, count: int) -> Iterator[Shape]:
        """Valid shapes of one test, each larger than the last, while so many would fit."""
        caps = {2**power for power in range(0, 63, 2)} | {n // count for n in self.numbers}
        last = None
        for cap in sorted(caps - {0}):
            shape = self._capped(base, cap)
            if shape == last:
                continue
            last = shape
            made = self.shaper.attempt(shape)
            if not made.is_valid:
                continue
            if len(made.text) * count > self.most_bytes and cap > 1:
                return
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
