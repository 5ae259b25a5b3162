"""What a user can ask of a check. The command line and the Python API both fill this in."""

import re
from dataclasses import dataclass, fields
from math import inf
from typing import Any, Literal

from stress.model.verdict import CheckError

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

    mode: Mode = "auto"
    max: int | None = None
    budget: float | None = None
    cases: int | None = None
    seed: int | None = None
    jobs: int | None = None
    case: tuple[int, int] | None = None
    engine: EngineChoice = "auto"
    language: str | None = None
    run: str | None = None
    entry: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    sanitize: bool = False
    keep_going: bool = False
    checkpoint: str | None = None
    scheduler: str | None = None
    # Each of these five is a path. In the API, a generator or a reference can also be a function.
    generator: tuple[Any, ...] = ()
    reference: tuple[Any, ...] = ()
    validator: Any = None
    checker: Any = None
    interactor: Any = None
    constraints: str | None = None  # A path, or the text itself.
    tolerance: float | None = None
    ignore_case: bool = False
    files: tuple[str, str] | None = None
    input: str | None = None
    collection: str | None = None
    repair: float | None = None
    large: float | None = None
    save: str | None = None

    def __post_init__(self) -> None:
        for name in "budget", "cases", "jobs", "time_limit", "memory_limit":
            value = getattr(self, name)
            if value is not None and not 0 < value < inf:
                raise CheckError(
                    "--{option} must be a finite number above 0, not {value}",
                    option=name.replace("_", "-"),
                    value=value,
                )
        for name in "tolerance", "repair", "large":
            value = getattr(self, name)
            if value is not None and not 0 <= value < inf:
                raise CheckError(
                    "--{option} must be a finite number from 0 up, not {value}",
                    option=name,
                    value=value,
                )
        if (self.tolerance or 0) >= 1:  # Nearly any number would pass.
            raise CheckError(
                "--tolerance must be below 1, as in 1e-6, not {value:g}", value=self.tolerance
            )
        if self.tolerance is not None and self.checker:
            raise CheckError("--checker takes the place of --tolerance")
        if self.ignore_case and self.checker:
            raise CheckError("--checker takes the place of --ignore-case")
        if self.files and self.interactor:
            raise CheckError("an interactor talks on stdin and stdout, so leave out --files")
        if self.files and not are_file_names(*self.files):
            raise CheckError("--files takes two different names with no folder, as in a.in a.out")
        if self.jobs and self.jobs > MAX_JOBS:
            raise CheckError("--jobs must be at most {most}", most=MAX_JOBS)
        if self.checkpoint and (self.mode != "exhaustive" or self.case):
            raise CheckError("--checkpoint needs --mode exhaustive, and no --case")
        if self.run is not None and (self.language or self.sanitize):
            raise CheckError("--run takes the place of --language, and cannot be sanitized")
        if self.entry and (self.run is not None or self.files or self.interactor):
            raise CheckError("--entry is for a function; leave out --run, --files and --interactor")

    @property
    def makes_inputs(self) -> bool:
        return bool(self.generator) or self.constraints is not None


def are_file_names(one: str, other: str) -> bool:
    """Whether they are two different plain file names, on any system."""
    are_plain = all(re.fullmatch(r"\w[\w .+-]{0,99}", name) for name in (one, other))
    return are_plain and one.lower() != other.lower()


NAMES = [field.name for field in fields(Options)]
