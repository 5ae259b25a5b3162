"""The part of a long text that a report has room for."""

import re
from typing import NamedTuple

from rich.cells import cell_len

from stress.model.message import Counted
from stress.reports.escaping import printable
from stress.reports.folding import clipped
from stress.reports.language import say, translated

_CONTEXT, _MARGIN = 3, 40  # Lines and cells on each side of a mark, at most.


class Room(NamedTuple):
    width: int = 200
    lines: int = 14


def excerpt(text: str, room: Room = Room()) -> str:  # noqa: B008 (it is a tuple)
    """The start and the end of a long text, where a runtime puts the line and the cause."""
    lines = translated(text).rstrip().split("\n")
    if len(lines) > room.lines:
        end = (room.lines - 1) // 2
        start = room.lines - 1 - end
        lines[start:-end] = [_gap(len(lines) - start - end)]
    return "\n".join(_fitted(line, room.width) for line in lines)


def with_visible_blanks(text: str) -> str:
    r"""For an output that is wrong only in them.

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
    context, margin = min(_CONTEXT, max(0, room.lines - 4) // 2), min(_MARGIN, room.width // 2)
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
