"""One run of a program: what it is given, and how it ends."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from stress.model.verdict import Verdict


class Request(NamedTuple):
    """What one run is given."""

    stdin: str
    arguments: tuple[str, ...] = ()


class Cause(Enum):
    CRASH = auto()
    LOCAL_FILE = auto()  # It opened a file that only its author has.
    OVERFLOW = auto()  # A sanitizer saw this or one of the next two.
    UNDEFINED_BEHAVIOUR = auto()
    FULL_STACK = auto()  # Its own checks take up much of that.
    CPU_TIME = auto()
    ASLEEP = auto()
    MEMORY = auto()
    ALLOCATION = auto()  # The runtime refused it more memory.
    OUTPUT = auto()

    @property
    def verdict(self) -> Verdict:
        return _LIMITS.get(self, Verdict.RUNTIME_ERROR)


_LIMITS = {
    **dict.fromkeys([Cause.CPU_TIME, Cause.ASLEEP], Verdict.TIME_LIMIT),
    **dict.fromkeys([Cause.MEMORY, Cause.ALLOCATION], Verdict.MEMORY_LIMIT),
    Cause.OUTPUT: Verdict.OUTPUT_LIMIT,
}


class Fault(NamedTuple):
    """A crash or a limit. Code asks for its cause, and the words are only for reports."""

    cause: Cause
    words: str = ""


@dataclass(frozen=True)
class Run:
    output: str = ""
    errors: str = ""
    fault: Fault | None = None
    status: int = field(default=0, compare=False)
    seconds: float | None = field(default=None, compare=False)  # CPU time, if it was measured.
    # Peak memory in bytes, if it was measured. A warm engine gives its process's highest so far.
    memory: int | None = field(default=None, compare=False)
    files: tuple[str, ...] = field(default=(), compare=False)  # Those that it left in its folder.
    fresh: bool = field(default=False, compare=False)  # No fast engine had a part in it.

    @property
    def cause(self) -> Cause | None:
        return self.fault.cause if self.fault else None

    @property
    def verdict(self) -> Verdict | None:
        """That of its fault."""
        return self.fault.cause.verdict if self.fault else None


def trimmed(output: str) -> str:
    """Without the blanks that end a line or the whole."""
    return "\n".join(line.rstrip(" \t\r") for line in output.rstrip(" \t\r\n").split("\n"))
