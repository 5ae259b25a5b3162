"""Test a number for being prime, and move drawn numbers to primes."""

from collections.abc import Iterator
from functools import lru_cache
from math import gcd, prod

WIDEST_GAP = 1600  # No two neighbouring primes below 2^64 are this far apart.

# With these as its bases, Miller–Rabin is exact below 3·10^24.
_BASES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41
_PRODUCT = prod(_BASES)
_FEW_BASES, _ENOUGH_BELOW = (2, 7, 61), 4_759_123_141
_REMEMBERED = 2**16
_LEVELS = 4096  # A long input has about so many different primes, since each takes long to find.


@lru_cache(_REMEMBERED)
def is_prime(number: int) -> bool:
    """Whether a number is prime, by the Miller–Rabin test.

    >>> [each for each in (-7, 1, 2, 61, 91, 3215031751, 2**61 - 1) if is_prime(each)]
    [2, 61, 2305843009213693951]
    """
    if number < 2 or gcd(number, _PRODUCT) > 1:
        return number in _BASES
    if number < _BASES[-1] ** 2:
        return True
    bases = _FEW_BASES if number < _ENOUGH_BELOW else _BASES
    return all(_passes(number, base) for base in bases)


def _passes(number: int, base: int) -> bool:
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    power = pow(base, (number - 1) >> twos, number)
    if power == 1:
        return True
    for _ in range(twos):
        if power == number - 1:
            return True
        power = power * power % number
    return False


def few_different(drawn: Iterator[int], low: int, high: int) -> Iterator[int]:
    """Move each of many drawn numbers to one of a few thousand primes all over their range."""
    step = max(1, (high - low) // _LEVELS)
    for number in drawn:
        rounded = number if number == high else number - (number - low) % step
        yield _nearest(rounded, low, high)


@lru_cache(_REMEMBERED)
def _nearest(number: int, low: int, high: int) -> int:
    """The nearest prime in the range, or the number itself if there is none near."""
    for distance in range(WIDEST_GAP):
        for near in (number + distance, number - distance):
            if low <= near <= high and is_prime(near):
                return near
    return number
