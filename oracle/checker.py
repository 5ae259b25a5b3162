"""Compare outputs with the right answers, as the judge does."""

import re

import numpy as np
from numpy.typing import NDArray

from oracle import bulk
from oracle.halving import Ints
from oracle.variant import Variant

# A number as a program prints it, and short enough for 64 bits.
NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_POSITIONS = re.compile(r"\A(?:(?:0|-?[1-9][0-9]{0,11}) )*+")


def lines(output: str) -> list[str]:
    """The output without what the judge ignores: blanks that end a line or the whole."""
    return [line.rstrip(" \t\r") for line in output.rstrip(" \t\r\n").split("\n")]


def as_output(numbers: Ints) -> str:
    """One K's numbers from a bulk answer, as the program printed them."""
    return "\n".join(map(str, numbers.tolist()))


def objection(variant: Variant, n: int, k: int, output: str) -> str | None:
    """None if the output is right. Otherwise why not, or "" where the values speak for themselves.

    >>> from oracle.variant_files import named
    >>> objection(named(13913), 5, 17, "4\\n5 10 9 19 17\\n")
    'step 3, 9 → 19, is not a move'
    """
    right = bulk.answer(variant, n, k)
    expected = [variant.unreachable] if right[0] == bulk.UNREACHABLE else list(map(str, right))
    if variant.asks == "path" and right[0] != bulk.UNREACHABLE:
        return _path_objection(variant, n, k, right[0], output.split())
    if lines(output) == expected:
        return None
    if output.split() == " ".join(expected).split():
        return "the values are right, but the spaces or line breaks are not"
    return ""


def wrong(variant: Variant, n: int, ks: Ints, numbers: Ints) -> NDArray[np.bool_]:
    """For each K, whether it is wrong to print its line of `numbers`, one number to a line."""
    right = bulk.answers(variant, n, ks)
    if numbers.shape != right.shape or variant.asks == "path":
        texts = map(as_output, numbers)
        pairs = zip(ks.tolist(), texts, strict=True)
        return np.array([objection(variant, n, k, text) is not None for k, text in pairs])
    differs: NDArray[np.bool_] = (numbers != right).any(axis=1)
    if variant.unreachable != str(bulk.UNREACHABLE):
        lost = right[:, 0] == bulk.UNREACHABLE
        differs[lost] = numbers[lost, 0].astype(str) != variant.unreachable
    return differs


def wrong_for(variant: Variant, n: int, ks: Ints, output: str) -> NDArray[np.bool_]:
    """For each K, whether this one output is wrong."""
    right = bulk.answers(variant, n, ks)[:, 0]
    first = (output.split() or [""])[0]
    # Only a K whose time is the first word, or that has no time, is worth a closer look.
    verdicts = np.ones(len(ks), bool)
    time = int(first) if NUMBER.fullmatch(first) else bulk.UNREACHABLE
    for index in np.flatnonzero((right == time) | (right == bulk.UNREACHABLE)):
        verdicts[index] = objection(variant, n, int(ks[index]), output) is not None
    return verdicts


def _path_objection(variant: Variant, n: int, k: int, time: int, words: list[str]) -> str | None:
    if words[:1] != [str(time)]:
        return ""
    if len(words) == 1:
        return "the path is missing"
    text = " ".join(words[1:]) + " "
    if odd := _POSITIONS.sub("", text, count=1):
        return f"the path holds {odd.split()[0][:40]!r}, which is not a position"
    path = np.fromstring(text, np.int64, sep=" ")
    if path[0] != n:
        return f"the path starts at {path[0]}, not at {n}"
    before, after = path[:-1], path[1:]
    costs = np.full(len(after), -1)
    for move in sorted(variant.moves, key=lambda move: -move.cost):
        costs[move.a * before + move.b == after] = move.cost
    for step in np.flatnonzero((costs < 0) | (after < variant.low) | (after > variant.high))[:1]:
        fault = "is not a move" if costs[step] < 0 else "leaves the range"
        return f"step {step + 1}, {before[step]} → {after[step]}, {fault}"
    if path[-1] != k:
        return f"the path ends at {path[-1]}, not at {k}"
    return None if costs.sum() == time else f"the path takes {costs.sum()} s, not {time}"
