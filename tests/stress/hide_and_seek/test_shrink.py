from functools import cache

import pytest

import stress
from solvers.mistakes.order import PLUS_FIRST
from stress.hide_and_seek.shrink import shrink
from stress.hide_and_seek.space import sort_key


def shrunk(start, fails):
    """The passes alone, with no walk of the box to help them."""
    best, fails = start, cache(fails)

    def attempt(pairs):
        nonlocal best
        smaller = (pair for pair in pairs if min(pair) >= 0 and sort_key(pair) < sort_key(best))
        best = next((pair for pair in smaller if fails(*pair)), best)
        return best

    assert fails(*start)
    return shrink(start, 0, attempt)


@pytest.mark.parametrize("start", [(787, 67221), (39187, 52250), (3433, 73253)])
def test_plus_first_ends_at_4_6(start):
    assert shrunk(start, lambda n, k: PLUS_FIRST.solve(n, k) != stress.answer(n, k, 13549)) == (
        4,
        6,
    )


@pytest.mark.parametrize(
    ("fails", "boundary"),
    [
        (lambda n, k: n - k >= 32768, (32768, 0)),
        (lambda n, k: k > 10_000, (0, 10_001)),
        (lambda n, k: min(n, k) >= 777, (777, 777)),
    ],
)
def test_a_failure_among_large_numbers_ends_at_its_boundary(fails, boundary):
    assert shrunk((91_234, 40_321), fails) == boundary


def test_sixteen_bit_cells_are_local_and_not_proved():
    found = stress.check("sixteen-bit-cells", cases=300, seed=0).counterexample
    assert (found.pair, found.minimal, found.actual) == ((32768, 0), "local", "-32768")


def test_the_box_finds_what_shrinking_cannot():
    def wrong_twice(n, k):
        return stress.answer(n, k, 1697) + ((n, k) in [(100_000, 0), (11, 5)])

    found = stress.check(wrong_twice, 1697, cases=500, seed=0).counterexample
    assert (found.pair, found.minimal) == ((11, 5), "proved")
