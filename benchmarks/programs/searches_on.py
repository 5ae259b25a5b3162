"""13549 that notes its time at K and searches on, which no row can follow."""

from collections import deque

n, k = map(int, input().split())
times = [10**9] * 100_001
times[n] = 0
best = 10**9
queue = deque([n])
while queue:
    x = queue.popleft()
    if x == k:
        best = min(best, times[x])
        continue
    for to, cost in (2 * x, 0), (x + 1, 1), (x - 1, 1):
        if 0 <= to <= 100_000 and times[x] + cost < times[to]:
            times[to] = times[x] + cost
            queue.append(to) if cost else queue.appendleft(to)
print(best)
