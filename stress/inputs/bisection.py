"""Binary searches for the point at which a good value turns into a bad one.

`bisect` cannot do these: it takes no range that is wider than 64 bits, and cannot end early.
"""

from collections.abc import Callable
from math import isqrt


def last_true(holds: Callable[[int], bool], good: int, bad: int, precision: int = 1) -> int:
    """The value nearest to `bad` for which `holds` is true. Either end may be the greater.

    >>> last_true(lambda n: n * n <= 10**40, 0, 10**30) == 10**20
    True
    >>> last_true(lambda n: n >= 37, 100, 0), last_true(lambda n: n >= 37, 100, 0, precision=30)
    (37, 50)
    """
    while abs(good - bad) > precision:
        middle = (good + bad) // 2
        if holds(middle):
            good = middle
        else:
            bad = middle
    return good


def highest_by_ratio(accept: Callable[[int], int | None], good: int, bad: int, ratio: float) -> int:
    """The highest good value below `bad`, to within a ratio. It suits ends that are far apart.

    `accept` returns a good value near the one that it is given, or None if that is too high.

    >>> highest_by_ratio(lambda n: n if n <= 5000 else None, 1, 10**9, ratio=1.05)
    4903
    """
    while bad > max(ratio * good, good + 1):
        middle = max(isqrt(max(good, 1) * bad), good + 1)
        accepted = accept(middle)
        if accepted is None:
            bad = middle
        else:
            good = accepted
    return good
