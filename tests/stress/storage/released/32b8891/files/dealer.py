import random
import sys

random.seed(int(sys.argv[1]))
number = str(random.randint(1, 10**9))
print(number, flush=True)
sys.exit(input() != number)
