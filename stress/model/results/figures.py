"""Pictures and step-by-step traces that a problem can add to a report."""

from collections.abc import Callable
from typing import NamedTuple


class Key(NamedTuple):
    """One entry of a legend. It is shown as HTML, since matplotlib's fonts have no Korean."""

    sign: str
    colour: str
    meaning: str


class Picture(NamedTuple):
    title: str
    description: str
    png: Callable[[], bytes]  # A function, since drawing is slow and only the HTML report needs it.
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
