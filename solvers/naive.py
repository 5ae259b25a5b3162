"""1697 by trying every sequence of moves.

It is right, because the sequences come in order of length. With no visited set there are 3^t of
length t, so it can answer small pairs only.
"""

from collections import deque
from collections.abc import Iterator

from solvers.line import LINE, Visit, paid_doubling

REACH = 10


def search(n: int) -> Iterator[Visit]:
    queue = deque([(n, 0)])
    while queue:
        position, time = queue.popleft()
        yield position, time
        queue.extend((to, time + cost) for to, cost in paid_doubling(position) if to in LINE)
