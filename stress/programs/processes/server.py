"""A child that stays alive and answers one request after another.

A request on its stdin is an argument and an input. Each is a big-endian length of four bytes,
and then that many bytes. A reply on its stdout is the line
`kind microseconds peak_kilobytes length`, and then that many bytes. The server says that it has
started with an empty reply.

The first length's highest byte counts the files that follow the input, each after its length. The
program then gets their paths as its arguments, and its stderr goes with its stdout.

Python's server takes several arguments, with a NUL between them. Two lines before them may name
pipes to use as stdin and stdout.
"""

import os
import shutil
import struct
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from subprocess import DEVNULL, PIPE, TimeoutExpired
from typing import IO, NamedTuple

from stress.model.limits import MB, Limits
from stress.model.run import Cause, Fault, Request, Run, Seat
from stress.programs.processes import scratch, system
from stress.programs.processes.watchdog import Watch, ceiling

_LENGTH = struct.Struct(">I").pack
_STARTING = Limits(seconds=60, megabytes=8192)
_MOST_BYTES = 16 * MB  # Stop waiting for more replies of a batch after this much output.


class Reply(NamedTuple):
    kind: str
    body: bytes
    seconds: float
    memory: int | None


class Stopped(Exception):
    """The server broke a limit or died. The next request starts a new one."""

    def __init__(self, fault: Fault, status: int = 0) -> None:
        super().__init__(fault)
        self.fault = fault
        self.run = Run(fault=fault, status=status)


def our_module(module: str, *arguments: str, **environment: str) -> system.Launch:
    """How to run one of our modules, in a Python that can import all that this one can."""
    path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)  # noqa: PTH100
    command = [sys.executable, "-P", "-X", "utf8", "-W", "ignore", "-m", module, *arguments]
    return system.Launch(command, {"PYTHONPATH": path, "PYTHONINTMAXSTRDIGITS": "0"} | environment)


def _frame(request: Request) -> bytes:
    """A request as the bytes to send."""
    stdin, arguments, seat, files, _ = request
    words = "\0".join(arguments)
    if seat:
        pipes = f"/proc/{os.getpid()}/fd"
        words = f"{pipes}/{seat.stdin}\n{pipes}/{seat.stdout}\n{words}"
    head = words.encode()
    body = stdin.encode()
    frame = _LENGTH(len(files) << 24 | len(head)) + head + _LENGTH(len(body)) + body
    for each in files:
        content = each.encode(errors="replace")
        frame += _LENGTH(len(content)) + content
    return frame


def _read_reply(stream: IO[bytes]) -> Reply:
    """Read one reply. Raises ValueError if the server ended before all of it was written."""
    kind, micros, kilobytes, length = stream.readline(100).split()
    size = int(length)
    body = stream.read(size)
    if len(body) < size:
        raise ValueError("the reply is cut short")
    return Reply(kind.decode(), body, int(micros) / 1e6, int(kilobytes) * 1024 or None)


class Server:
    def __init__(self, launch: system.Launch) -> None:
        self._launch = launch
        self._process: system.Process | None = None
        self.folder: Path | None = None
        self._room = 0

    @property
    def running(self) -> bool:
        return self._process is not None

    @property
    def has_left_files(self) -> bool:
        return self.folder is not None and scratch.is_used(self.folder)

    def start(self) -> None:
        if self._process is None:
            self.folder = scratch.folder()
            environment = scratch.environment() | self._launch.environment
            launch = self._launch._replace(environment=environment)
            streams = {"stdin": PIPE, "stdout": PIPE, "stderr": DEVNULL}
            self._process = system.start(launch, self.folder, **streams)
            assert self._process.stdin
            self._room = system.pipe_capacity(self._process.stdin.fileno())
            with ceiling(inf):
                list(self._exchange([b""], _STARTING))

    def ask(self, request: str, limits: Limits) -> Reply:
        [reply] = self.ask_some([Request(request)], limits)
        return reply

    def ask_some(self, requests: Sequence[Request], limits: Limits) -> Iterator[Reply]:
        """Yield replies to the first request and maybe more. Read them all without delay."""
        self.start()
        # If more were sent than the pipe holds, we and the server could both wait to write.
        frames: list[bytes] = []
        room = self._room
        for frame in map(_frame, requests):
            room -= len(frame)
            if room < 0 and frames:
                break
            frames.append(frame)
        return self._exchange(frames, limits, requests[0].seat)

    def _exchange(
        self, frames: list[bytes], limits: Limits, seat: Seat | None = None
    ) -> Iterator[Reply]:
        """Send requests, and yield their replies. Raises Stopped if the server fails on one."""
        process = self._process
        assert process
        assert process.stdin
        assert process.stdout
        deadline = time.monotonic() + limits.tuning.batch_seconds
        room = _MOST_BYTES
        breach = None
        try:
            with Watch(process.pid, limits, seat=seat) as watch, suppress(OSError, ValueError):
                process.stdin.write(b"".join(frames))
                process.stdin.flush()
                while watch.replies < len(frames) and room > 0:
                    reply = _read_reply(process.stdout)
                    breach = limits.breach(reply.seconds, reply.memory or 0)
                    if breach:
                        break
                    watch.replies += 1
                    room -= len(reply.body)
                    if time.monotonic() >= deadline:
                        room = 0
                    yield reply
        except BaseException:
            self.close()
            raise
        breach = breach or watch.breach
        has_all_replies = watch.replies == len(frames)
        if not has_all_replies and room > 0:
            raise self._stop(process, breach)
        if breach or not has_all_replies:  # It was ended, or has replies that nobody will read.
            self.close()

    def _stop(self, process: system.Process, breach: Fault | None) -> Stopped:
        """Close a server that has broken a limit or died, and say which."""
        if breach:
            self.close()
            return Stopped(breach)
        # Let it end by itself, so that its status is not that of our kill.
        with suppress(TimeoutExpired):
            process.wait(timeout=1)
        self.close()
        status = process.returncode
        return Stopped(Fault(Cause.CRASH, system.describe_exit(status)), status)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            system.end_group(process.pid)
            process.kill()
            with suppress(OSError), process:  # Closing a pipe to the dead can fail.
                pass
            process.wait()
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder = None
