"""A solution to elevator.toml."""

from collections import deque

start, goal = map(int, input().split())
presses = {start: 0}
queue = deque([start])
while queue:
    floor = queue.popleft()
    for to in floor + 7, floor - 4:
        if 1 <= to <= 500 and to not in presses:
            presses[to] = presses[floor] + 1
            queue.append(to)
if goal in presses:
    print(presses[goal])
else:
    print("use the stairs")
