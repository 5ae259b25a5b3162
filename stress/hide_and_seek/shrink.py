"""Make a failing pair smaller.

Each pass proposes pairs, the smallest first. Moves multiply, so a pair often fails again at about
a half or a quarter of its size. A general shrinker, which changes one number at a time, cannot
find such a pair.
"""

from collections.abc import Callable, Iterator
from itertools import product

from oracle.variant import Pair
from stress.inputs.shrink_loop import repeat_while_shrinking

# Runs the given pairs that are smaller, until one fails. Returns the smallest known failing pair.
Attempt = Callable[[Iterator[Pair]], Pair]


def shrink(pair: Pair, low: int, attempt: Attempt) -> Pair:
    def try_each_pass() -> None:
        nonlocal pair
        pair = attempt(product([pair[0]], _halvings(pair[1], low)))
        pair = attempt(_scale_both(*pair))
        pair = attempt(product(_halvings(pair[0], low), [pair[1]]))
        for direction in (0, 1), (1, 0), (1, 1):
            pair = _descend(pair, direction, attempt)

    repeat_while_shrinking(lambda: pair, try_each_pass)
    return pair


def _halvings(value: int, low: int) -> Iterator[int]:
    """`low`, and then …, value / 4, value / 2, each rounded down and also one higher."""
    yield low
    for shift in range(value.bit_length(), 0, -1):
        yield from (value >> shift, (value >> shift) + 1)


def _scale_both(n: int, k: int) -> Iterator[Pair]:
    """Smaller pairs with about the same ratio of K to N."""
    for shift in range(min(n, k).bit_length(), 0, -1):
        for small_n in range(n >> shift, (n >> shift) + 3):
            small_k = k * small_n // n
            yield from ((small_n, small_k), (small_n, small_k + 1))


def _descend(pair: Pair, direction: Pair, attempt: Attempt) -> Pair:
    """Subtract ever smaller powers of two: a binary search, if failures end at a boundary."""
    dn, dk = direction
    bits = max(pair).bit_length()
    while bits:
        n, k = pair
        pair = attempt((n - (dn << bit), k - (dk << bit)) for bit in reversed(range(bits)))
        bits = max(abs(n - pair[0]), abs(k - pair[1]), 1).bit_length() - 1
    return pair
