"""Make the standard shapes, by applying each of ten themes to a valid shape."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import cycle
from typing import NamedTuple

from stress.inputs.generators.shims.steer import FLOAT
from stress.inputs.shapes import mending
from stress.inputs.shapes.patterns import CHAIN, CHAIN_DOWN, STAR, WIDE, Pair, Pattern
from stress.inputs.shapes.shape import OPEN, Shape, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import Shaper
from stress.model.settings.tuning import LargeTuning

_FEW_VALUES = 5  # An element with at most this many is taken to be a command or a grid's cell.
_MOST_BYTES, _FEWEST_SHAPES = 40 * 2**20, 3  # Very long inputs get fewer shapes.
_MIDDLING, _SHORT_BYTES = 128, 20_000


class Theme(NamedTuple):
    """A pattern for each kind of site."""

    parameters: Pattern
    values: Pattern
    commands: Pattern = Pattern.RANDOM
    pairs: Pair | None = None


_THEMES = (
    Theme(Pattern.HALF, Pattern.RANDOM),
    Theme(Pattern.GREATEST, Pattern.GREATEST, Pattern.GREATEST),
    Theme(Pattern.LEAST, Pattern.RISING, Pattern.RISING, CHAIN),
    Theme(Pattern.GREATEST, Pattern.LEAST, Pattern.LEAST),
    Theme(Pattern.NEARLY_LEAST, Pattern.FALLING, Pattern.FALLING, CHAIN_DOWN),
    Theme(Pattern.HALF, Pattern.GREATEST, Pattern.RANDOM, WIDE),
    Theme(Pattern.RANDOM, Pattern.UP, Pattern.RISING, STAR),
    Theme(Pattern.UPPER, Pattern.NEAR_ZERO, Pattern.UP),
    Theme(Pattern.NEARLY_GREATEST, Pattern.DISTINCT, Pattern.HALF),
    Theme(Pattern.LOWER, Pattern.RANDOM),
)

Change = dict[int, Pattern]


def standard(
    shaper: Shaper, largest: Sequence[Shape], length: int, tuning: LargeTuning
) -> list[Shape]:
    """Up to ten different shapes, each valid at a middling size.

    Only those in `largest` are known to be valid at the full size too.
    """
    themes = _THEMES[: tuning.themes]
    most = max(_FEWEST_SHAPES, min(len(themes), _MOST_BYTES // max(1, length)))
    shapes: dict[object, Shape] = {}
    # Some shapes are valid only at some sizes. A short input can be tried at its full size.
    caps = [OPEN] if length < _SHORT_BYTES else [mending.SMALL, _MIDDLING]
    caps = [cap for cap in caps if _sizes_met(shaper, largest[0], [cap]) is not None] or caps

    def add(shape: Shape) -> None:
        made = shaper.unchecked(shaper.layout.capped(shape, caps[-1]), is_small=True)
        tops = [shape[size].top for size in shaper.layout.sizes]
        shapes.setdefault((made.text or repr(shape), *tops), shape)

    for turn, (theme, base) in enumerate(zip(themes, cycle(largest))):
        if len(shapes) < most:
            add(_applied(shaper, base, _changes(shaper, base, theme), caps))
        if turn == 1:
            for shape in largest:
                add(shape)
    return list(shapes.values())


def longest_paths(shaper: Shaper, largest: Shape, met: Mapping[int, Site]) -> list[Shape]:
    """For a graph, a shape that is one chain with the greatest weights. Otherwise none.

    It has at most N - 1 edges, since one more would close a cycle and be a short cut. `met` has the
    sites of the largest shape's run.
    """
    layout = shaper.layout
    pairs = _pair_changes(layout, CHAIN) if shaper.is_backwards else []
    if not (pairs and pairs[0].keys() <= met.keys()):
        return []
    one, other = (met[end] for end in pairs[0])
    edges = max(one.high, other.high) - min(one.low, other.low)
    path = largest.with_patterns(pairs[0])
    for size in layout.sizes:
        if one.id in layout.repeated.get(size, ()) and size in met and one.visits > edges:
            path = path.with_patterns({size: Pattern.GREATEST}).with_(size, top=edges)
    weights = [e.id for e in layout.elements if e.kind is SiteKind.NUMBER and e.id not in pairs[0]]
    heavy = path.with_patterns(dict.fromkeys(weights, Pattern.GREATEST))
    return [heavy if shaper.unchecked(heavy).is_valid else path]


def _changes(shaper: Shaper, shape: Shape, theme: Theme) -> list[Change]:
    """The theme's pattern for each single number, each pair and each other element."""
    layout = shaper.layout
    changes = [
        {site.id: theme.parameters}
        for site in layout.parameters
        if shaper.is_backwards or not _chooses_a_mode(site)
    ]
    pairs = _pair_changes(layout, theme.pairs) if shaper.is_backwards and theme.pairs else []
    changes += pairs
    for site in layout.elements:
        is_paired = any(site.id in pair for pair in pairs)
        is_spelt = site.kind is SiteKind.WORD and not shape[site.id].is_seen
        if not (is_paired or is_spelt):
            changes.append({site.id: theme.commands if _is_a_command(site) else theme.values})
    return changes


def _pair_changes(layout: SiteMap, patterns: Pair) -> list[Change]:
    changes: list[Change] = []
    for one, other in layout.pairs:
        is_paired = any(one.id in change for change in changes)
        if not is_paired and one.high == other.high:
            changes.append({one.id: patterns[0], other.id: patterns[1]})
    return changes


def _is_a_command(element: Site) -> bool:
    return element.kind is not SiteKind.NUMBER or element.high - element.low < _FEW_VALUES


def _chooses_a_mode(site: Site) -> bool:
    """Whether a generator's draw looks like a choice of mode.

    It must not change, since the other modes have their own sites, which have not been stretched.
    """
    return not _FEW_VALUES < site.high - site.low < FLOAT - 1


def _applied(shaper: Shaper, shape: Shape, changes: list[Change], caps: Sequence[int]) -> Shape:
    """The shape with all the changes if that is valid, or else with each that keeps it valid."""
    if (sizes := _sizes_met(shaper, shape, caps)) is None:
        return shape
    whole = reduce(Shape.with_patterns, changes, shape)
    if _sizes_met(shaper, whole, caps) == sizes:
        return whole
    for change in changes:
        other = shape.with_patterns(change)
        if other != shape and _sizes_met(shaper, other, caps) == sizes:
            shape = other
    return shape


def _sizes_met(shaper: Shaper, shape: Shape, caps: Sequence[int]) -> set[int] | None:
    """The sizes that the input draws once, or None unless it is valid under each cap.

    If a changed shape misses one of them, the generator has gone into another mode.
    """
    layout = shaper.layout
    met: set[int] = set()
    for cap in caps:
        made = shaper.attempt(layout.capped(shape, cap), is_small=True)
        if not (made.is_valid or (made.is_too_large and cap != caps[0])):
            return None
        met |= made.sites.keys()
    return {size for size in layout.sizes if size in met and layout.sites[size].visits == 1}
