from itertools import combinations

input()
posts = map(int, input().split())
print(min(abs(one - other) for one, other in combinations(posts, 2)))
