"""Expressions in bounds, with exact arithmetic. They are never run as Python code."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import repeat
from math import ceil, floor, log10
from typing import NamedTuple

from stress.inputs.constraints.primes import is_prime

Number = int | Fraction
Values = Mapping[str, Number]  # By name.

MOST_DIGITS = 1000
HUGE: int = 10**MOST_DIGITS  # It stands for any greater number, and for a division by zero.
ANY_COUNT = 10**9


class Operation(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | Fraction | str | Operation  # A string is a name.


def _divided(a: Number, b: Number) -> Number:
    if not b:
        return HUGE * ((a > 0) - (a < 0))
    return Fraction(a, b) if a % b else a // b


def _power(base: Number, exponent: Number) -> Number:
    times = abs(int(exponent))
    above, below = base.as_integer_ratio()
    digits = log10(max(abs(above), below)) * min(times, 10**9)
    if digits > MOST_DIGITS:
        grows = (abs(above) > below) == (exponent > 0)
        return HUGE if grows else 0
    power: Number = base ** min(times, 10**9 + times % 2)
    return power if exponent >= 0 else _divided(1, power)


_OPERATIONS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "%": lambda a, b: a % b if b else a,
    "^": _power,
    "min": min,
    "max": max,
    "abs": lambda a, _: max(a, -a),
    "floor": lambda a, _: floor(a),
    "ceil": lambda a, _: ceil(a),
    "prime": lambda a, _: is_prime(int(a)),
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


def combine(sign: str, left: Expression, right: Expression) -> Expression:
    """Build `left sign right`. Two numbers give their result at once.

    >>> combine("*", 2, combine("^", 10, 5)), combine("min", "N", "N")
    (200000, 'N')
    """
    if isinstance(left, Number) and isinstance(right, Number):
        return _OPERATIONS[sign](left, right)
    if (sign in ("min", "max") and left == right) or (sign in ("+", "-") and right == 0):
        return left
    return Operation(sign, left, right)


def folded(sign: str, each: Iterable[Expression]) -> Expression:
    """Join the expressions with one sign, as in `a * b * c`."""
    return reduce(partial(combine, sign), each)


def leaves(expression: Expression) -> list[Number | str]:
    if isinstance(expression, Operation):
        return leaves(expression.left) + leaves(expression.right)
    return [expression]


def names(*expressions: Expression) -> set[str]:
    return {leaf for each in expressions for leaf in leaves(each) if isinstance(leaf, str)}


def substituted(expression: Expression, known: Mapping[str, Expression]) -> Expression:
    """The expression with each known name replaced."""
    if isinstance(expression, Operation):
        sign, left, right = expression
        return combine(sign, substituted(left, known), substituted(right, known))
    return known.get(expression, expression) if isinstance(expression, str) else expression


def is_whole(expression: Expression) -> bool:
    """Whether it is an integer whenever its names are."""
    if isinstance(expression, Operation):
        if expression.sign in ("floor", "ceil"):
            return True
        return expression.sign != "/" and is_whole(expression.left) and is_whole(expression.right)
    return not isinstance(expression, Fraction)


@lru_cache(4096)
def function(expression: Expression) -> Callable[[Values], Number]:
    """Compile the expression to a function of its names' values."""
    if isinstance(expression, str):
        return operator.itemgetter(expression)
    if not isinstance(expression, Operation):
        return lambda _: expression
    call = _OPERATIONS[expression.sign]
    first, second = function(expression.left), function(expression.right)
    return lambda values: call(first(values), second(values))


def with_any_count(expression: Expression) -> Number:
    """Its value when every name is the same large number, to compare two counts."""
    return function(expression)(dict.fromkeys(names(expression), ANY_COUNT))


def for_each(
    expression: Expression, columns: Mapping[str, Iterable[Number]], values: Values
) -> Iterable[Number]:
    """The expression's value for each row of the columns. It is much faster than `function`.

    If the expression uses no column, the result is endless.
    """
    if names(expression).isdisjoint(columns):
        return repeat(function(expression)(values))
    if not isinstance(expression, Operation):
        return columns[str(expression)]
    sign, left, right = expression
    return map(_OPERATIONS[sign], for_each(left, columns, values), for_each(right, columns, values))
