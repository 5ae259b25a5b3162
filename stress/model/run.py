"""One run of a program: what it is given, and how it ends."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby
from math import inf
from operator import itemgetter
from typing import NamedTuple

from stress.model.input import Input
from stress.model.verdict import Verdict


class Dialogue(NamedTuple):
    """What a solution and an interactor said to each other."""

    said: Sequence[tuple[bool, bytes]]  # The messages in order. True marks those of the solution.
    # If the interactor makes its own random choices: the input that replays this game.
    deal: Input | None = None

    def lines(self) -> Iterator[tuple[bool, str]]:
        r"""Each line of the dialogue, with True if the solution wrote it.

        >>> list(Dialogue([(False, b"1\n2\n"), (True, b"? "), (True, b"3\r\n")]).lines())
        [(False, '1'), (False, '2'), (True, '? 3')]
        """
        for is_the_solutions, parts in groupby(self.said, itemgetter(0)):
            for line in b"".join(words for _, words in parts).splitlines():
                yield is_the_solutions, line.decode(errors="replace")


@dataclass
class Seat:
    """The pipes and the state of one program in an interactive run."""

    stdin: int
    stdout: int
    patience: float = inf  # The program is killed after waiting this many seconds for input.
    waited: float = 0  # How long it has been waiting for input now.
    ending: "Fault | None" = None  # Set this to kill the program with that fault.


class Request(NamedTuple):
    """What one run is given."""

    stdin: str
    arguments: tuple[str, ...] = ()
    seat: Seat | None = None
    files: tuple[str, ...] = ()  # Texts to write to files, whose paths are passed as arguments.
    grace: float = 0  # Seconds added to the time limit, for our driver to read the input.


class Cause(Enum):
    CRASH = auto()
    LOCAL_FILE = auto()  # It opened a file that only its author has.
    OVERFLOW = auto()  # An integer overflow. Sanitizers report this cause and the next two.
    UNDEFINED_BEHAVIOUR = auto()
    FULL_STACK = auto()  # A stack overflow, which the sanitizer's own use of the stack may cause.
    REFUSED = auto()  # An interactor rejected it, or it did not write its output file.
    CPU_TIME = auto()
    ASLEEP = auto()
    STALLED = auto()  # It and the interactor are waiting for each other.
    MEMORY = auto()
    ALLOCATION = auto()  # The runtime refused it more memory.
    OUTPUT = auto()

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS.get(self, Verdict.RUNTIME_ERROR)


_VERDICTS = {
    Cause.REFUSED: Verdict.WRONG_ANSWER,
    **dict.fromkeys([Cause.CPU_TIME, Cause.ASLEEP, Cause.STALLED], Verdict.TIME_LIMIT),
    **dict.fromkeys([Cause.MEMORY, Cause.ALLOCATION], Verdict.MEMORY_LIMIT),
    Cause.OUTPUT: Verdict.OUTPUT_LIMIT,
}


class Fault(NamedTuple):
    """A crash or an exceeded limit. Code branches on `cause`; `words` is only for reports."""

    cause: Cause
    words: str = ""


@dataclass(slots=True, unsafe_hash=True)
class Run:
    """The result of one run.

    Never change one. It is not frozen only because a frozen dataclass is too slow to create.
    """

    output: str = ""
    errors: str = ""
    fault: Fault | None = None
    status: int = field(default=0, compare=False)
    seconds: float | None = field(default=None, compare=False)  # CPU time, if it was measured.
    # Peak memory in bytes, if measured. For a warm engine, it is the peak of all its runs so far.
    memory: int | None = field(default=None, compare=False)
    files: tuple[str, ...] = field(default=(), compare=False)  # Files left in its folder.
    fresh: bool = field(default=False, compare=False)  # Whether it ran without a fast engine.
    # What a function printed. Its `output` is the value that it returned.
    printed: str = field(default="", compare=False)
    dialogue: Dialogue | None = field(default=None, compare=False)
    # For a group of solutions, the run of each.
    parts: "tuple[Run, ...]" = field(default=(), compare=False)

    @property
    def cause(self) -> Cause | None:
        return self.fault.cause if self.fault else None

    @property
    def verdict(self) -> Verdict | None:
        """The verdict for its fault, or None if it has no fault."""
        return self.fault.cause.verdict if self.fault else None


def as_text(written: bytes | bytearray) -> str:
    """Decode a program's output, undoing the CRLF line breaks that Windows makes."""
    return written.decode(errors="replace").replace(os.linesep, "\n")


def trimmed(output: str) -> str:
    """Remove the whitespace at the end of each line and at the end of the output."""
    return "\n".join(line.rstrip(" \t\r") for line in output.rstrip(" \t\r\n").split("\n"))
