"""0-1 breadth-first search with a table of times.

Free moves go to the front of the deque and steps to the back, so positions leave it in order of
time. A position is pushed again whenever its time improves, so the order of moves cannot matter.
"""

import operator
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from solvers.line import LAST, Moves, Visit, free_doubling


def search(
    n: int,
    moves: Moves = free_doubling,
    infinity: int = 10**9,
    improves: Callable[[int, int], bool] = operator.lt,
) -> Iterator[Visit]:
    times = [infinity] * (LAST + 1)
    times[n] = 0
    queue = deque([n])
    while queue:
        position = queue.popleft()
        time = times[position]
        yield position, time
        for to, cost in moves(position):
            if 0 <= to <= LAST and improves(time + cost, times[to]):
                times[to] = time + cost
                if cost:
                    queue.append(to)
                else:
                    queue.appendleft(to)


def waiting(names: Mapping[str, Any]) -> list[Visit]:
    return [(position, names["times"][position]) for position in names["queue"]]
