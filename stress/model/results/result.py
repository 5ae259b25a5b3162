"""What a check found. Every report is a view of this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Self

from stress.model.evidence import Evidence, Finding, Gap, Need
from stress.model.input import Input
from stress.model.message import Message, plain
from stress.model.results.counterexample import Counterexample
from stress.model.results.figures import Picture, Steps
from stress.model.results.growth import Growth
from stress.model.results.large import Large, Untried
from stress.model.results.ranges import Range
from stress.model.results.suite import Suite
from stress.model.ruling import Dropped
from stress.model.run import Fault, Run
from stress.model.signature import Signature
from stress.model.tally import Sample
from stress.model.verdict import INTERRUPTED, Verdict
from stress.model.words import Noun, brief


class Stop(Enum):
    """Why a search ended."""

    FAILURE = auto()
    BUDGET_SPENT = auto()
    ALL_CASES_RAN = auto()
    ENGINE_DISAGREED = auto()
    INTERRUPTED = auto()
    ERROR = auto()


class Skipped(NamedTuple):
    """A source file in a folder that was not checked."""

    path: str
    reason: str
    notable: bool = False  # It looks like a solution, so the report names it.
    needs_a_collection: bool = False


class UndefinedBehaviour(NamedTuple):
    """What a sanitizer saw, whatever the program printed."""

    given: Input
    fault: Fault
    line: int | None
    source_line: str

    @property
    def what(self) -> str:
        return self.fault.words


class Place(NamedTuple):
    """A line of the user's file, and what is said of it."""

    line: int
    source_line: str
    about: str
    is_endless: bool = False


class Repair(NamedTuple):
    line: int  # The first that it changes.
    diff: str  # For `patch`.
    cases: int  # How many the edited file passed.
    edited: str
    is_checked: bool = True  # Whether answers were, and not only crashes and limits.


@dataclass(frozen=True, kw_only=True)
class Covered:
    """Which inputs a check ran."""

    cases: int = 0
    noun: Noun = Noun.INPUT
    words: str = ""
    finding: Finding = Need.SMALL_INPUTS.value  # Whether enough of them were judged.
    ranges: tuple[Range, ...] = ()  # The values of each name that were judged.
    exhaustive_max: int | None = None
    left: int = 0  # The cases that an exhaustive run has still to reach.
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Explanation:
    hints: tuple[str, ...] = ()
    behaves_like: str | None = None  # A catalogued mistake.
    solves: str | None = None  # Another problem, which the program answers rightly.
    undefined_behaviour: UndefinedBehaviour | None = None
    place: Place | None = None
    warnings: tuple[Place, ...] = ()  # The compiler's.
    steps: Callable[[], Sequence[Steps]] = field(default=tuple, compare=False)
    is_sanitized: bool = False  # Whether the sanitizers ran the inputs that they were given.
    notes: tuple[str, ...] = ()  # Why a part of it is missing.


class Declared(NamedTuple):
    """The failure that a bundled wrong solver must show."""

    verdict: str
    given: Input
    is_smallest: bool

    def is_met_by(self, found: Counterexample | None) -> bool:
        if not found or found.verdict != self.verdict:
            return False
        if self.is_smallest and found.minimal == "proved":
            return found.given == self.given
        return not self.is_smallest or found.given.rank >= self.given.rank


