"""Run one command to its end, under limits."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from stress.model.limits import MB, Limits
from stress.model.run import Run, Seat, as_text
from stress.model.verdict import CheckError
from stress.model.words import cause_of
from stress.programs.processes import launcher, scratch, system
from stress.programs.processes.system import Launch
from stress.programs.processes.watchdog import Watch

_is_measured = ContextVar("is_measured", default=False)


@contextmanager
def measured() -> Iterator[None]:
    """Always measure the peak memory of processes in this block. They start more slowly."""
    token = _is_measured.set(True)
    try:
        yield
    finally:
        _is_measured.reset(token)


def run(
    launch: Launch, folder: Path, limits: Limits, stdin: str = "", seat: Seat | None = None
) -> Run:
    """Run a command. Only a broken limit is a fault: the caller interprets the exit status."""
    # A child's peak memory starts at ours. Where that matters, use the launcher.
    if system.own_peak() <= (0 if _is_measured.get() else limits.megabytes * MB):
        return _run(launch, folder, limits, stdin, seat)
    with TemporaryFile(dir=scratch.root()) as report:
        launched = launch._replace(command=launcher.around(launch.command, report.fileno()))
        ended = _run(launched, folder, limits, stdin, seat, report.fileno())
        report.seek(0)
        usage = report.read().split()
    if not usage or ended.errors.startswith(launcher.NAME):
        if not ended.fault:
            raise CheckError("cannot start {program}", program=launch.command[0])
        return ended
    status = int(usage[0])
    seconds = float(usage[1])
    memory = int(usage[2]) * system.PEAK_UNIT
    fault = limits.breach(seconds, memory) or ended.fault
    return replace(ended, fault=fault, status=status, seconds=seconds, memory=memory)


def _run(
    launch: Launch,
    folder: Path,
    limits: Limits,
    stdin: str,
    seat: Seat | None,
    report: int | None = None,
) -> Run:
    """Start and watch the process. With `report`, it is our launcher and gets that descriptor."""
    launched = report is not None
    inherited = [] if report is None else [report]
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
                launch,
                folder,
                stdin=seat.stdin if seat else given,
                stdout=seat.stdout if seat else output,
                stderr=errors,
                pass_fds=inherited,
            )
        except OSError as error:
            program = launch.command[0]
            cause = cause_of(error)
            raise CheckError(
                "cannot start {program}: {cause}", program=program, cause=cause
            ) from None
        try:
            files = output.fileno(), errors.fileno()
            with Watch(process.pid, limits, files, launched, seat) as watch:
                cpu, memory = system.wait(process)
        finally:
            system.end_group(process.pid)
            if process.returncode is None:
                system.end_tree(process.pid)
                process.wait()
        cpu = max(cpu, watch.cpu)
        size = output.seek(0, os.SEEK_END)
        breach = watch.breach or limits.breach(cpu, memory, size)
        # A full disk silently drops output, which would look like a wrong answer.
        scratch.require_room(size)
        most = limits.output_megabytes * MB
        written = _text(output, most), _text(errors, most)
        return Run(*written, breach, process.returncode, cpu, max(memory, watch.memory) or None)


def _text(file: IO[bytes], most: int) -> str:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    return as_text(file.read(min(size, most)))
