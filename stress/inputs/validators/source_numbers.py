"""Find the numbers in a validator's source code, since its bounds are among them."""

import re

_NUMBER = r"\d[\d_']*(?:\.\d+)?(?:e\d{1,2})?"
_POWER = rf"{_NUMBER}[uUlL]*(?:\s*(?:\*\*|<<)\s*\d{{1,2}}\b)?"
_PRODUCT = re.compile(rf"(?<![\w.])({_POWER})(?:\s*\*\s*({_POWER}))?")
_LARGEST = 2**61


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
    base, *rest = re.split(r"(\*\*|<<)", re.sub(r"[\s_'uUlL]", "", power)[:40])
    number = int(base) if base.isdigit() else int(min(float(base), _LARGEST + 1e9))
    if not rest:
        return number
    return number ** int(rest[1]) if rest[0] == "**" else number << int(rest[1])
