"""All that a search has learnt so far."""

from collections import Counter
from dataclasses import dataclass, field

from oracle.variant import Pair
from stress.search import grid
from stress.search.coverage import Coverage
from stress.search.judge import Checked, Failure, keep_smallest
from stress.search.order import sort_key
from stress.verdict import Verdict


@dataclass
class Tally:
    coverage: Coverage
    smallest: dict[Verdict, Failure] = field(default_factory=dict)
    # The number of failing pairs in each cell of the grid, by N's cell and then K's.
    failing_cells: dict[int, dict[int, int]] = field(default_factory=dict)
    slowest: tuple[float, Pair] | None = None

    def add(self, checked: Checked) -> None:
        for span in checked.spans:
            self.coverage.add(checked.n, *span)
        for failure in checked.smallest.values():
            keep_smallest(self.smallest, failure)
        if checked.failing_cells:
            row = self.failing_cells.setdefault(grid.cell(self.coverage.variant, checked.n), {})
            for cell, count in checked.failing_cells.items():
                row[cell] = row.get(cell, 0) + count
        if checked.slowest:
            self.slowest = max(self.slowest or checked.slowest, checked.slowest)

    def add_failure(self, failure: Failure) -> None:
        """Count a failure that was met outside the plan."""
        (n, k), variant = failure.pair, self.coverage.variant
        cells = Counter([grid.cell(variant, k)])
        self.add(Checked(n, [(k, k + 1)], {failure.verdict: failure}, cells))

    @property
    def failures(self) -> int:
        return sum(sum(row.values()) for row in self.failing_cells.values())

    def least(self, verdicts: frozenset[Verdict] = frozenset(Verdict)) -> Failure | None:
        found = (failure for failure in self.smallest.values() if failure.verdict in verdicts)
        return min(found, key=lambda failure: sort_key(failure.pair), default=None)

    def has_passed(self, pair: Pair) -> bool:
        """Only the smallest failure is kept, so no larger pair is known to have passed."""
        (n, k), failure = pair, self.least()
        ran = self.coverage.variant.allows(n, k) and not self.coverage.gaps(n, k, k + 1)
        return ran and (not failure or sort_key(pair) < sort_key(failure.pair))

    def passing_box(self) -> int | None:
        """The largest M such that every pair with N and K at most M ran and passed."""
        box, failure = self.coverage.box(), self.least()
        if box is not None and failure:
            box = min(box, max(failure.pair) - 1)
        return box if box is not None and self.coverage.variant.pairs_up_to(box) else None
