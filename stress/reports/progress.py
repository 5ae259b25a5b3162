"""Show progress on stderr: a bar on a terminal, and plain lines in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from math import inf

from stress.model.message import Message, one_line
from stress.model.progress import Listener, Phase, Progress
from stress.model.results.result import Result
from stress.model.settings.effort import Effort
from stress.model.words import HOUR, brief, counted, duration
from stress.reports import console
from stress.reports.escaping import printable
from stress.reports.language import say, translated

# A log gets its first line after a second, then ever fewer, and at least one in five minutes.
_FIRST_LINE, _LONGEST_SILENCE = 1.0, 300.0


@contextmanager
def shown(name: str, effort: Effort) -> Iterator[Listener]:
    name = one_line(name)
    if _is_a_log():
        due = _FIRST_LINE
        told = False  # Whether the last line named a failure.

        def log(progress: Progress) -> None:
            nonlocal due, told
            is_news = progress.failure and not told and progress.seconds > _FIRST_LINE
            if is_news or progress.seconds > due:
                due += min(4 * due, _LONGEST_SILENCE)
                told = bool(progress.failure)
                console.note(f"{name}: {status(progress, effort)}")

        yield log
        return
    with _bar(name) as update:
        yield lambda progress: update(status(progress, effort), _share(progress, effort))


@contextmanager
def count_files(total: int) -> Iterator[Callable[[Result], None]]:
    """One bar for a whole run. Call what it yields with each result."""
    started = time.monotonic()
    done = failed = 0
    due = _FIRST_LINE

    def count(result: Result) -> str:
        nonlocal done, failed
        done += 1
        if result.exit_status == 1:
            failed += 1
        left = (time.monotonic() - started) / done * (total - done)
        return say(
            "{done:,} of {total:,} files, {failed:,} failed, {time} left",
            done=done,
            total=total,
            failed=failed,
            time=duration(left),
        )

    def log(result: Result) -> None:
        nonlocal due
        line = count(result)
        if time.monotonic() - started > due:
            due += min(4 * due, _LONGEST_SILENCE / 5)
            console.note(line)

    if _is_a_log():
        yield log
        return
    with _bar(say("0 of {total:,} files", total=total)) as update:
        yield lambda result: update(count(result), done / total)


@contextmanager
def while_waiting(doing: Message) -> Iterator[None]:
    """Say what takes the time, on a terminal only."""
    with nullcontext() if _is_a_log() else _bar(translated(doing)):
        yield


def _is_a_log() -> bool:
    terminal = console.stream(stderr=True)
    return not terminal.is_terminal or terminal.is_dumb_terminal


@contextmanager
def _bar(first_words: str) -> Iterator[Callable[[str, float], None]]:
    from rich import progress as bars
    from rich.table import Column

    words = bars.TextColumn("{task.description}", markup=False, table_column=Column())
    columns = bars.BarColumn(12, table_column=Column(width=12, no_wrap=True)), words
    terminal = console.stream(stderr=True)
    with bars.Progress(*columns, console=terminal, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(first_words), total=None)

        def stop() -> None:
            # When it starts again, it erases as many lines as it last had.
            bar.update(task, description="")
            bar.stop()

        with console.around(stop, bar.start):
            yield lambda words, share: bar.update(
                task, total=1, completed=share, description=printable(words)
            )


def status(progress: Progress, effort: Effort) -> str:
    if not progress.seconds:  # It has no cases of its own to count.
        return translated(progress.phase.value)
    rate = (progress.cases - progress.resumed) / max(progress.seconds, 1e-3)
    text = say(
        "{phase}: {inputs}, {rate:,.0f}/s",
        phase=progress.phase.value,
        inputs=counted(progress.cases, progress.noun),
        rate=rate,
    )
    if failure := progress.failure:
        text = say(
            "{verdict} on {input}, to be confirmed; {status}",
            verdict=failure.verdict.words,
            input=brief(failure.given.text),
            status=text,
        )
    sweeping = effort.mode == "exhaustive" and progress.phase is Phase.SEARCHING
    if not sweeping or effort.seconds or effort.cases or not rate or not progress.bound_for:
        return text
    left = (progress.total - progress.cases) / rate
    text = say("{status}, {time} left", status=text, time=duration(left))
    if left > HOUR:
        option = f"--max {progress.bound_for(int(60 * rate))}"
        text += "\n" + say("{option} would take about a minute", option=option)
    return text


def _share(progress: Progress, effort: Effort) -> float:
    by_cases = progress.cases / min(effort.cases or inf, progress.total)
    return max(by_cases, progress.seconds / effort.seconds if effort.seconds else 0)
