"""Look for a shape that costs the program more than the standard ones, at a medium size.

The cost is its time and its peak memory. A deep recursion raises the memory too.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from stress.inputs.shapes.patterns import PAIRS, Pattern, Way
from stress.inputs.shapes.shape import Shaped
from stress.inputs.validators.known_bounds import BACKWARDS
from stress.limits.shapes import long_runs
from stress.limits.workbench import Workbench
from stress.model.limits import MB
from stress.model.run import Request
from stress.model.verdict import Verdict
from stress.programs.engines import session
from stress.programs.processes.watchdog import clock

_CEILING = 0.4  # Seconds. A shape that takes longer ends the search.
_WORK_ON_LONG_RUNS = 4  # CPU seconds, for each second of --large.
_STARTS = 3  # How many standard shapes the search starts from.
# A shape is run at full size only if it costs _TIMES as much as a standard one, plus a margin.
_TIMES, _MORE_SECONDS, _MORE_BYTES = 1.5, 0.0003, 2 * MB

# The patterns that a site may be changed to.
_RANDOM = [each for each in Pattern if each.formula.way is Way.RANDOM]
_ONE_VALUE = [*_RANDOM, Pattern.NEAR_ZERO]
_ANY = [*_RANDOM, Pattern.RISING, Pattern.FALLING, Pattern.UP, Pattern.DOWN]
_ONLY_BACKWARDS = [Pattern.NEAR_ZERO, Pattern.DISTINCT, Pattern.EARLIER]


class Cost(NamedTuple):
    """What a run of a shape at a medium size took."""

    origin: Shaped
    seconds: float = 0
    memory: int = 0
    fault: Verdict | None = None
    is_valid: bool = False  # Whether the shape has an input.


def slowest_first(bench: Workbench, origins: Sequence[Shaped]) -> list[Shaped]:
    """Sort shapes by their time at a medium size. Measuring stops once one hits the ceiling."""
    costs: list[Cost] = []
    while len(costs) < len(origins) and all(each.seconds < _CEILING for each in costs):
        costs += bench.map(partial(measure_cost, bench), origins[len(costs) :][: bench.jobs])
    # Those near the slowest keep their order, so that noise does not decide which is reported.
    near = max((each.seconds for each in costs), default=0) / _TIMES
    ranked = sorted(costs, key=lambda each: -min(each.seconds, near))
    return [*(each.origin for each in ranked), *origins[len(costs) :]]


def measure_cost(bench: Workbench, origin: Shaped) -> Cost:
    """Run the program once on the shape at a medium size."""
    if not (given := bench.inputs.make(bench.inputs.middling(origin), is_likely_again=False)):
        return Cost(origin)
    with session.borrow(bench.program, _CEILING) as running:
        run = running.run(Request(given.text))
    seconds = _CEILING if run.verdict is Verdict.TIME_LIMIT else run.seconds or 0
    return Cost(origin, seconds, run.memory or 0, run.verdict, is_valid=True)


def worse(bench: Workbench, starts: Sequence[Shaped]) -> Iterator[Shaped]:
    """Worse shapes to try at full size. `starts` are the standard shapes, the slowest first."""
    middling = bench.inputs.middling
    measured = partial(measure_cost, bench)
    starts = starts[:_STARTS]
    # Each runs twice, since a first run includes starting the engine.
    usual = bench.map(measured, [*starts, *starts])[len(starts) :]
    if any(each.fault for each in usual):
        for each in usual:
            if each.fault and each.fault is not Verdict.TIME_LIMIT:
                yield middling(each.origin)
        return

    search = _Search(bench, usual)
    usual_slowest, usual_largest = search.slowest, search.largest
    if failed := search.with_long_runs() or search.at_random():
        yield failed.origin
        yield middling(failed.origin)
        return
    slowest, largest = search.slowest, search.largest
    # The greatest of many timings is partly noise, so measure it again.
    again = min(slowest.seconds, measured(slowest.origin).seconds)
    if again > _TIMES * usual_slowest.seconds + _MORE_SECONDS:
        yield slowest.origin
    if largest != slowest and largest.memory > _TIMES * usual_largest.memory + _MORE_BYTES:
        yield largest.origin


class _Search:
    """Keeps the costliest shapes. Each way to search returns the first run with a fault."""

    def __init__(self, bench: Workbench, usual: list[Cost]) -> None:
        self._bench = bench
        self._usual = usual
        self._work = 0.0
        self.slowest = max(usual, key=lambda each: each.seconds)
        self.largest = max(usual, key=lambda each: each.memory)

    def with_long_runs(self) -> Cost | None:
        bench = self._bench
        family, shape = bench.inputs.standard()[0]
        layout = bench.inputs.families[family].layout
        lists = long_runs.candidates(layout, shape)
        waiting = [[Shaped(family, each) for each in shapes] for shapes in lists]
        most_work = _WORK_ON_LONG_RUNS * bench.job.effort.large_seconds
        failed = None
        while waiting and not failed and self._work < most_work:
            some, waiting = waiting[: 2 * bench.jobs], waiting[2 * bench.jobs :]
            failed = self._try(some)
        worst = (failed or self.slowest).origin
        longer = long_runs.with_longer_runs(worst.shape)
        return self._try([[worst._replace(shape=each)] for each in longer]) or failed

    def at_random(self) -> Cost | None:
        bench = self._bench
        effort = bench.job.effort
        deadline = clock() + effort.large_seconds
        left = effort.tuning.large.enough_shapes if effort.large is None else inf
        chance = Random(bench.job.seed)
        while left > 0 and clock() < deadline:
            likely = [self.slowest] * 3 + [self.largest, *self._usual]
            parents = chance.choices(likely, k=2 * bench.jobs)
            left -= len(parents)
            if failed := self._try([[_mutated(bench, each.origin, chance)] for each in parents]):
                return failed
        return None

    def _try(self, lists: list[list[Shaped]]) -> Cost | None:
        """Measure the first valid shape of each list."""
        for cost in self._bench.map(self._first_valid, lists):
            if cost.fault:
                return cost
            self._work += cost.seconds
            self.slowest = max(self.slowest, cost, key=lambda each: each.seconds)
            self.largest = max(self.largest, cost, key=lambda each: each.memory)
        return None

    def _first_valid(self, origins: list[Shaped]) -> Cost:
        costs = (measure_cost(self._bench, each) for each in origins)
        return next((cost for cost in costs if cost.is_valid), Cost(origins[0]))


def _mutated(bench: Workbench, origin: Shaped, chance: Random) -> Shaped:
    """The shape with one site or a few changed at random. It may not be valid."""
    family = bench.inputs.families[origin.family]
    layout = family.layout
    is_backwards = family.maker == BACKWARDS
    patterns = _ANY + _ONLY_BACKWARDS if is_backwards else _ANY
    sites = layout.others + [layout.sites[size] for size in layout.sizes[:-1]]
    shape = origin.shape
    while sites:
        site = chance.choice(sites)
        die = chance.random()
        if layout.pairs and is_backwards and die < 0.2:
            one, other = chance.choice(layout.pairs)
            first, second = chance.choice(list(PAIRS))
            shape = shape.with_patterns({one.id: first, other.id: second})
        elif site not in layout.elements:
            shape = shape.with_patterns({site.id: chance.choice(_ONE_VALUE)})
        elif die < 0.6:
            shape = shape.with_patterns({site.id: chance.choice(patterns)})
        else:
            first, then = chance.sample(patterns, 2)
            shape = shape.with_patterns({site.id: first}).with_(site.id, then=then)
        if chance.random() < 0.6:
            break
    return Shaped(origin.family, shape.with_seed(chance.randrange(1, 10**6)))
