"""A bundled solver's queue, step by step."""

from dataclasses import dataclass
from inspect import getgeneratorlocals
from itertools import islice
from typing import Any

from oracle import bulk
from oracle.variant import Pair
from oracle.variant_files import named
from solvers import registry
from solvers.line import Visit
from solvers.solver import Reader, Solver

_MAX_POPS = 3000
# The blog's two orders differ by one swap, and are best understood together.
_TWINS = ("plus-first", "minus-first")


@dataclass
class Step:
    """One pop, with the doublings that follow straight from it."""

    popped: list[Visit]
    queue: list[Visit]  # As it stands afterwards.
    too_late: tuple[Visit, int] | None = None  # A claim made in this step, and the right time.


@dataclass(frozen=True)
class Trace:
    solver: str
    pair: Pair
    steps: list[Step]
    finished: bool  # Whether K was popped within the limit on pops.


def traces(solver: Solver, pair: Pair) -> list[Trace]:
    """The solver's trace, and its twin's if it has one. A solver with no queue has none."""
    twins = [each for name in _TWINS for each in registry.ALL if each.name == name]
    chosen = twins if solver in twins else [solver]
    return [_trace(each, each.solve, pair) for each in chosen if isinstance(each.solve, Reader)]


def _trace(solver: Solver, reader: Reader, pair: Pair) -> Trace:
    from oracle.authority import truth

    (n, k), variant = pair, named(solver.variant)
    right = {x: bulk.answer(variant, n, x)[0] for x in truth(variant, n, k).path}
    search: Any = reader.search(n)
    steps: list[Step] = []
    claims: dict[Visit, Step] = {}
    try:
        for visit in islice(search, _MAX_POPS):
            if steps:
                steps[-1].queue = [visit, *reader.waiting(getgeneratorlocals(search))]
                for claim in steps[-1].queue:
                    if claim[0] in right:
                        claims.setdefault(claim, steps[-1])
            if steps and visit[0] == 2 * steps[-1].popped[-1][0] != k:
                steps[-1].popped.append(visit)
            else:
                steps.append(Step([visit], []))
            # A late claim that is put right before it is popped does no harm.
            if visit in claims and visit[1] > right[visit[0]]:
                claims[visit].too_late = visit, right[visit[0]]
                claims.clear()
                right.clear()
            if visit[0] == k:
                return Trace(solver.name, pair, steps, finished=True)
    except IndexError:  # The mistake being shown.
        pass
    return Trace(solver.name, pair, steps, finished=False)
