"""One labelled line of a report, and the room that its value may take."""

from typing import Literal, NamedTuple

from stress.reports.excerpts import Room
from stress.reports.language import say

PAGE = Room(lines=4 * Room().lines)  # For an input and its outputs on a page or in a log.
PROSE = Room(width=500)  # Wide, since a message is folded and ends with its advice.


class Line(NamedTuple):
    label: str
    value: str
    remark: str = ""
    # A hint is our prose and a message is a tool's own words, and neither has a label.
    kind: Literal["words", "code", "repair", "hint", "message"] = "words"
    pieces: tuple[str, ...] = ()  # Of a value to paste, which may be broken only between them.


Paragraph = list[Line]


def to_paste(label: str, *pieces: str, remark: str = "") -> Line:
    """A line whose value the user will copy, such as a command or a path."""
    return Line(label, " ".join(pieces), remark, pieces=pieces)


def or_nothing(text: str) -> str:
    return text or say("(nothing)")
