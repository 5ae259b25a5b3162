"""The plain engine: the program, unchanged, in a new process for each input."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.outcome import Outcome
from stress.model.verdict import Verdict
from stress.programs.build import Source
from stress.programs.processes import scratch, system
from stress.programs.processes.run import run
from stress.programs.processes.system import Launch

NAME = Message("a fresh process for each input")
USE_STDIN = Message("opens a local file, but the judge gives the input on stdin")
OUT_OF_MEMORY = Message("ran out of memory")
_NO_FILE = re.compile(r"FileNotFound(Error|Exception)|NoSuchFileException|ENOENT|kind: NotFound")
_NO_MEMORY = re.compile(r"MemoryError|bad_alloc|out of memory|memory allocation of \d+ bytes")


def crashed(outcome: Outcome, how: str) -> Outcome:
    """Give a crash its verdict, by what the runtime said."""
    if _NO_MEMORY.search(outcome.errors):
        return replace(outcome, fault=Verdict.MEMORY_LIMIT, detail=OUT_OF_MEMORY)
    detail = USE_STDIN if _NO_FILE.search(outcome.errors) else how
    return replace(outcome, fault=Verdict.RUNTIME_ERROR, detail=detail)


class Fresh:
    def __init__(
        self, launch: Launch, limits: Limits, as_theirs: Callable[[str], str] = str
    ) -> None:
        self._launch = launch._replace(environment=scratch.environment() | launch.environment)
        self._limits, self._as_theirs, self._folder = limits, as_theirs, scratch.folder()

    @classmethod
    def of_source(cls, source: Source, limits: Limits, **environment: str) -> Self:
        command = source.command(source.language.run, limits)
        return cls(source.launch(command, environment), limits, source.as_theirs)

    def start(self) -> None:
        pass

    def run(self, stdin: str, *arguments: str) -> Outcome:
        outcome = self._once(stdin, arguments)
        if not outcome.fault and system.killed_from_outside(outcome.status):
            outcome = self._once(stdin, arguments)
        if outcome.status and not outcome.fault:
            outcome = crashed(outcome, system.describe_exit(outcome.status))
        if outcome.errors:
            outcome = replace(outcome, errors=self._as_theirs(outcome.errors))
        return outcome

    def _once(self, stdin: str, arguments: tuple[str, ...]) -> Outcome:
        launch = self._launch._replace(command=[*self._launch.command, *arguments])
        outcome = run(launch, self._folder, self._limits, stdin)
        if scratch.is_used(self._folder):
            outcome = replace(outcome, files=tuple(file.name for file in self._folder.glob("*")))
            self.close()
            self._folder = scratch.folder()
        return outcome

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
