"""Which inputs have run, and how many of them failed."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice
from math import inf
from typing import Any, Protocol, Self

from stress.model.input import Input, Origin, Plan

_MOST_UNPACKED = 200_000  # They take about 15 MB.
_LOW_BITS = 42


class Coverage(Protocol):
    @property
    def cases(self) -> int: ...

    @property
    def failures(self) -> int: ...

    def __contains__(self, given: Input) -> bool: ...

    def add(self, given: Input, has_failed: bool) -> None: ...

    def add_all(self, other: Self) -> None: ...

    def empty(self) -> Self:
        """An empty coverage of the same kind."""

    def unseen(self, plan: Plan, most: float) -> Iterator[tuple[Origin, int]]:
        """Yield each origin of the plan with its number of new inputs, up to `most` in total."""


class Digests:
    """The coverage of text inputs, as digests.

    A long search runs tens of millions, so all but the latest are packed into 8 bytes each.
    """

    def __init__(self, digests: Iterable[int] = (), failing: Iterable[object] = ()) -> None:
        self._latest = set(digests)
        self._packed: dict[int, array[int]] = {}  # Sorted buckets, keyed by a digest's high bits.
        self._packed_count = 0
        self._failing = set(failing)

    @property
    def cases(self) -> int:
        return len(self._latest) + self._packed_count

    @property
    def failures(self) -> int:
        return len(self._failing)

    def __contains__(self, given: Input) -> bool:
        return self.has(given.key)

    def has(self, digest: Any) -> bool:
        return digest in self._latest or (self._packed_count > 0 and self._is_packed(digest))

    def _is_packed(self, digest: int) -> bool:
        bucket = self._packed.get(digest >> _LOW_BITS, ())
        at = bisect_left(bucket, digest)
        return at < len(bucket) and bucket[at] == digest

    def add(self, given: Input, has_failed: bool) -> None:
        digest: Any = given.key
        if not (self._packed_count and self._is_packed(digest)):
            self._latest.add(digest)
        if has_failed:
            self._failing.add(digest)

    def add_all(self, other: Self) -> None:
        digests = other._all()
        self._latest.update(filterfalse(self._is_packed, digests) if self._packed else digests)
        self._failing |= other._failing
        if len(self._latest) > _MOST_UNPACKED:
            self._pack()

    def _pack(self) -> None:
        for digest in self._latest:
            insort(self._packed.setdefault(digest >> _LOW_BITS, array("q")), digest)
        self._packed_count, self._latest = self.cases, set()

    def _all(self) -> Iterator[int]:
        return chain(self._latest, *self._packed.values())

    def empty(self) -> Self:
        return type(self)()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle as one array, which is much faster than thousands of buckets."""
        return Digests, (array("q", self._all()), self._failing)

    def unseen(self, plan: Plan, most: float) -> Iterator[tuple[Origin, int]]:
        """Count each origin as one new input, since its text is not known until it is made."""
        return ((origin, 1) for origin in islice(plan, None if most == inf else int(most)))
