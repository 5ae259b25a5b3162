"""Why a program fails, and the edit that cures it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from stress.model.input import Input
from stress.model.results.figures import Steps
from stress.model.run import Fault


class UndefinedBehaviour(NamedTuple):
    """What a sanitizer saw, whatever the program printed."""

    given: Input
    fault: Fault
    line: int | None
    source_line: str

    @property
    def what(self) -> str:
        return self.fault.words


class Place(NamedTuple):
    """A line of the user's file, and what is said of it."""

    line: int
    source_line: str
    about: str
    is_endless: bool = False


class Repair(NamedTuple):
    """A small edit with which the program passes."""

    line: int  # The first that it changes.
    diff: str  # For `patch`.
    cases: int  # How many the edited file passed.
    edited: str
    is_checked: bool = True  # Whether answers were, and not only crashes and limits.


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """What in the user's file causes one counterexample, and how to cure it."""

    source: str = ""  # The text of the file.
    place: Place | None = None
    warnings: tuple[Place, ...] = ()  # The compiler's.
    repair: Repair | None = None
    no_repair: str = ""  # Why no repair was found, if one was looked for.


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """What the sanitizers and the problem's hints say of a program. A pass has one too."""

    hints: tuple[str, ...] = ()
    behaves_like: str | None = None  # A catalogued mistake.
    solves: str | None = None  # Another problem, which the program answers rightly.
    undefined_behaviour: UndefinedBehaviour | None = None
    steps: Callable[[], Sequence[Steps]] = field(default=tuple, compare=False)
    is_sanitized: bool = False  # Whether the sanitizers ran the inputs that they were given.
    notes: tuple[str, ...] = ()  # Why a part of it is missing.
