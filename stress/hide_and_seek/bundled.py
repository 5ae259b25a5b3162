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
from stress.hide_and_seek import callers
from stress.hide_and_seek.rows import engine
from stress.hide_and_seek.rows.answers import Answers, Numbers, RowEngine
from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.verdict import CheckError
from stress.model.words import both
from stress.programs.engine import BatchCost
from stress.programs.processes.server import Stopped
from stress.programs.program import Program
from stress.programs.solution import Function


def is_for(solver: Solver, variant: Variant) -> bool:
    return variant_files.named(solver.variant).rules == variant.rules


def has(name: str) -> bool:
    return any(solver.name == name for solver in registry.ALL)


def named(name: str, variant: Variant | None = None) -> list[Solver]:
    """The solver with this name for the variant. With no variant, every solver with this name."""
    found = [solver for solver in registry.ALL if solver.name == name]
    if not found:
        raise CheckError("unknown solver '{name}': see --list", name=name)
    if variant is None:
        return found
    fitting = [solver for solver in found if is_for(solver, variant)]
    if not fitting:
        theirs = both(solver.variant for solver in found)
        raise CheckError(
            "the solver '{name}' is for {theirs}, not {variant}",
            name=name,
            theirs=theirs,
            variant=variant.name,
        )
    return fitting[:1]


def main_ones(variant: Variant) -> list[Solver]:
    fitting = [solver for solver in registry.MAIN if is_for(solver, variant)]
    if not fitting:
        raise CheckError(
            "no bundled solver is for {variant}; give a file to check", variant=variant.name
        )
    return fitting


def listed() -> list[tuple[str, ...]]:
    return [(each.name, each.variant, _about(each)) for each in registry.ALL]


def _about(solver: Solver) -> Message:
    if solver.mistake:
        return Message("wrong: {mistake}", mistake=Message(solver.mistake.label))
    return Message("right")


def with_rows(program: Program, solver: Solver) -> Program:
    """The program with an engine that answers whole rows, if the solver is a queue search."""
    if not isinstance(solver.solve, Reader):
        return program
    # A row that hangs is run again pair by pair, so it is not given the whole limit.
    limits = replace(program.limits, seconds=program.limits.seconds / 4)
    cost = BatchCost.ALWAYS_ONE_RUN if solver.solve.runs_to_the_end else BatchCost.UP_TO_ONE_RUN
    return replace(program, fast=engine.recipe(partial(_SolverRows, solver, limits), cost))


class _SolverRows(RowEngine):
    """Reads every K's answer from one search."""

    def __init__(self, solver: Solver, limits: Limits, environment: dict[str, str]) -> None:
        from stress.programs.engines import function_calls  # cloudpickle is slow to import.

        pickled, _ = function_calls.pickled(Function(solver.solve, bundled_name=solver.name))
        self._calls = function_calls.Calls(pickled, callers.one_row, limits, environment)

    def start(self) -> None:
        self._calls.start()

    def close(self) -> None:
        self._calls.close()

    def row(self, n: int, ks: Ints) -> list[Answers]:
        with suppress(Stopped):
            kind, body, *_ = self._calls.ask(f"{n} {ks[-1]}")
            if kind != "crash":
                times = np.frombuffer(body, np.int64)[ks]
                known = times != UNREACHED
                if known.all():  # This avoids copying the row twice.
                    return [Numbers(ks, times[:, None])]
                if known.any():
                    return [Numbers(ks[known], times[known, None])]
        return []
