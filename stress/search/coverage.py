"""A set of pairs, held as ranges of K for each N."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from oracle.halving import Ints
from oracle.variant import Pair, Variant

Span = tuple[int, int]  # Ks from the first up to, and not including, the second.


def spans_of(ks: Ints) -> list[Span]:
    first, last = int(ks[0]), int(ks[-1])
    if last - first + 1 == len(ks):
        return [(first, last + 1)]
    breaks = np.flatnonzero(np.diff(ks) > 1)
    starts, lasts = [first, *ks[breaks + 1].tolist()], [*ks[breaks].tolist(), last]
    return [(start, end + 1) for start, end in zip(starts, lasts, strict=True)]


@dataclass
class Coverage:
    variant: Variant
    cases: int = 0
    # For each N, ascending Ks at which covered and uncovered stretches begin in turn.
    edges: dict[int, list[int]] = field(default_factory=dict)

    def __contains__(self, pair: Pair) -> bool:
        return not self.gaps(*pair, pair[1] + 1)

    def gaps(self, n: int, start: int, stop: int) -> list[Span]:
        """The valid pairs in this stretch of a row that are not covered."""
        edges = self._edges(n)
        first, last = bisect_right(edges, start), bisect_left(edges, stop)
        cuts = [start] * (first % 2 == 0) + edges[first:last] + [stop] * (last % 2 == 0)
        return list(zip(cuts[::2], cuts[1::2], strict=True)) if start < stop else []

    def count(self, n: int, start: int, stop: int) -> int:
        valid = stop - start - (self.variant.distinct and start <= n < stop)
        return valid - sum(end - first for first, end in self.gaps(n, start, stop))

    def add(self, n: int, start: int, stop: int) -> list[Span]:
        """Cover a stretch, and return the parts of it that are new."""
        new = self.gaps(n, start, stop)
        if new:
            self.cases += sum(stop - start for start, stop in new)
            edges = self.edges[n] = self._edges(n)
            first, last = bisect_left(edges, start), bisect_right(edges, stop)
            edges[first:last] = [start] * (first % 2 == 0) + [stop] * (last % 2 == 0)
        return new

    def spans(self, n: int) -> Iterator[Span]:
        edges = self.edges.get(n, [])
        return zip(edges[::2], edges[1::2], strict=True)

    def box(self) -> int | None:
        """The largest M such that every pair with N and K at most M is covered."""
        low, reach = self.variant.low, self.variant.high
        n = low
        while n <= reach:
            if gaps := self.gaps(n, low, reach + 1):
                reach = max(n, gaps[0][0]) - 1
            n += 1
        return reach if self.variant.pairs_up_to(reach) else None

    def _edges(self, n: int) -> list[int]:
        """An invalid pair counts as covered, so that nobody asks for it."""
        return self.edges.get(n) or ([n, n + 1] if self.variant.distinct else [])
