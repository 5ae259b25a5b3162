"""What a check found. Every report is a view of this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from oracle.variant import Move, Pair, Variant
from solvers.solver import Mistake, Solver
from stress.candidates.interface import Outcome
from stress.search.families import Space
from stress.search.judge import Failure
from stress.search.order import sort_key
from stress.search.tally import Tally
from stress.verdict import INTERRUPTED, Verdict


class Skipped(NamedTuple):
    """A source file in a folder that was not checked."""

    path: str
    reason: str
    notable: bool = False  # It looks like one of our problems.


class Progress(NamedTuple):
    space: Space
    cases: int
    resumed: int  # How many of them came from a checkpoint.
    seconds: float
    rows: bool
    phase: str = "searching"
    failure: Failure | None = None  # The smallest so far. It has yet to be confirmed.


Listener = Callable[[Progress], None]


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    n: int
    k: int
    verdict: Verdict
    expected: str
    actual: str
    # "proved" if every earlier pair ran, "local" if shrinking found nothing smaller, else None.
    minimal: Literal["proved", "local"] | None
    reason: str
    errors: str  # What the program wrote to stderr.
    path: tuple[int, ...]
    moves: tuple[Move, ...]
    unsteady: bool  # Its output for this pair changes between runs.

    @property
    def pair(self) -> Pair:
        return self.n, self.k


@dataclass(frozen=True)
class Diagnosis:
    like: Solver | None = None  # The catalogued mistake that it behaves like.
    solves: str | None = None  # The variant that it answers rightly.
    # The first position on the fastest path that it gets wrong, with the right and given answers.
    first_wrong: tuple[int, str, str] | None = None


@dataclass(frozen=True)
class Finding:
    """Undefined behaviour that a sanitizer saw, whatever the program printed."""

    pair: Pair
    what: str
    source_line: str


@dataclass(frozen=True, kw_only=True)
class Result:
    candidate: str
    variant: Variant
    verdict: Verdict
    message: str = ""  # The compiler's words, or why the check could not be made.
    thin: bool = False  # A pass that ended before its opening did.
    cases: int = 0
    high: int = 0  # The largest N and K in play.
    exhaustive_max: int | None = None
    failures: int | None = None
    unswept: int = 0  # The pairs that an exhaustive run has still to reach.
    counterexamples: tuple[Counterexample, ...] = ()  # Each verdict's smallest, smallest first.
    diagnosis: Diagnosis = Diagnosis()
    finding: Finding | None = None
    now_passes: Pair | None = None
    declared: Mistake | None = None  # For a bundled solver that must fail inside this run's range.
    transcript: Outcome | None = None  # All that the program wrote, when one pair was asked for.
    engine: str = ""
    notes: tuple[str, ...] = ()
    slowest: tuple[float, Pair] | None = None
    time_limit: float = 0
    seconds: float = 0
    seed: int | None = None
    interrupted: bool = False
    replay: tuple[str, ...] = ()  # The arguments that name this candidate on the command line.
    tally: Tally | None = field(default=None, repr=False)

    def __str__(self) -> str:
        from stress.reports import terminal

        return terminal.plain(self)

    @property
    def counterexample(self) -> Counterexample | None:
        return self.counterexamples[0] if self.counterexamples else None

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASS

    @property
    def as_declared(self) -> bool:
        found, declared = self.counterexample, self.declared
        if not found or not declared or found.verdict != declared.verdict:
            return False
        if found.minimal == "proved" and declared.proved:
            return found.pair == declared.pair
        return not declared.proved or sort_key(found.pair) >= sort_key(declared.pair)

    @property
    def exit_status(self) -> int:
        if self.interrupted:
            return INTERRUPTED
        if self.verdict is Verdict.ERROR:
            return 2
        return 0 if (self.as_declared if self.declared else self.passed) else 1
