"""Look for a shape that costs the program more than the standard ones, at a medium size.

The cost is its time and its peak memory. A deep recursion raises the memory too.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from stress.inputs.shapes.shape import Shaped
from stress.limits.shapes.mutation import mutated
from stress.limits.workbench import Workbench
from stress.model.limits import MB
from stress.model.run import Request
from stress.model.verdict import Verdict
from stress.programs.engines import session
from stress.programs.processes.watchdog import clock

_CEILING = 0.4  # Seconds. A shape that takes longer ends the search.
_STARTS = 3  # How many standard shapes the search starts from.
# A shape is run at full size only if it costs _TIMES as much as a standard one, plus a margin.
_TIMES, _MORE_SECONDS, _MORE_BYTES = 1.5, 0.002, 2 * MB


class Cost(NamedTuple):
    origin: Shaped
    seconds: float = 0
    memory: int = 0
    fault: Verdict | None = None


def slowest_first(bench: Workbench, origins: Sequence[Shaped]) -> list[Shaped]:
    """Sort shapes by their time at a medium size. Measuring stops once one hits the ceiling."""
    costs: list[Cost] = []
    while len(costs) < len(origins) and all(each.seconds < _CEILING for each in costs):
        costs += bench.map(partial(_measured, bench), origins[len(costs) :][: bench.jobs])
    # Those near the slowest keep their order, so that noise does not decide which is reported.
    near = max((each.seconds for each in costs), default=0) / _TIMES
    ranked = sorted(costs, key=lambda each: -min(each.seconds, near))
    return [*(each.origin for each in ranked), *origins[len(costs) :]]


def _measured(bench: Workbench, origin: Shaped) -> Cost:
    if not (given := bench.inputs.make(bench.inputs.middling(origin), is_likely_again=False)):
        return Cost(origin)
    with session.borrow(bench.program, _CEILING) as running:
        run = running.run(Request(given.text))
    seconds = _CEILING if run.verdict is Verdict.TIME_LIMIT else run.seconds or 0
    return Cost(origin, seconds, run.memory or 0, run.verdict)


def worse(bench: Workbench, starts: Sequence[Shaped]) -> Iterator[Shaped]:
    """Worse shapes to try at full size. `starts` are the standard shapes, the slowest first."""
    job, inputs = bench.job, bench.inputs
    middling, measured = inputs.middling, partial(_measured, bench)
    deadline, chance = clock() + job.effort.large_seconds, Random(job.seed)
    starts = starts[:_STARTS]
    # Each runs twice, since a first run includes starting the engine.
    usual = bench.map(measured, [*starts, *starts])[len(starts) :]
    if faulty := [each for each in usual if each.fault]:
        yield from (
            middling(each.origin) for each in faulty if each.fault is not Verdict.TIME_LIMIT
        )
        return
    slowest = usual_slowest = max(usual, key=lambda each: each.seconds)
    largest = usual_largest = max(usual, key=lambda each: each.memory)
    while clock() < deadline:
        parents = chance.choices([slowest, slowest, slowest, largest, *usual], k=2 * bench.jobs)
        changed = [
            Shaped(at, mutated(shape, inputs.families[at], chance))
            for at, shape in (each.origin for each in parents)
        ]
        for cost in bench.map(measured, changed):
            if cost.fault:
                yield from (cost.origin, middling(cost.origin))
                return
            slowest = max(slowest, cost, key=lambda each: each.seconds)
            largest = max(largest, cost, key=lambda each: each.memory)
    # The greatest of many timings is partly noise, so measure it again.
    again = min(slowest.seconds, measured(slowest.origin).seconds)
    if again > _TIMES * usual_slowest.seconds + _MORE_SECONDS:
        yield slowest.origin
    if largest != slowest and largest.memory > _TIMES * usual_largest.memory + _MORE_BYTES:
        yield largest.origin
