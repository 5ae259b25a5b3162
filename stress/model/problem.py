"""All that the search, and the steps after it, know of a problem."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, Protocol

from stress.model.case import Case, Input, Plan
from stress.model.counterexample import Counterexample
from stress.model.limits import Limits
from stress.model.result import Covered, Explanation
from stress.model.run import Run
from stress.model.tally import Tally

# Runs a plan up to its first failure, and returns the smallest failure that is known by then.
# Once the time for shrinking is spent, it raises an error that the problem must let through.
Attempt = Callable[[Plan], Counterexample]

# None stands for a case that needs no grading, after which the search may stop.
Runs = Generator[tuple[Input, Run] | None, None, None]


Running = Any


class Problem(Protocol):
    """It holds the options and the seed of one check, and can be sent to another machine.

    `fast` says whether the program has a fast engine, which may change the best order of cases.
    """

    @property
    def name(self) -> str: ...

    @property
    def history_name(self) -> str:
        """A file's earlier failures are run again only under the same name."""

    @property
    def keeps_the_verdict(self) -> bool:
        """Whether shrinking keeps it. If not, the smallest failure of any verdict is wanted."""

    @property
    def noun(self) -> str:
        """What a report calls one input."""

    @property
    def limits(self) -> Limits:
        """Before a language's extra time and memory."""

    @property
    def total(self) -> float:
        """How many cases are in play."""

    @property
    def only(self) -> Input | None:
        """The one input that the user asked for, if any."""

    @property
    def identity(self) -> dict[str, str]:
        """What a checkpoint must share with this check, by the words for a difference."""

    def input(self, case: Case) -> Input | None:
        """None if the case is not in play."""

    def opening(self, fast: bool, remembered: list[Case]) -> Iterable[Plan]:
        """The cases that every default run checks. Each plan ends before the next begins."""

    def after_the_opening(self, fast: bool, tally: Tally) -> Iterable[Plan]: ...

    def edge_cases(self) -> Iterable[Input]:
        """The inputs most likely to pass a table's end, the most telling first."""

    def examples(self) -> Iterable[Input]:
        """Inputs from the opening, ready to grade."""

    def run(self, program: Running, plan: Plan, tally: Tally) -> Runs:
        """Each case is yielded, or else counted in the tally. It may look ahead in the plan."""

    def grade(self, given: Input, outcome: Run) -> Counterexample | None:
        """None for a pass."""

    def review(self, program: Running, failure: Counterexample) -> Counterexample | None:
        """Look for the problem's own fault. Its input gets a doubt; None is a pass after all."""

    def shrink(self, failure: Counterexample, attempt: Attempt, tally: Tally) -> None:
        """Try smaller neighbours, until none fails."""

    def smaller(self, failure: Counterexample, fast: bool) -> Plan:
        """Every smaller case."""

    def present(self, failure: Counterexample, tally: Tally, shrunk: bool) -> Counterexample:
        """Add the expected output, and what to say of the input."""

    def explain(self, program: Running, failure: Counterexample) -> Explanation: ...

    def covered(self, tally: Tally) -> Covered: ...

    def smaller_sweep(self, cases: int, fast: bool) -> str:
        """The option that puts about so many cases in play."""

    def close(self) -> None:
        """End the processes that it has started."""
