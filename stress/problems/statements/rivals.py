"""Notice a claim that would hide inputs which another sentence allows.

Such a claim is left out, and its sentence is unread. A failure is then unconfirmed, where taking
the claim could have given a pass that was not earned.
"""

import re
from collections.abc import Sequence

_NUMBER = r"-?[0-9][0-9.,^{}×·* ]*"
_NAME = r"\|?[A-Za-z]\w*(?:\{[^{}]*\})?\|?"
_PLAIN_BOUND = re.compile(
    rf"(?:(?P<low>{_NUMBER}) ?(?:≤|<=) ?)?"
    rf"(?P<names>{_NAME}(?:, ?{_NAME})*)"
    rf"(?: ?(?:≤|<=?) ?(?P<high>{_NUMBER}))?"
)
_ORDER = re.compile(r": (?:distinct|sorted|reversed|increasing|decreasing)$")


def has_a_rival(meaning: str, accepted: Sequence[str]) -> bool:
    """Whether a name is given a second limit, as for a subtask, or is positive and yet may be 0.

    >>> [has_a_rival(each, ["0 ≤ n, k ≤ 900"]) for each in ("n ≤ 10", "1 <= k", "2 ≤ n", "m ≤ 9")]
    [True, True, False, False]
    """
    later = _PLAIN_BOUND.fullmatch(meaning)
    if not later:
        return False
    for earlier in filter(None, map(_PLAIN_BOUND.fullmatch, accepted)):
        if _names_in(earlier).isdisjoint(_names_in(later)):
            continue
        if earlier["high"] and later["high"]:
            return True
        if meaning.startswith("1 <= ") and (earlier["low"] or "").strip() == "0":
            return True
    return False


def is_an_order(meaning: str) -> bool:
    """Whether it makes values distinct or sorted. Words that were not read may deny that."""
    return bool(_ORDER.search(meaning))


def _names_in(bound: re.Match[str]) -> set[str]:
    return {name.partition("_")[0] + _own_index(name) for name in re.findall(_NAME, bound["names"])}


def _own_index(name: str) -> str:
    """The 1 of `c_1`, which may be a name of its own. `c_i` has none."""
    index = name.partition("_")[2]
    return "" if re.search("[ijk]", index) else index
