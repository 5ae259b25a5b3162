"""Write to stdout and stderr, in any encoding, and even after a pipe has closed."""

import codecs
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from rich.console import Console
from rich.text import Text

from stress.model.words import COMMAND_MARGIN
from stress.reports.escaping import printable
from stress.reports.folding import LOG, Screen, wrapped
from stress.reports.language import say

# For consoles such as CP949, which lack some of the reports' symbols. Marks keep their width.
_PLAIN = {
    "✓": "o",
    "✗": "x",
    "−": "-",
    "×": "*",
    "→": ">",
    "←": "<",
    "─": "-",
    "…": "...",
    "≥": ">=",
    "·": ".",
}
_NARROWEST = 40
_bars: list[tuple[Callable[[], None], Callable[[], None]]] = []


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Go on silently. The exit status and the report files are still wanted."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(
        _PLAIN.get(char, "?") for char in error.object[error.start : error.end]
    ), error.end


@cache
def stream(stderr: bool = False) -> Console:
    file = sys.stderr if stderr else sys.stdout
    if isinstance(file, io.TextIOWrapper):
        codecs.register_error("sullae", _plainly)
        file.reconfigure(errors="sullae")
    return _Console(stderr=stderr)


@contextmanager
def around(before: Callable[[], None], after: Callable[[], None]) -> Iterator[None]:
    """Call these around each report, so that a progress bar can make way for it."""
    _bars.append((before, after))
    try:
        yield
    finally:
        _bars.pop()


def screen(stderr: bool = False) -> Screen:
    console = stream(stderr)
    return Screen(max(console.width, _NARROWEST), console.height) if console.file.isatty() else LOG


def show(report: Text) -> None:
    for before, _ in _bars:
        before()
    stream().print(report, soft_wrap=True)  # It is folded already.
    for _, after in _bars:
        after()


def write(text: str) -> None:
    show(Text(text))


def note(text: str) -> None:
    width = screen(stderr=True).width
    lines = []
    for line in printable(text).split("\n"):
        lines += wrapped(Text(line), LOG.width if line.startswith(COMMAND_MARGIN) else width, 2)
    stream(stderr=True).print(Text("\n").join(lines), soft_wrap=True)


def error(cause: str) -> None:
    note(say("error: {cause}", cause=cause))


def rule() -> None:
    """Draw a line between two rounds of --watch."""
    line = f"-- {time.strftime('%H:%M:%S')} ".ljust(min(screen(stderr=True).width, 80) - 1, "-")
    stream(stderr=True).print(Text(f"\n{line}\n", "dim"), soft_wrap=True)
