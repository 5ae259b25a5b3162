"""Build what a check will need next, beside the work that it does now.

An error is ignored here, since it is raised again when the build is used.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from stress.model.progress import Phase, Progress
from stress.problems.target import Target
from stress.programs import languages, sanitizers
from stress.programs.engines import warm
from stress.programs.languages import precompiled
from stress.programs.processes.watchdog import cancellation
from stress.programs.program import Program
from stress.search.job import Job

_LIKELY_TO_PASS = 1  # Seconds of search. Most wrong programs have failed by then.


def for_the_search(target: Target, pool: Executor) -> None:
    """Build the shim of the solution's warm engine."""
    solution = target.solution
    is_searched = target.only is None and target.effort.allows_fast_engines
    if not (is_searched and solution.path and solution.run is None):
        return
    if language := languages.find(solution.path, solution.language):
        pool.submit(warm.build_the_shim, language)


@contextmanager
def spare_thread() -> Iterator[Executor]:
    """A thread whose builds are given up at the end, since nothing needs them then."""
    unwanted = threading.Event()
    pool = ThreadPoolExecutor(1, "sullae", cancellation.set, (unwanted,))
    try:
        yield pool
    finally:
        unwanted.set()
        pool.shutdown(cancel_futures=True)


def for_a_pass(job: Job, program: Program, pool: Executor) -> Job:
    """The same job, which starts the builds for later stages once a pass looks likely."""
    builds: list[Callable[[], object]] = []
    if bounds := job.problem.known_bounds:
        builds.append(bounds.validator.build)
    if program.source and program.is_c_or_cpp and not sanitizers.are_on(program):
        builds.append(partial(sanitizers.built, program.source, program.limits))

    def listener(progress: Progress) -> None:
        job.listener(progress)
        is_likely = progress.phase is Phase.SEARCHING or progress.seconds > _LIKELY_TO_PASS
        if is_likely and not progress.failure:
            precompiled.catch_up()
            while builds:
                pool.submit(builds.pop(0))

    return replace(job, listener=listener)
