import random
import sys

print(random.randint(1, int(sys.argv[1])))
