"""What a problem can add to a report, beside words."""

from collections.abc import Callable
from typing import NamedTuple


class Key(NamedTuple):
    """One entry of a legend. It is not drawn, since matplotlib's fonts have no Korean."""

    sign: str
    colour: str
    meaning: str


class Picture(NamedTuple):
    title: str
    description: str
    png: Callable[[], bytes]  # Drawing is slow, and only the page needs it.
    legend: tuple[Key, ...] = ()


class Step(NamedTuple):
    text: str
    changes: str = ""
    is_wrong: bool = False


class Steps(NamedTuple):
    """A run, step by step."""

    title: str
    legend: str
    lines: list[Step]
