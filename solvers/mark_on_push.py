"""13549 with a deque and a visited set marked on push: the blog's order-dependent code.

A step marks a position at time t + 1 while a free doubling may still reach it at time t, and the
doubling is then skipped. Trying −1 first never lets that happen; trying +1 first does, and answers
2 for (4, 6), where 4 → 3 → 6 takes 1. docs/order.md has the reason.
"""

from collections import deque
from collections.abc import Iterator

from solvers.line import LAST, Visit


def search(n: int, first_step: int) -> Iterator[Visit]:
    visited = [False] * (LAST + 1)
    visited[n] = True
    queue = deque([(n, 0)])
    while queue:
        position, time = visit = queue.popleft()
        yield visit
        to = 2 * position
        if to <= LAST and not visited[to]:
            visited[to] = True
            queue.appendleft((to, time))
        for to in (position + first_step, position - first_step):
            if 0 <= to <= LAST and not visited[to]:
                visited[to] = True
                queue.append((to, time + 1))
