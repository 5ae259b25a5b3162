n = int(input())
numbers = [int(input()) for _ in range(n)]
print(max(sum(numbers[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
