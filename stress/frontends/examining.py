"""Examine many targets: several files at once, where there are enough to keep every core busy."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace

from stress.examine import examine
from stress.model.progress import Progress
from stress.model.result import Result
from stress.problems.target import Target
from stress.programs.processes import system
from stress.programs.processes.watchdog import cancellation
from stress.reports import progress, summary

# The default for each of many files. Their openings may take longer.
_BUDGET_AMONG_MANY = 0.5
_LOOK_EVERY = 0.2

Indexed = Generator[tuple[int, Result], None, None]
Seen = Callable[[Target, Result], None]


def examined(
    targets: list[Target], seed: int, seen: Seen, settled: Callable[[Result], None]
) -> tuple[list[Result], bool]:
    """The results in order, and whether Ctrl-C ended them.

    `seen` gets each as it comes, and `settled` a failure before that if files are checked in turn.
    """
    effort, results = targets[0].effort, {}
    jobs = effort.jobs or system.cores()
    is_shared = len(targets) > summary.FEW_RESULTS or len(targets) >= 2 * jobs
    together = is_shared and all(target.path for target in targets) and not effort.scheduler
    try:
        with closing(
            _together(targets, seed, jobs) if together else _in_turn(targets, seed, settled)
        ) as each:
            for index, result in each:
                results[index] = result
                seen(targets[index], result)
    except KeyboardInterrupt:
        if not results:
            raise
    ordered = [results[index] for index in sorted(results)]
    return ordered, len(ordered) < len(targets) or any(result.interrupted for result in ordered)


def _in_turn(targets: list[Target], seed: int, settled: Callable[[Result], None]) -> Indexed:
    for index, target in enumerate(targets):
        with progress.shown(target.name, target.effort) as listener:
            result = examine(target, listener, seed, settled)
        yield index, result
        if result.interrupted:
            return


def _together(targets: list[Target], seed: int, jobs: int) -> Indexed:
    stopped = threading.Event()

    def pass_on_ctrl_c(_: Progress) -> None:
        if stopped.is_set():
            raise KeyboardInterrupt

    def one(target: Target) -> Result:
        effort = replace(target.effort, jobs=max(1, jobs // len(targets)))
        if len(targets) > summary.FEW_RESULTS:
            effort = replace(effort, default_budget=_BUDGET_AMONG_MANY)
        cancellation.set(stopped)
        return examine(replace(target, effort=effort), pass_on_ctrl_c, seed)

    with progress.of_files(len(targets)) as advance, ThreadPoolExecutor(jobs) as threads:
        waiting = {threads.submit(one, target): index for index, target in enumerate(targets)}
        try:
            while waiting:
                for future in wait(waiting, _LOOK_EVERY, FIRST_COMPLETED).done:
                    advance(future.result())
                    yield waiting.pop(future), future.result()
        finally:
            stopped.set()
            threads.shutdown(cancel_futures=True)
