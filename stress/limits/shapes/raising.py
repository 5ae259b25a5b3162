"""Raise a valid shape's sizes as far as the validator allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stress.inputs.bisection import highest_by_ratio
from stress.inputs.generators.shims.steer import FLOAT
from stress.inputs.shapes import mending
from stress.inputs.shapes.patterns import Pattern
from stress.inputs.shapes.shape import OPEN, Shape, Site, SiteKind
from stress.inputs.shapes.shaper import Shaper

# All sizes are raised together to each of these in turn, since one may be bounded by another.
# Mending is cheap at the low ones.
_CAPS = 128, 2048, OPEN
# A binary search ends when the ratio of its two ends is at most this: for one site, and for all.
_NEAR, _ROUGHLY = 1.05, 1.5


class _TooLarge(Exception):
    """The validator refused nothing that we could make, so the site may have no bound."""


@dataclass
class Grower:
    """Raises the bounds of a small valid shape."""

    shaper: Shaper
    numbers: Sequence[int]  # The numbers in the validator's source.
    bounded: set[int] = field(default_factory=set)  # The sites whose bound has been found.

    def shapes(self, small: Shape) -> Iterator[Shape]:
        """Yield the largest shape. If sizes share a bound, also one in which each is greatest."""
        layout = self.shaper.layout
        sizes = [layout.sites[size] for size in layout.sizes]
        stated = [size for size in sizes if not self._is_open(size)]
        shape = small
        for site in [*layout.others, *sizes]:
            if self._is_open(site):
                shape = self._raised(shape, site)
        if stated:
            shape = self._raised_by_caps(shape, stated)
        for size in self._below_their_limits(shape):
            shape = self._raised(shape, size)
        yield shape
        short = [size for size in self._below_their_limits(shape) if size in stated]
        if len(short) > 1:
            yield from self._each_raised_alone(shape, short)

    def _raised_by_caps(self, shape: Shape, sizes: list[Site]) -> Shape:
        for cap in _CAPS:
            larger = mending.mended(self.shaper, self._topped(shape, sizes, cap))
            if not larger:
                return self._raised_together(shape, sizes, cap)
            shape = larger
        return shape

    def _each_raised_alone(self, shape: Shape, sizes: list[Site]) -> Iterator[Shape]:
        """For each size, the shape in which it is greatest while the others are least."""
        for size in sizes:
            alone = self._topped(shape, [other for other in sizes if other != size], 1)
            if self.shaper.attempt(alone).is_valid:
                yield self._raised(alone, size)

    def _is_open(self, site: Site) -> bool:
        """Whether the site's bound can only be found by trying values.

        False for a generator's letters and real numbers, which have no bound to find.
        """
        if self.shaper.is_backwards:
            return site.high == OPEN
        return site.kind is not SiteKind.LETTER and site.high < FLOAT - 1

    def _below_their_limits(self, shape: Shape) -> list[Site]:
        """The sizes that are still below their limits."""
        layout = self.shaper.layout
        met = self.shaper.unchecked(shape).sites

        def is_below(size: Site) -> bool:
            setting, drawn = shape[size.id], met[size.id]
            if not self.shaper.is_backwards:  # A later size may have held an earlier one back.
                return setting.top not in self.numbers
            if self._is_open(size) or setting.within:
                return False
            return drawn.greatest < drawn.high - 1

        sizes = [layout.sites[size] for size in layout.sizes if size in met]
        return [size for size in sizes if is_below(size)]

    def _raised_together(self, shape: Shape, sizes: list[Site], refused: int) -> Shape:
        """Raise all these sizes together, by a binary search below a cap that was refused."""
        if len(sizes) < 2:
            return shape
        most_draws = 10 * max(self.numbers, default=0)

        def accept(cap: int) -> int | None:
            if not self.shaper.budget:
                return None
            made = self.shaper.attempt(self._topped(shape, sizes, cap))
            return cap if made.is_valid and made.draws < most_draws else None

        low = max(shape[size.id].top for size in sizes)
        high = min(refused, max(size.high for size in sizes))
        highest = highest_by_ratio(accept, low, high, _ROUGHLY)
        return self._topped(shape, sizes, highest) if highest > low else shape

    def _raised(self, shape: Shape, site: Site) -> Shape:
        """The shape with this site at its highest valid value. Unchanged if no bound is found."""
        setting = shape[site.id]
        if setting.within or setting.is_seen or not self.shaper.budget:
            return shape
        try:
            if site.id in self.shaper.layout.sizes:
                return self._with_a_size_raised(shape, site)
            return self._with_a_value_raised(shape, site)
        except _TooLarge:
            return shape

    def _with_a_size_raised(self, shape: Shape, size: Site) -> Shape:
        start = shape[size.id].top or size.high
        end = OPEN
        if met := self.shaper.unchecked(shape).sites.get(size.id):
            start = met.greatest
            end = OPEN if self._is_open(size) else met.high
        greatest = shape.with_(size.id, pattern=Pattern.GREATEST)
        top = _BoundSearch(self.shaper, self.numbers, greatest, size.id, start).highest(end)
        self.bounded.add(size.id)
        return greatest.with_(size.id, top=top) if top > start else shape

    def _with_a_value_raised(self, shape: Shape, site: Site) -> Shape:
        setting = shape[site.id]
        start = setting.top or site.high
        # Give an element its greatest value only once: equal values may be refused or drawn again.
        once = shape.with_(site.id, pattern=Pattern.GREATEST, then=setting.pattern, is_once=True)
        top = _BoundSearch(self.shaper, self.numbers, once, site.id, start).highest(OPEN)
        if top <= start or not _is_in_the_source(top, self.numbers):
            return shape
        self.bounded.add(site.id)
        return shape.with_(site.id, top=top)

    def _topped(self, shape: Shape, sizes: Sequence[Site], cap: int) -> Shape:
        for size in sizes:
            shape = shape.with_(size.id, top=self.shaper.layout.about(cap, size.id))
        return shape


@dataclass
class _BoundSearch:
    """Looks for the highest valid bound of one site."""

    shaper: Shaper
    numbers: Sequence[int]
    shape: Shape
    site: int
    accepted: int  # The highest bound that is known to be valid.
    # Twice each number is tried too, but not the value just below that.
    _doubles: set[int] = field(default_factory=set)

    def highest(self, end: int) -> int:
        """The highest valid bound, up to `end`.

        A bound is usually a number in the source, so those are tried before a binary search.
        """
        plain = {*self.numbers, end}
        self._doubles = {2 * number for number in (self.accepted, *self.numbers)} - plain
        refused = self._first_refused(sorted(plain | self._doubles), end)
        if refused is None or (end == OPEN and _is_in_the_source(self.accepted, self.numbers)):
            return self.accepted
        return highest_by_ratio(self._accept, self.accepted, refused, _NEAR)

    def _first_refused(self, tops: list[int], end: int) -> int | None:
        for top in tops:
            if self.accepted < top <= end:
                if top == OPEN:
                    raise _TooLarge
                if not self._accept(top):
                    return top
        return None

    def _accept(self, top: int) -> int | None:
        """Accept `top` or `top - 1`, whichever is valid first. None if neither is.

        The second helps if the value must be odd, or if a generator adds 1 to its draw.
        """
        tops = [top] if top in self._doubles else [top, top - 1]
        for each in tops:
            if each > self.accepted and self._is_valid(each):
                self.accepted = each
                return each
        return None

    def _is_valid(self, top: int) -> bool:
        if not self.shaper.budget:
            raise _TooLarge
        made = self.shaper.attempt(self.shape.with_(self.site, top=top))
        if made.is_too_large:
            raise _TooLarge
        return made.is_valid


def _is_in_the_source(top: int, numbers: Sequence[int]) -> bool:
    """Whether the validator's source has this bound, as in `n <= top` or `n < top + 1`."""
    return top in numbers or top + 1 in numbers
