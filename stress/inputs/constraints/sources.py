"""The inputs of a description: small ones at several levels, and the shapes at its limits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import prod

from stress.inputs.constraints import tools
from stress.inputs.constraints.description import OF_A_GRAPH, Description
from stress.inputs.constraints.largest import Largest, Profile
from stress.inputs.constraints.writer import site_of
from stress.inputs.generators import steering
from stress.inputs.generators.generator import Generator, Made
from stress.inputs.generators.source import FEW, Generators
from stress.inputs.generators.steering import Steering
from stress.inputs.shapes import planning, reach, themes
from stress.inputs.shapes.family import BACKWARDS, Family
from stress.inputs.shapes.patterns import CHAIN, Pattern
from stress.inputs.shapes.planning import Planner
from stress.inputs.shapes.shape import Shape, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import ANY_NUMBER
from stress.inputs.source import Terms
from stress.inputs.spread.names import Level
from stress.model import gaps
from stress.model.input import Plan
from stress.model.limits import Limits
from stress.model.settings.options import Mode
from stress.model.tally import AnyTally
from stress.model.verdict import CheckError
from stress.programs.tool import Tool, has_run_out

# Any brute force can do the opening's levels. A later level is used if the reference is fast on it.
_OPENING = Level(3, 3), Level(5, 10)
_LATER = Level(7, 100), Level(7), Level(12, 12), Level(40, 100), Level(40), Level(300)
_MOST_DRAWS = 5000  # A later level is left out if its longest input needs more.
_PATIENCE = 1  # Seconds to wait for the reference.
_SLOW = 0.05  # It is slow if it takes this many seconds more than 1.5 times a tiny input's time.
_TRIES = 30
_GREATEST = steering.greatest(_MOST_DRAWS)._replace(most=_MOST_DRAWS)


@dataclass
class Levels(Generators):
    """The source of small inputs, with one generator for each level."""

    levels: Sequence[Level] = ()
    reference: Tool | None = None
    _has_timed: bool = False

    def further(self, terms: Terms, tally: AnyTally) -> Iterable[Plan]:
        def plan() -> Plan:
            if not self._has_timed:
                self.in_play, self._has_timed = self._affordable(), True
            for each in Generators.further(self, terms, tally):
                yield from each

        return [plan()]

    def _affordable(self) -> list[int]:
        """The indexes of the levels whose greatest input is short, and fast for the reference."""
        chosen, slow = list(self.in_play), list[Level]()
        allowed = min(self._seconds(self.generators[0]), _PATIENCE) * 1.5 + _SLOW
        for index, level in list(enumerate(self.levels))[len(chosen) :]:
            if not any(level.sizes >= each.sizes and level.values >= each.values for each in slow):
                if self._seconds(self.generators[index]) < allowed:
                    chosen.append(index)
                else:
                    slow.append(level)
        return chosen

    def _seconds(self, generator: Generator) -> float:
        """The reference's time on a level's greatest inputs. A crash only states a promise."""
        high, most = _GREATEST._replace(palettes=steering.HIGH_LINE), 0.0
        made = [each for each in map(generator.attempt, (_GREATEST, high)) if each]
        for each in made if self.reference else ():
            assert self.reference
            if has_run_out(run := self.reference.recalled(each.text, _PATIENCE)):
                return 2 * _PATIENCE
            most = max(most, run.seconds or 0)
        return most if made else 2 * _PATIENCE


def small(description: Description, reference: Tool | None, limits: Limits, mode: Mode) -> Levels:
    whole = tools.generator(description, Level(), limits)
    longest = whole.attempt(_GREATEST)
    ways = prod(longest.bounds) if longest else FEW + 1
    if mode == "exhaustive" or ways <= FEW:
        return Levels([replace(whole, ways=ways)], levels=[Level()], in_play=[0])
    levels = [*_OPENING, *_LATER]
    generators = [tools.generator(description, level, limits) for level in levels]
    tries = generators[len(_OPENING) - 1].make_each(map(Steering, range(_TRIES)), recorded=0)
    if not any(isinstance(each, Made) for each in tries):
        raise CheckError(
            "{name}: no input was found that meets these bounds", name=description.name
        )
    return Levels(generators, levels=levels, reference=reference, in_play=range(len(_OPENING)))


@dataclass(frozen=True, kw_only=True)
class Described(Planner):
    """The planner of large inputs for constraints.

    It needs no survey, since the description says which sites are sizes, and what their bounds are.
    """

    description: Description
    largest: Largest

    shortfall = gaps.TOO_LARGE

    @property
    def has_bounds(self) -> bool:
        return True

    @property
    def tools(self) -> list[Tool]:
        return [self.validator, tools.validator(self.description, self.validator.program.limits)]

    @property
    def tests(self) -> None:
        """None, so the count of tests is raised like any size: the user gave its bound."""

    def families(self) -> list[Family]:
        shaper = self.shaper(BACKWARDS, self._layout())
        layout, shapes = shaper.layout, list(map(self._shape, self.largest.profiles))
        # Letters and commands have sites but are not fields, so a few small runs find them.
        for seed in range(3):
            met = shaper.unchecked(layout.capped(shapes[0], 12).with_seed(seed), ANY_NUMBER).sites
            known = layout.sites | {k: s for k, s in met.items() if k not in layout.sites}
            layout.sites = dict(sorted(known.items()))
        if not (first := shaper.unchecked(shapes[0])).is_valid:
            return []
        full = {size: max(shape[size].top for shape in shapes) for size in layout.sizes}
        sizes = reach.named(layout, first.sites, with_parameters=False)
        standard = themes.standard(shaper, shapes[:1], len(first.text))
        standard[2:2] = [*shapes[1:], *self._longest_paths(layout, shapes[0])]
        family = Family(
            BACKWARDS, layout, standard, not self.largest.is_cut, sizes, len(first.text), None, full
        )
        return [planning.with_a_middling_size(family, shaper, shapes[0])]

    def _longest_paths(self, layout: SiteMap, largest: Shape) -> Iterator[Shape]:
        """For a graph, a shape that is one chain with the greatest weights.

        It has at most N - 1 edges, since one more would close a cycle and be a short cut.
        """
        fields = {site_of(self.description, field): field for field in self.description.fields}
        edges = (pair for pair in layout.pairs if pair[0].id in fields and pair[1].id in fields)
        for one, other in islice((pair for pair in edges if pair[0].high == pair[1].high), 1):
            greatest = {
                e.id: Pattern.GREATEST for e in layout.elements if e.kind is SiteKind.NUMBER
            }
            shape = largest.with_patterns(greatest | {one.id: CHAIN[0], other.id: CHAIN[1]})
            for key, field in fields.items():
                if field.name == fields[one.id].counts[-1] and key in layout.sizes:
                    shape = shape.with_(key, top=min(shape[key].top, one.high - one.low))
            yield shape

    def _layout(self) -> SiteMap:
        layout, description = SiteMap(), self.description
        for field, (low, _, value, times) in self.largest.profiles[0].items():
            if field.is_fixed:
                continue
            key = site_of(description, field)
            kind = (
                SiteKind.BRANCH
                if field.choices
                else SiteKind.LENGTH
                if field.letters
                else SiteKind.NUMBER
            )
            least = max((each for each in field.lows if isinstance(each, int)), default=low)
            low = min(least, low)
            highs = [profile[field].high for profile in self.largest.profiles]
            for group in description.groups:
                if field in group.fields and group.properties & OF_A_GRAPH:
                    # The two ends of an edge must have one range, to be taken for a pair.
                    highs += (self.largest.profiles[0][each].high for each in group.fields)
            layout.sites[key] = Site(key, kind, times, low, max(highs), value, field.name)
            layout.sizes += [key] * field.is_a_size
        return layout

    def _shape(self, profile: Profile) -> Shape:
        shape = Shape()
        for field, reached in profile.items():
            if field.is_a_size or reached.times == 1:
                top = reached.value if field.is_a_size else 0
                key = site_of(self.description, field)
                shape = shape.with_(key, pattern=Pattern.GREATEST, top=top)
        return shape
