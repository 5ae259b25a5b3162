"""All that the kinds of edit know of a program."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from stress.programs import syntax
from stress.programs.syntax import Node
from stress.repair.dialects import Dialect
from stress.repair.variables import Variables


class Clues(NamedTuple):
    """What its failure suggests."""

    line: int | None = None
    errors: str = ""
    may_overflow: bool = False
    uninitialised: frozenset[str] = frozenset()  # Variables that the compiler warns of.
    is_past_an_end: bool = False  # Of a table.
    bounds: tuple[int, ...] = ()  # The problem's, in rising order.
    boundary: tuple[int, int] | None = None  # The greatest size that passes, and the limit on it.
    is_slow: bool = False  # On large inputs only.
    reads_much: bool = False
    is_steep: bool = False  # Its time grows faster than its input, so reading is not the cause.


class Subject:
    def __init__(self, text: str, dialect: Dialect, clues: Clues) -> None:
        self.text, self.dialect, self.clues = text, dialect, clues
        self.root = syntax.parse(text, dialect.grammar)
        self.variables = Variables(self.root)

    def nodes(self, kinds: Container[str]) -> Iterator[Node]:
        return (node for node in self.root.walk() if node.kind in kinds)
