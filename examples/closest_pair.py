input()
posts = sorted(map(int, input().split()), key=abs)
print(min(abs(posts[i + 1] - posts[i]) for i in range(len(posts) - 1)))
