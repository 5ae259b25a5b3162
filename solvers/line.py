"""The line of positions, and the moves that the searches try on it."""

from collections.abc import Callable, Iterable, Iterator

LAST = 100_000
LINE = range(LAST + 1)
UNREACHED = -1

Visit = tuple[int, int]  # A position and the time at which a search takes it.
Search = Callable[[int], Iterator[Visit]]
Moves = Callable[[int], Iterable[tuple[int, int]]]  # From a position: (next position, cost)s.


def paid_doubling(x: int) -> list[tuple[int, int]]:
    return [(x + 1, 1), (x - 1, 1), (2 * x, 1)]


def free_doubling(x: int) -> list[tuple[int, int]]:
    return [(2 * x, 0), (x + 1, 1), (x - 1, 1)]
