"""Change a shape's patterns, one or two at a time, until the validator accepts its input."""

from collections.abc import Iterator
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
    layout, last_draw = shaper.layout, shaper.budget.spent + _DRAWS
    tolerated = _TOLERATED if is_small else _FEW_FAILURES
    best = shaper.attempt(shape, tolerated, is_small)
    while not best.is_valid:
        start = shape
        for changed in () if best.is_too_large else _changes(layout, start, best, is_small):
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


def _changes(layout: SiteMap, shape: Shape, failed: Attempt, is_small: bool) -> Iterator[Shape]:
    """The changes to try, in order. For each kind, sites near the first failure come first."""
    order = list(layout.sites)
    blamed = order.index(failed.blamed) if failed.blamed in order else 0

    def by_nearness(sites: list[Site]) -> list[Site]:
        met = [site for site in sites if site.id in failed.sites or not failed.sites]
        return sorted(met, key=lambda site: abs(order.index(site.id) - blamed + 0.25))

    def each(sites: list[Site], pattern: Pattern, **more: Any) -> Iterator[Shape]:
        return (shape.with_patterns({site.id: pattern}).with_(site.id, **more) for site in sites)

    elements, parameters = by_nearness(layout.elements), by_nearness(layout.parameters)
    words = [site for site in elements if site.kind is SiteKind.WORD]
    elements = [site for site in elements if site not in words or shape[site.id].is_seen]
    sizes = by_nearness([layout.sites[size] for size in layout.sizes if size != ROUNDS])

    def within_a_size(sites: list[Site]) -> Iterator[Shape]:
        for size in sizes:
            for site in sites:
                is_later = order.index(site.id) > order.index(size.id)
                if is_later and site.kind in (SiteKind.NUMBER, SiteKind.LENGTH):
                    yield (within := shape.with_(site.id, within=size.id))
                    if site not in elements:
                        yield within.with_(site.id, pattern=Pattern.NEARLY_GREATEST)

    counts = [size for size in sizes if size.kind is SiteKind.NUMBER]
    yield from within_a_size([s for s in sizes + parameters + elements if s not in counts])
    for pattern in _VARIED[:2]:
        yield from each(elements, pattern)
    for first, second in PAIRS:
        for one, other in layout.pairs:
            yield shape.with_patterns({one.id: first, other.id: second})
    for pattern in _VARIED[2:]:
        yield from each(elements, pattern)
    for pattern in _ONE_VALUE[:2]:
        yield from each(parameters + sizes, pattern)
    if failed.failures <= _FEW_FAILURES:
        yield from within_a_size(counts)
    seen = [site for site in by_nearness(layout.others) if layout.seen.get(site.id)]
    for kind in SiteKind.LETTER, SiteKind.WORD:
        yield from each([s for s in seen if s.kind is kind], Pattern.RANDOM, is_seen=True)
    for pattern in _ONE_VALUE[2:]:
        yield from each(parameters, pattern)
    for pattern in _PLAIN:
        yield from each(elements, pattern)
    for pattern, then in _ONE_AND_THE_REST:
        yield from each(elements, pattern, then=then, is_once=True)
    for pattern in Pattern.GREATEST, Pattern.RANDOM:
        yield from each([s for s in seen if s.kind is SiteKind.NUMBER], pattern, is_seen=True)
    if is_small and failed.failures <= _FEW_FAILURES:  # If large, a binary search does better.
        for pattern in Pattern.HALF, Pattern.QUARTER:
            yield from each(sizes, pattern)
