"""The bounds of one name within a formula that cannot be taken whole.

It may hold only for some queries, or compare the name with something that the language lacks.
"""

import re
from collections.abc import Iterator

_FORMULA = re.compile(r"\$([^$]+)\$")
_SIGN = re.compile(r" ?(≤|<=?) ?")
# A chain ends at an arrow, at a range of indexes, or at a comma before the next chain's number.
_BETWEEN_CHAINS = re.compile(r"[;⇒]|, (?=-?[0-9][^,]*[≤<])| ?\((?=[^()]*[≤<])")


def find(sentence: str, name: str) -> Iterator[str]:
    """Each bound of the name in a marked sentence, the nearest first.

    >>> list(find("If $t = 1$, then $0 ≤ x_i < f(y) ≤ 9 (1 ≤ i ≤ N)$.", "x"))
    ['0 ≤ x', 'x < f(y)', 'x ≤ 9']
    """
    for formula in _FORMULA.findall(sentence):
        for chain in _BETWEEN_CHAINS.split(formula):
            pieces = _SIGN.split(chain.strip())
            sides, signs = pieces[::2], pieces[1::2]
            places = [at for at, side in enumerate(sides) if _lists(side, name)]
            if not places:
                continue
            for at in reversed(range(places[0])):
                yield f"{sides[at]} {signs[at]} {name}"
            for at in range(places[-1], len(signs)):
                yield f"{name} {signs[at]} {sides[at + 1]}"


def _lists(side: str, name: str) -> bool:
    without_subscripts = re.sub(r"_(?:\w|\{[^{}]*\})", "", side)
    return name in (*side.split(", "), *without_subscripts.split(", "))
