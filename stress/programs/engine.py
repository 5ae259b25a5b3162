"""The ways to run a program, as their callers see them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Protocol, TypeVar

from stress.model.run import Request, Run

Item = TypeVar("Item")


class Engine(Protocol):
    """One way to run a program."""

    def start(self) -> None:
        """Do now what would otherwise slow the first run."""
        return

    def run_some(self, requests: Sequence[Request]) -> Sequence[Run | None]:
        """Run one or more of the first requests. A fast engine gives None where it is unsure."""

    def run(self, stdin: str) -> Run | None:
        return self.run_some([Request(stdin)])[0]

    def close(self) -> None: ...


class BatchCost(Enum):
    """What neighbouring inputs cost together, which decides their best order."""

    A_RUN_EACH = auto()
    UP_TO_ONE_RUN = auto()  # One run answers them all, and is shorter if they are small.
    ALWAYS_ONE_RUN = auto()  # One of them costs as much as all.


@dataclass(frozen=True)
class Recipe:
    """How to start an engine, and what it is good for."""

    name: str  # For reports.
    start: Callable[[dict[str, str]], Engine]  # Takes variables to add to the environment.
    seconds: float = inf  # The longest run that it answers.
    patience: float = inf  # After so many more doubts than answers, it only costs time.
    refuses_unsteady: bool = False  # It takes only programs that give one output for each input.
    batch_cost: BatchCost = BatchCost.A_RUN_EACH


class Running(Protocol):
    """A program that is ready for inputs."""

    def run_each(
        self, items: Iterable[Item], request: Callable[[Item], Request]
    ) -> Iterator[tuple[Item, Run]]:
        """Each item with its run, in order. It may take many items before it gives the first."""

    def run(self, request: Request) -> Run:
        [(_, run)] = self.run_each([request], lambda request: request)
        return run

    def run_fresh(self, request: Request) -> Run:
        return self.run(request)

    def fast_engine(self) -> Engine | None:
        return None


@dataclass(frozen=True)
class OneByOne(Running):
    """A function as a running program."""

    call: Callable[[Request], Run]

    def run_each(
        self, items: Iterable[Item], request: Callable[[Item], Request]
    ) -> Iterator[tuple[Item, Run]]:
        return ((item, self.call(request(item))) for item in items)


def as_it_ran(run: Run) -> Running:
    """For a judge to rule on a run that is already over."""
    return OneByOne(lambda _: run)
