"""All that some runs have shown."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from stress.model.case import Case, Input
from stress.model.counterexample import Counterexample
from stress.model.coverage import Coverage
from stress.model.dropped import Dropped
from stress.model.run import Run
from stress.model.verdict import ANY_VERDICT, Verdict


class Disagreement(NamedTuple):
    """A fast engine steadily gives this input another verdict than a fresh process does."""

    given: Input
    failure: Counterexample | None  # The fresh process's.


@dataclass
class Tally:
    coverage: Coverage = field(default_factory=Coverage)
    smallest: dict[Verdict, Counterexample] = field(default_factory=dict)
    failing: Counter[Case] = field(default_factory=Counter)  # By region.
    slowest: tuple[float, Input] | None = None
    largest: int = 0  # The length of the longest input.
    dropped: dict[Case, Dropped] = field(default_factory=dict)
    unjudged: Counterexample | None = None  # The smallest failure on a valid one of those.
    answers: set[str] = field(default_factory=set)  # The first two expected outputs that differ.
    resumed: int = 0  # How many of the cases came from a checkpoint.
    has_opened: bool = False  # Whether the search got past its opening.
    once_smallest: list[Case] = field(default_factory=list)  # The latest first.
    is_whole: bool = True  # False while another is being added, and after Ctrl-C there.
    disagreement: Disagreement | None = None
    # Runs that were ended early, to save time. They have neither passed nor failed.
    suspects: list[Counterexample] = field(default_factory=list)
    # The part that rests on no fast engine. In that part itself, it is None.
    fresh: "Tally | None" = field(default_factory=lambda: Tally(fresh=None))

    def cover(self, given: Input) -> None:
        self.coverage.add(given.key[:-1], given.key[-1], given.key[-1] + 1)
        self.largest = max(self.largest, len(given.text))

    def count(self, given: Input, outcome: Run, failure: Counterexample | None) -> None:
        if given.doubt:
            self.dropped[given.key] = given.doubt._replace(outputs=())
            self._keep_if_least_unjudged(failure if given.is_valid else None)
            return
        self.cover(given)
        if len(self.answers) < 2:
            self.answers.add(given.expected.strip())
        if outcome.seconds is not None:
            self.keep_if_slowest(outcome.seconds, given)
        if failure:
            self.failing[failure.region] += 1
            self.keep_if_smallest(failure)
        if self.fresh and (outcome.fresh or (failure and failure.unsteady)):
            self.fresh.count(given, outcome, failure)

    def add(self, other: "Tally") -> None:
        self.is_whole = False
        self.coverage.add_all(other.coverage)
        for failure in other.smallest.values():
            self.keep_if_smallest(failure)
        self.failing.update(other.failing)
        self.dropped |= other.dropped
        self._keep_if_least_unjudged(other.unjudged)
        if len(self.answers) < 2:
            self.answers |= other.answers
        self.suspects += other.suspects
        self.largest = max(self.largest, other.largest)
        if other.slowest:
            self.keep_if_slowest(*other.slowest)
        self.disagreement = self.disagreement or other.disagreement
        if self.fresh and other.fresh:
            self.fresh.add(other.fresh)
        self.is_whole = True

    def _keep_if_least_unjudged(self, failure: Counterexample | None) -> None:
        if failure and (not self.unjudged or failure.given.size < self.unjudged.given.size):
            self.unjudged = failure

    def keep_if_slowest(self, seconds: float, given: Input) -> None:
        if not self.slowest or seconds > self.slowest[0]:
            # A Result keeps this, and the input can be 64 MB.
            self.slowest = seconds, given._replace(text=given.text[:200], size=(), expected="")

    def keep_if_smallest(self, failure: Counterexample) -> None:
        known = self.smallest.get(failure.verdict)
        if known is None or failure.given.size <= known.given.size:
            self.smallest[failure.verdict] = failure
            self.once_smallest.insert(0, failure.given.case)

    def least(self, verdicts: frozenset[Verdict] = ANY_VERDICT) -> Counterexample | None:
        found = (failure for failure in self.smallest.values() if failure.verdict in verdicts)
        return min(found, key=lambda failure: failure.given.size, default=None)

    def has_passed(self, given: Input) -> bool:
        """Only the smallest failure is kept, so no larger input is known to have passed."""
        failure = self.least()
        return given.key in self.coverage and (not failure or given.size < failure.given.size)

    def has_smaller_failure(self, failure: Counterexample) -> bool:
        return any(other.given.size < failure.given.size for other in self.smallest.values())
