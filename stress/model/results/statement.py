"""What was taken from a problem's statement, as a report shows it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class AsRead:
    path: Path
    is_named: bool  # By --statement. Otherwise it was found.

    # How its input was read. These are empty if something else makes the inputs.
    constraints: str = ""
    missing: tuple[str, ...] = ()  # What each `?` in them stands for.
    why_unused: str = ""  # If nothing is missing, and yet no input is made from them.
    unread: tuple[str, ...] = ()
    supplied: tuple[str, ...] = ()
    restored_powers: tuple[tuple[str, str], ...] = ()
    doubtful_powers: tuple[tuple[str, str], ...] = ()
    is_tested: bool = False  # Whether a sample fits the constraints.
    assumes: tuple[str, ...] = ()  # For a failure on an input that is not stored.

    comparing: tuple[str, ...] = ()  # The options that it stands for, such as `--ignore-case`.

    @property
    def is_of_the_input(self) -> bool:
        """Whether it was read for its input too, with or without success."""
        return bool(self.constraints or self.missing)

    @property
    def makes_inputs(self) -> bool:
        return bool(self.constraints) and not (self.missing or self.why_unused)
