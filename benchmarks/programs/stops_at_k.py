"""13549 that stops when K is popped."""

from collections import deque


def search(n, k):
    visited = [False] * 100_001
    queue = deque([(n, 0)])
    while queue:
        x, time = queue.popleft()
        if x == k:
            return time
        if not visited[x]:
            visited[x] = True
            if 2 * x <= 100_000:
                queue.appendleft((2 * x, time))
            for to in x + 1, x - 1:
                if 0 <= to <= 100_000 and not visited[to]:
                    queue.append((to, time + 1))
    return None


print(search(*map(int, input().split())))
