"""Find the constants in source code.

A validator's bounds are among them, and so are the values at which a solution changes its mind.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

_NUMBER = r"\d[\d_']*(?:\.\d+)?(?:e\d{1,2})?"
_POWER = rf"{_NUMBER}[uUlL]*(?:\s*(?:\*\*|<<)\s*\d{{1,3}}\b)?"
_PRODUCT = re.compile(rf"(?<![\w.])({_POWER})(?:\s*\*\s*({_POWER}))?")
_SUM = re.compile(rf"(?<![\w.])({_POWER})(?:\)?\s*([-+])\s*(\d{{1,4}})\b)?")
_QUOTED = re.compile(r"""(["'])([ -~]*?)\1""")
_LARGEST = 2**61
_MOST_OF_A_KIND, _LONGEST_WORD, _LARGEST_SUM = 60, 20, 2**1000
_LONGEST_LITERAL = 40
_COMMON = 3  # Every search is full of the numbers up to this.


class Constants(NamedTuple):
    """The numbers and the quoted texts of some programs."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


def constants_in(codes: Iterable[str]) -> Constants:
    """
    >>> constants_in(["mod = 10**9 + 7; if s == 'the' or n > 255: pass"])
    Constants(numbers=(7, 255, 1000000000, 1000000007), words=('the',))
    """
    code = "\n".join(codes)
    sums = {_value(first) + int(sign + second or 0) for first, sign, second in _SUM.findall(code)}
    numbers = sorted(each for each in {*numbers_in(code), *sums} if _COMMON < each < _LARGEST_SUM)
    quoted = dict.fromkeys(word for _, word in _QUOTED.findall(code))
    words = [word for word in quoted if 0 < len(word) <= _LONGEST_WORD]
    step = 1 + len(numbers) // _MOST_OF_A_KIND  # A table of numbers is thinned evenly.
    return Constants(tuple(numbers[::step]), tuple(words[:_MOST_OF_A_KIND]))


def numbers_in(code: str) -> list[int]:
    """
    >>> numbers_in("assert n <= 2 * 10**5 and a1 < 1_000; x <= 1e9; y < (1LL << 20)")
    [2, 1000, 100000, 200000, 1048576, 1000000000]
    """
    found = set()
    for factors in _PRODUCT.findall(code):
        first, second = (_value(each) if each else 1 for each in factors)
        found |= {first, second, first * second}
    return sorted(number for number in found if 1 < number <= _LARGEST)


def value_of(code: str) -> int | None:
    """The value of code that is one number, or None.

    >>> [value_of(code) for code in ("1 << 4", "1e3 ", "n + 1")]
    [16, 1000, None]
    """
    return _value(code) if re.fullmatch(_POWER, code.strip()) else None


def _value(power: str) -> int:
    base, *rest = re.split(r"(\*\*|<<)", re.sub(r"[\s_'uUlL]", "", power))
    base = base[:_LONGEST_LITERAL]
    number = int(base) if base.isdigit() else int(min(float(base.rstrip("e")), _LARGEST + 1e9))
    if not rest:
        return number
    return number ** int(rest[1]) if rest[0] == "**" else number << int(rest[1])
