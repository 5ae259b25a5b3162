"""The engine that calls a Python function, in the process of `function_server`."""

import inspect
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from io import BytesIO
from math import inf
from types import CodeType
from typing import Any

import cloudpickle

from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.run import Request, Run
from stress.model.verdict import CheckError
from stress.programs.engine import Engine
from stress.programs.engines.fresh import crash
from stress.programs.function_server import cached, name_of
from stress.programs.processes import scratch, system
from stress.programs.processes.server import Reply, Server, Stopped, our_module
from stress.programs.processes.watchdog import ceiling
from stress.programs.solution import Caller, Function

# Importing what a function needs is not part of its time for an input.
_LOADING = Limits(seconds=120, megabytes=8192)
_CACHED_FUNCTION = type(cache(abs))


class Calls(Engine):
    """Calls the function once for each input."""

    def __init__(
        self, pickled: bytes, caller: Caller, limits: Limits, environment: dict[str, str]
    ) -> None:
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
                reason = stop.fault.words
                raise CheckError(
                    "the function's process did not start: {reason}", reason=reason
                ) from None
            if loaded.kind == "crash":
                self.close()
                reason = loaded.body.decode().splitlines()[-1]
                raise CheckError(
                    "the function cannot be loaded in another process: {reason}", reason=reason
                )

    def run_some(self, requests: Sequence[Request]) -> list[Run]:
        try:
            kind, body, seconds, _ = self.ask(requests[0].stdin)
        except Stopped as stop:
            return [stop.run]
        if kind == "crash":
            fault = crash(body.decode(), Message("raised an error"))
            return [Run(errors=body.decode(), fault=fault, seconds=seconds)]
        return [Run(body.decode(), seconds=seconds)]

    def ask(self, request: str, again: bool = False) -> Reply:
        self.start()
        try:
            return self._server.ask(request, self._limits)
        except Stopped as stop:
            if system.killed_from_outside(stop.run.status) and not again:
                return self.ask(request, again=True)
            raise

    def close(self) -> None:
        self._server.close()


def pickled(what: Function) -> tuple[bytes, list[CodeType]]:
    """The pickled function, and the code objects in it.

    A user's function is pickled by value. Importing its module again could fail, or could start the
    check again.
    """
    if what.bundled_name:
        return cloudpickle.dumps(what.call), []
    function = what.call
    file = BytesIO()
    pickler = _Pickler(file)
    pickler.codes = []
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
            "{name} cannot be sent to another process: {error}", name=name, error=error
        ) from None
    return file.getvalue(), pickler.codes


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    codes: list[CodeType]

    def reducer_override(self, value: Any) -> Any:
        """Collect code objects, and pickle a `functools.cache` function by value.

        By default that is pickled by name, which another process cannot find in a notebook.
        """
        if isinstance(value, CodeType):
            self.codes.append(value)
        if type(value) is _CACHED_FUNCTION:
            return cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)
