"""The reference engine: the program, unchanged, in a new process for each pair."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import replace

from oracle.halving import Ints
from oracle.variant import Variant
from stress.candidates.build import Source
from stress.candidates.interface import Outcome, Reply
from stress.candidates.processes import scratch, system
from stress.candidates.processes.run import Ended, run
from stress.candidates.processes.watchdog import Limits
from stress.verdict import Verdict

USE_STDIN = "opens a local file, but the judge gives the input on stdin"
_NO_FILE = re.compile(r"FileNotFound(Error|Exception)|NoSuchFileException|ENOENT|kind: NotFound")
_NO_MEMORY = re.compile(r"MemoryError|bad_alloc|out of memory|memory allocation of \d+ bytes")
_SANITIZER_REPORT = re.compile(
    r"^(?P<where>\S+:\d+):\d+: runtime error: (?P<what>.*)"
    r"|ERROR: AddressSanitizer:? (?P<access>[\w-]+)(?:(?s:.*?)(?P<frame>\bmain\.c\w*:\d+))?",
    re.MULTILINE,
)


def crash(output: str, errors: str, detail: str) -> Outcome:
    if found := _SANITIZER_REPORT.search(errors):
        where, what = found["where"] or found["frame"], found["what"] or found["access"]
        return Outcome(output, errors, Verdict.RUNTIME_ERROR, f"{where}: {what}" if where else what)
    if _NO_MEMORY.search(errors):
        return Outcome(output, errors, Verdict.MEMORY_LIMIT, "ran out of memory")
    detail = USE_STDIN if _NO_FILE.search(errors) else detail
    return Outcome(output, errors, Verdict.RUNTIME_ERROR, detail)


class Fresh:
    def __init__(
        self,
        command: list[str],
        variant: Variant,
        limits: Limits,
        source: Source | None = None,
    ) -> None:
        self._command, self._variant, self._limits = command, variant, limits
        self._as_theirs = source.as_theirs if source else str
        self._environment = scratch.environment() | dict(
            source.language.environment if source else ()
        )
        self._folder = scratch.folder()

    @classmethod
    def of_source(cls, source: Source, variant: Variant, limits: Limits) -> "Fresh":
        return cls(source.command(source.language.run, limits), variant, limits, source)

    def start(self) -> None:
        pass

    def answer(self, n: int, ks: Ints) -> Iterator[Reply]:
        for index, k in enumerate(ks.tolist()):
            ended = self._run(n, k)
            if not ended.breach and system.killed_from_outside(ended.status):
                ended = self._run(n, k)
            if ended.breach:
                outcome = Outcome(ended.output, ended.errors, *ended.breach)
            elif ended.status:
                outcome = crash(ended.output, ended.errors, system.describe_exit(ended.status))
            else:
                outcome = Outcome(ended.output, ended.errors)
            if outcome.errors:
                errors, detail = map(self._as_theirs, (outcome.errors, outcome.detail))
                outcome = replace(outcome, errors=errors, detail=detail)
            yield Reply(ks[index : index + 1], outcome, ended.seconds)

    def _run(self, n: int, k: int) -> Ended:
        given = self._variant.input_text(n, k)
        ended = run(self._command, self._folder, self._environment, self._limits, given)
        if scratch.is_used(self._folder):
            self.close()
            self._folder = scratch.folder()
        return ended

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
