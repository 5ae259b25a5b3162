"""Make the input of a shape, and find out whether it is valid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from stress.inputs.generators.generator import Generator, GeneratorFailed, Made
from stress.inputs.generators.steering import Steering
from stress.inputs.many_tests import count_in
from stress.inputs.shapes import rules
from stress.inputs.shapes.shape import OPEN, Shape, Site, SiteMap, sites_of
from stress.programs.processes.watchdog import clock
from stress.programs.tool import Tool

MOST_DRAWS = 24_000_000  # A million names of 20 letters are about the most that problems ask for.
_FEW_DRAWS = 30_000  # Up to this many, a warm engine is faster than a new process.
_DRAWS_A_RUN = 2000  # The cost of starting a run, in draws, so that the budget needs no clock.
_BUDGET = 100_000_000
_SECONDS = 20  # Only a program that is slow on few draws reaches this limit.
_SMALL_SECONDS = 1  # A program that takes longer to make a small input has hung.
ANY_NUMBER = 10**9  # As a count of failed checks: no limit.
_SLOW_RUNS = 2  # Stop after this many runs that time out, since each costs a whole time limit.


class Attempt(NamedTuple):
    """What came of making a shape's input."""

    text: str = ""
    sites: Mapping[int, Site] = {}
    draws: int = 0
    failures: int = ANY_NUMBER  # How many of the validator's checks failed. A crash fails all.
    blamed: int = 0  # The last site before the first failed check.
    is_too_large: bool = False  # Too large for us to make. It might still be valid.

    @property
    def is_valid(self) -> bool:
        return not self.failures


@dataclass
class PlanningBudget:
    """The work allowed for finding one problem's shapes. When it is spent, the search ends."""

    spent: int = 0  # Draws and bytes, so that it does not depend on the machine.
    deadline: float = field(default_factory=lambda: clock() + _SECONDS)
    is_late: bool = False  # Whether the deadline has ended a search.

    def restart(self) -> None:
        self.deadline = clock() + _SECONDS

    def __bool__(self) -> bool:
        if self.spent >= _BUDGET:
            return False
        is_in_time = clock() < self.deadline
        self.is_late |= not is_in_time
        return is_in_time


@dataclass
class Shaper:
    """Runs one program with the rules of a shape."""

    generator: Generator  # It may be a validator that runs backwards.
    validator: Tool | None  # None if the generator is the validator.
    layout: SiteMap = field(default_factory=SiteMap)
    budget: PlanningBudget = field(default_factory=PlanningBudget)
    is_likely_again: bool = False  # Whether a later check will want the same inputs.
    most_draws: int = MOST_DRAWS  # For one input.
    _slow_runs: int = 0

    @property
    def is_backwards(self) -> bool:
        return not self.validator

    def attempt(self, shape: Shape, tolerated: int = 0, is_small: bool = False) -> Attempt:
        """Make the input and validate it.

        A validator that runs backwards goes on past `tolerated` failed checks.
        """
        made = self.unchecked(shape, tolerated, is_small)
        if not (made.is_valid and self.validator):
            return made
        self.budget.spent += len(made.text) // 2
        return made._replace(failures=1) if self.validator.run(made.text).fault else made

    def unchecked(
        self, shape: Shape, tolerated: int = 0, is_small: bool = False, width: int = OPEN
    ) -> Attempt:
        """Make the input, but do not run a separate validator on it.

        `width` narrows the range of each read that the shape does not set.
        """

        def run(counted: Mapping[int, Site], tolerated: int) -> Attempt:
            written = rules.written(shape, self.layout, counted, width, tolerated)
            return self._run(Steering(shape.seed, most=_FEW_DRAWS, rules=written), is_small)

        if not rules.needs_counts(shape):
            return run({}, tolerated)
        counted = run({}, ANY_NUMBER)
        return counted if counted.is_too_large else run(counted.sites, tolerated)

    def recorded(self, shape: Shape, tape: Sequence[int] = ()) -> Made | None:
        """Make the input and record its draws. `tape` gives the first, and the shape the rest."""
        counted = self.unchecked(shape).sites if rules.needs_counts(shape) else {}
        written = rules.written(shape, self.layout, counted, OPEN, tolerated=0)
        most = 2 * len(tape) + _FEW_DRAWS if tape else self.most_draws
        made = self.generator.attempt(Steering(shape.seed, most=most, tape=tape, rules=written))
        return made if made and not made.failures else None

    def _run(self, how: Steering, is_small: bool) -> Attempt:
        if self._slow_runs >= _SLOW_RUNS:
            return Attempt(is_too_large=True)
        ceiling = _SMALL_SECONDS if is_small else inf
        [made] = self.generator.make_each([how], recorded=0, ceiling=ceiling)
        if made is None and not is_small:
            how = how._replace(most=self.most_draws)
            made = self.generator.make_fresh(how, self.is_likely_again)
        self.budget.spent += _DRAWS_A_RUN
        if made is None:
            self.budget.spent += how.most
            return Attempt(is_too_large=True)
        if isinstance(made, GeneratorFailed):
            self._slow_runs += made.is_slow
            return Attempt(is_too_large=made.is_slow)
        self.budget.spent += made.draws
        return self._as_an_attempt(made)

    def _as_an_attempt(self, made: Made) -> Attempt:
        sites = sites_of(made.sites)
        for key in self.layout.endings.keys() & sites.keys():  # Do not count the end mark.
            sites[key] = replace(sites[key], visits=max(1, sites[key].visits - 1))
        failures = made.failures
        tests = self.layout.many_tests
        if tests and tests.is_counted and count_in(made.text) > tests.most:
            failures += 1
        return Attempt(made.text, sites, made.draws, failures, made.blamed)
