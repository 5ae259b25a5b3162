"""The patterns that a site's draws can follow. `sites.h` works out their formulas."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from stress.inputs.generators.shims.steer import WHOLE
from stress.model.message import Message

_PRIME = 2_654_435_761  # Steps of this size visit each value of a range once, in a mixed order.


class Way(IntEnum):
    FREE = 0  # Steered like the draws of a small input; see `steering.py`.
    RANDOM = 1
    STEPPING = 2
    SPREAD = 3  # Rising evenly over the whole range.
    EARLIER = 4  # At random, up to the number of draws so far.
    SCATTERED = 5  # Random, but it makes no pair twice with a previous site that counts up.
    NEAR_ZERO = 6
    SYMMETRIC = 7  # A square table, with the least value on its diagonal only.


class Formula(NamedTuple):
    words: Message
    way: Way = Way.RANDOM
    start: int = 0  # Values stay between `start / WHOLE` and `end / WHOLE` of the range.
    end: int = WHOLE
    offset: int = 0
    step: int = 0
    shift: int = 0  # Added each time that the previous site has gone through its whole range.
    is_mirrored: bool = False  # Whether it counts down from the top of the range.


class Pattern(StrEnum):
    FREE = auto()
    RANDOM = auto()
    LOWER = auto()
    UPPER = auto()
    NEAR_ZERO = auto()
    LEAST = auto()
    NEARLY_LEAST = auto()
    QUARTER = auto()
    HALF = auto()
    NEARLY_GREATEST = auto()
    GREATEST = auto()
    RISING = auto()
    FALLING = auto()
    DISTINCT = auto()
    UP = auto()
    UP_FROM_SECOND = auto()
    UP_IN_LOWER = auto()
    DOWN = auto()
    DOWN_FROM_SECOND = auto()
    EVERY_OTHER = auto()
    THE_OTHERS = auto()
    EARLIER = auto()
    SYMMETRIC = auto()
    FOLLOWING = auto()
    SCATTERED = auto()
    BY_LAPS = auto()
    BY_LAPS_IN_UPPER = auto()

    @property
    def formula(self) -> Formula:
        return _FORMULAS[self]


_MIDDLE = WHOLE // 2
_RANDOM, _EQUAL = Message("random"), Message("all equal")
_UP, _DOWN = Message("counting up"), Message("counting down")
_FORMULAS = {
    Pattern.FREE: Formula(_RANDOM, Way.FREE),
    Pattern.RANDOM: Formula(_RANDOM),
    Pattern.LOWER: Formula(Message("low"), end=_MIDDLE),
    Pattern.UPPER: Formula(Message("high"), start=_MIDDLE),
    Pattern.NEAR_ZERO: Formula(Message("small"), Way.NEAR_ZERO),
    Pattern.LEAST: Formula(Message("least"), end=0),
    Pattern.NEARLY_LEAST: Formula(_EQUAL, end=0, offset=1),
    Pattern.QUARTER: Formula(_EQUAL, start=_MIDDLE // 2, end=_MIDDLE // 2),
    # Counted from the top, so that it is 50 of 1 to 100.
    Pattern.HALF: Formula(_EQUAL, start=_MIDDLE, end=_MIDDLE, is_mirrored=True),
    Pattern.NEARLY_GREATEST: Formula(_EQUAL, end=0, offset=1, is_mirrored=True),
    Pattern.GREATEST: Formula(Message("greatest"), end=0, is_mirrored=True),
    Pattern.RISING: Formula(Message("rising"), Way.SPREAD, step=1),
    Pattern.FALLING: Formula(Message("falling"), Way.SPREAD, step=1, is_mirrored=True),
    Pattern.DISTINCT: Formula(Message("all different"), Way.STEPPING, step=_PRIME),
    Pattern.UP: Formula(_UP, Way.STEPPING, step=1),
    Pattern.UP_FROM_SECOND: Formula(_UP, Way.STEPPING, offset=1, step=1),
    Pattern.UP_IN_LOWER: Formula(_UP, Way.STEPPING, end=_MIDDLE, step=1),
    Pattern.DOWN: Formula(_DOWN, Way.STEPPING, step=1, is_mirrored=True),
    Pattern.DOWN_FROM_SECOND: Formula(_DOWN, Way.STEPPING, offset=1, step=1, is_mirrored=True),
    Pattern.EVERY_OTHER: Formula(_UP, Way.STEPPING, step=2),
    Pattern.THE_OTHERS: Formula(_UP, Way.STEPPING, offset=1, step=2),
    Pattern.EARLIER: Formula(_RANDOM, Way.EARLIER),
    Pattern.SYMMETRIC: Formula(_RANDOM, Way.SYMMETRIC),
    Pattern.FOLLOWING: Formula(_UP, Way.STEPPING, offset=1, step=1, shift=1),
    Pattern.SCATTERED: Formula(_RANDOM, Way.SCATTERED, shift=1),
    Pattern.BY_LAPS: Formula(_UP, Way.STEPPING, shift=1),
    Pattern.BY_LAPS_IN_UPPER: Formula(_UP, Way.STEPPING, start=_MIDDLE, shift=1),
}

Pair = tuple[Pattern, Pattern]  # For two sites in a row, such as an edge's ends.
# With more edges than vertices, a chain goes on to every second vertex, and so on.
CHAIN: Pair = Pattern.UP, Pattern.FOLLOWING
CHAIN_DOWN: Pair = Pattern.DOWN, Pattern.DOWN_FROM_SECOND
STAR: Pair = Pattern.LEAST, Pattern.UP_FROM_SECOND
WIDE: Pair = Pattern.LEAST, Pattern.GREATEST
_TREE = Message("a random tree")
PAIRS: dict[Pair, Message] = {
    (Pattern.LOWER, Pattern.UPPER): Message("random ranges"),
    (Pattern.UP, Pattern.SCATTERED): Message("different pairs"),
    (Pattern.EARLIER, Pattern.UP_FROM_SECOND): _TREE,
    (Pattern.UP_FROM_SECOND, Pattern.EARLIER): _TREE,
    CHAIN: Message("a chain"),
    (Pattern.UP, Pattern.BY_LAPS): Message("every pair in turn"),
    (Pattern.UP_IN_LOWER, Pattern.BY_LAPS_IN_UPPER): Message("every low with every high"),
    (Pattern.UPPER, Pattern.LOWER): Message("high and low"),
    CHAIN_DOWN: Message("a chain from the last"),
    STAR: Message("a star"),
    WIDE: Message("the widest range"),
}
