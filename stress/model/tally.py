"""The combined results of many runs. Two tallies can be added together."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Self, TypeVar

from stress.model.coverage import Coverage
from stress.model.evidence import Finding, Gap
from stress.model.input import Input, Stored
from stress.model.ruling import Dissent, Dropped, Ruling
from stress.model.verdict import ANY_VERDICT, Verdict

OfCoverage = TypeVar("OfCoverage", bound=Coverage)
_EARLIER_FAILURES = 30


class Sample(NamedTuple):
    """How a program did on one stored input."""

    name: str
    verdict: Verdict | None = None  # None if it did not run, or could not be judged.
    seconds: float | None = None
    is_checked: bool = True  # If false, only crashes and limits were checked.


class Disagreement(NamedTuple):
    """An input on which a fast engine and a fresh process repeatedly give different verdicts."""

    given: Input
    failure: Ruling | None  # The failure in the fresh process, or None if it passed there.


@dataclass
class Tally(Generic[OfCoverage]):
    coverage: OfCoverage
    # A tally of only the runs that used no fast engine. Its own `fresh` is None.
    fresh: "Tally[OfCoverage] | None" = None
    smallest: dict[Verdict, Ruling] = field(default_factory=dict)
    # Inputs that were the smallest failure at some time, the latest first.
    once_smallest: list[Input] = field(default_factory=list)
    slowest: tuple[float, Input] | None = None
    work: float = 0  # The CPU seconds of the program and the first reference.
    largest: int = 0  # The length of the longest input.
    answers: set[str] = field(default_factory=set)  # Two different answers, once seen.
    unchecked: Gap | None = None  # Why the output of some pass was not checked.
    samples: dict[Hashable, Sample] = field(default_factory=dict)  # Results on the stored inputs.
    dropped: dict[Hashable, Dropped] = field(default_factory=dict)
    unjudged: Ruling | None = None  # The smallest dropped input that is valid and seems to fail.
    # Runs that were stopped early to save time. They have neither passed nor failed.
    suspects: list[Ruling] = field(default_factory=list)
    disagreement: Disagreement | None = None
    dissents: dict[Hashable, Dissent] = field(default_factory=dict)  # In a cross-check.
    resumed: int = 0  # How many of the cases came from a checkpoint.
    has_opened: bool = False  # Whether the search got past its opening.
    was_too_slow: bool = False  # Whether the opening or the spread was cut short for its work.
    set_order: Finding | None = None  # What runs under other hash seeds showed.
    is_whole: bool = True  # False during `add`, so it stays false if Ctrl-C interrupts that.

    @classmethod
    def like(cls, coverage: OfCoverage) -> Self:
        return cls(coverage.empty(), cls(coverage.empty()))

    def has_met(self, given: Input) -> bool:
        return given in self.coverage or given.key in self.dropped

    def count(self, ruling: Ruling) -> None:
        given = ruling.given
        run = ruling.run
        self.work += (run.seconds or 0) + ruling.references_seconds
        if ruling.doubt:
            self.dropped[given.key] = ruling.doubt
            self._keep_if_least_unjudged(None if ruling.verdict is Verdict.PASS else ruling)
            return
        failed = ruling.verdict is not Verdict.PASS
        self.coverage.add(given, failed)
        if len(given.text) > self.largest:
            self.largest = len(given.text)
        if len(self.answers) < 2:
            self.answers.add(ruling.answer)
        self.unchecked = self.unchecked or ruling.unchecked
        if isinstance(given.origin, Stored):
            is_checked = not ruling.unchecked
            self.samples[given.key] = Sample(
                given.origin.name, ruling.verdict, run.seconds, is_checked
            )
        if run.seconds is not None:
            self.keep_if_slowest(run.seconds, given)
        if ruling.dissent:
            self.dissents[given.key] = ruling.dissent
        if failed:
            self.keep_if_smallest(ruling)
        if self.fresh and (run.fresh or ruling.unsteady):
            self.fresh.count(ruling)

    def add(self, other: "Tally[OfCoverage]") -> None:
        self.is_whole = False
        self.coverage.add_all(other.coverage)
        for failure in other.smallest.values():
            self.keep_if_smallest(failure)
        self.dropped |= other.dropped
        self._keep_if_least_unjudged(other.unjudged)
        if len(self.answers) < 2:
            self.answers |= other.answers
        self.unchecked = self.unchecked or other.unchecked
        self.samples |= other.samples
        self.dissents |= other.dissents
        self.suspects += other.suspects
        self.work += other.work
        self.largest = max(self.largest, other.largest)
        if other.slowest:
            self.keep_if_slowest(*other.slowest)
        self.disagreement = self.disagreement or other.disagreement
        if self.fresh and other.fresh:
            self.fresh.add(other.fresh)
        self.is_whole = True

    def _keep_if_least_unjudged(self, ruling: Ruling | None) -> None:
        if ruling and (not self.unjudged or ruling.given.rank < self.unjudged.given.rank):
            self.unjudged = ruling

    def keep_if_slowest(self, seconds: float, given: Input) -> None:
        if not self.slowest or seconds > self.slowest[0]:
            # Keep only the start, since a Result holds this and an input can be 64 MB.
            self.slowest = seconds, Input(given.text[:200], None, given.key, (), given.sizes)

    def keep_if_smallest(self, failure: Ruling) -> None:
        known = self.smallest.get(failure.verdict)
        if known is None or failure.given.rank <= known.given.rank:
            self.smallest[failure.verdict] = failure
            self.once_smallest = [failure.given, *self.once_smallest[:_EARLIER_FAILURES]]

    def least(self, verdicts: frozenset[Verdict] = ANY_VERDICT) -> Ruling | None:
        found = (failure for failure in self.smallest.values() if failure.verdict in verdicts)
        return min(found, key=lambda failure: failure.given.rank, default=None)

    def has_passed(self, given: Input) -> bool:
        """Whether an input is known to have passed.

        Only the smallest failures are kept, so this is false for any input larger than a failure.
        """
        failure = self.least()
        return given in self.coverage and (not failure or given.rank < failure.given.rank)

    def has_smaller_failure(self, given: Input) -> bool:
        return any(other.given.rank < given.rank for other in self.smallest.values())


AnyTally = Tally[Any]  # For code that works with any kind of coverage.
