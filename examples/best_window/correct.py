from itertools import accumulate

n, k = map(int, input().split())
sums = [0, *accumulate(map(int, input().split()))]
print(max(sums[i + k] - sums[i] for i in range(n - k + 1)))
