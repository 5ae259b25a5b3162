"""Mistakes in which positions the search may visit."""

from functools import partial

from solvers import bfs, zero_one_bfs
from solvers.line import LAST, free_doubling
from solvers.solver import Mistake, Reader, Solver


def _within(line: range, n: int, k: int) -> int:
    return Reader(partial(bfs.search, line=line))(n, k)


ALL = (
    Solver(
        "skips-zero",
        "1697",
        Reader(partial(bfs.search, line=range(1, LAST + 1))),
        mistake=Mistake(
            "wrong-answer",
            "never steps on 0",
            "The lower bound leaves out 0, which is a position like any other.",
            "Test 0 <= x, not 0 < x.",
            (1, 0),
        ),
    ),
    Solver(
        "skips-last",
        "1697",
        Reader(partial(bfs.search, line=range(LAST))),
        mistake=Mistake(
            "wrong-answer",
            "never steps on 100000",
            "The upper bound leaves out 100000, which is a position like any other.",
            "Test x <= 100000, with a table of 100001 cells.",
            (0, LAST),
            proved=False,
        ),
    ),
    Solver(
        "goes-negative",
        "1697",
        Reader(partial(bfs.search, line=range(-LAST, LAST + 1))),
        mistake=Mistake(
            "wrong-answer",
            "lets positions go negative",
            "A negative index marks a cell at the table's far end, which is then never visited.",
            "Test 0 <= x before you touch the table.",
            (0, LAST),
            proved=False,
        ),
    ),
    Solver(
        "never-past-k",
        "1697",
        lambda n, k: _within(range(max(n, k) + 1), n, k),
        mistake=Mistake(
            "wrong-answer",
            "never goes past K",
            "It can be faster to double past K and step back.",
            "Bound the search by the end of the line, not by K.",
            (4, 7),
        ),
    ),
    Solver(
        "forgets-n-above-k",
        "1697",
        lambda n, k: _within(range(min(2 * k, LAST) + 1), n, k),
        mistake=Mistake(
            "wrong-answer",
            "forgets that N can be far above K",
            "The search is bounded by K alone, so from above that bound it cannot move.",
            "Answer N − K when N ≥ K.",
            (2, 0),
        ),
    ),
    Solver(
        "doubling-stops-short",
        "13549",
        Reader(
            partial(zero_one_bfs.search, moves=lambda x: free_doubling(x)[x >= LAST // 2 :]),
            waiting=zero_one_bfs.waiting,
        ),
        mistake=Mistake(
            "wrong-answer",
            "does not double from 50000",
            "50000 × 2 is still on the line, and is the best way to its last positions.",
            "Test 2 * x <= 100000.",
            (LAST // 2, LAST),
            proved=False,
        ),
    ),
)
