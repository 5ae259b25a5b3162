import sys

number = open(sys.argv[1]).read().strip()
print(number, flush=True)
sys.exit(input() != number)
