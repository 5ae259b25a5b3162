"""The program that is being repaired: its syntax tree, its variables and clues from its failure."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Node
from stress.repair.dialects import Dialect
from stress.repair.edits.variables import Variables


class Clues(NamedTuple):
    """What the failure suggests about the bug."""

    line: int | None = None
    errors: str = ""
    may_overflow: bool = False
    uninitialised: frozenset[str] = frozenset()  # Variables that the compiler warns of.
    is_past_an_end: bool = False  # Whether an array index was out of range.
    bounds: tuple[int, ...] = ()  # The problem's bounds, in rising order.
    # The largest size that passes, and the problem's limit on that size.
    boundary: tuple[int, int] | None = None
    is_slow: bool = False  # Whether it exceeds the time limit on a large input.
    reads_much: bool = False
    # Whether its time grows faster than its input. If so, slow I/O is not the cause.
    is_steep: bool = False


class Subject:
    def __init__(self, text: str, dialect: Dialect, clues: Clues) -> None:
        self.text = text
        self.dialect = dialect
        self.clues = clues
        self.root = syntax.parse(text, dialect.grammar)
        self.variables = Variables(self.root)

    def nodes(self, kinds: Container[str]) -> Iterator[Node]:
        return (node for node in self.root.walk() if node.kind in kinds)
