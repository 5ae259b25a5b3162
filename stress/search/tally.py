"""All that some runs have shown."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from oracle.halving import Ints
from oracle.variant import Pair, Variant
from stress.search import grid
from stress.search.coverage import Coverage, spans_of
from stress.search.judge import Failure
from stress.search.order import sort_key
from stress.verdict import Verdict


@dataclass
class Tally:
    """Its size does not grow with the number of failures."""

    coverage: Coverage
    smallest: dict[Verdict, Failure] = field(default_factory=dict)
    failing_cells: Counter[Pair] = field(
        default_factory=Counter
    )  # By N's cell of the grid and K's.
    slowest: tuple[float, Pair] | None = None
    fresh: "Tally | None" = None  # The part that rests on no fast engine.

    @classmethod
    def of(cls, variant: Variant) -> "Tally":
        return cls(Coverage(variant), fresh=cls(Coverage(variant)))

    def count(self, n: int, ks: Ints, by_fresh: bool) -> None:
        for span in spans_of(ks):
            self.coverage.add(n, *span)
        if by_fresh and self.fresh:
            self.fresh.count(n, ks, by_fresh)

    def count_failures(self, smallest: Failure, ks: Ints) -> None:
        """Add the failing Ks of one N, of which `smallest` is the first."""
        variant = self.coverage.variant
        row = grid.cell(variant, smallest.pair[0])
        self.failing_cells.update(
            {(row, k): count for k, count in grid.counts(variant, ks).items()}
        )
        self._keep(smallest)
        if self.fresh and (smallest.by_reference or smallest.unsteady):
            self.fresh.count(smallest.pair[0], np.array(smallest.pair[1:]), by_fresh=True)
            self.fresh.count_failures(smallest, np.array(smallest.pair[1:]))

    def count_time(self, seconds: float | None, pair: Pair) -> None:
        if seconds is not None and (not self.slowest or seconds > self.slowest[0]):
            self.slowest = seconds, pair

    def add(self, other: "Tally") -> None:
        for n in other.coverage.edges:
            for span in other.coverage.spans(n):
                self.coverage.add(n, *span)
        for failure in other.smallest.values():
            self._keep(failure)
        self.failing_cells.update(other.failing_cells)
        if other.slowest:
            self.count_time(*other.slowest)
        if self.fresh and other.fresh:
            self.fresh.add(other.fresh)

    def _keep(self, failure: Failure) -> None:
        known = self.smallest.get(failure.verdict)
        if known is None or sort_key(failure.pair) <= sort_key(known.pair):
            self.smallest[failure.verdict] = failure

    @property
    def failures(self) -> int:
        return self.failing_cells.total()

    def least(self, verdicts: frozenset[Verdict] = frozenset(Verdict)) -> Failure | None:
        found = (failure for failure in self.smallest.values() if failure.verdict in verdicts)
        return min(found, key=lambda failure: sort_key(failure.pair), default=None)

    def has_passed(self, pair: Pair) -> bool:
        """Only the smallest failure is kept, so no larger pair is known to have passed."""
        failure = self.least()
        ran = self.coverage.variant.allows(*pair) and pair in self.coverage
        return ran and (not failure or sort_key(pair) < sort_key(failure.pair))

    def passing_box(self) -> int | None:
        """The largest M such that every pair with N and K at most M ran and passed."""
        box, failure = self.coverage.box(), self.least()
        if box is not None and failure:
            box = min(box, max(failure.pair) - 1)
        return box if box is not None and self.coverage.variant.pairs_up_to(box) else None
