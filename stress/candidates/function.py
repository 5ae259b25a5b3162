"""A Python function `f(n, k)` or a bundled solver as a candidate."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, partial
from io import BytesIO
from typing import Any

import cloudpickle
import numpy as np

from oracle.halving import Ints
from oracle.variant import Variant
from solvers.line import UNREACHED
from solvers.solver import Reader, Solver
from stress.cache import digest
from stress.candidates import languages
from stress.candidates.fresh import crash
from stress.candidates.function_server import cached
from stress.candidates.interface import Candidate, Cost, Outcome, Reply
from stress.candidates.processes import scratch
from stress.candidates.processes.server import Message, Server, Stopped
from stress.candidates.processes.watchdog import Limits
from stress.options import Options
from stress.verdict import CheckError

# Importing what a function needs is not part of its time for a pair.
_LOADING = Limits(seconds=120, megabytes=8192)
_CACHED_FUNCTION = type(cache(abs))


class Calls:
    """Calls the function once for each pair."""

    def __init__(self, pickled: bytes, limits: Limits) -> None:
        file = scratch.folder() / "function"
        file.write_bytes(pickled)
        self._server = Server.of_module("stress.candidates.function_server", str(file))
        self._limits = limits

    def answer(self, n: int, ks: Ints) -> Iterator[Reply]:
        for index, k in enumerate(ks.tolist()):
            try:
                kind, body, seconds = self._ask(f"{n} {k}\n")
                text = body.decode()
                outcome = Outcome(text) if kind == "text" else crash("", text, "raised an error")
            except Stopped as stop:
                outcome, seconds = Outcome(fault=stop.verdict, detail=stop.detail), None
            yield Reply(ks[index : index + 1], outcome, seconds)

    def close(self) -> None:
        self._server.close()

    def start(self) -> None:
        if not self._server.running:
            try:
                loaded = self._server.ask("load\n", _LOADING)
            except Stopped as stop:
                raise CheckError(f"the function's process did not start: {stop.detail}") from None
            if loaded.kind == "crash":
                self.close()
                reason = loaded.body.decode().splitlines()[-1]
                raise CheckError(f"the function cannot be loaded in another process: {reason}")

    def _ask(self, request: str, again: bool = False) -> Message:
        self.start()
        try:
            return self._server.ask(request, self._limits)
        except Stopped as stop:
            if stop.from_outside and not again:
                return self._ask(request, again=True)
            raise


class SolverRows(Calls):
    """Reads every K's answer from one of a bundled solver's searches."""

    def answer(self, n: int, ks: Ints) -> Iterator[Reply]:
        times = np.full(len(ks), UNREACHED)
        with suppress(Stopped):
            kind, body, _ = self._ask(f"row {n} {ks[-1]}\n")
            if kind == "numbers":
                times = np.frombuffer(body, np.int64)[ks]
        known = times != UNREACHED
        if known.all():
            yield Reply(ks, times[:, None])
            return
        if known.any():
            yield Reply(ks[known], times[known, None])
        yield Reply(ks[~known], None)


def of_solver(solver: Solver, variant: Variant, options: Options) -> Candidate:
    limits, pickled = languages.PYTHON.limits(variant, options), cloudpickle.dumps(solver.solve)
    plain = Candidate(
        variant=variant,
        limits=limits,
        identity=digest(solver.name, limits),
        reference=partial(Calls, pickled, limits),
        engine="function calls",
    )
    if options.engine == "fresh" or not isinstance(solver.solve, Reader):
        return plain
    # A row that hangs is run again pair by pair, so it is not given the whole limit.
    rows = partial(SolverRows, pickled, replace(limits, seconds=limits.seconds / 4))
    cost = Cost.ALWAYS_A_SEARCH if solver.solve.runs_to_the_end else Cost.UP_TO_A_SEARCH
    return replace(plain, fast=rows, engine="whole rows", cost=cost)


def of_function(
    function: Callable[[int, int], object], variant: Variant, options: Options
) -> Candidate:
    name = getattr(function, "__name__", type(function).__name__)
    limits = languages.PYTHON.limits(variant, options)
    try:
        pickled = _by_value(function)
    except Exception as error:
        raise CheckError(f"{name} cannot be sent to another process: {error}") from None
    return Candidate(
        variant=variant,
        limits=limits,
        identity=digest(pickled, limits),
        reference=partial(Calls, pickled, limits),
        engine="function calls",
    )


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A cached function is pickled by name, and no other process has a notebook's names."""
        if type(value) is _CACHED_FUNCTION:
            return cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _by_value(function: Callable[[int, int], object]) -> bytes:
    """Importing the function's module again could fail, or run its tests or its check again."""
    pickler = _Pickler(pickled := BytesIO())
    inner = getattr(function, "func", function)  # What a partial calls.
    with ExitStack() as stack:
        if module := inspect.getmodule(inner):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        pickler.dump(function)
    return pickled.getvalue()
