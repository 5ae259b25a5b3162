"""Raise a valid shape's sizes as far as the validator allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import isqrt

from stress.inputs.generators.shims.steer import FLOAT
from stress.inputs.shapes import mending
from stress.inputs.shapes.patterns import Pattern
from stress.inputs.shapes.shape import OPEN, Shape, Site, SiteKind
from stress.inputs.shapes.shaper import Attempt, Shaper

# All sizes are raised together to each of these in turn, since one may be bounded by another.
# Mending is cheap at the low ones.
_CAPS = 128, 2048, OPEN
_NEAR = 1.05  # A binary search ends when the ratio of its two ends is at most this.


class _TooLarge(Exception):
    """The validator refused nothing that we could make, so the site may have no bound."""


@dataclass
class Grower:
    shaper: Shaper
    numbers: Sequence[int]  # The numbers in the validator's source.
    bounded: set[int] = field(default_factory=set)  # The sites whose bound has been found.

    def shapes(self, small: Shape) -> Iterator[Shape]:
        """Yield the largest shape. If sizes share a bound, also one in which each is greatest."""
        shaper, layout, shape = self.shaper, self.shaper.layout, small
        sizes = [layout.sites[size] for size in layout.sizes]
        closed = [size for size in sizes if not self._is_open(size)]
        for site in [*filter(self._is_open, layout.others), *filter(self._is_open, sizes)]:
            shape = self._raised(shape, site)
        for cap in _CAPS if closed else ():
            if not (larger := mending.mended(shaper, self._topped(shape, closed, cap))):
                shape = self._raised_together(shape, closed, cap)
                break
            shape = larger
        for size in self._below_their_limits(shape):
            shape = self._raised(shape, size)
        yield shape
        short = [size for size in self._below_their_limits(shape) if size in closed]
        for size in short if len(short) > 1 else ():
            alone = self._topped(shape, [other for other in short if other != size], 1)
            if shaper.attempt(alone).is_valid:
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
        layout, met = self.shaper.layout, self.shaper.unchecked(shape).sites
        sizes = [layout.sites[size] for size in layout.sizes if size in met]
        if not self.shaper.is_backwards:  # A later size may have held an earlier one back.
            return [size for size in sizes if shape[size.id].top not in self.numbers]
        short = [size for size in sizes if met[size.id].greatest < met[size.id].high - 1]
        return [size for size in short if not (self._is_open(size) or shape[size.id].within)]

    def _raised_together(self, shape: Shape, sizes: list[Site], refused: int) -> Shape:
        """Raise all these sizes together, by a binary search below a cap that was refused."""
        low = max(shape[size.id].top for size in sizes)
        high = min(refused, max(size.high for size in sizes))
        while len(sizes) > 1 and high > 1.5 * low and self.shaper.budget:
            middle = isqrt(low * high)
            made = self.shaper.attempt(larger := self._topped(shape, sizes, middle))
            if made.is_valid and made.draws < 10 * max(self.numbers, default=0):
                shape, low = larger, middle
            else:
                high = middle
        return shape

    def _raised(self, shape: Shape, site: Site) -> Shape:
        """The shape with this site at its highest valid value. Unchanged if no bound is found."""
        setting, is_a_size = shape[site.id], site.id in self.shaper.layout.sizes
        if setting.within or setting.is_seen or not self.shaper.budget:
            return shape
        # Give an element its greatest value only once: equal values may be refused or drawn again.
        tried = shape.with_(site.id, pattern=Pattern.GREATEST)
        tried = tried if is_a_size else tried.with_(site.id, then=setting.pattern, is_once=True)
        met = self.shaper.unchecked(shape).sites.get(site.id) if is_a_size else None
        start = met.greatest if met else setting.top or site.high
        end = met.high if met and not self._is_open(site) else OPEN
        try:
            top = self._highest(tried, site.id, start, end)
        except _TooLarge:
            return shape
        if not (is_a_size or (top > start and {top, top + 1} & {*self.numbers})):
            return shape
        self.bounded.add(site.id)
        return (tried if is_a_size else shape).with_(site.id, top=top) if top > start else shape

    def _highest(self, shape: Shape, site: int, accepted: int, end: int) -> int:
        """The highest valid bound for the site, from `accepted` to `end`.

        A bound is usually a number in the source, so those are tried before a binary search.
        """

        def attempt(top: int) -> Attempt:
            made = self.shaper.budget and self.shaper.attempt(shape.with_(site, top=top))
            if not isinstance(made, Attempt) or made.is_too_large:
                raise _TooLarge
            return made

        def valid_near(top: int) -> int:
            """`top` or `top - 1`, whichever is valid first, or else 0.

            The second helps if the value must be odd, or if a generator adds 1 to its draw.
            """
            tops = [top] if top in doubles else [top, top - 1]
            return next((t for t in tops if t > accepted and attempt(t).is_valid), 0)

        doubles = {2 * number for number in (accepted, *self.numbers)} - {*self.numbers, end}
        for top in sorted({*self.numbers, *doubles, end}):
            if accepted < top <= end:
                if top == OPEN:
                    raise _TooLarge
                if not (valid := valid_near(top)):
                    break
                accepted = valid
        else:
            return accepted
        if end == OPEN and {accepted, accepted + 1} & {*self.numbers}:
            return accepted
        while top > max(_NEAR * accepted, accepted + 1):
            middle = max(isqrt(max(accepted, 1) * top), accepted + 1)
            accepted, top = (valid, top) if (valid := valid_near(middle)) else (accepted, middle)
        return accepted

    def _topped(self, shape: Shape, sizes: Sequence[Site], cap: int) -> Shape:
        for size in sizes:
            shape = shape.with_(size.id, top=self.shaper.layout.about(cap, size.id))
        return shape
