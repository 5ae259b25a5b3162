"""The names of a problem whose bounds are known: how to vary them, and how to read them back."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

from stress.inputs.generators.generator import Generator
from stress.model.results.what_ran import Number

ANY: int = 10**1000  # As a level's sizes or values: as far as the bounds allow.
_FEW_TESTS = 2


class Level(NamedTuple):
    """How far a small input's sizes go above their least, and its other numbers from zero."""

    sizes: int = ANY
    values: int = ANY
    only: Hashable = None  # If given, only this name's numbers go that far.
    tests: int = 0  # If given, how far a count of tests goes.

    @property
    def reach_of_tests(self) -> int:
        """How far a count of tests goes above its least. A small input has only a few."""
        if self.tests or self.sizes == ANY:
            return self.tests or ANY
        return min(self.sizes, _FEW_TESTS)

    def reach_of(self, key: Hashable) -> int:
        """How far from zero a name's numbers go. Beside `only`, it is as far as the sizes."""
        return self.values if self.only in (None, key) else self.sizes


class Reading(NamedTuple):
    """The values that one name has in one input."""

    name: str  # Empty if the validator gives it none.
    values: Sequence[Number]
    is_a_size: bool
    bounds: Sequence[Number] = ()  # Its two ends in that input, if a validator states them.


class Names(Protocol):
    def generators(self, level: Level) -> Sequence[Generator]:
        """Generators of inputs at this level. There are none if the names cannot be varied."""

    def read(self, text: str) -> Mapping[Hashable, Reading] | None:
        """Each name's values, by a key for the name. None if the input is not valid."""
