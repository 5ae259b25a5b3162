"""A Python function as a Program."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from io import BytesIO
from math import inf
from types import CodeType
from typing import Any

import cloudpickle

from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.outcome import Outcome
from stress.model.verdict import CheckError
from stress.programs import hash_seeds
from stress.programs.fresh import crashed
from stress.programs.function_server import cached, name_of
from stress.programs.processes import scratch, system
from stress.programs.processes.server import Reply, Server, Stopped, our_module
from stress.programs.processes.watchdog import ceiling
from stress.programs.program import Program, Recipe
from stress.storage.cache import digest

# Importing what a function needs is not part of its time for an input.
_LOADING = Limits(seconds=120, megabytes=8192)
_CACHED_FUNCTION = type(cache(abs))

# Calls a function with an input's text, and returns the output. It is imported by its name.
Caller = Callable[[Any, str], str | bytes]


class Calls:
    """Calls the function once for each input."""

    def __init__(self, pickled: bytes, caller: Caller, limits: Limits, **environment: str) -> None:
        file = scratch.folder() / "function"
        file.write_bytes(pickled)
        name = f"{caller.__module__}:{caller.__name__}"
        module = "stress.programs.function_server"
        self._server = Server(our_module(module, str(file), name, **environment))
        self._limits = limits

    def start(self) -> None:
        if not self._server.running:
            try:
                with ceiling(inf):
                    loaded = self._server.ask("", _LOADING)
            except Stopped as stop:
                reason = stop.outcome.detail
                raise CheckError(
                    Message("the function's process did not start: {reason}", reason=reason)
                ) from None
            if loaded.kind == "crash":
                self.close()
                reason = loaded.body.decode().splitlines()[-1]
                raise CheckError(
                    Message(
                        "the function cannot be loaded in another process: {reason}", reason=reason
                    )
                )

    def run(self, stdin: str) -> Outcome:
        try:
            kind, body, seconds = self.ask(stdin)
        except Stopped as stop:
            return stop.outcome
        if kind == "crash":
            return crashed(
                Outcome(errors=body.decode(), seconds=seconds), Message("raised an error")
            )
        return Outcome(body.decode(), seconds=seconds)

    def ask(self, request: str, again: bool = False) -> Reply:
        self.start()
        try:
            return self._server.ask(request, self._limits)
        except Stopped as stop:
            if system.killed_from_outside(stop.outcome.status) and not again:
                return self.ask(request, again=True)
            raise

    def close(self) -> None:
        self._server.close()


def of_pickled(pickled: bytes, caller: Caller, limits: Limits, name: str = "") -> Program:
    """A function with a `name` keeps its identity when its code changes."""
    calls = Recipe(Message("function calls"), partial(Calls, pickled, caller, limits))
    return Program(
        limits=limits, identity=digest(name or pickled, limits.nominal or limits), fresh=calls
    )


def of(function: Callable[..., object], caller: Caller, limits: Limits, seed: int) -> Program:
    """With hash seeds, if it or a function that it calls may depend on them."""
    codes: list[CodeType] = []
    program = of_pickled(by_value(function, codes.append), caller, limits)
    return hash_seeds.varied(program, seed) if any(map(hash_seeds.matter_to, codes)) else program


def by_value(
    function: Callable[..., object], met: Callable[[CodeType], None] = lambda _: None
) -> bytes:
    """Importing the function's module again could fail, or run its tests or its check again."""
    pickler = _Pickler(pickled := BytesIO())
    pickler.met = met
    inner = getattr(function, "func", function)  # What a partial calls.
    try:
        with ExitStack() as stack:
            if module := inspect.getmodule(inner):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            pickler.dump(function)
    except Exception as error:
        name = name_of(function)
        raise CheckError(
            Message("{name} cannot be sent to another process: {error}", name=name, error=error)
        ) from None
    return pickled.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    met: Callable[[CodeType], None]  # Gets the code that is sent.

    def reducer_override(self, value: Any) -> Any:
        """A cached function is pickled by name, and no other process has a notebook's names."""
        if isinstance(value, CodeType):
            self.met(value)
        if type(value) is _CACHED_FUNCTION:
            return cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)
