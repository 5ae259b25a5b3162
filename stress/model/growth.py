"""How a program's time or memory grows with the size of its input."""

from dataclasses import dataclass, field
from math import exp, log
from typing import NamedTuple

from stress.model.ruling import Ruling

_MOST_LOG = 70  # An exponential's estimate would not fit in a float.


class Point(NamedTuple):
    size: int
    cost: float  # Seconds or megabytes, without what the program needs to start.


class Law(NamedTuple):
    """A power of the size, or else a factor for each step of it."""

    power: int = 0  # 1 stands for N log N too, since times cannot tell the two apart.
    factor: float = 1
    constant: float = 0  # The part of a cost that does not grow, such as a JVM's compiling.

    def estimate(self, known: Point, size: float) -> float:
        if self.power:
            times: float = (size / known.size) ** self.power
            return self.constant + (known.cost - self.constant) * times
        return known.cost * exp(min((size - known.size) * log(self.factor), _MOST_LOG))


@dataclass(frozen=True, kw_only=True)
class Growth:
    is_of_memory: bool
    names: tuple[str, ...]  # Of the size, and then of those that grew in step with it.
    full: int  # The size at the limits.
    points: tuple[Point, ...]
    law: Law | None  # None unless the points fit one.
    reference: tuple[Point, ...] = ()  # The last is at the full size.
    is_like_the_reference: bool = False
    is_steep: bool = False  # Whether it clearly outgrows the text that is read and written.
    top: Ruling = field(repr=False)  # The run at the last point.

    @property
    def estimate(self) -> float | None:
        """The cost at the full size."""
        if self.points[-1].size == self.full:
            return self.points[-1].cost
        return self.law.estimate(self.points[-1], self.full) if self.law else None