@dataclass(frozen=True, kw_only=True)
class Result:
    candidate: str
    problem: str
    replay: tuple[str, ...] = ()  # The arguments that name both on the command line.
    seed: int | None = None
    signature: Signature | None = field(default=None, repr=False)  # If it is a function.

    verdict: Verdict = Verdict.ERROR
    message: str = ""  # The compiler's words, or why the check could not be made.
    stop: Stop = Stop.ERROR
    covered: Covered = field(default=Covered(), repr=False)
    evidence: Evidence = field(default_factory=Evidence, repr=False)
    failures: int | None = None
    counterexamples: tuple[Counterexample, ...] = ()  # Each verdict's smallest, smallest first.
    explanation: Explanation = field(default=Explanation(), repr=False)
    source: str = field(default="", repr=False)  # The text of a file that fails.
    repair: Repair | None = field(default=None, repr=False)
    no_repair: str = ""  # Why no repair was found, if one was looked for.
    declared: Declared | None = None
    now_passes: Input | None = None
    dropped: tuple[Dropped, ...] = field(default=(), repr=False)
    unjudged: Counterexample | None = field(
        default=None, repr=False
    )  # A dropped input that may be a failure.
    only: Input | None = field(default=None, repr=False)  # The one input that was asked for.
    transcript: Run | None = None  # All that the program wrote, when one input was asked for.

    # What was changed for a second check, such as PyPy for CPython, and that check's result.
    second_try: "tuple[str, Result | None] | None" = None

    samples: tuple[Sample, ...] = field(default=(), repr=False)
    samples_from: Path | None = None  # Where another tool saved them.
    compared: tuple[str, ...] = ()  # All the solutions of its cross-check.
    problems_notes: tuple[str, ...] = field(default=(), repr=False)

    draft: str = ""  # A guess at the constraints, if none were given.
    suite: Suite | None = field(default=None, repr=False)

    standard: str = ""  # Such as C++20, if the usual standard did not compile it.
    advice: str = ""
    engine: str = ""
    fallback: str = ""  # Why there was no faster engine.
    set_aside: Path | None = None  # The old checkpoint, if its engine turned out to be wrong.
    slowest: tuple[float, Input] | None = None
    time_limit: float = 0
    memory_limit: float = 0
    largest: Large | None = None  # The large inputs, even if they fell short of the limits.
    untried: Untried | None = None
    growth: Growth | None = field(default=None, repr=False)
    # A large input that it passes, but over the time limit or with undefined behaviour.
    near_miss: Counterexample | None = field(default=None, repr=False)
    seconds: float = 0

    def with_finding(self, need: Need, finding: Finding) -> Self:
        return replace(self, evidence=self.evidence.with_finding(need, finding))

    def in_brief(self, text: str) -> str:
        """An input on one short line."""
        return brief(self.signature.call(text) if self.signature else text)

    @property
    def trouble(self) -> Counterexample | None:
        """The failure or the near miss, for which a line and a repair are looked for."""
        return self.counterexample or self.near_miss

    @property
    def counterexample(self) -> Counterexample | None:
        return self.counterexamples[0] if self.counterexamples else None

    @property
    def large(self) -> Large | None:
        """None if no input reached the limits."""
        return self.largest if self.largest and self.largest.is_at_the_limits else None

    @property
    def given(self) -> Input | None:
        """The input that the report is about, if there is one."""
        return self.counterexample.given if self.counterexample else self.only

    @property
    def has_undefined_failure(self) -> bool:
        """Whether a sanitizer saw undefined behaviour on the trouble's own input."""
        seen, failure = self.explanation.undefined_behaviour, self.trouble
        return bool(seen and failure and seen.given.key == failure.given.key)

    @property
    def is_of_a_group(self) -> bool:
        """Whether it is the result of a whole group of solutions, and not of one."""
        return bool(self.compared) and self.candidate not in self.compared

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASS

    @property
    def gaps(self) -> list[Gap]:
        """For a pass, the evidence that it lacks."""
        return self.evidence.gaps if self.passed else []

    @property
    def thin(self) -> bool:
        """Whether it is a pass that says little."""
        return bool(self.gaps)

    @property
    def thin_because(self) -> str | None:
        return plain(self.gaps[0].reason) if self.gaps else None

    @property
    def assumes(self) -> tuple[str, ...]:
        """For an unconfirmed failure, what must be true for it to count."""
        return tuple(map(plain, self.evidence.assumes))

    @property
    def cases(self) -> int:
        return self.covered.cases

    @property
    def exhaustive_max(self) -> int | None:
        return self.covered.exhaustive_max

    @property
    def pictures(self) -> tuple[Picture, ...]:
        of_failure = self.counterexample.pictures if self.counterexample else ()
        return of_failure + self.covered.pictures if self.cases else ()

    @property
    def no_faster_engine(self) -> str:
        return self.fallback and Message("no faster engine: {why}", why=self.fallback)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = list(self.counterexample.ruling.notes if self.counterexample else ())
        if self.standard:
            notes.append(
                Message(
                    "it was built as {standard}; choose that when you submit it",
                    standard=self.standard,
                )
            )
        if self.set_aside:
            notes.append(
                Message(
                    "what may rest on that engine is in {copy}, and does not count",
                    copy=self.set_aside,
                )
            )
        return *notes, *self.problems_notes, *self.explanation.notes

    @property
    def interrupted(self) -> bool:
        second = self.second_try and self.second_try[1]
        return self.stop is Stop.INTERRUPTED or bool(second and second.interrupted)

    @property
    def as_declared(self) -> bool:
        return bool(self.declared and self.declared.is_met_by(self.counterexample))

    @property
    def exit_status(self) -> int:
        if self.interrupted:
            return INTERRUPTED
        if self.verdict is Verdict.ERROR:
            return 2
        return 0 if (self.as_declared if self.declared else self.passed) else 1
