import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 60)
print(n)
for _ in range(n):
    print(random.randint(-1000, 1000))
