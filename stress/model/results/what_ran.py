"""What a check ran, how it ran, and what that cost. Every outcome has these."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from stress.model.evidence import Finding, Need
from stress.model.input import Input
from stress.model.message import Message
from stress.model.results.figures import Picture
from stress.model.results.growth import Growth
from stress.model.results.large import Large
from stress.model.ruling import Dropped
from stress.model.run import Run
from stress.model.tally import Sample
from stress.model.words import Noun

Number = int | Fraction

_LONGEST = 10**19  # A longer number is shown as its count of digits.
_POWERS = {10**power: f"10^{power}" for power in range(7, 1001)}


class Range(NamedTuple):
    """The values that a name had in the inputs that were judged."""

    name: str
    least: Number
    greatest: Number

    @property
    def words(self) -> Message:
        least, greatest = in_digits(self.least), in_digits(self.greatest)
        if self.least == self.greatest:
            return Message("{name} {value}", name=self.name, value=least)
        return Message(
            "{name} {least} to {greatest}", name=self.name, least=least, greatest=greatest
        )


def in_digits(number: Number) -> str:
    """A number as a statement would write it.

    >>> [in_digits(each) for each in (2500, -(10**9), Fraction(1, 4), 3 * 10**30)]
    ['2,500', '-10^9', '0.25', '31 digits']
    """
    sign = "-" if number < 0 else ""
    if abs(number) in _POWERS:
        return sign + _POWERS[abs(int(number))]
    if abs(int(number)) >= _LONGEST:
        digits = len(str(abs(int(number))))
        return Message("{sign}{digits} digits", sign=sign, digits=digits)
    return f"{int(number):,}" if number % 1 == 0 else f"{float(number):,.15g}"


class Stop(Enum):
    """Why a search ended."""

    FAILURE = auto()
    BUDGET_SPENT = auto()
    ALL_CASES_RAN = auto()
    ENGINE_DISAGREED = auto()
    INTERRUPTED = auto()
    ERROR = auto()


@dataclass(frozen=True, kw_only=True)
class Covered:
    """How many inputs were judged, and how far they reach."""

    cases: int = 0
    noun: Noun = Noun.INPUT
    words: str = ""
    finding: Finding = Need.SMALL_INPUTS.value  # Whether enough of them were judged.
    ranges: tuple[Range, ...] = ()  # The values of each name that were judged.
    exhaustive_max: int | None = None
    left: int = 0  # The cases that an exhaustive run has still to reach.
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True, kw_only=True)
class WhatRan:
    """The inputs and the solutions that a check ran."""

    covered: Covered = Covered()
    failures: int | None = None  # How many inputs failed. Only --keep-going counts them.
    dropped: tuple[Dropped, ...] = ()
    samples: tuple[Sample, ...] = ()
    samples_from: Path | None = None  # Where another tool saved them.
    only: Input | None = None  # The one input that was asked for.
    transcript: Run | None = None  # All that the program wrote, when one input was asked for.
    now_passes: Input | None = None  # It failed in the last check.
    compared: tuple[str, ...] = ()  # All the solutions of its cross-check.


@dataclass(frozen=True, kw_only=True)
class HowItRan:
    """How the program was built and run, and how the check ended."""

    stop: Stop = Stop.ERROR
    later_error: str = ""  # What went wrong after the outcome was known. The outcome stands.
    engine: str = ""
    fallback: str = ""  # Why there was no faster engine.
    standard: str = ""  # Such as C++20, if the usual standard did not compile it.
    set_aside: Path | None = None  # The old checkpoint, if its engine turned out to be wrong.
    other_notes: tuple[str, ...] = ()  # Such as those about the problem's references.

    @property
    def no_faster_engine(self) -> str:
        if not self.fallback:
            return ""
        return Message("no faster engine: {why}", why=self.fallback)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if self.standard:
            notes.append(
                Message(
                    "it was built as {standard}; choose that when you submit it",
                    standard=self.standard,
                )
            )
        if self.set_aside:
            notes.append(
                Message(
                    "what may rest on that engine is in {copy}, and does not count",
                    copy=self.set_aside,
                )
            )
        return *notes, *self.other_notes


@dataclass(frozen=True, kw_only=True)
class Costs:
    """The time and memory that the program was allowed, and what it used."""

    time_limit: float = 0
    memory_limit: float = 0
    slowest: tuple[float, Input] | None = None  # Of the small inputs.
    largest: Large | None = None  # The large inputs, even if they fell short of the limits.
    growth: Growth | None = None
