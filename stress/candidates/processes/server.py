"""A child that stays alive and answers one request after another.

A request is a line on its stdin. A reply is the line `kind microseconds peak_kilobytes length`
on its stdout, and then that many bytes. The server says that it has started with an empty reply.
"""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, TimeoutExpired
from typing import NamedTuple

from stress.candidates.processes import scratch, system
from stress.candidates.processes.watchdog import Limits, Watch
from stress.verdict import Verdict

_STARTING = Limits(seconds=60, megabytes=8192)


class Message(NamedTuple):
    kind: str
    body: bytes
    seconds: float


class Stopped(Exception):
    """The server passed a limit or died. The next request starts a new one."""

    def __init__(self, verdict: Verdict, detail: str, from_outside: bool = False) -> None:
        super().__init__(verdict, detail)
        self.verdict, self.detail, self.from_outside = verdict, detail, from_outside


class Server:
    def __init__(self, command: list[str], environment: dict[str, str] | None = None) -> None:
        self._command, self._environment = command, environment or {}
        self._process: system.Process | None = None
        self._folder: Path | None = None

    @classmethod
    def of_module(cls, module: str, *arguments: str) -> "Server":
        """One of our own modules, in a Python that can import all that this one can."""
        path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)  # noqa: PTH100
        command = [sys.executable, "-P", "-X", "utf8", "-W", "ignore", "-m", module, *arguments]
        return cls(command, {"PYTHONPATH": path})

    @property
    def running(self) -> bool:
        return self._process is not None

    @property
    def has_left_files(self) -> bool:
        return self._folder is not None and scratch.is_used(self._folder)

    def start(self) -> None:
        if self._process is None:
            self._folder = scratch.folder()
            environment = scratch.environment() | self._environment
            self._process = system.start(
                self._command, self._folder, environment, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
            )
            self.ask("", _STARTING)

    def ask(self, request: str, limits: Limits) -> Message:
        self.start()
        process, message = self._process, None
        assert process
        assert process.stdin
        assert process.stdout
        try:
            with Watch(process.pid, limits) as watch, suppress(OSError, ValueError):
                process.stdin.write(request.encode())
                process.stdin.flush()
                kind, micros, peak, length = process.stdout.readline(100).decode().split()
                message = Message(kind, process.stdout.read(int(length)), int(micros) / 1e6)
                used = message.seconds, int(peak) * 1024
                if len(message.body) < int(length):
                    message = None
        except BaseException:
            self.close()
            raise
        breach = watch.breach or (message and limits.breach(*used))
        if message and not breach:
            return message
        if not breach:  # Let it end by itself, so that its status is not that of our kill.
            with suppress(TimeoutExpired):
                process.wait(timeout=1)
        self.close()
        if breach:
            raise Stopped(*breach)
        status = process.returncode
        raise Stopped(
            Verdict.RUNTIME_ERROR, system.describe_exit(status), system.killed_from_outside(status)
        )

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            system.end_group(process.pid)
            process.kill()
            with suppress(OSError), process:  # Closing a pipe to the dead can fail.
                pass
            process.wait()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder = None
