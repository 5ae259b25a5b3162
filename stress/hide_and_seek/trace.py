"""A bundled solver's queue, step by step."""

from dataclasses import dataclass
from inspect import getgeneratorlocals
from itertools import islice
from typing import Any

from oracle.questions import question
from oracle.variant import Pair
from oracle.variant_files import named
from solvers import registry
from solvers.line import Visit
from solvers.solver import Reader, Solver
from stress.model.message import Counted, Message, joined
from stress.model.results import figures
from stress.model.results.figures import Steps

_MAX_POPS, _FIRST_STEPS, _QUEUE_SHOWN = 3000, 7, 6
# These two solvers differ only in the order of two moves, so they are shown together.
_TWINS = ("plus-first", "minus-first")


@dataclass
class Pop:
    """One pop, with the doublings that follow straight from it."""

    popped: list[Visit]
    queue: list[Visit]  # The queue after this step.
    # A visit that this step queued with too late a time, and the right time.
    too_late: tuple[Visit, int] | None = None

    @property
    def last_position(self) -> int:
        return self.popped[-1][0]


@dataclass(frozen=True)
class Trace:
    solver: str
    steps: list[Pop]
    finished: bool  # Whether K was popped within the limit on pops.


def traces(solver: Solver, pair: Pair) -> list[Trace]:
    """The solver's trace, and its twin's if it has one. A solver with no queue has none."""
    twins = [each for name in _TWINS for each in registry.ALL if each.name == name]
    chosen = twins if solver in twins else [solver]
    return [_trace(each, each.solve, pair) for each in chosen if isinstance(each.solve, Reader)]


def _trace(solver: Solver, reader: Reader, pair: Pair) -> Trace:
    n, k = pair
    asked = question(named(solver.variant))
    route, _ = asked.truth(n, k)
    right = {x: asked.answer(n, x)[0] for x in route.path} if route else {}
    search: Any = reader.search(n)
    steps: list[Pop] = []
    claims: dict[Visit, Pop] = {}  # The step that queued each visit on the fastest path.
    try:
        for visit in islice(search, _MAX_POPS):
            if steps:
                steps[-1].queue = [visit, *reader.waiting(getgeneratorlocals(search))]
                for claim in steps[-1].queue:
                    if claim[0] in right:
                        claims.setdefault(claim, steps[-1])
            position, time = visit
            if steps and position != k and position == 2 * steps[-1].last_position:
                steps[-1].popped.append(visit)
            else:
                steps.append(Pop([visit], []))
            # A time that is too late does harm only if that visit is popped.
            if visit in claims and time > right[position]:
                claims[visit].too_late = visit, right[position]
                claims.clear()
                right.clear()
            if position == k:
                return Trace(solver.name, steps, finished=True)
    except IndexError:  # A wrong solver may crash. The steps up to there are still shown.
        pass
    return Trace(solver.name, steps, finished=False)


def steps(solver: Solver, pair: Pair) -> list[Steps]:
    return [
        Steps(
            Message("The bundled {solver} on {n} {k}", solver=each.solver, n=pair[0], k=pair[1]),
            Message("(position,time)"),
            _lines(each),
        )
        for each in traces(solver, pair)
    ]


def _lines(trace: Trace) -> list[figures.Step]:
    """The lines to show: the first steps, the one that goes wrong, and the last."""
    lines = []
    skipped = 0
    for index, step in enumerate(trace.steps):
        if index < _FIRST_STEPS or step.too_late or index == len(trace.steps) - 1:
            if skipped:
                gap = Counted("… {count} more pop", "… {count:,} more pops", count=skipped)
                lines.append(figures.Step(gap))
            lines.append(figures.Step(_line(step), is_wrong=bool(step.too_late)))
            skipped = 0
        else:
            skipped += len(step.popped)
    count = sum(len(step.popped) for step in trace.steps)
    pops = Counted("{count} pop", "{count:,} pops", count=count)
    if trace.finished:
        time = trace.steps[-1].popped[-1][1]
        ending = Message("reaches K at time {time} after {pops}", time=time, pops=pops)
    else:
        ending = Message("has not reached K after {pops}", pops=pops)
    return [*lines, figures.Step(ending)]


def _line(step: Pop) -> Message:
    popped = [f"({position},{time})" for position, time in step.popped]
    if len(popped) > 3:
        popped[2:-1] = ["…"]
    parts = [Message("pop {visits}", visits=" ".join(popped))]
    if step.queue:
        queue = [f"({position},{time})" for position, time in step.queue[: _QUEUE_SHOWN + 1]]
        if len(queue) > _QUEUE_SHOWN:
            queue[-1] = "…"
        parts.append(Message("queue {visits}", visits=" ".join(queue)))
    if step.too_late:
        (position, time), right = step.too_late
        parts.append(
            Message(
                "✗ claims {position} at time {time}; {right} is possible",
                position=position,
                time=time,
                right=right,
            )
        )
    return joined("\n  ", parts)
