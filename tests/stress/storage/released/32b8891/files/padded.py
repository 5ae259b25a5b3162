import random

print(" " * 200, random.randint(1, 10**9))
