"""Read an output as the judge does. Each `why_not` gives None for a right one."""

import re

import numpy as np

from oracle.variant import Variant

_POSITIONS = re.compile(r"\A(?:(?:0|-?[1-9][0-9]{0,11}) )*+")


def lines(output: str) -> list[str]:
    """The output without what the judge ignores: blanks that end a line or the whole."""
    return [line.rstrip(" \t\r") for line in output.rstrip(" \t\r\n").split("\n")]


def why_not_these_lines(expected: list[str], output: str) -> str | None:
    if lines(output) == expected:
        return None
    if output.split() == " ".join(expected).split():
        return "the values are right, but the spaces or line breaks are not"
    return ""


def why_not_a_fastest_path(
    variant: Variant, n: int, k: int, time: int, words: list[str]
) -> str | None:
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
