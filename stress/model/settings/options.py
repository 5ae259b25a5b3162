"""What a user can ask of a check. The command line and the Python API both fill this in."""

import re
from dataclasses import dataclass, fields
from math import inf
from typing import Any, Literal

from stress.model.verdict import BadOption

# Long enough for about 200 fresh Python processes, short enough to wait for.
DEFAULT_BUDGET = 4.0
DEFAULT_REPAIR = 10.0  # For a single file at the command line.
DEFAULT_LARGE = 1.0  # To look for worse large inputs than the standard ones.
MAX_JOBS = 1024
COLLECTION_VARIABLE = "SULLAE_COLLECTION"

Mode = Literal["auto", "exhaustive", "random"]
EngineChoice = Literal["auto", "fresh"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each field is the command-line option of the same name (docs/usage.md)."""

    # The problem. Each program is a path. In the API, the first two can also be functions.
    generator: tuple[Any, ...] = ()
    reference: tuple[Any, ...] = ()
    validator: Any = None
    checker: Any = None
    interactor: Any = None
    constraints: str | None = None  # A path, or the text itself.
    statement: str | None = None  # A path, or - for stdin.
    tolerance: float | None = None
    ignore_case: bool = False
    any_order: bool = False
    files: tuple[str, str] | None = None
    entry: str | None = None
    collection: str | None = None
    # The inputs.
    input: str | None = None
    case: tuple[int, int] | None = None
    max: int | None = None
    checkpoint: str | None = None
    mode: Mode = "auto"
    budget: float | None = None
    cases: int | None = None
    large: float | None = None
    seed: int | None = None
    keep_going: bool = False
    # How the solution runs.
    language: str | None = None
    run: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    sanitize: bool = False
    engine: EngineChoice = "auto"
    jobs: int | None = None
    scheduler: str | None = None
    # After the check.
    repair: float | None = None
    save: str | None = None

    def __post_init__(self) -> None:
        """Refuse a bad value. Whether an option fits the check is for `refusals.py` to say."""
        for name in "budget", "cases", "jobs", "time_limit", "memory_limit":
            _require_above_zero(name, getattr(self, name))
        for name in "tolerance", "repair", "large":
            _require_from_zero_up(name, getattr(self, name))
        if self.tolerance and self.tolerance >= 1:  # Nearly any number would pass.
            raise BadOption(
                "--tolerance must be below 1, as in 1e-6, not {value:g}", value=self.tolerance
            )
        if self.files and not are_file_names(*self.files):
            raise BadOption("--files takes two different names with no folder, as in a.in a.out")
        if self.statement == self.input == "-":
            raise BadOption("--statement and --input cannot both be stdin; save one as a file")
        if self.jobs and self.jobs > MAX_JOBS:
            raise BadOption("--jobs must be at most {most}", most=MAX_JOBS)

    @property
    def given(self) -> list[str]:
        """The names of the options that do not have their default value."""
        return [each.name for each in fields(self) if getattr(self, each.name) != each.default]

    @property
    def makes_inputs(self) -> bool:
        return bool(self.generator) or self.constraints is not None or self.statement is not None


def _require_above_zero(name: str, value: float | None) -> None:
    if value is not None and not 0 < value < inf:
        raise BadOption(
            "--{option} must be a finite number above 0, not {value}",
            option=name.replace("_", "-"),
            value=value,
        )


def _require_from_zero_up(name: str, value: float | None) -> None:
    if value is not None and not 0 <= value < inf:
        raise BadOption(
            "--{option} must be a finite number from 0 up, not {value}", option=name, value=value
        )


def are_file_names(one: str, other: str) -> bool:
    """Whether they are two different plain file names, on any system."""
    are_plain = all(re.fullmatch(r"\w[\w .+-]{0,99}", name) for name in (one, other))
    return are_plain and one.lower() != other.lower()


NAMES = [field.name for field in fields(Options)]
