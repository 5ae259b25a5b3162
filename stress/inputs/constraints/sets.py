"""Rewrite a set, as in `t in {1, 2}`, as choices or as a range."""

import re
from itertools import pairwise
from typing import NamedTuple

_NAME = r"[^\W\d_]\w*(?:\{[^{}]*\}|(?:\[\w+\])*)"
_NAMES = rf"(?:^|(?<=[,(])|(?<=\band )) ?(?P<names>{_NAME}(?: ?, ?{_NAME})*)"
_IN_A_SET = re.compile(rf"{_NAMES} in ?\{{(?P<items>(?:\"[^\"]*\"|`.`|[^{{}}\"`])*)\}}")
_IN_AN_INTERVAL = re.compile(rf"{_NAMES} in ?\[(?P<low>[^][,]+),(?P<high>[^][,]+)\]")
_INDEX_IN_TURN = re.compile(r"(?<![\w{,])(?P<names>[ijk]) ?= ?(?P<items>\d+ ?,[^()<>=]+?)(?=\)|$)")
_ITEM = r'"[^"\s]+"|`\S`|-?[1-9][0-9]*|0|[^\W\d_]+|[^\w\s,|"`…]'
_ITEMS = re.compile(rf" ?(?:{_ITEM})(?: ?, ?(?:{_ITEM}))* ?")
_WITH_DOTS = re.compile(
    r" ?(?P<listed>-?\d{1,30}(?: ?, ?-?\d{1,30})*) ?,? ?… ?,? ?(?P<last>[^,…]+)"
)


class Choices(NamedTuple):
    names: str
    items: list[str]  # A text is in quotes, unless it was written without.
    rest: str  # What else the statement says.


def with_ranges(text: str) -> str:
    """Rewrite each interval, and each set of consecutive numbers with dots, as a comparison.

    >>> [with_ranges(each) for each in ("x in [0, N]", "x in {1, 2, …, N}", "(i = 1, 2, 3)")]
    ['0 <= x <=  N', '1 <= x <= N', '(1 <= i <= 3)']
    """
    text = _IN_AN_INTERVAL.sub(r"\g<low> <= \g<names> <= \g<high>", text)
    return _INDEX_IN_TURN.sub(_as_a_range, _IN_A_SET.sub(_as_a_range, text))


def _as_a_range(found: re.Match[str]) -> str:
    items = found["items"]
    if dotted := _WITH_DOTS.fullmatch(items):
        listed, last = dotted["listed"].split(","), dotted["last"]
    elif found["names"] in ("i", "j", "k") and re.fullmatch(r"\d{1,9}(?: ?, ?\d{1,9})+", items):
        listed = items.split(",")
        last = listed[-1]
    else:
        return found[0]
    if any(int(other) - int(one) != 1 for one, other in pairwise(listed)):
        return found[0]
    return f"{listed[0]} <= {found['names']} <= {last.strip()}"


def choices(text: str) -> Choices | None:
    """The first set of plain values in a statement, or None."""
    found = _IN_A_SET.search(text)
    if not found or not _ITEMS.fullmatch(found["items"]):
        return None
    items = [re.sub("^`(.)`$", r'"\1"', each) for each in re.findall(_ITEM, found["items"])]
    parts = (part.strip(" ,.") for part in (text[: found.start()], text[found.end() :]))
    rest = " and ".join(re.sub(r"^and | and$", "", part) for part in parts if part)
    return Choices(found["names"], items, rest)
