"""The blocks that every form of a statement becomes, and the marks inside their text."""

import re
from enum import Enum, auto
from typing import NamedTuple

# These are noncharacters, which Unicode keeps for a program's own use. Each pair encloses a span.
FORMULA, END_FORMULA = "\ufdd0", "\ufdd1"  # The span is LaTeX.
CODE, END_CODE = "\ufdd2", "\ufdd3"
MARKS = re.compile("[\ufdd0-\ufdd3]")


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    PRE = auto()  # Its lines and blanks matter.
    QUOTE = auto()  # A line for each paragraph. It may be prose, or the format of the input.
    TABLE = auto()


class Block(NamedTuple):
    kind: Kind
    text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()  # The cells of a table.


def as_formula(latex: str) -> str:
    return FORMULA + unmarked(latex) + END_FORMULA


def as_code(text: str) -> str:
    return CODE + unmarked(text) + END_CODE


def unmarked(text: str) -> str:
    return MARKS.sub("", text)


def plain(text: str) -> str:
    """The text on one line, with single blanks and no marks."""
    return " ".join(unmarked(text).split())
