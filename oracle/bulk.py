"""Right answers at speed, for one pair or for many Ks. Tests hold them equal to the authority."""

from functools import lru_cache
from math import isqrt

import numpy as np

from oracle import halving
from oracle.halving import Ints
from oracle.variant import Variant

UNREACHABLE = -1


def answer(variant: Variant, n: int, k: int) -> tuple[int, ...]:
    """The least time, and after it the number of ways if the variant asks for that.

    >>> from oracle.variant_files import named
    >>> answer(named(1697), 5, 17), answer(named(12851), 5, 17)
    ((4,), (4, 2))
    """
    cost = variant.doubling_cost
    if cost is None or variant.asks == "chase":
        return tuple(answers(variant, n, np.array([k]))[0].tolist())
    return halving.pair(n, k, cost)[: 1 + (variant.asks == "ways")]


def answers(variant: Variant, n: int, ks: Ints) -> Ints:
    """One line for each K, holding what `answer` gives."""
    cost, last = variant.doubling_cost, int(ks.max())
    if cost is None:
        return _any_times(variant, n)[ks, None]
    if variant.asks == "chase":
        return _catch(variant, n, ks)[:, None]
    times = halving.times(n, last, cost)[ks]
    if variant.asks == "ways":
        return np.column_stack([times, halving.ways(n, last)[ks]])
    return times[:, None]


@lru_cache(maxsize=16)
def _any_times(variant: Variant, n: int) -> Ints:
    from oracle import sparse  # scipy takes a third of a second to import.

    return sparse.times(variant, n)


def _catch(variant: Variant, n: int, ks: Ints) -> Ints:
    """Most chases are short and low, so look a few seconds ahead before the whole line."""
    caught = np.full(len(ks), UNREACHABLE)
    free = np.arange(len(ks))
    for seconds in (range(64), range(64, isqrt(2 * variant.high) + 1)):
        if not seconds or not len(free):
            break
        reach = min(variant.high, int(ks[free].max()) + seconds.stop**2)
        earliest = halving.times_by_parity(n, reach + reach % 2)
        # As many seconds at once as keeps the table of (K, second) near the size of a row.
        stride = max(1, variant.high // len(free))
        for start in seconds[::stride]:
            if not len(free):
                break
            time = np.arange(start, min(start + stride, seconds.stop))
            target = ks[free, None] + time * (time + 1) // 2
            inside = target <= variant.high
            met = inside & (earliest[time % 2, np.minimum(target, reach)] <= time)
            found = met.any(axis=1)
            caught[free[found]] = time[met[found].argmax(axis=1)]
            free = free[~found & inside[:, -1]]
    return caught
