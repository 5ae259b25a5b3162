"""Which law of growth some measured points follow, if any."""

from bisect import bisect
from collections.abc import Sequence
from math import exp, log

from stress.model.results.growth import Law, Point

POINTS = 3  # How many of the highest points are fitted. Lower ones have more noise and lower terms.
_LEAST_STEP = 1.6  # The least factor in cost between two fitted points.
_POWERS = 1, 2, 3, 4
# The power is measured in two ways. One must be within _NEAR of it, and the other within _NOT_FAR.
_NEAR, _NOT_FAR = 0.35, 0.55
# At small sizes, reading the input hides a steeper term. So more than _FAR times below the full
# size, a law that is no steeper than the input's length must fit within _CLOSELY.
_FAR, _CLOSELY = 4, 0.25
# An exponential's slope is about the logarithm of its count of steps, which exceeds any power's.
_EXPONENTIAL_SLOPE, _UNEVEN_RATES = 6.5, 1.6


def slope(first: Point, last: Point) -> float:
    """The slope between two points on logarithmic axes, where a power is a straight line.

    >>> slope(Point(10, 1), Point(100, 100))
    2.0
    """
    return log(last.cost / first.cost) / log(last.size / first.size)


def power_of_the_rises(first: Point, middle: Point, last: Point) -> float:
    """The power that fits the two rises in cost. It ignores a constant, such as a JVM's warm-up.

    >>> power_of_the_rises(Point(1, 51), Point(2, 58), Point(3, 77.01))
    3.0
    """
    low, high = first.size / middle.size, last.size / middle.size
    rises = (last.cost - middle.cost) / (middle.cost - first.cost)

    def rises_at(hundredths: int) -> float:
        return float((high ** (hundredths / 100) - 1) / (1 - low ** (hundredths / 100)))

    return bisect(range(1, 800), rises, key=rises_at) / 100


def highest(points: Sequence[Point]) -> list[Point]:
    """The points to fit: the highest few whose costs differ by clearly more than noise."""
    chosen: list[Point] = []
    for point in reversed(points):
        if len(chosen) < POINTS and not (chosen and chosen[0].cost < _LEAST_STEP * point.cost):
            chosen.insert(0, point)
    return chosen


def fitted(points: Sequence[Point], full: int, of_the_length: int) -> Law | None:
    """The law that the points follow, or None. The input's bytes grow by the power `of_the_length`.

    >>> fitted([Point(1000, 0.02), Point(2000, 0.09), Point(4000, 0.33)], 10**5, 1).power
    2
    """
    points = highest(points)
    if len(points) < POINTS:
        return None
    first, middle, last = points
    measured = slope(first, last), power_of_the_rises(first, middle, last)
    if measured[0] > _EXPONENTIAL_SLOPE:
        rates = _rate(first, middle), _rate(middle, last)
        is_even = max(rates) < _UNEVEN_RATES * min(rates)
        return Law(factor=exp(_rate(first, last))) if is_even else None
    for power in _POWERS[max(0, of_the_length - 1) :]:
        errors = [each - power for each in measured]
        if power == of_the_length:
            fits = _fits_the_length(errors, is_far=full > _FAR * last.size)
        else:
            nearer, further = sorted(map(abs, errors))
            fits = nearer <= _NEAR and further <= _NOT_FAR
        if fits:
            times = (last.size / middle.size) ** power
            constant = max(0, (middle.cost * times - last.cost) / (times - 1))
            return Law(power, constant=constant)
    return None


def _fits_the_length(errors: list[float], is_far: bool) -> bool:
    """Whether the cost grows as the input's length does.

    Nothing is faster than reading, so a lower slope is only warm-up.
    """
    if is_far:
        return max(errors) <= _CLOSELY and min(errors) >= -_NOT_FAR
    return max(errors) <= _NEAR


def _rate(first: Point, last: Point) -> float:
    return log(last.cost / first.cost) / (last.size - first.size)
