"""An input: its text, where it came from, and a rank that says how small it is."""

import hashlib
import re
from collections.abc import Hashable, Iterator
from enum import Enum, auto
from functools import total_ordering
from typing import Any, NamedTuple

# What a source makes an input from, such as a file or a seed. Only that source interprets it.
Origin = Any
Plan = Iterator[Origin]  # The origins to run. They depend only on the seed, never on timing.
Sizes = tuple[tuple[str, int], ...]  # Pairs of a name and a value, such as ("N", 100).
Rank = tuple[Any, ...]  # A sort key. The input with the lower rank is the smaller one.

_DIGITS = re.compile(r"\d{1,18}")
_CHARACTERS_SUMMED = 10_000  # Enough, since two long inputs rarely have the same length.


class Given(Enum):
    """The origins of inputs that no plan made."""

    BY_THE_USER = auto()
    BY_AN_EARLIER_RUN = auto()
    BY_SHRINKING = auto()


class Stored(NamedTuple):
    """The origin of a fixed input."""

    name: str
    is_a_sample: bool = False


class Input(NamedTuple):
    text: str
    origin: Origin
    key: Hashable  # Identifies it for counting, since several origins may make the same text.
    rank: Rank
    sizes: Sizes = ()  # Empty if its source does not know them.
    answer: str | None = None  # The expected output, if one is stored with it.
    is_forced: bool = False  # Whether we may have chosen its generator's random numbers.

    @property
    def pair(self) -> tuple[int, int] | None:
        """N and K, for hide-and-seek."""
        return self.key if isinstance(self.key, tuple) else None

    @property
    def is_a_sample(self) -> bool:
        return isinstance(self.origin, Stored) and self.origin.is_a_sample

    def __repr__(self) -> str:
        return f"Input({self.text!r})"


def make_input(
    text: str, origin: Origin, answer: str | None = None, is_forced: bool = False
) -> Input:
    return Input(text, origin, digest_of(text), rank_of(text), (), answer, is_forced)


def digest_of(text: str) -> int:
    """A 56-bit hash of a text. It must not change, since kept inputs are named by it."""
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest())


def rank_of(text: str) -> Rank:
    """The sort key of a text: its length first, then the sum of its numbers without signs.

    >>> sorted(["10", "-3", "2 1", "7"], key=rank_of)
    ['7', '-3', '10', '2 1']
    """
    return len(text), _Numbers(text[:_CHARACTERS_SUMMED]), text


@total_ordering
class _Numbers:
    """The sum of the numbers in a text.

    It is computed only when compared, since it takes as long as a short run and is rarely needed.
    """

    __slots__ = "_sum", "_text"

    def __init__(self, text: str) -> None:
        self._text, self._sum = text, -1

    def __int__(self) -> int:
        if self._sum < 0:
            self._sum = sum(map(int, _DIGITS.findall(self._text)))
        return self._sum

    def __eq__(self, other: Any) -> bool:
        return int(self) == int(other)

    def __lt__(self, other: Any) -> bool:
        return int(self) < int(other)

    def __hash__(self) -> int:
        return int(self)
