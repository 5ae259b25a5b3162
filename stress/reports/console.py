"""stdout and stderr, whatever their encoding and whether or not anyone still reads them."""

import codecs
import io
import os
import sys
from functools import cache

from rich.console import Console, RenderableType
from rich.text import Text

from stress.reports.escaping import printable

# For consoles such as CP949, which lack some of the reports' symbols.
_PLAIN = {"✓": "ok", "✗": "x", "−": "-", "×": "*", "→": ">", "─": "-", "…": "...", "≥": ">="}
_LOG_WIDTH = 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """The reader has gone, but the exit status and the report files are still wanted."""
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
    return _Console(stderr=stderr, width=None if file and file.isatty() else _LOG_WIDTH)


def show(report: RenderableType) -> None:
    # A command to paste must not be broken across lines.
    stream().print(report, soft_wrap=isinstance(report, Text))


def write(text: str) -> None:
    show(Text(text))


def note(text: str) -> None:
    stream(stderr=True).print(Text(printable(text)), soft_wrap=True)
