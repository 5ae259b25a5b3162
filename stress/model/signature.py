"""The signature of a solution function, as on Programmers or LeetCode."""

from enum import Enum, auto
from typing import Any, NamedTuple

from stress.model import values

_ONE_LINE = 70  # A call with more characters than this may be split into lines.


class Base(Enum):
    INT = auto()  # 32 bits.
    LONG = auto()
    REAL = auto()
    BOOLEAN = auto()
    CHARACTER = auto()
    STRING = auto()


class ValueType(NamedTuple):
    base: Base
    depth: int = 0  # How many levels of lists are around the base type.


class Parameter(NamedTuple):
    name: str
    kind: ValueType | None = None  # None if unknown, as it may be in Python and JavaScript.
    declared: str = ""  # Its type, as the file spells it.
    is_optional: bool = False


class Signature(NamedTuple):
    name: str
    parameters: tuple[Parameter, ...]
    takes_more: bool = False  # Whether it has a parameter such as `*rest`.

    def __str__(self) -> str:
        return f"{self.name}({', '.join(each.name for each in self.parameters)})"

    def takes(self, count: int) -> bool:
        least = sum(not each.is_optional for each in self.parameters)
        return least <= count and (self.takes_more or count <= len(self.parameters))

    def call(self, text: str, may_fold: bool = False) -> str:
        r"""Show an input as a call. With `may_fold`, a long call has one argument on each line.

        >>> Signature("solution", (Parameter("prices"), Parameter("k"))).call("[2, 1]\n3\n")
        'solution(prices=[2, 1], k=3)'
        """
        names, lines = [f"{each.name}=" for each in self.parameters], values.lines_of(text)
        given = ["".join([*names[at : at + 1], line]) for at, line in enumerate(lines)]
        is_folded = may_fold and sum(map(len, given)) > _ONE_LINE
        between = ",\n" + " " * len(f"{self.name}(") if is_folded else ", "
        return f"{self.name}({between.join(given)})"


def kind_of(value: Any) -> ValueType | None:
    """Guess a type from one example value. None if it gives no clue, as an empty list does."""
    if isinstance(value, list):
        inner = next(filter(None, map(kind_of, value)), None)
        return inner and inner._replace(depth=inner.depth + 1)
    bases = {bool: Base.BOOLEAN, int: Base.LONG, float: Base.REAL, str: Base.STRING}
    return ValueType(bases[type(value)]) if type(value) in bases else None


def at_depth(name: str, depth: int) -> str:
    """The name of an element of a nested list, such as `grid[i][j]` for depth 2."""
    return name + "".join(f"[{index}]" for index in "ijklmn"[:depth])
