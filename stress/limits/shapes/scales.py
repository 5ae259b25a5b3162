"""Make a large input again at another size, with the same shape."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from stress.inputs.generators.shims.steer import FLOAT
from stress.inputs.shapes.patterns import Pattern
from stress.inputs.shapes.shape import ROUNDS, Shaped, Site, SiteKind, SiteMap

# A size of at most this is not scaled if another size is this many times greater.
_SLIGHT = 30
_LEAST_TO_SCALE = 4


class Scale(NamedTuple):
    """A shape as a function of one size.

    The size is the first site's value, and the other sites are lowered in proportion.
    """

    origin: Shaped
    layout: SiteMap
    sites: list[Site]  # With their values in the origin's input.

    @property
    def least(self) -> int:
        return max(self.sites[0].low, 1)

    @property
    def full(self) -> int:
        return self.sites[0].greatest

    @property
    def names(self) -> tuple[str, ...]:
        first, *others = (site.title for site in self.sites)
        return tuple(dict.fromkeys([first or "size", *(name for name in others if name)]))

    def at(self, size: int) -> Shaped:
        shape = self.origin.shape
        for site in self.sites:
            shape = shape.with_(site.id, top=max(site.greatest * size // self.full, site.low, 1))
            if site.visits == 1:
                shape = shape.with_patterns({site.id: Pattern.GREATEST}).with_(site.id, within=0)
        return self.origin._replace(shape=shape)

    def near(self, size: int) -> Iterator[int]:
        """The size and its neighbours to try, since a problem may need odd sizes or powers."""
        first = self.sites[0].id
        sizes = [size, size + 1]
        if first in self.layout.sizes:
            sizes.append(self.layout.about(size, first, self.full))
        return (each for each in dict.fromkeys(sizes) if self.least <= each <= self.full)


@dataclass(frozen=True)
class Scales:
    """The ways to scale one large input. `met` has the sites of its run."""

    origin: Shaped
    layout: SiteMap
    met: Mapping[int, Site]

    def sizes(self) -> list[int]:
        """The ids of its sizes, the greatest last. If it has none, those of its single numbers."""
        sites = self._sizes or self._numbers(self.layout.parameters)
        return [site.id for site in sorted(sites, key=lambda site: site.greatest)]

    def alone(self, size: int) -> list[Scale]:
        """The scale of this one site, or an empty list if the input has no such site."""
        sites = self._sizes + self._numbers(self.layout.parameters)
        return [Scale(self.origin, self.layout, [site]) for site in sites if site.id == size]

    def together(self) -> list[Scale]:
        """The scales that time may grow with, likeliest first: sizes, single numbers, values."""
        sizes = [site for site in self._sizes if site.visits == 1] or self._sizes
        numbers = self._numbers(self.layout.parameters)
        elements = ([site] for site in self._numbers(self.layout.elements))
        groups = [sizes, numbers, sizes + numbers, *elements]
        scalable = {tuple(sites): None for sites in map(_worth_scaling, groups) if sites}
        return [Scale(self.origin, self.layout, list(sites)) for sites in scalable]

    @property
    def _sizes(self) -> list[Site]:
        shape = self.origin.shape
        sites = []
        if ROUNDS in self.layout.sizes:
            sites.append(Site(ROUNDS, SiteKind.GOES_ON, 1, 1, 0, shape[ROUNDS].top, ""))
        for key, site in self.met.items():
            if key in self.layout.sizes and not shape[key].within:
                sites.append(site)
        return [site for site in sites if site.greatest > 0]

    def _numbers(self, sites: Iterable[Site]) -> list[Site]:
        met = (self.met[site.id] for site in sites if site.id in self.met)
        drawn = (
            s for s in met if s.kind is SiteKind.NUMBER and not self.origin.shape[s.id].is_seen
        )
        return [site for site in drawn if site.greatest > 0 and site.high != FLOAT - 1]


def _worth_scaling(sites: list[Site]) -> list[Site]:
    greatest = max((site.greatest for site in sites), default=0)
    least = max(_LEAST_TO_SCALE, min(_SLIGHT, greatest // _SLIGHT))
    return [site for site in sites if site.greatest > max(least, site.low)]
