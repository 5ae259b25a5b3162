"""Make small inputs by running a validator backwards, if no generator can be steered."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from stress.inputs.generators.generator import Generator
from stress.inputs.shapes import rules
from stress.inputs.shapes.patterns import Pattern
from stress.inputs.shapes.shape import OPEN, Shape, SiteKind, SiteMap
from stress.inputs.spread.names import Level
from stress.inputs.validators.known_bounds import KnownBounds
from stress.model.verdict import CheckError

_SIZE, _VALUE = 8, 20  # How far a size and a single number may go above their least.
_MORE_TESTS = 2
_REFERENCE_SECONDS = 1


def generators(bounds: KnownBounds) -> Iterator[Generator]:
    """Yield up to two generators.

    The first keeps the patterns that make its inputs valid. In the second every draw is steered,
    and only the inputs that happen to be valid are used.
    """
    if not bounds.backwards or not (valid := bounds.read_backwards.valid):
        return
    shaper = bounds.read_backwards.shaper
    layout = shaper.layout
    # A brute force may count up to a number that the input has only once.
    reference = bounds.reference
    is_slow = reference and reference.recalled(shaper.attempt(valid).text, _REFERENCE_SECONDS).fault
    for keeps_patterns in True, False:
        shape = _freed(valid, layout, keeps_patterns, keeps_patterns and not is_slow)
        written = rules.written(shape, layout, {}, OPEN, tolerated=0)
        with suppress(CheckError):
            yield replace(bounds.backwards, rules=written).probed()


def at_a_level(bounds: KnownBounds, level: Level) -> Iterator[Generator]:
    """Yield the same two generators, with their sizes and numbers held to a level."""
    if not bounds.backwards or not (valid := bounds.read_backwards.valid):
        return
    layout = bounds.read_backwards.shaper.layout
    for keeps_patterns in True, False:
        shape = _freed(valid, layout, keeps_patterns, has_extremes=True)
        for size in layout.sizes:
            shape = shape.with_(size, top=max(1, layout.sites[size].low + level.sizes))
        if layout.tests is not None:
            top = valid[layout.tests].top + min(level.sizes, _MORE_TESTS)
            shape = shape.with_(layout.tests, pattern=Pattern.FREE, top=top)
        for site in layout.others:
            reach = level.reach_of(site.id)
            if site.kind is SiteKind.NUMBER and reach < OPEN and not site.is_a_fraction:
                shape = shape.with_(site.id, reach=reach + 1)
            if site.kind is SiteKind.NUMBER and not keeps_patterns:
                shape = shape.with_(site.id, is_seen=False, within=0)
        written = rules.written(shape, layout, {}, OPEN, tolerated=0)
        yield replace(bounds.backwards, rules=written, why_unsteered="")


def _freed(shape: Shape, layout: SiteMap, keeps_patterns: bool, has_extremes: bool) -> Shape:
    """The shape with small sizes, and with its sites left free to be steered."""
    for site in layout.sites.values():
        setting, is_a_size = shape[site.id], site.id in layout.sizes
        if is_a_size or (site in layout.parameters and not has_extremes):
            shape = shape.with_(site.id, top=max(site.low, 0) + (_SIZE if is_a_size else _VALUE))
        usual = Pattern.GREATEST if is_a_size or site in layout.parameters else Pattern.RANDOM
        is_free = setting.pattern is usual and not (setting.within and is_a_size)
        if (is_free or not keeps_patterns) and site.id not in (layout.tests, *layout.endings):
            shape = shape.with_(site.id, pattern=Pattern.FREE, then=None)
    return shape
