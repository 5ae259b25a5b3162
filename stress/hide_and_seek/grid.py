"""The cells of the report's (N, K) map: one for each small number, then on a log scale."""

from functools import cache

import numpy as np

from oracle.halving import Ints
from oracle.variant import Variant
from stress.model.message import Message
from stress.model.results.figures import Key

_CELLS_PER_DOUBLING = 12
# For colour-blind readers, the shades differ in lightness, and failures are crosses.
UNCHECKED, SAMPLED, PASSED, FAILED = "#ffffff", "#cfe3f2", "#74add1", "#8c2d04"
LEGEND = (
    Key("×", FAILED, Message("a pair fails")),
    Key("■", PASSED, Message("every pair passes")),
    Key("■", SAMPLED, Message("some checked, and they pass")),
    Key("□", "grey", Message("unchecked")),
)


@cache
def bounds(variant: Variant) -> Ints:
    """Cell i holds the positions from bounds[i] up to, and not including, bounds[i + 1]."""
    size = variant.high + 1 - variant.low
    steps = np.geomspace(1, size, _CELLS_PER_DOUBLING * size.bit_length()).round()
    return variant.low + np.unique(np.append(steps, [0, size])).astype(np.int64)


def counts(variant: Variant, ks: Ints) -> dict[int, int]:
    """How many of the ascending `ks` fall in each cell that has any."""
    in_cell = np.diff(np.searchsorted(ks, bounds(variant)))
    return {int(cell): int(in_cell[cell]) for cell in np.flatnonzero(in_cell)}


def cell(variant: Variant, position: int) -> int:
    return int(np.searchsorted(bounds(variant), position, side="right")) - 1
