"""The set of pairs that have run, stored as spans of K for each N, and how many failed."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from oracle.variant import Pair, Variant
from stress.hide_and_seek import grid
from stress.hide_and_seek.space import Batch, Span, pair_of
from stress.model.input import Input, Origin, Plan


@dataclass
class Spans:
    variant: Variant
    cases: int = 0
    # The number of failing pairs in each cell of the grid. A list of pairs could be too large.
    failing: Counter[Pair] = field(default_factory=Counter)
    # For each N, the ascending Ks at which covered and uncovered spans begin in turn.
    _cuts: dict[int, "array[int]"] = field(default_factory=dict)

    @property
    def failures(self) -> int:
        return self.failing.total()

    def __contains__(self, given: Input) -> bool:
        return self.has(*pair_of(given))

    def has(self, n: int, k: int) -> bool:
        return bisect_right(self._cuts.get(n, ()), k) % 2 == 1

    def __iter__(self) -> Iterator[Batch]:
        for n, cuts in self._cuts.items():
            yield Batch(n, list(zip(cuts[::2], cuts[1::2], strict=True)))

    def gaps(self, n: int, start: int, stop: int) -> list[Span]:
        """The parts of this span that are not covered."""
        if start >= stop:
            return []
        cuts = self._cuts.get(n, ())
        first, last = bisect_right(cuts, start), bisect_left(cuts, stop)
        if first == last:
            return [] if first % 2 else [(start, stop)]
        inside = _with_ends(list(cuts[first:last]), start, stop, first, last)
        return list(zip(inside[::2], inside[1::2], strict=True))

    def holds(self, batch: Batch) -> bool:
        """Whether every pair of the batch is covered."""
        return not any(self.gaps(batch.n, *span) for span in batch.spans)

    def add(self, given: Input, has_failed: bool) -> None:
        n, k = pair_of(given)
        self.add_span(n, k, k + 1)
        if has_failed:
            self.failing[grid.cell(self.variant, n), grid.cell(self.variant, k)] += 1

    def add_span(self, n: int, start: int, stop: int) -> list[Span]:
        """Mark this span as covered, and return the parts of it that were not covered before."""
        if start < stop and n not in self._cuts:
            self._cuts[n] = array("q", (start, stop))
            self.cases += stop - start
            return [(start, stop)]
        new = self.gaps(n, start, stop)
        for begin, end in new:
            self.cases += end - begin
        if new:
            cuts = self._cuts[n]
            first, last = bisect_left(cuts, start), bisect_right(cuts, stop)
            cuts[first:last] = array("q", _with_ends([], start, stop, first, last))
        return new

    def add_all(self, other: Self) -> None:
        for n, cuts in other._cuts.items():
            for at in range(0, len(cuts), 2):
                self.add_span(n, cuts[at], cuts[at + 1])
        self.failing.update(other.failing)

    def empty(self) -> Self:
        return type(self)(self.variant)

    def unseen(self, plan: Plan, most: float) -> Iterator[tuple[Origin, int]]:
        """The plan without covered or repeated pairs, cut off after `most` new pairs.

        Each origin comes with its number of new pairs.
        """
        planned = self.empty()
        for origin in plan:
            is_made = isinstance(origin, Input)
            batch = Batch.single(pair_of(origin)) if is_made else origin
            before = planned.cases
            spans = []
            for span in batch.spans:
                for unseen in self.gaps(batch.n, *span):
                    for first, end in planned.gaps(batch.n, *unseen):
                        allowed = first + int(min(end - first, most - planned.cases))
                        spans += planned.add_span(batch.n, first, allowed)
            is_whole = is_made or spans == batch.spans
            yield origin if is_whole else batch._replace(spans=spans), planned.cases - before
            if planned.cases >= most:
                return


def _with_ends(cuts: list[int], start: int, stop: int, first: int, last: int) -> list[int]:
    """The cuts, with `start` and `stop` added where they are not covered.

    `first` and `last` count the cuts before them. After an even number, a K is not covered.
    """
    if first % 2 == 0:
        cuts.insert(0, start)
    if last % 2 == 0:
        cuts.append(stop)
    return cuts
