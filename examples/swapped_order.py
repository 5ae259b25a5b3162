"""13549 with +1 tried before -1. It passes the sample, and is wrong on 1 pair in 42,718."""

from collections import deque

n, k = map(int, input().split())
visited = [False] * 100_001
visited[n] = True
queue = deque([(n, 0)])
while queue:
    x, time = queue.popleft()
    if x == k:
        print(time)
        break
    if 2 * x <= 100_000 and not visited[2 * x]:
        visited[2 * x] = True
        queue.appendleft((2 * x, time))
    if x + 1 <= 100_000 and not visited[x + 1]:
        visited[x + 1] = True
        queue.append((x + 1, time + 1))
    if x - 1 >= 0 and not visited[x - 1]:
        visited[x - 1] = True
        queue.append((x - 1, time + 1))
