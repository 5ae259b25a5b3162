"""The unit of work: make some inputs and judge them. The same code runs here and on a cluster."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from stress.inputs.source import Source
from stress.judges.judge import applied_to_inputs
from stress.model.input import Input, Origin
from stress.model.ruling import Dropped, Ruling
from stress.model.tally import AnyTally, Tally
from stress.model.verdict import Verdict
from stress.problems.problem import Problem
from stress.programs.engines import session
from stress.programs.processes.watchdog import Cancelled, cancellation, clock
from stress.programs.program import Program
from stress.search import trust


class Task(NamedTuple):
    source: Source
    origins: list[Origin]
    halts: frozenset[Verdict]
    ceiling: float  # Seconds after which a run is ended as a suspect.


class Done(NamedTuple):
    tally: AnyTally
    origins: int
    seconds: float


def run_unit(
    problem: Problem,
    program: Program,
    task: Task,
    seconds: float,
    has_met: Callable[[Input], bool] = lambda _: False,
) -> Done:
    """Check inputs in order, until a verdict in `halts`, a suspect, or the budget's `seconds`.

    An input that has started is always judged, so a hang is never taken for a pass. An input that
    an earlier unit `has_met` is skipped.
    """
    started, cancelled = clock(), cancellation.get()
    tally, has_a_ceiling = (
        Tally.like(problem.domain.coverage()),
        task.ceiling < program.limits.seconds,
    )

    def must_stop(now: float) -> bool:
        if cancelled and cancelled.is_set():
            raise Cancelled
        if now - started > seconds or tally.disagreement or tally.suspects:
            return True
        return bool(tally.smallest) and not task.halts.isdisjoint(tally.smallest)

    def new_inputs() -> Iterator[Input | Dropped]:
        met = set()
        for made in task.source.make(task.origins):
            if isinstance(made, Dropped):
                yield made
            elif made.key not in met and not has_met(made):
                met.add(made.key)
                yield made
            if must_stop(clock()):
                return

    with session.borrow(program, task.ceiling) as running:
        asked = clock()
        for found in applied_to_inputs(new_inputs(), partial(problem.judge.rule_on, running)):
            if isinstance(found, Tally):  # Many inputs at once. A ruling follows, for the audit.
                tally.add(found)
                continue
            # The source made no input, so count each reason once.
            if not isinstance(found, Ruling):
                tally.dropped[found.reason] = found
            elif (
                not has_a_ceiling
            ):  # Under a ceiling there is no audit, as it could be cut short too.
                tally.count(trust.audited(problem.judge, running, tally, found, asked))
            elif found.failed and found.verdict is Verdict.TIME_LIMIT:
                tally.suspects.append(found)
            else:
                tally.count(found)
            if must_stop(asked := clock()):
                break
    return Done(tally, len(task.origins), clock() - started)
