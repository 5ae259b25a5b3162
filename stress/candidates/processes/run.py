"""Run one command to its end, under limits."""

import os
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from stress.candidates.processes import scratch, system
from stress.candidates.processes.watchdog import OUTPUT_BYTES, Limits, Watch
from stress.verdict import CheckError, Verdict


@dataclass(frozen=True)
class Ended:
    status: int
    output: str
    errors: str
    seconds: float
    breach: tuple[Verdict, str] | None


def run(
    command: list[str], folder: Path, environment: dict[str, str], limits: Limits, stdin: str = ""
) -> Ended:
    # Real files, as on the judge: fast readers ask stdin for its size, or map it.
    root = scratch.root()
    with (
        TemporaryFile(buffering=0, dir=root) as given,
        TemporaryFile("a+b", buffering=0, dir=root) as output,
        TemporaryFile("a+b", buffering=0, dir=root) as errors,
    ):
        given.write(stdin.encode())
        given.seek(0)
        try:
            process = system.start(
                command, folder, environment, stdin=given, stdout=output, stderr=errors
            )
        except OSError as error:
            raise CheckError(f"cannot start {command[0]}: {error.strerror}") from None
        try:
            with Watch(process.pid, limits, (output.fileno(), errors.fileno())) as watch:
                cpu, memory = system.wait(process)
        finally:
            system.end_group(process.pid)
            if process.returncode is None:
                system.end_tree(process.pid)
                process.wait()
        cpu = max(cpu, watch.cpu)
        breach = watch.breach or limits.breach(cpu, memory, output.seek(0, os.SEEK_END))
        # A full disk swallows output without a word, and that would look like a wrong answer.
        scratch.require_room()
        return Ended(process.returncode, _text(output), _text(errors), cpu, breach)


def _text(file: IO[bytes]) -> str:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    return file.read(min(size, OUTPUT_BYTES)).decode(errors="replace")
