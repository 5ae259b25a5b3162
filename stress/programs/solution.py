"""What a user wants checked, before it is loaded."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from stress.programs import function_server
from stress.programs.functions.entry import Entry
from stress.programs.wiring import Wiring

# Calls a function with an input's text, and returns the output. The child process imports it by
# name.
Caller = Callable[[Any, str], str | bytes]


class Function(NamedTuple):
    call: Callable[..., object]
    caller: Caller = function_server.call
    bundled_name: str = ""  # Set for a bundled solver, which the child process imports.


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A file, a command with or without a file, or a function."""

    path: Path | None = None
    run: str | None = None
    function: Function | None = None

    # These are the options of the same names.
    language: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    sanitize: bool = False

    wiring: Wiring | None = None
    entry: Entry | None = None  # If the file is a function.
    stdin_for_files: bool = False  # Whether it gets stdin when it opens a local input file.
    as_read: str | None = None  # The text when first read. The user may save again during a check.
    edited: str | None = None  # An edited text to use in place of the file's.

    @property
    def name(self) -> str:
        if self.function:
            return self.function.bundled_name or function_server.name_of(self.function.call)
        return str(self.path or self.run)

    @property
    def arguments(self) -> tuple[str, ...]:
        """The command's options that change how it runs."""
        words: list[str] = []
        for name in "language", "run", "time_limit", "memory_limit":
            if value := getattr(self, name):
                words += f"--{name.replace('_', '-')}", str(value)
        return (*words, "--sanitize") if self.sanitize else tuple(words)
