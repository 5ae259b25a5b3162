"""A bar on a terminal, and plain lines in a log. Both go to stderr."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from stress.model.options import Options
from stress.model.progress import Listener, Progress
from stress.model.words import brief, counted
from stress.reports import console
from stress.reports.escaping import printable

# A log gets its first line after a second, then ever fewer, and at least one in five minutes.
_FIRST_LINE, _LONGEST_SILENCE = 1.0, 300.0
_UNITS = ("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)


@contextmanager
def shown(name: str, options: Options) -> Iterator[Listener]:
    terminal = console.stream(stderr=True)
    if not terminal.is_terminal or terminal.is_dumb_terminal:
        due, told = _FIRST_LINE, False

        def log(progress: Progress) -> None:
            nonlocal due, told
            is_news = progress.failure and not told and progress.seconds > _FIRST_LINE
            if is_news or progress.seconds > due:
                due, told = due + min(4 * due, _LONGEST_SILENCE), bool(progress.failure)
                console.note(f"{name}: {status(progress, options)}")

        yield log
        return
    from rich import progress as bars

    text = bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(bars.BarColumn(12), text, console=terminal, transient=True) as bar:
        task = bar.add_task(printable(name), total=None)
        yield lambda progress: bar.update(
            task,
            total=1,
            completed=_share(progress, options),
            description=printable(status(progress, options)),
        )


def status(progress: Progress, options: Options) -> str:
    problem = progress.problem
    rate = (progress.cases - progress.resumed) / max(progress.seconds, 1e-3)
    text = f"{progress.phase}: {counted(progress.cases, problem.noun)}, {rate:,.0f}/s"
    if failure := progress.failure:
        text = f"{failure.verdict.words} on {brief(failure.input)}, to be confirmed; {text}"
    sweeping = options.mode == "exhaustive" and progress.phase == "searching"
    if not sweeping or options.seconds or options.cases or not rate or problem.total == inf:
        return text
    left = (problem.total - progress.cases) / rate
    text += f", {_duration(left)} left"
    if left > 3600:
        option = problem.smaller_sweep(int(60 * rate), progress.fast)
        text += f"\n{option} would take about a minute"
    return text


def _share(progress: Progress, options: Options) -> float:
    by_cases = progress.cases / min(options.cases or inf, progress.problem.total)
    return max(by_cases, progress.seconds / options.seconds if options.seconds else 0)


def _duration(seconds: float) -> str:
    unit, size = next((unit for unit in _UNITS if seconds >= 2 * unit[1]), _UNITS[-1])
    return counted(round(seconds / size), unit)
