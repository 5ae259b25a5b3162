"""The unit of work: run some batches and grade them. The same code runs here and on a cluster."""

import time
from contextlib import closing
from typing import NamedTuple

from stress.model.case import Batch, Input, Plan
from stress.model.problem import Problem
from stress.model.run import Run
from stress.model.tally import Tally
from stress.model.verdict import Verdict
from stress.programs import session
from stress.programs.processes.watchdog import Cancelled, cancellation
from stress.programs.program import Program
from stress.search import trust


class Task(NamedTuple):
    batches: list[Batch]
    halts: frozenset[Verdict]
    ceiling: float  # Seconds after which a run is ended as a suspect.


class Done(NamedTuple):
    tally: Tally
    batches: int
    seconds: float


def run_unit(problem: Problem, program: Program, task: Task, seconds: float) -> Done:
    """Check batches in order, until a verdict in `halts`, a suspect, or the budget's `seconds`.

    A case that has started is always graded, so a hang is never taken for a pass.
    """
    started, tally, cancelled = time.monotonic(), Tally(), cancellation.get()
    is_hurried = task.ceiling < program.limits.seconds

    def must_stop() -> bool:
        if cancelled and cancelled.is_set():
            raise Cancelled
        if time.monotonic() - started > seconds or tally.disagreement or tally.suspects:
            return True
        return not task.halts.isdisjoint(tally.smallest)

    def plan() -> Plan:
        for batch in task.batches:
            yield batch
            if must_stop():
                return

    def count(given: Input, outcome: Run, asked: float) -> None:
        failure = problem.grade(given, outcome)
        if is_hurried:  # An audit could itself be ended early.
            if failure and failure.verdict is Verdict.TIME_LIMIT:
                tally.suspects.append(failure)
                return
        elif not outcome.fresh and trust.audit_is_due(running, time.monotonic() - asked):
            failure = trust.audit(problem, running, tally, given, failure)
        failure = failure and problem.review(running, failure)
        tally.count(failure.given if failure else given, outcome, failure)

    with (
        session.borrow(program, task.ceiling) as running,
        closing(problem.run(running, plan(), tally)) as runs,
    ):
        asked = time.monotonic()
        for run in runs:
            if run:
                count(*run, asked)
            if must_stop():
                break
            asked = time.monotonic()
    return Done(tally, len(task.batches), time.monotonic() - started)
