"""Whether an output is right, given the reference's."""

import re
from decimal import Decimal
from itertools import zip_longest

from stress.model.run import trimmed

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?", re.ASCII)
_WORD = re.compile(r"[^ \n]*[ \n]")


def are_alike(expected: str, actual: str) -> bool:
    """A line break equals a space."""
    if expected == actual:
        return True
    return trimmed(expected).replace("\n", " ") == trimmed(actual).replace("\n", " ")


def first_difference(expected: str, actual: str, tolerance: float | None) -> tuple[int, int] | None:
    """Where it is in each trimmed output."""
    texts = trimmed(expected), trimmed(actual)
    for right, given in zip_longest(*(_WORD.finditer(f"{text} ") for text in texts)):
        if not right or not given:
            in_expected = right.start() if right else len(texts[0])
            return in_expected, given.start() if given else len(texts[1])
        if not _is_near(right[0][:-1], given[0][:-1], tolerance):
            pairs = enumerate(zip(right[0][:-1], given[0][:-1], strict=False))
            shared = next((at for at, (a, b) in pairs if a != b), 0)
            return right.start() + shared, given.start() + shared
    return None


def _is_near(right: str, given: str, tolerance: float | None) -> bool:
    if right == given:
        return True
    if tolerance is None or not (NUMBER.fullmatch(right) and NUMBER.fullmatch(given)):
        return False
    allowed = Decimal(str(tolerance)) * max(Decimal(1), abs(Decimal(right)))
    return abs(Decimal(right) - Decimal(given)) <= allowed
