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
_REFERENCE_SECONDS = 1


def generators(bounds: KnownBounds) -> Iterator[Generator]:
    """Yield up to two generators.

    The first keeps the patterns that make its inputs valid. In the second every draw is steered,
    and only the inputs that happen to be valid are used.
    """
    if not bounds.backwards:
        return
    shaper, valid = bounds.read_backwards
    if not valid:
        return
    is_slow = False
    if bounds.reference:  # A brute force may count up to a number that the input has only once.
        run = bounds.reference.recalled(shaper.attempt(valid).text, _REFERENCE_SECONDS)
        is_slow = bool(run.fault)
    for keeps_patterns in True, False:
        has_extremes = keeps_patterns and not is_slow
        shape = _freed(valid, shaper.layout, keeps_patterns, has_extremes)
        written = rules.written(shape, shaper.layout, {}, OPEN, tolerated=0)
        with suppress(CheckError):
            yield replace(bounds.backwards, rules=written).probed()


def at_a_level(bounds: KnownBounds, level: Level) -> Iterator[Generator]:
    """Yield the same two generators, with their sizes and numbers held to a level."""
    if not bounds.backwards:
        return
    shaper, valid = bounds.read_backwards
    if not valid:
        return
    for keeps_patterns in True, False:
        shape = _held_to(level, valid, shaper.layout, keeps_patterns)
        written = rules.written(shape, shaper.layout, {}, OPEN, tolerated=0)
        yield replace(bounds.backwards, rules=written, why_unsteered="")


def _held_to(level: Level, valid: Shape, layout: SiteMap, keeps_patterns: bool) -> Shape:
    shape = _freed(valid, layout, keeps_patterns, has_extremes=True)
    for size in layout.sizes:
        shape = shape.with_(size, top=max(1, layout.sites[size].low + level.sizes))
    if layout.tests is not None:
        top = valid[layout.tests].top + level.reach_of_tests
        shape = shape.with_(layout.tests, pattern=Pattern.FREE, top=top)
    for site in layout.others:
        if site.kind is not SiteKind.NUMBER:
            continue
        reach = level.reach_of(site.id)
        if reach < OPEN and not site.is_a_fraction:
            shape = shape.with_(site.id, reach=reach + 1)
        if not keeps_patterns:
            shape = shape.with_(site.id, is_seen=False, within=0)
    return shape


def _freed(shape: Shape, layout: SiteMap, keeps_patterns: bool, has_extremes: bool) -> Shape:
    """The shape with small sizes, and with its sites left free to be steered."""
    for site in layout.sites.values():
        setting = shape[site.id]
        least = max(site.low, 0)
        # Mending gave it a pattern if it no longer has the one that it started with.
        if site.id in layout.sizes:
            shape = shape.with_(site.id, top=least + _SIZE)
            is_mended = setting.pattern is not Pattern.GREATEST or bool(setting.within)
        elif site in layout.parameters:
            if not has_extremes:
                shape = shape.with_(site.id, top=least + _VALUE)
            is_mended = setting.pattern is not Pattern.GREATEST
        else:
            is_mended = setting.pattern is not Pattern.RANDOM
        is_fixed = site.id == layout.tests or site.id in layout.endings
        if not (is_fixed or (keeps_patterns and is_mended)):
            shape = shape.with_(site.id, pattern=Pattern.FREE, then=None)
    return shape
