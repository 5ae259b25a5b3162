"""The values that a name had in the inputs that were judged."""

from fractions import Fraction
from typing import NamedTuple

from stress.model.message import Message

Number = int | Fraction

_LONGEST = 10**19  # A longer number is shown as its count of digits.
_POWERS = {10**power: f"10^{power}" for power in range(7, 1001)}


class Range(NamedTuple):
    name: str
    least: Number
    greatest: Number

    @property
    def words(self) -> Message:
        least, greatest = in_digits(self.least), in_digits(self.greatest)
        if self.least == self.greatest:
            return Message("{name} {value}", name=self.name, value=least)
        return Message(
            "{name} {least} to {greatest}", name=self.name, least=least, greatest=greatest
        )


def in_digits(number: Number) -> str:
    """A number as a statement would write it.

    >>> [in_digits(each) for each in (2500, -(10**9), Fraction(1, 4), 3 * 10**30)]
    ['2,500', '-10^9', '0.25', '31 digits']
    """
    if abs(number) in _POWERS:
        return "-" * (number < 0) + _POWERS[abs(int(number))]
    if abs(int(number)) >= _LONGEST:
        digits = len(str(abs(int(number))))
        return Message("{sign}{digits} digits", sign="-" * (number < 0), digits=digits)
    return f"{int(number):,}" if number % 1 == 0 else f"{float(number):,.15g}"
