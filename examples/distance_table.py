"""13549 with a table of times, so that the order of the moves cannot matter."""

from collections import deque

n, k = map(int, input().split())
times = [10**9] * 100_001
times[n] = 0
queue = deque([n])
while queue:
    x = queue.popleft()
    for to, cost in (2 * x, 0), (x + 1, 1), (x - 1, 1):
        if 0 <= to <= 100_000 and times[x] + cost < times[to]:
            times[to] = times[x] + cost
            if cost:
                queue.append(to)
            else:
                queue.appendleft(to)
print(times[k])
