"""The bundled solvers: find them by name, and run them."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from oracle import variant_files
from oracle.halving import Ints
from oracle.variant import Variant
from solvers import registry
from solvers.line import UNREACHED
from solvers.solver import Reader, Solver
from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.verdict import CheckError
from stress.model.words import both
from stress.problems.hide_and_seek import callers
from stress.problems.hide_and_seek.plan import Cost
from stress.problems.hide_and_seek.rows import engine
from stress.problems.hide_and_seek.rows.answers import Answers, Numbers, RowEngine
from stress.programs.processes.server import Stopped
from stress.programs.program import Program, Recipe


def is_for(solver: Solver, variant: Variant) -> bool:
    return variant_files.named(solver.variant).rules == variant.rules


def has(name: str) -> bool:
    return any(solver.name == name for solver in registry.ALL)


def named(name: str, variant: Variant | None = None) -> list[Solver]:
    """The solver of this name; with no variant, that of each variant which has one."""
    found = [solver for solver in registry.ALL if solver.name == name]
    if not found:
        raise CheckError(Message("unknown solver '{name}': see --list", name=name))
    if variant is None:
        return found
    fitting = [solver for solver in found if is_for(solver, variant)]
    if not fitting:
        theirs = both(solver.variant for solver in found)
        raise CheckError(
            Message(
                "the solver '{name}' is for {theirs}, not {variant}",
                name=name,
                theirs=theirs,
                variant=variant.name,
            )
        )
    return fitting[:1]


def main_ones(variant: Variant) -> list[Solver]:
    fitting = [solver for solver in registry.MAIN if is_for(solver, variant)]
    if not fitting:
        raise CheckError(
            Message(
                "no bundled solver is for {variant}; give a file to check", variant=variant.name
            )
        )
    return fitting


def listed() -> list[tuple[str, ...]]:
    return [(each.name, each.variant, _about(each)) for each in registry.ALL]


def _about(solver: Solver) -> Message:
    if solver.mistake:
        return Message("wrong: {mistake}", mistake=Message(solver.mistake.label))
    return Message("right")


def program_of(solver: Solver, limits: Limits, fast: bool) -> tuple[Program, Cost]:
    import cloudpickle  # Files need not wait for it.

    from stress.programs import function

    pickled = cloudpickle.dumps(solver.solve)
    program = function.of_pickled(pickled, callers.one_pair, limits, solver.name)
    if not fast or not isinstance(solver.solve, Reader):
        return program, Cost.PER_PAIR
    # A row that hangs is run again pair by pair, so it is not given the whole limit.
    start = partial(_SolverRows, pickled, replace(limits, seconds=limits.seconds / 4))
    cost = Cost.ALWAYS_A_SEARCH if solver.solve.runs_to_the_end else Cost.UP_TO_A_SEARCH
    return replace(program, fast=Recipe(engine.NAME, start, refuses_unsteady=True)), cost


class _SolverRows(RowEngine):
    """Reads every K's answer from one search."""

    def __init__(self, pickled: bytes, limits: Limits) -> None:
        from stress.programs.function import Calls

        self._calls = Calls(pickled, callers.one_row, limits)
        self.start, self.close = self._calls.start, self._calls.close

    def row(self, n: int, ks: Ints) -> list[Answers]:
        with suppress(Stopped):
            kind, body, _ = self._calls.ask(f"{n} {ks[-1]}")
            if kind != "crash":
                times = np.frombuffer(body, np.int64)[ks]
                known = times != UNREACHED
                if known.all():  # Spares two copies of the row.
                    return [Numbers(ks, times[:, None])]
                if known.any():
                    return [Numbers(ks[known], times[known, None])]
        return []
