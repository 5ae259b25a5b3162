"""An edit of a program's text, with an estimate of how likely it is to be the repair."""

from typing import NamedTuple

from stress.programs.languages.syntax import Change, Node


class Edit(NamedTuple):
    # About 0 for a very likely edit, and 5 for an unlikely one. The lowest is tried first.
    rarity: float
    changes: tuple[Change, ...]  # Sorted by position.
    is_doubtful: bool = False  # Whether it is of a kind that often passes by luck.

    @property
    def start(self) -> int:
        return self.changes[0].start

    @property
    def end(self) -> int:
        return self.changes[-1].end

    @property
    def size(self) -> int:
        return sum(max(end - start, len(text)) for start, end, text in self.changes)


def make_edit(rarity: float, *changes: Change) -> Edit:
    return Edit(rarity, tuple(sorted(changes)))


def put(node: Node, text: str) -> Change:
    return Change(node.start, node.end, text)


def exchanged(one: Node, other: Node) -> tuple[Change, Change]:
    return put(one, other.text), put(other, one.text)
