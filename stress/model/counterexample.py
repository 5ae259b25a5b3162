"""A failure, as a report shows it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from stress.model.case import Case, Input
from stress.model.figures import Picture
from stress.model.run import Run, trimmed
from stress.model.verdict import Verdict


@dataclass(frozen=True)
class Counterexample:
    given: Input
    run: Run
    verdict: Verdict
    reason: str
    region: Case  # Failures are counted by region, which keeps the count small in memory.
    unsteady: bool = False  # The same input has also given another result.

    # The problem fills in the rest before the counterexample is shown.
    expected: str = ""
    # "proved" if every smaller input ran, "local" if shrinking found nothing smaller, else None.
    minimal: Literal["proved", "local"] | None = None
    fails_the_sample: bool = False  # Of a problem that was only guessed from the file's name.
    about_input: str = ""
    about_expected: str = ""
    ways: tuple[str, ...] = ()  # What the expected output counts, where that is few.
    difference: tuple[int, int] | None = None  # Where it starts in `expected` and in `actual`.
    file: Path | None = None  # Holds the whole input.
    pictures: tuple[Picture, ...] = field(default=(), compare=False, repr=False)
    replay: tuple[str, ...] = ()  # The command's arguments for this input.
    line: int | None = None  # Of the user's file, where it crashed or stood.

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
        """A crash in a thread leaves the exit status at 0, so it shows as a wrong answer."""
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
