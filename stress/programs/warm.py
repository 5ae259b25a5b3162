"""Engines that keep a runtime alive between inputs, yet start the program anew for each.

They pass on what a clean run printed. A limit or anything unusual is left to a fresh process.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from stress.model.limits import MB, Limits
from stress.model.outcome import Outcome
from stress.model.problem import Request
from stress.model.verdict import CheckError, CompileError, Verdict
from stress.model.words import line_uses
from stress.programs.build import Source, build
from stress.programs.languages.definition import SHIMS, WarmRuntime
from stress.programs.processes import system
from stress.programs.processes.server import Reply, Server, Stopped
from stress.programs.processes.watchdog import time_ceiling
from stress.storage.text import line_at

# A warm runtime is quicker than a cold one, so it vouches only for runs well inside the limit.
_TIME_SHARE = 0.25
# A longer run gains little from a warm start, and one that hangs would wait twice.
_MOST_SECONDS = 0.5
# After this many more doubts than answers, the engine only costs time.
_PATIENCE = 5
_RETRIES = 6


def refusal(runtime: WarmRuntime, text: str) -> str:
    """Why the runtime does not suit this source text; "" if it does."""
    if found := re.search(runtime.escapes, text):
        return line_uses(line_at(text, found.start()), found[0])
    return ""


class Warm:
    def __init__(self, source: Source, limits: Limits, **environment: str) -> None:
        self._limits = replace(limits, seconds=min(limits.seconds * _TIME_SHARE, _MOST_SECONDS))
        self._server, self._credit = None, 0
        # If our shim cannot be built, that is no fault of the user's program.
        with suppress(CheckError, CompileError):
            self._server, self._credit = _server(source, limits, environment), _PATIENCE

    def start(self) -> None:
        if self._server:
            with suppress(Stopped):
                self._server.start()

    def run(self, stdin: str) -> Outcome | None:
        return self.run_some([Request(stdin)])[0]

    def run_some(self, requests: Sequence[Request]) -> list[Outcome | None]:
        """The outcomes of one or more of the first requests."""
        if not self._server or self._credit <= 0:
            return [None] * len(requests)
        outcomes = self._ask(self._server, requests)
        for outcome in outcomes:
            self._credit += 1 if outcome and outcome.fault is not Verdict.RUNTIME_ERROR else -1
        return outcomes

    def ever_passes(self, request: Request) -> bool:
        """Whether a crash on this request comes and goes."""
        runs = (self.glance(request) for _ in range(_RETRIES))
        return any(outcome and not outcome.fault for outcome in runs)

    def glance(self, request: Request) -> Outcome | None:
        """One run, of a program that is expected to crash often."""
        return self._ask(self._server, [request])[0] if self._server else None

    @property
    def seconds(self) -> float:
        """The longest run that it answers."""
        return self._limits.seconds

    def _ask(self, server: Server, requests: Sequence[Request]) -> list[Outcome | None]:
        outcomes = []
        try:
            for reply in server.ask_some(requests, self._limits):
                outcomes.append(_outcome(reply))
        except Stopped as stop:
            is_late = stop.outcome.fault is Verdict.TIME_LIMIT
            # Under a ceiling that is only a suspicion, which needs no fresh process.
            is_enough = is_late and time_ceiling.get() <= self._limits.seconds
            outcomes.append(stop.outcome if is_enough else None)
        if server.has_left_files:  # Later runs have found them.
            server.close()
            self._server = None
            return [None] * len(outcomes)
        return outcomes

    def close(self) -> None:
        if self._server:
            self._server.close()


def _outcome(reply: Reply) -> Outcome | None:
    if reply.kind == "text":
        return Outcome(system.as_text(reply.body), seconds=reply.seconds)
    # A server gives no exit status for an ending that may be its own doing.
    if reply.kind.startswith("exit:"):
        status = int(reply.kind.removeprefix("exit:"))
        if not system.killed_from_outside(status):
            return Outcome(fault=Verdict.RUNTIME_ERROR, detail=system.describe_exit(status))
    return None


def _server(source: Source, limits: Limits, more: dict[str, str]) -> Server:
    runtime, shim = source.language.warm, ""
    assert runtime
    if runtime.shim:
        name, language, flags = runtime.shim
        code, *headers = (
            (file.name, file.read_text(encoding="utf-8"))
            for file in (SHIMS / name, *sorted((SHIMS / name).parent.glob("*.h")))
        )
        shim = str(build(Source(*code, language, flags, tuple(headers))))
    command = tuple(word.replace("{shim}", shim) for word in runtime.run)
    environment = {name: value.replace("{shim}", shim) for name, value in runtime.environment}
    environment["SULLAE_OUTPUT_LIMIT"] = str(limits.output_megabytes * MB)
    return Server(source.launch(source.command(command, limits), environment | more))
