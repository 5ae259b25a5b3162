"""`--github`: annotations on failing files, and a job summary, for GitHub Actions."""

import html
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from stress.model.message import one_line
from stress.model.results.result import Result, Skipped
from stress.reports import console, editor, summary, terminal
from stress.reports.escaping import printable
from stress.reports.language import say

_SUMMARY_BYTES = 900_000  # GitHub refuses one of more than 1 MiB.


@contextmanager
def commands_stopped() -> Iterator[None]:
    """Turn off GitHub's `::` commands meanwhile, because a user's program could print one."""
    token = secrets.token_hex(16)
    console.write(f"::stop-commands::{token}")
    try:
        yield
    finally:
        console.write(f"::{token}::")


def annotations(results: list[Result]) -> Iterator[str]:
    for result in results:
        if result.exit_status:
            level = "error" if result.exit_status == 1 else "warning"
            file, title = map(_property, (result.candidate, summary.verdict(result)))
            line = editor.line_of(result)
            report = _data(terminal.plain(result))
            yield f"::{level} file={file},line={line},title={title}::{report}"


def job_summary(results: list[Result], skipped: list[Skipped]) -> str:
    """The job's summary. It is HTML, so that no user's text is read as Markdown."""
    parts = []
    room = _SUMMARY_BYTES
    for part in _parts(results, skipped):
        room -= len(part.encode())
        if room < 0:
            rest = say("The rest is in the log.")
            parts.append(f"<p>{rest}</p>")
            break
        parts.append(part)
    return "\n".join(parts) + "\n\n"


def _parts(results: list[Result], skipped: list[Skipped]) -> Iterator[str]:
    yield "<h2>sullae</h2>"
    yield from (f"<p>{_text(line.rstrip(':'))}</p>" for line in summary.totals(results))
    for result in filter(summary.is_notable, results):
        name = one_line(result.candidate)
        title = _text(f"{summary.mark(result)} {name}: {summary.verdict(result)}")
        report = _text(terminal.plain(result))
        yield f"<details><summary>{title}</summary><pre>{report}</pre></details>"
    if skipped:
        yield from (f"<p>{_text(line)}</p>" for line in summary.left_out(skipped))


def _text(text: str) -> str:
    """Escape a text, and its line breaks too: a blank line would end the block of HTML."""
    return html.escape(printable(text)).replace("\n", "&#10;")


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
