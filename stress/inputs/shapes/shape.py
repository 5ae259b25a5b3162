"""Sites, shapes and layouts. A shape gives each site a pattern, so it is small for any input."""

import re
from collections.abc import Mapping
from enum import IntEnum
from itertools import pairwise
from math import log
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from stress.inputs.many_tests import Tests
from stress.inputs.shapes.patterns import Pattern

OPEN = 2**62  # Stands for the upper bound of a read that has none.
PARTS = 64  # Site ids are this far apart. A word's length and letters use the ids in between.
ROUNDS = 0  # A made-up site for the length of a list that ends with a mark or with the input.


class SiteKind(IntEnum):
    NUMBER = 0
    WORD = 1
    LENGTH = 2
    LETTER = 3
    BRANCH = 4  # A choice, as in `yes|no`.
    GOES_ON = 5  # A check for the end of the input.


class Site(Struct, frozen=True):
    """A place in a program that draws or reads a value, with what one run did there."""

    id: int
    kind: SiteKind
    visits: int
    low: int
    high: int
    greatest: int  # The greatest value that it gave.
    name: str

    @property
    def name_without_index(self) -> str:
        return re.sub(r"(?:\[\d*\]|[\d_ ])+$", "", self.name)

    @property
    def is_a_fraction(self) -> bool:
        """Whether it gives the digits after the point, for the site before it."""
        return self.kind is SiteKind.NUMBER and self.id % PARTS == 1

    @property
    def title(self) -> str:
        """Its name as a problem statement would write it, such as `N`, `A` or `|S|`."""
        name = self.name if self.visits == 1 else self.name_without_index
        return f"|{name}|" if name and self.kind is SiteKind.LENGTH else name


def sites_of(table: str) -> dict[int, Site]:
    """Parse the table of sites in a run's record. They are in the order of their first visits."""
    rows = (line.split(" ", 6) for line in table.split("\n") if line)
    return {
        int(key): Site(
            int(key), SiteKind(int(kind)), int(visits), int(low), int(high), int(most), name
        )
        for key, kind, visits, low, high, most, name in rows
    }


class Setting(Struct, frozen=True, omit_defaults=True):
    """How one site's values are chosen."""

    pattern: Pattern = Pattern.RANDOM
    then: Pattern | None = None  # The pattern for the second half of the draws.
    is_once: bool = False  # Whether `then` starts at the second draw instead.
    # In place of a pattern: it gives each of these values in turn, for equal shares of its draws.
    # They count from its least value, or among those seen.
    runs: tuple[int, ...] = ()
    top: int = 0  # A new upper bound, or 0. For a validator it can only lower the bound.
    reach: int = 0  # For a validator: 1 more than the greatest distance from zero, or 0 for any.
    within: int = 0  # Another site, whose last value is the upper bound.
    is_seen: bool = False  # Whether it draws among the values that small inputs had here.


class Shape(Struct, frozen=True):
    settings: dict[int, Setting] = {}
    seed: int = 1
    tests: int = 0  # If set, the input is repeated until it has so many tests.
    are_tests_uneven: bool = False  # Whether those differ in size.

    def __getitem__(self, site: int) -> Setting:
        return self.settings.get(site, Setting())

    def with_(self, site: int, **changes: Any) -> Self:
        return replace(self, settings=self.settings | {site: replace(self[site], **changes)})

    def with_patterns(self, patterns: Mapping[int, Pattern]) -> Self:
        """A copy in which each of these sites follows one pattern for all its draws."""
        shape = self
        for site, pattern in patterns.items():
            shape = shape.with_(site, pattern=pattern, then=None, is_once=False, runs=())
        return shape

    def with_seed(self, seed: int) -> Self:
        return replace(self, seed=seed)


class Shaped(NamedTuple):
    """The origin of a large input."""

    family: int
    shape: Shape

    def with_tests(self, count: int) -> "Shaped":
        return self._replace(shape=replace(self.shape, tests=count))


class SiteMap(Struct):
    """What is known of a program's sites, whatever the shape."""

    sites: dict[int, Site] = {}
    sizes: list[int] = []  # The sites whose value raises the input's length, or another's bound.
    repeated: dict[int, list[int]] = {}  # For each size, the sites that it makes draw more often.
    many_tests: Tests | None = None
    tests: int | None = None  # The site that counts the tests.
    seen: dict[int, list[str]] = {}  # Each site's values in small inputs, sorted, with repeats.
    alphabets: dict[int, str] = {}  # The letters of a site, if constraints state them.
    lengths: dict[int, int] = {}  # For a word's length, the site of the number that it equals.
    endings: dict[int, str] = {}  # The values that end a list.
    spread: int = 2  # Small sizes differ by this, so that none equals another by chance.

    @property
    def others(self) -> list[Site]:
        """The sites that are not a size, a length in `lengths`, or the count of tests."""
        fixed = {*self.sizes, *self.lengths, self.tests}
        return [
            s for s in self.sites.values() if s.id not in fixed and s.kind is not SiteKind.GOES_ON
        ]

    @property
    def parameters(self) -> list[Site]:
        """Numbers that an input has once, such as a window's width."""
        return [each for each in self.others if each.visits == 1 and each.kind is SiteKind.NUMBER]

    @property
    def elements(self) -> list[Site]:
        """Sites that repeat, such as an array's values, and sites that are not numbers."""
        return [each for each in self.others if each.visits > 1 or each.kind is not SiteKind.NUMBER]

    @property
    def pairs(self) -> list[tuple[Site, Site]]:
        """Neighbouring elements that may be the two ends of an edge or a range."""
        wide = [e for e in self.elements if e.kind is SiteKind.NUMBER and e.high - e.low > 4]
        return list(pairwise(wide))

    def capped(self, shape: Shape, cap: int) -> Shape:
        """The shape with each size lowered to about `cap`."""
        for size in self.sizes:
            full = shape[size].top or self.sites[size].high
            shape = shape.with_(size, top=min(self.about(cap, size, full), full))
        return shape

    def about(self, cap: int, size: int, full: int = OPEN) -> int:
        """A value near `cap` that is like the full one: odd, even, or a power of 2 or 3."""
        site = self.sites[size]
        top = cap + self.spread * self.sizes.index(size)
        full = min(full, site.high)
        for base in 2, 3:
            if top < full < OPEN and base**64 % full == 0:
                return max(base ** int(log(top + 0.5, base)), site.low)
        return min(max(top + (full - top) % 2, site.low), OPEN)
