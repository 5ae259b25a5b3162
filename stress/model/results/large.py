"""What a check found out at a problem's limits."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from stress.model.input import Sizes
from stress.model.message import Message, joined


@dataclass(frozen=True, kw_only=True)
class Large:
    """A summary of the large inputs that ran. The bytes, seconds and megabytes are maximums."""

    inputs: int
    bytes: int
    seconds: float
    megabytes: float | None  # None if the system does not report memory.
    growth: float | None = None  # The exponent of time against size, if a power fits.
    sizes: Sizes = ()
    is_at_the_limits: bool = False
    most_tests: int = 0  # In one input, if some had many.
    unanswered: int = 0  # How many the reference gave no answer to.
    is_compared_with_a_copy: bool = False  # Whether a copy with wider integers answered those.
    answered_bytes: int = 0  # The size of the largest input whose answer was checked.


class Boundary(NamedTuple):
    """Two values of a size: on one shape, the program fails at the higher but not the lower."""

    name: str
    passes: int
    fails: int
    is_right: bool = False  # Whether the answer at the lower value was checked and right.


class Untried(Enum):
    """Why the limits were no part of a check. Each value is the message for the user."""

    TURNED_OFF = Message("not tried, with --large 0")
    NO_VALIDATOR = Message("not reached, so time and memory are untested; give --constraints")
    NO_BOUNDS = Message(
        "not reached, so time and memory are untested; give a --generator whose sizes are drawn "
        "at random, and a --validator that bounds them"
    )


def in_words(sizes: Sizes) -> Message:
    """The sizes as text for a report.

    >>> in_words((("N", 100000), ("K", 5)))
    'N = 100,000, K = 5'
    """
    return joined(", ", (f"{name} = {value:,}" for name, value in sizes))
