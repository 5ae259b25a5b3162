"""Write a problem's programs as files, and its inputs as text."""

import inspect
import textwrap


def program(function):
    body = textwrap.dedent(inspect.getsource(function)).split("\n", 1)[1]
    needed = ("bisect", "collections", "heapq", "itertools", "math", "random", "sys")
    imports = "".join(f"import {name}\n" for name in needed if f"{name}." in body)
    seeded = "import sys\nrandom.seed(int(sys.argv[1]))\n" if "random." in body else ""
    return imports + seeded + inspect.getsource(ints) + textwrap.dedent(body)


def ints():
    return list(map(int, input().split()))


def lines(*rows):
    """Each row is a word, a number or a sequence of numbers."""
    words = (row if isinstance(row, list | tuple) else [row] for row in rows)
    return "".join(" ".join(map(str, row)) + "\n" for row in words)
