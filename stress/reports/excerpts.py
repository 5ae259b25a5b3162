"""The part of a long text that a report has room for."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from stress.model.message import Counted, Message
from stress.reports.escaping import printable
from stress.reports.folding import clipped
from stress.reports.language import say, translated

_CONTEXT, _MARGIN = 3, 40  # Lines and cells on each side of a mark, at most.
_LONGEST_REPEAT = 4  # Lines in a group that repeats.
_SEARCHED = 500_000  # Characters. A longer text is not searched for repeats.


class Room(NamedTuple):
    width: int = 200
    lines: int = 14


def excerpt(text: str, room: Room = Room()) -> str:  # noqa: B008 (it is a tuple)
    r"""Shorten a text to fit the room: fold its repeats, and then keep its start and its end.

    >>> print(excerpt("1 1\n" * 90 + "17 21\n" + "0 " * 200 + "5", Room(lines=5)))
    1 1
    … the same 89 more times …
    17 21
    0 (×200) 5
    """
    lines = translated(text).rstrip().split("\n")
    counts = [1] * len(lines)  # How many of the text's lines each stands for.
    if len(lines) > room.lines and len(text) < _SEARCHED:
        lines, counts = map(list, zip(*_without_repeats(lines), strict=True))
    if len(lines) > room.lines:
        end = (room.lines - 1) // 2
        start = room.lines - 1 - end
        lines[start:-end] = [_gap(sum(counts[start:-end]))]
    return "\n".join(_fitted(_with_counts(line, room.width), room.width) for line in lines)


def _without_repeats(lines: list[str]) -> Iterator[tuple[str, int]]:
    at = 0
    while at < len(lines):
        for period in range(1, _LONGEST_REPEAT + 1):
            end = at + period
            while end < len(lines) and lines[end] == lines[end - period]:
                end += 1
            if (times := (end - at) // period - 1) > 1:
                break
        else:
            period, times = 1, 0
        yield from ((line, 1) for line in lines[at : at + period])
        if times:
            again = Message("… the same {times:,} more times …", times=times)
            if period > 1:
                again = Message(
                    "… those {lines} lines {times:,} more times …", lines=period, times=times
                )
            yield translated(again), period * times
        at += period * (times + 1)


def _with_counts(line: str, width: int) -> str:
    """A line that is too long, with each run of one word written once."""
    if not width < len(line) < _SEARCHED:
        return line
    runs = ((word, len(list(run))) for word, run in groupby(line.split(" ")))
    return " ".join(
        f"{w} (×{n:,})" if w and n > _LONGEST_REPEAT else " ".join([w] * n) for w, n in runs
    )


def with_visible_blanks(text: str) -> str:
    r"""Mark the spaces and blank lines of an output that is wrong only in those.

    >>> print(with_visible_blanks("\n 1  2 3"))
    (blank line)
    ·1··2 3
    """
    marked = re.sub(
        r"(?m)^ +| {2,}|\t", lambda found: found[0].replace(" ", "·").replace("\t", "→"), text
    )
    return re.sub(r"(?m)^$", say("(blank line)"), marked)


def around(text: str, offset: int, room: Room) -> str:
    r"""The lines near an offset, with a mark under it.

    >>> print(around("7\n1 2 3", 4, Room()))
    7
    1 2 3
      ^
    """
    *before, start = text[:offset].split("\n")
    rest, *after = text[offset:].split("\n")
    context = min(_CONTEXT, max(0, room.lines - 4) // 2)
    margin = min(_MARGIN, room.width // 2)
    if (skipped := len(before) - context) > 1:
        before[:skipped] = [_gap(skipped)]
    if (skipped := len(after) - context) > 1:
        after[context:] = [_gap(skipped)]
    start = clipped(printable(start[-4 * margin :]).expandtabs()[::-1], margin)[::-1]
    marked = start + _fitted(rest, margin), " " * cell_len(start) + "^"
    return "\n".join(_fitted(line, room.width) for line in (*before, *marked, *after))


def _gap(count: int) -> str:
    return translated(Counted("… {count} more line …", "… {count:,} more lines …", count=count))


def _fitted(line: str, width: int) -> str:
    return clipped(printable(line[: 4 * width]).expandtabs(), width)
