"""The largest sum of one or more neighbouring numbers. It forgets that a sum can start again."""

n = int(input())
best = total = int(input())
for _ in range(n - 1):
    number = int(input())
    total = total + number if total + number > 0 else number
    best = max(best, total)
print(best)
