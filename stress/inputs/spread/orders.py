"""Orders of magnitude. A number's order is its count of digits, with its sign."""

from stress.model.results.what_ran import Number

_OF_64_BITS = 19  # Beyond this, each order has twice the digits of the one before.


def order_of(number: Number) -> int:
    """
    >>> [order_of(each) for each in (0, 9, 10, -250, 10**18, 10**25)]
    [0, 1, 2, -3, 19, 38]
    """
    digits = len(str(abs(int(number))).lstrip("0"))
    order = min(digits, _OF_64_BITS)
    while order < digits:
        order *= 2
    return -order if number < 0 else order


def first_of(order: int) -> int:
    """The number of this order that is nearest to zero."""
    first: int = 10 ** (abs(order) - 1) if order else 0
    return -first if order < 0 else first


def orders_between(least: Number, greatest: Number) -> set[int]:
    """
    >>> sorted(orders_between(-5, 100))
    [-1, 0, 1, 2, 3]
    """
    low, high = order_of(least), order_of(greatest)
    powers = (10**digits for digits in range(max(-low, high)))
    every = {0, *(order_of(sign * power) for power in powers for sign in (1, -1))}
    return {order for order in every if low <= order <= high}
