"""The one interface that the search sees: given N and some Ks, each K's outcome."""

import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

import numpy as np

from oracle.checker import as_output
from oracle.halving import Ints
from oracle.variant import Variant
from stress.candidates.build import Source
from stress.candidates.processes.watchdog import Limits
from stress.verdict import Verdict


@dataclass(frozen=True)
class Outcome:
    """What a program wrote, and the crash or limit that ended it, if any."""

    output: str = ""
    errors: str = ""
    fault: Verdict | None = None
    detail: str = ""


class Reply(NamedTuple):
    """The result for some Ks: one Outcome that they share, or a line of printed numbers for each.

    A fast engine gives None where it is unsure, and the reference is asked.
    """

    ks: Ints
    result: Outcome | Ints | None
    seconds: float | None = None  # CPU time, if it was measured for a single pair.

    def outcome(self, k: int) -> Outcome:
        assert self.result is not None
        if isinstance(self.result, Outcome):
            return self.result
        return Outcome(as_output(self.result[np.searchsorted(self.ks, k)]))


class Engine(Protocol):
    def start(self) -> None:
        """Do now what would otherwise slow the first answer."""

    def answer(self, n: int, ks: Ints) -> Iterator[Reply]:
        """Replies that hold each of the ascending `ks` once. The caller may stop at any reply."""

    def close(self) -> None: ...


class Cost(Enum):
    """What a batch costs, which is all that the search knows of an engine."""

    PER_PAIR = auto()
    UP_TO_A_SEARCH = auto()  # A whole row is one search, and a few small Ks are less.
    ALWAYS_A_SEARCH = auto()  # One K costs as much as the whole row.


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A recipe for engines. It holds no process, so it can travel to another machine."""

    variant: Variant
    limits: Limits
    identity: str  # Changes with the program or its limits. Checkpoints store it.
    reference: Callable[[], Engine]  # The plain way to run it, which has the last word.
    fast: Callable[[], Engine] | None = None  # Asked first.
    engine: str
    fallback: str = ""  # Why there is no faster engine.
    cost: Cost = Cost.PER_PAIR
    source: Source | None = None
    key: str = field(default_factory=lambda: uuid.uuid4().hex, init=False)

    @property
    def rows(self) -> bool:
        return self.cost is not Cost.PER_PAIR
