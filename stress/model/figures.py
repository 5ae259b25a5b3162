"""What a problem can add to a report, beside words."""

from collections.abc import Callable
from typing import NamedTuple


class Picture(NamedTuple):
    title: str
    description: str
    png: Callable[[], bytes]  # Drawing is slow, and only the page needs it.


class Steps(NamedTuple):
    """A search, step by step."""

    title: str
    legend: str
    lines: list[tuple[str, bool]]  # Each with whether it is the step that goes wrong.
