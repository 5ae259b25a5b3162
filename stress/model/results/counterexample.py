"""A failure, as a report shows it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from stress.model.input import Input
from stress.model.message import plain
from stress.model.results.explanation import Diagnosis
from stress.model.results.figures import Picture
from stress.model.results.large import Boundary
from stress.model.ruling import Ruling
from stress.model.run import Run, trimmed
from stress.model.verdict import Verdict


class Side(NamedTuple):
    """The solutions that gave one output."""

    output: str
    names: tuple[str, ...]
    difference: int  # Where it first differs from the largest other side's.


@dataclass(frozen=True)
class Counterexample:
    ruling: Ruling
    expected: str
    # "proved" if every smaller input ran, "local" if shrinking found nothing smaller, else None.
    minimal: Literal["proved", "local"] | None = None
    fails_the_sample: bool = False  # Then the problem may have been guessed wrongly.
    was_forced: bool = False  # Whether it was first found on draws that we chose.
    is_large: bool = False  # Whether a shape made it. Then `about_input` describes it.
    boundary: Boundary | None = None
    about_input: str = ""
    about_expected: str = ""
    ways: tuple[str, ...] = ()  # For 12851, the fastest ways themselves, if they are few.
    file: Path | None = None  # Holds the whole input.
    pictures: tuple[Picture, ...] = field(default=(), compare=False, repr=False)
    replay: tuple[str, ...] = ()  # The command's arguments for this input.
    line: int | None = None  # Of the user's file, where it crashed or stood.
    sides: tuple[Side, ...] = ()  # Where solutions disagree. The largest is first.
    diagnosis: Diagnosis = field(default=Diagnosis(), compare=False, repr=False)

    @property
    def given(self) -> Input:
        return self.ruling.given

    @property
    def run(self) -> Run:
        return self.ruling.run

    @property
    def verdict(self) -> Verdict:
        return self.ruling.verdict

    @property
    def reason(self) -> str:
        """Why it failed, in English. Reports translate `ruling.reason` instead."""
        return plain(self.ruling.reason)

    @property
    def unsteady(self) -> bool:
        return self.ruling.unsteady

    @property
    def input(self) -> str:
        return self.given.text

    @property
    def actual(self) -> str:
        return trimmed(self.run.output)

    @property
    def errors(self) -> str:
        return self.run.errors

    @property
    def has_lost_a_thread(self) -> bool:
        """Whether a thread crashed. The exit status is then 0, so it looks like a wrong answer."""
        return self.verdict is Verdict.WRONG_ANSWER and "Exception in thread" in self.errors

    @property
    def pair(self) -> tuple[int, int] | None:
        return self.given.pair

    @property
    def n(self) -> int | None:
        return self.pair[0] if self.pair else None

    @property
    def k(self) -> int | None:
        return self.pair[1] if self.pair else None
