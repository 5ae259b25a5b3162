"""Change a shape's patterns, one or two at a time, until the validator accepts its input."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from stress.inputs.shapes.patterns import PAIRS, Pattern
from stress.inputs.shapes.shape import ROUNDS, Shape, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import Attempt, Shaper

SMALL = 16  # A size at which a run costs almost nothing.
_DRAWS = 5_000_000  # The most draws for mending one shape.
_TOLERATED = 300  # Failed checks: enough to tell which of two small inputs is nearer to valid.
# Sizes are changed only if at most this many checks fail. With more, a smaller input would look
# better only because it has fewer checks.
_FEW_FAILURES = 3

# The patterns that keep an input varied come first, since the first that is valid is taken.
_VARIED = (
    *(Pattern.RANDOM, Pattern.DISTINCT, Pattern.RISING, Pattern.FALLING, Pattern.EARLIER),
    *(Pattern.UPPER, Pattern.LOWER, Pattern.UP, Pattern.UP_FROM_SECOND, Pattern.DOWN),
    Pattern.SYMMETRIC,
)
_PLAIN = (
    *(Pattern.EVERY_OTHER, Pattern.THE_OTHERS, Pattern.NEAR_ZERO, Pattern.GREATEST),
    *(Pattern.HALF, Pattern.NEARLY_LEAST, Pattern.LEAST),
)
_ONE_VALUE = (
    *(Pattern.GREATEST, Pattern.NEARLY_GREATEST, Pattern.UPPER, Pattern.HALF, Pattern.QUARTER),
    *(Pattern.NEAR_ZERO, Pattern.NEARLY_LEAST, Pattern.LEAST),
)
_ONE_AND_THE_REST = (
    (Pattern.LEAST, Pattern.EARLIER),
    (Pattern.LEAST, Pattern.UP),
    (Pattern.LEAST, Pattern.GREATEST),
    (Pattern.GREATEST, Pattern.LEAST),
    (Pattern.NEARLY_LEAST, Pattern.LEAST),
    (Pattern.GREATEST, Pattern.LOWER),
    (Pattern.LEAST, Pattern.UPPER),
)


def mended(shaper: Shaper, shape: Shape, is_small: bool = False) -> Shape | None:
    """A valid shape near this one, or None. Each step takes the change that fails least."""
    last_draw = shaper.budget.spent + _DRAWS
    tolerated = _TOLERATED if is_small else _FEW_FAILURES
    best = shaper.attempt(shape, tolerated, is_small)
    while not best.is_valid:
        if best.is_too_large:
            return None
        start = shape
        for changed in _Changes(shaper.layout, start, best).in_order(is_small):
            if shaper.budget.spent > last_draw or not shaper.budget:
                return None
            if changed == start or not (is_small or _is_valid_when_small(shaper, changed)):
                continue
            made = shaper.attempt(changed, min(tolerated, best.failures), is_small)
            if made.is_valid:
                return changed
            if _is_nearer(made, best, tolerated):
                shape, best = changed, made
        if shape is start:
            return None
    return shape


def _is_valid_when_small(shaper: Shaper, shape: Shape) -> bool:
    return shaper.attempt(shaper.layout.capped(shape, SMALL), is_small=True).is_valid


def _is_nearer(made: Attempt, best: Attempt, tolerated: int) -> bool:
    """Whether `made` failed fewer checks than `best`, or came much further if both gave up."""
    if made.failures == best.failures == tolerated + 1:
        return made.draws > 2 * best.draws
    return made.failures < best.failures


class _Changes:
    """The changes to try on a shape that failed. Of each kind, those near the failure are first."""

    def __init__(self, layout: SiteMap, shape: Shape, failed: Attempt) -> None:
        self._layout = layout
        self._shape = shape
        self._failed = failed
        self._places = {key: place for place, key in enumerate(layout.sites)}
        sizes = [layout.sites[size] for size in layout.sizes if size != ROUNDS]
        self._sizes = self._by_nearness(sizes)
        self._parameters = self._by_nearness(layout.parameters)
        # A word that is spelt out changes through its length and its letters.
        self._elements = [
            site
            for site in self._by_nearness(layout.elements)
            if site.kind is not SiteKind.WORD or shape[site.id].is_seen
        ]

    def _by_nearness(self, sites: list[Site]) -> list[Site]:
        """The sites that the failed run met, the nearest to its first failed check first."""
        met = self._failed.sites
        blamed = self._places.get(self._failed.blamed, 0)
        sites = [site for site in sites if site.id in met or not met]
        # Of two that are as near, the earlier comes first.
        return sorted(sites, key=lambda site: abs(self._places[site.id] - blamed + 0.25))

    def in_order(self, is_small: bool) -> Iterator[Shape]:
        sizes, parameters, elements = self._sizes, self._parameters, self._elements
        counts = [size for size in sizes if size.kind is SiteKind.NUMBER]
        lengths = [size for size in sizes if size.kind is not SiteKind.NUMBER]
        is_nearly_valid = self._failed.failures <= _FEW_FAILURES

        yield from self._within_a_size(lengths + parameters + elements)
        yield from self._each(elements, _VARIED[:2])
        yield from self._pairs()
        yield from self._each(elements, _VARIED[2:])
        yield from self._each(parameters + sizes, _ONE_VALUE[:2])
        if is_nearly_valid:
            yield from self._within_a_size(counts)
        yield from self._among_the_seen(SiteKind.LETTER, [Pattern.RANDOM])
        yield from self._among_the_seen(SiteKind.WORD, [Pattern.RANDOM])
        yield from self._each(parameters, _ONE_VALUE[2:])
        yield from self._each(elements, _PLAIN)
        for pattern, then in _ONE_AND_THE_REST:
            yield from self._each(elements, [pattern], then=then, is_once=True)
        yield from self._among_the_seen(SiteKind.NUMBER, [Pattern.GREATEST, Pattern.RANDOM])
        if is_small and is_nearly_valid:  # If large, a binary search does better.
            yield from self._each(sizes, [Pattern.HALF, Pattern.QUARTER])

    def _each(self, sites: list[Site], patterns: Sequence[Pattern], **more: Any) -> Iterator[Shape]:
        """Give one of the sites one of the patterns."""
        for pattern, site in product(patterns, sites):
            yield self._shape.with_patterns({site.id: pattern}).with_(site.id, **more)

    def _pairs(self) -> Iterator[Shape]:
        for (first, second), (one, other) in product(PAIRS, self._layout.pairs):
            yield self._shape.with_patterns({one.id: first, other.id: second})

    def _within_a_size(self, sites: list[Site]) -> Iterator[Shape]:
        """Bound a number or a length by an earlier size, as in `K <= N`."""
        for size, site in product(self._sizes, sites):
            is_later = self._places[site.id] > self._places[size.id]
            if is_later and site.kind in (SiteKind.NUMBER, SiteKind.LENGTH):
                within = self._shape.with_(site.id, within=size.id)
                yield within
                if site not in self._elements:
                    yield within.with_(site.id, pattern=Pattern.NEARLY_GREATEST)

    def _among_the_seen(self, kind: SiteKind, patterns: Sequence[Pattern]) -> Iterator[Shape]:
        """Let a site of this kind draw only among the values that the usual inputs had there."""
        others = self._by_nearness(self._layout.others)
        sites = [site for site in others if site.kind is kind and self._layout.seen.get(site.id)]
        return self._each(sites, patterns, is_seen=True)
