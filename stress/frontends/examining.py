"""Examine many targets: several files at once, where there are enough to keep every core busy."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace

from stress.checks.cross_check import Compared, checked, groups
from stress.checks.disagreement import name_of
from stress.model.progress import Progress
from stress.model.results.result import Result
from stress.problems.target import Target
from stress.programs.processes import system
from stress.programs.processes.watchdog import cancellation
from stress.reports import progress, summary

# Seconds to search in each file, when there are many. The opening may take longer.
_BUDGET_AMONG_MANY = 0.5
_LOOK_EVERY = 0.2

Finished = Generator[tuple[list[Target], Compared], None, None]
Seen = Callable[[Target | None, Result], None]


def examined(
    targets: list[Target], seed: int, seen: Seen, settled: Callable[[Result], None]
) -> tuple[list[Result], bool]:
    """The results in order, and whether Ctrl-C ended them.

    `seen` is called with each finished result. For a group's disagreement, its target is None.
    `settled` is called earlier, as soon as a verdict is known, if files are checked one by one.
    """
    results: dict[int, Result] = {}
    is_interrupted = False
    try:
        with closing(_check_all(targets, seed, settled)) as finished:
            for group, compared in finished:
                results |= zip(map(id, group), compared.results, strict=True)
                if compared.disagreement:
                    seen(None, compared.disagreement)
                for target, result in zip(group, compared.results, strict=True):
                    seen(target, result)
    except KeyboardInterrupt:
        if not results:
            raise
        is_interrupted = True
    ordered = [results[id(each)] for each in targets if id(each) in results]
    return ordered, is_interrupted or any(result.interrupted for result in ordered)


def _check_all(targets: list[Target], seed: int, settled: Callable[[Result], None]) -> Finished:
    effort = targets[0].effort
    checks = groups(targets)
    jobs = effort.jobs or system.cores()
    are_many = len(checks) > summary.FEW_RESULTS or len(checks) >= 2 * jobs
    if are_many and all(target.path for target in targets) and not effort.scheduler:
        return _together(checks, seed, jobs)
    return _in_turn(checks, seed, settled)


def _in_turn(checks: list[list[Target]], seed: int, settled: Callable[[Result], None]) -> Finished:
    for group in checks:
        with progress.shown(name_of(group), group[0].effort) as listener:
            compared = checked(group, listener, seed, settled)
        yield group, compared
        if any(result.interrupted for result in compared.results):
            return


def _together(checks: list[list[Target]], seed: int, jobs: int) -> Finished:
    stopped = threading.Event()

    def pass_on_ctrl_c(_: Progress) -> None:
        if stopped.is_set():
            raise KeyboardInterrupt

    def one(group: list[Target]) -> Compared:
        effort = replace(group[0].effort, jobs=max(1, jobs // len(checks)))
        if len(checks) > summary.FEW_RESULTS:
            effort = replace(effort, default_budget=_BUDGET_AMONG_MANY)
        cancellation.set(stopped)
        targets = [replace(target, effort=effort) for target in group]
        return checked(targets, pass_on_ctrl_c, seed)

    with (
        progress.count_files(sum(map(len, checks))) as advance,
        ThreadPoolExecutor(jobs) as threads,
    ):
        waiting = {threads.submit(one, group): group for group in checks}
        try:
            while waiting:
                for future in wait(waiting, _LOOK_EVERY, FIRST_COMPLETED).done:
                    for result in future.result().results:
                        advance(result)
                    yield waiting.pop(future), future.result()
        finally:
            stopped.set()
            threads.shutdown(cancel_futures=True)
