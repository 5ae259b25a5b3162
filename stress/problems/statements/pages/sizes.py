"""How large a statement may be. Each bound keeps one step of the reading to a part of a second."""

from typing import NamedTuple

from stress.model.message import Message


class TooLarge(Exception):
    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class Bound(NamedTuple):
    most: int
    reason: Message

    def check(self, size: int) -> None:
        if size > self.most:
            raise TooLarge(self.reason)


def _most(most: int, things: Message) -> Bound:
    return Bound(most, Message("it has more than {most} {things}", most=most, things=things))


CHARACTERS = _most(2_000_000, Message("characters"))
TAGS = _most(60_000, Message("tags"))
DEPTH = _most(100, Message("levels of nested tags"))
LINES = _most(10_000, Message("lines"))
COPIED_LINES = _most(100_000, Message("lines"))
HEADINGS = _most(300, Message("headings"))
MARKDOWN = _most(40_000, Message("characters of Markdown"))
PROSE = _most(60_000, Message("characters of prose"))
FORMULAS = _most(12_000, Message("characters of formulas"))
CALLS = _most(100_000, Message("characters in the examples of a function"))
