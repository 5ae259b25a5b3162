n, k = map(int, input().split())
numbers = list(map(int, input().split()))
assert 1 <= k <= n <= 50_000
assert len(numbers) == n
assert all(-1000 <= number <= 1000 for number in numbers)
