"""An edit, and how likely it is to be the one that a program needs."""

from typing import NamedTuple

from stress.programs.syntax import Change, Node


class Edit(NamedTuple):
    rarity: float  # From 0 for an edit that is nearly sure to about 5. The least is tried first.
    changes: tuple[Change, ...]  # In order.
    is_doubtful: bool = False  # Such an edit often passes by accident.

    @property
    def start(self) -> int:
        return self.changes[0].start

    @property
    def end(self) -> int:
        return self.changes[-1].end

    @property
    def size(self) -> int:
        return sum(max(end - start, len(text)) for start, end, text in self.changes)


def of(rarity: float, *changes: Change) -> Edit:
    return Edit(rarity, tuple(sorted(changes)))


def put(node: Node, text: str) -> Change:
    return Change(node.start, node.end, text)


def exchanged(one: Node, other: Node) -> tuple[Change, Change]:
    return put(one, other.text), put(other, one.text)
