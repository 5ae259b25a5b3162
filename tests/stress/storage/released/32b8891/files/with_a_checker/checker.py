import sys

given, output = (open(name).read().split() for name in sys.argv[1:3])
sys.exit(given != output)
