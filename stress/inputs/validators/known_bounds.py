"""What a validator and some generators tell of a problem's bounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from stress.inputs import constants, many_tests
from stress.inputs.generators.generator import Generator
from stress.inputs.many_tests import Tests
from stress.inputs.shapes import mending, survey
from stress.inputs.shapes.shape import Shape, Site, SiteMap
from stress.inputs.shapes.shaper import PlanningBudget, Shaper
from stress.inputs.usual import Usual
from stress.inputs.validators import listening
from stress.model.settings.tuning import Tuning
from stress.programs import loading
from stress.programs.builds import testlib
from stress.programs.tool import Tool

BACKWARDS = -1  # As a maker of inputs: the validator, and not one of the generators.

_HEARD_INPUTS, _HEARD_BYTES = 20, 20_000
_LEAST_BOUND = 10
_SECONDS_BACKWARDS = 5  # A validator may loop for ever once it is let past a failed check.
# With no usual input, so many inputs of this size are made to look for tests in.
_TINY_INPUTS, _TINY_SIZE = 6, 4


class BackwardsSurvey(NamedTuple):
    """A validator as a maker of inputs."""

    shaper: Shaper
    valid: Shape | None  # A small shape that it accepts, if one was found.


@dataclass(frozen=True)
class KnownBounds:
    """What is known of a problem's bounds. Each fact is worked out when it is first asked for."""

    validator: Tool
    backwards: Generator | None  # A testlib validator, built to run backwards.
    listener: Tool | None  # The same, built to print what it reads.
    reference: Tool | None
    usual: Usual
    generators: Sequence[Generator]
    tuning: Tuning  # The shapes that are planned from these bounds depend on it.
    stand_in: Tool | None = None  # With no reference: the solution, which passed the small inputs.
    # A collection's validator often invents a bound on the count of tests.
    is_from_a_collection: bool = False

    is_described = False  # Whether constraints state the bounds.

    @classmethod
    def from_validator(
        cls,
        validator: Tool,
        reference: Tool | None,
        usual: Usual,
        generators: Sequence[Generator],
        tuning: Tuning,
        used: Callable[[Tool], Tool],
    ) -> Self:
        """The bounds that a validator checks. `used` gets each new tool, to close it later."""
        source = validator.program.source
        if not source or not testlib.is_used_by(source):
            return cls(validator, None, None, reference, usual, generators, tuning)
        limits = replace(validator.program.limits, seconds=_SECONDS_BACKWARDS)

        def in_mode(mode: testlib.Mode) -> Tool:
            program = loading.unbuilt(testlib.in_mode(source, mode), limits)
            return used(replace(validator, program=program))

        backwards = Generator(
            in_mode(testlib.Mode.BACKWARDS), is_hooked=True, takes_arguments=False
        )
        listener = in_mode(testlib.Mode.LISTENING)
        return cls(validator, backwards, listener, reference, usual, generators, tuning)

    @property
    def tools(self) -> list[Tool]:
        """The tools on which the problem's shapes depend."""
        references = [self.reference] if self.reference else []
        return [self.validator, *references, *(each.tool for each in self.generators)]

    @property
    def has_bounds(self) -> bool:
        """False if the validator checks only an input's form, and has no number to bound it by."""
        return bool(self.listener) or max(self.numbers, default=0) >= _LEAST_BOUND

    @cached_property
    def numbers(self) -> list[int]:
        """The numbers in the validator's source."""
        source = self.validator.program.source
        return constants.numbers_in(source.text if source else "")

    @cached_property
    def usual_texts(self) -> list[str]:
        """The samples and some ordinary inputs, except long ones."""
        inputs = [*self.usual.samples, *islice(self.usual.plain(), _HEARD_INPUTS)]
        return [each.text for each in inputs if len(each.text) < _HEARD_BYTES]

    @cached_property
    def budget(self) -> PlanningBudget:
        """The work allowed for finding the problem's shapes, small and large together."""
        return PlanningBudget()

    def shaper(self, maker: int, layout: SiteMap) -> Shaper:
        """What makes inputs with the generator of this index, or with the validator backwards."""
        if self.backwards and maker == BACKWARDS:
            return Shaper(self.backwards, None, layout, self.budget)
        return Shaper(self.generators[maker], self.validator, layout, self.budget)

    def heard(self, text: str) -> dict[int, Site]:
        """The sites that the validator reads in this input. Empty unless it uses testlib."""
        if not self.listener:
            return {}
        heard = listening.listen(self.listener, text)
        return heard.sites if heard else {}

    @cached_property
    def read_backwards(self) -> BackwardsSurvey:
        return self.survey_backwards(self.usual_texts, self.tests)

    def survey_backwards(
        self, texts: list[str], tests: Tests | None, spread: int = 2
    ) -> BackwardsSurvey:
        """Find the values that the validator reads, starting from these inputs."""
        assert self.listener
        heard = [listening.listen(self.listener, text) for text in texts]
        layout = listening.first_layout([each for each in heard if each])
        layout.many_tests = tests
        layout.spread = spread
        shaper = self.shaper(BACKWARDS, layout)
        small = layout.capped(survey.surveyed(shaper, seed=1), mending.SMALL)
        return BackwardsSurvey(shaper, mending.mended(shaper, small, is_small=True))

    @cached_property
    def tests(self) -> Tests | None:
        """How an input holds several independent tests, or None if it does not."""
        solver = self.reference or self.stand_in
        if not solver:
            return None
        if self.usual_texts or not self.backwards:
            return many_tests.among(self.usual_texts, self.validator, solver)
        tests = many_tests.among(self._tiny_texts(), self.validator, solver)
        if not tests:
            return None
        # We made those inputs, so they do not tell how many tests are usual.
        return Tests(1, tests.is_counted, tests.has_a_mark)

    def _tiny_texts(self) -> list[str]:
        shaper, valid = self.survey_backwards([], tests=None)
        if not valid:
            return []
        tiny = shaper.layout.capped(valid, _TINY_SIZE)
        attempts = [shaper.attempt(tiny.with_seed(seed)) for seed in range(_TINY_INPUTS)]
        return [each.text for each in attempts if each.is_valid]
