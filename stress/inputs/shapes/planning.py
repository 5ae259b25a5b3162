"""Work out a problem's standard shapes, first from its validator and then from its generators."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

from stress.inputs.generators.generator import Generator
from stress.inputs.shapes import (
    bounds,
    listening,
    many_tests,
    mending,
    most_tests,
    reach,
    survey,
    themes,
)
from stress.inputs.shapes.family import BACKWARDS, Family
from stress.inputs.shapes.growing import Grower
from stress.inputs.shapes.many_tests import Tests
from stress.inputs.shapes.shape import OPEN, Shape, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import ANY_NUMBER, PlanningBudget, Shaper
from stress.inputs.usual import Usual
from stress.model import gaps
from stress.model.limits import MB
from stress.programs import loading
from stress.programs.builds import testlib
from stress.programs.tool import Tool

_HEARD_INPUTS, _HEARD_BYTES = 20, 20_000
_MODES = 4  # How many seeds to try, since each may take a generator down another branch.
_LIGHT_TEST = 10  # Draws. With tests this short, an input gets as many as the usual inputs have.
_FEW_SHAPES = 3
_LEAST_BOUND = 10
# The longest input of many tests: by the user's own bounds, and by a collection's.
_BYTES_OF_TESTS, _BYTES_OF_A_COLLECTIONS_TESTS = 24 * MB, 2 * MB
_SECONDS_BACKWARDS = 5  # A validator may loop for ever once it is let past a failed check.
_MIDDLING, _MIDDLING_BYTES = 25, 10_000  # A middling input is a 25th as long, or has 10 kB.


@dataclass(frozen=True)
class Planner:
    """Works out the shapes of a problem's large inputs."""

    validator: Tool
    backwards: Generator | None  # A testlib validator, built to run backwards.
    listener: Tool | None  # The same, built to print what it reads.
    reference: Tool | None
    usual: Usual
    generators: Sequence[Generator]
    stand_in: Tool | None = None  # With no reference: the solution, which passed the small inputs.
    # A collection's validator often invents a bound on the count of tests.
    is_from_a_collection: bool = False

    shortfall = gaps.NO_SHAPE  # What to report if its shapes do not reach the limits.

    @classmethod
    def of(
        cls,
        validator: Tool,
        reference: Tool | None,
        usual: Usual,
        generators: Sequence[Generator],
        used: Callable[[Tool], Tool],
    ) -> Self:
        """Make a planner. Each new tool is passed to `used`, so that the caller can close it."""
        source = validator.program.source
        limits = replace(validator.program.limits, seconds=_SECONDS_BACKWARDS)
        if not source or not testlib.is_used_by(source):
            return cls(validator, None, None, reference, usual, generators)
        backwards, listener = (
            used(replace(validator, program=loading.unbuilt(testlib.in_mode(source, mode), limits)))
            for mode in (testlib.Mode.BACKWARDS, testlib.Mode.LISTENING)
        )
        reader = Generator(backwards, is_hooked=True, takes_arguments=False)
        return cls(validator, reader, listener, reference, usual, generators)

    @property
    def tools(self) -> list[Tool]:
        """The tools on which its shapes depend."""
        generators = (each.tool for each in self.generators)
        return [*filter(None, (self.validator, self.reference, *generators))]

    def shaper(self, maker: int, layout: SiteMap) -> Shaper:
        if self.backwards and maker == BACKWARDS:
            return Shaper(self.backwards, None, layout, self._budget)
        return Shaper(self.generators[maker], self.validator, layout, self._budget)

    @cached_property
    def _budget(self) -> PlanningBudget:
        return PlanningBudget()

    @property
    def has_bounds(self) -> bool:
        """False if the validator checks only an input's form, and has no number to bound it by."""
        return bool(self.listener) or max(self._numbers, default=0) >= _LEAST_BOUND

    @property
    def was_hurried(self) -> bool:
        """Whether the clock ended the planning, so that a calmer run may plan better."""
        return self._budget.is_late

    def families(self) -> list[Family]:
        found = self._nearest_families()
        return [self._with_many_tests(found[0]), *found[1:]] if found and self.tests else found

    def _with_many_tests(self, family: Family) -> Family:
        shaper = self.shaper(family.maker, family.layout)
        sites = list(self.read_backwards[0].layout.sites.values()) if self.backwards else []
        is_counted = bool(self.tests and self.tests.is_counted)
        has_a_bound = is_counted and any(site.high < OPEN - 1 for site in sites[:1])
        room = _BYTES_OF_A_COLLECTIONS_TESTS if self.is_from_a_collection else _BYTES_OF_TESTS
        planning = most_tests.Planning(shaper, self.validator, self._numbers, room, has_a_bound)
        return planning.added_to(family)

    @cached_property
    def _numbers(self) -> list[int]:
        source = self.validator.program.source
        return bounds.numbers_in(source.text if source else "")

    def _nearest_families(self) -> list[Family]:
        """The family that is nearest to the limits, and a second if the first has few shapes."""
        found: list[Family] = []
        self.validator.build()
        self._budget.restart()
        for family in self._each_family():
            found.append(family)
            found.sort(key=lambda each: (not each.is_at_the_limits, -each.length))
            reached = [each for each in found if each.is_at_the_limits]
            others = [each for each in reached if each.maker != found[0].maker]
            if others or (reached and _is_varied(reached[0])):
                return found[:1] + others[:1]
        return found[:1]

    def _each_family(self) -> Iterator[Family]:
        if self.backwards:
            shaper, small = self.read_backwards
            yield from self._family(BACKWARDS, shaper, small)
            if len(shaper.layout.sizes) > 1:  # Try again, in case the sizes must be equal.
                yield from self._family(BACKWARDS, *self._read(self._usual, self.tests, spread=0))
        for seed in range(1, _MODES + 1):
            for index, generator in enumerate(self.generators):
                if generator.is_steered and self._budget:
                    shaper = self.shaper(index, SiteMap(many_tests=self.tests))
                    shape = survey.surveyed(shaper, seed)
                    if shaper.attempt(shape).is_valid:
                        yield from self._family(index, shaper, shape)

    @cached_property
    def read_backwards(self) -> tuple[Shaper, Shape | None]:
        """The validator as a maker of inputs, and a small valid shape if one was found."""
        return self._read(self._usual, self.tests)

    def _read(
        self, usual: list[str], tests: Tests | None, spread: int = 2
    ) -> tuple[Shaper, Shape | None]:
        """Survey the validator backwards, after listening to it on the usual inputs."""
        assert self.listener
        heard = filter(None, (listening.to(self.listener, text) for text in usual))
        layout = listening.layout_of(list(heard))
        layout.many_tests, layout.spread = tests, spread
        shaper = self.shaper(BACKWARDS, layout)
        small = layout.capped(survey.surveyed(shaper, seed=1), mending.SMALL)
        return shaper, mending.mended(shaper, small, is_small=True)

    def _family(self, maker: int, shaper: Shaper, small: Shape | None) -> Iterator[Family]:
        """Grow a small valid shape to the limits. Yield its family, or nothing if that fails."""
        layout, growth = shaper.layout, Grower(shaper, self._numbers)
        largest = list(growth.shapes(small)) if small else []
        runs = [shaper.unchecked(shape) for shape in largest]
        if not (runs and runs[0].is_valid):
            return
        if self.tests and layout.tests is not None and runs[0].draws <= _LIGHT_TEST:
            more = largest[0].with_(layout.tests, top=self.tests.most)
            largest = [more] if shaper.is_backwards and shaper.attempt(more).is_valid else largest
        met = [each.sites for each in runs]
        full = {
            size: max(each[size].greatest if size in each else 0 for each in met)
            or largest[0][size].top
            for size in layout.sizes
        }
        names, length = None, len(runs[0].text)
        if self.listener and not shaper.is_backwards:
            met = [self.heard(each.text) for each in runs]
            names = self._validators_layout(met[0])
        if self.listener:
            is_reached = reach.is_reached(names or layout, met, growth.numbers)
        else:
            is_reached = reach.is_stretched_enough(layout, runs[0], growth, self._usual)
        sizes = reach.named(names or layout, met[0], with_parameters=False)
        shapes = themes.standard(shaper, largest, length)
        family = Family(maker, layout, shapes, is_reached, sizes, length, names, full)
        yield with_a_middling_size(family, shaper, largest[0])

    def _validators_layout(self, met: Mapping[int, Site]) -> SiteMap:
        """The validator's layout, which names a generator's sizes.

        If the validator's survey failed, its first read is taken to be the size.
        """
        shaper, valid = self.read_backwards
        if valid or shaper.layout.sizes:
            return shaper.layout
        reads = [
            key for key, site in met.items() if site.kind in (SiteKind.NUMBER, SiteKind.LENGTH)
        ]
        tests = reads.pop(0) if reads and self.tests and self.tests.is_counted else None
        return SiteMap(dict(met), reads[:1], tests=tests) if reads else SiteMap()

    def heard(self, text: str) -> dict[int, Site]:
        """The sites that the validator reads in this input. Empty unless it uses testlib."""
        heard = self.listener and listening.to(self.listener, text)
        return heard.sites if heard else {}

    @cached_property
    def _usual(self) -> list[str]:
        inputs = [*self.usual.samples, *islice(self.usual.plain(), _HEARD_INPUTS)]
        return [each.text for each in inputs if len(each.text) < _HEARD_BYTES]

    @cached_property
    def tests(self) -> Tests | None:
        """How an input holds several independent tests, or None if it does not."""
        if not (solver := self.reference or self.stand_in):
            return None
        if self._usual or not self.backwards:
            return many_tests.among(self._usual, self.validator, solver)
        shaper, shape = self._read([], tests=None)
        shapes = [shaper.layout.capped(shape, 4).with_seed(s) for s in range(6)] if shape else []
        texts = [made.text for made in map(shaper.attempt, shapes) if made.is_valid]
        tests = many_tests.among(texts, self.validator, solver)
        return tests and Tests(1, tests.is_counted, tests.has_a_mark)


def with_a_middling_size(family: Family, shaper: Shaper, largest: Shape) -> Family:
    """Lower `family.middling` until an input of that size is short."""
    length = family.length
    while length > max(_MIDDLING_BYTES, family.length / _MIDDLING) and family.middling > 1e-4:
        family.middling /= 4 if length > 16 * family.length / _MIDDLING else 2
        length = len(shaper.unchecked(family.scaled(largest, family.middling), ANY_NUMBER).text)
    return family


def _is_varied(family: Family) -> bool:
    return len(family.shapes) >= _FEW_SHAPES or not family.layout.sizes
