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
from io import BufferedReader
from math import inf
from operator import attrgetter
from pathlib import Path
from subprocess import DEVNULL, PIPE, TimeoutExpired
from typing import NamedTuple, cast

from stress.model.limits import MB, Limits
from stress.model.run import Cause, Fault, Request, Run, Seat
from stress.programs.processes import scratch, system
from stress.programs.processes.watchdog import Watch, ceiling

_LENGTH = struct.Struct(">I").pack
_NO_ARGUMENTS = _LENGTH(0)
_STARTING = Limits(seconds=60, megabytes=8192)
_LONGEST_LINE, _CHUNK = 100, 2**16
_MOST_BYTES = 16 * MB  # Stop waiting for more replies of a batch after this much output.


class Reply(NamedTuple):
    kind: str
    body: bytearray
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
    body = stdin.encode()
    if not (arguments or seat or files):
        return _NO_ARGUMENTS + _LENGTH(len(body)) + body
    words = "\0".join(arguments)
    if seat:
        pipes = f"/proc/{os.getpid()}/fd"
        words = f"{pipes}/{seat.stdin}\n{pipes}/{seat.stdout}\n{words}"
    head = words.encode()
    frame = _LENGTH(len(files) << 24 | len(head)) + head + _LENGTH(len(body)) + body
    for each in files:
        content = each.encode(errors="replace")
        frame += _LENGTH(len(content)) + content
    return frame


def _whole_replies(received: bytearray) -> list[Reply]:
    """Take the replies that are complete off the start. Raises ValueError on anything else."""
    replies = []
    start = 0
    while (end := received.find(b"\n", start, start + _LONGEST_LINE) + 1) > 0:
        kind, micros, kilobytes, length = received[start:end].split()
        stop = end + int(length)
        if stop > len(received):
            break
        memory = int(kilobytes) * 1024 or None
        replies.append(Reply(kind.decode(), received[end:stop], int(micros) / 1e6, memory))
        start = stop
    if not (end or replies) and len(received) >= _LONGEST_LINE:
        raise ValueError("that is no reply")
    del received[:start]
    return replies


def _within(limits: Limits, replies: list[Reply]) -> tuple[list[Reply], Fault | None]:
    """The replies before the first that breaks a limit, and its fault."""
    slowest = max(map(attrgetter("seconds"), replies), default=0)
    largest = max(filter(None, map(attrgetter("memory"), replies)), default=0)
    if limits.breach(slowest, largest):
        for count, reply in enumerate(replies):
            if breach := limits.breach(reply.seconds, reply.memory or 0):
                return replies[:count], breach
    return replies, None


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
        received = bytearray()
        try:
            with Watch(process.pid, limits, seat=seat) as watch, suppress(OSError, ValueError):
                process.stdin.write(b"".join(frames))
                process.stdin.flush()
                while watch.replies < len(frames) and room > 0 and not breach:
                    if not (chunk := cast(BufferedReader, process.stdout).read1(_CHUNK)):
                        break
                    received += chunk
                    replies, breach = _within(limits, _whole_replies(received))
                    watch.replies += len(replies)
                    room -= sum(len(reply.body) for reply in replies)
                    if replies and not breach and time.monotonic() >= deadline:
                        room = 0
                    yield from replies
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
