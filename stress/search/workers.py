"""Run units of work on this machine.

Each job is a thread, since every program computes in a child process. If our own work on the inputs
takes much of the time, the threads pass their units to helper processes.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from stress.model.settings.tuning import WorkerTuning
from stress.model.tally import AnyTally, Tally
from stress.problems.problem import Problem
from stress.programs.engines import session
from stress.programs.processes import system
from stress.programs.processes.watchdog import cancellation, clock
from stress.programs.program import Program
from stress.search.other_processes import OtherProcesses
from stress.search.unit import Done, Task, run_unit


@dataclass(frozen=True)
class Workers:
    jobs: int
    # Starts `run_unit` with a deadline on this machine's clock. Setting the event cancels it.
    submit: Callable[[threading.Event, Task, float], Future[Done]]
    unit_seconds: float  # How long a unit should take, so that handing it over costs little.
    require_alive: Callable[[], None] = lambda: None  # Called while a unit is awaited.


@contextmanager
def local(
    problem: Problem, program: Program, jobs: int | None, tally: AnyTally, tuning: WorkerTuning
) -> Iterator[Workers]:
    def work(cancelled: threading.Event, task: Task, deadline: float) -> Done:
        cancellation.set(cancelled)
        left = deadline - clock()
        if left < 0 and begun.is_set():
            return Done(Tally(tally.coverage.empty()), 0, 0)
        begun.set()
        return others.run(task, left) or run_unit(problem, program, task, left, tally.has_met)

    def submit(cancelled: threading.Event, task: Task, deadline: float) -> Future[Done]:
        others.start_if_wanted(tally.coverage.cases - cases_before, deadline - clock())
        return threads.submit(work, cancelled, task, deadline)

    begun = threading.Event()  # However small the budget, one case runs.
    jobs = jobs or system.cores()
    others = OtherProcesses(problem, program, min(jobs, system.cores()) - 1, tuning)
    cases_before = tally.coverage.cases
    with others.open(), ThreadPoolExecutor(jobs, "sullae") as threads:
        missing = min(jobs, system.cores()) - session.idle(program)
        list(threads.map(session.prepare, [program] * missing))
        yield Workers(jobs, submit, 0.05)
