"""A statement in one form, whichever site it is from and however it was saved.

Its text is what a reader sees. Where the page marks a formula, that stands between dollar signs,
as in `$1 ≤ A_i ≤ 2 × 10^5$`. Text that the page sets as code stands between backquotes.
"""

from dataclasses import dataclass
from typing import NamedTuple

from stress.model import online_judges
from stress.model.online_judges import OnlineJudge


class Paragraph(NamedTuple):
    """A paragraph, an item of a list, or a block such as AtCoder's format of the input."""

    text: str  # Only a block has several lines.
    is_a_block: bool = False


class Example(NamedTuple):
    given: str  # For a function, one line of JSON for each parameter.
    answer: str


@dataclass(frozen=True, kw_only=True)
class Page:
    title: str = ""
    site: OnlineJudge = online_judges.UNKNOWN
    seconds: float | None = None
    megabytes: float | None = None

    story: tuple[Paragraph, ...] = ()
    constraints: tuple[Paragraph, ...] = ()
    input: tuple[Paragraph, ...] = ()
    output: tuple[Paragraph, ...] = ()
    is_interactive: bool = False

    examples: tuple[Example, ...] = ()
    parameters: tuple[str, ...] = ()  # If the examples are calls of a function.
    # The numbers that were taken for powers which a copy has flattened, such as ("105", "10^5").
    restored_powers: tuple[tuple[str, str], ...] = ()
    doubtful_powers: tuple[tuple[str, str], ...] = ()  # Bounds that may be such, and were left.
