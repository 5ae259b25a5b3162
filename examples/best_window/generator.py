import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
k = random.randint(1, n)
print(n, k)
print(*(random.randint(-9, 9) for _ in range(n)))
