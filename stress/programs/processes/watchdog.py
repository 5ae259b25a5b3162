"""One thread that checks every running child, and ends those that break a limit."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from math import inf
from typing import NamedTuple, Self

import psutil

from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.run import Cause, Fault, Seat
from stress.programs.processes import system

_TICK = 0.04  # Seconds between checks.
_QUICK_TICK = 0.01  # The same, under a ceiling.
# Younger runs are not scanned for descendants or cancelled. Most end before this age.
_GRACE = 0.2
# Windows and macOS report every process as "running". So a process also counts as blocked if it
# gets under this share of its fair CPU time, for its time limit plus `blocked_seconds`.
_BLOCKED_SHARE = 0.02

# The caller sets this event to cancel the work of this thread.
cancellation: ContextVar[threading.Event | None] = ContextVar("cancellation", default=None)
# Seconds after which a program in this thread is ended, if that is before its time limit.
time_ceiling = ContextVar("time_ceiling", default=inf)
_watches: set["Watch"] = set()
_work = threading.Event()  # It wakes the thread.
_starting = threading.Lock()
_patrolling = False  # Whether the thread has been started.
_turn = threading.RLock()
_pauses = 0.0, inf  # For `alone`: the total seconds paused, and when the current pause began.


@contextmanager
def ceiling(seconds: float) -> Iterator[None]:
    token = time_ceiling.set(seconds)
    try:
        yield
    finally:
        time_ceiling.reset(token)


@contextmanager
def alone() -> Iterator[None]:
    """Run the block while no other thread runs a program, so that a measured time is fair.

    Other threads finish their current run and then wait. They keep their locks, so the block must
    not wait for a build or for another thread.
    """
    global _pauses
    with _turn:
        _pauses = _pauses[0], time.monotonic()
        try:
            while _watches:
                time.sleep(_QUICK_TICK)
            yield
        finally:
            _pauses = time.monotonic() - clock(), inf


def wait_for_a_turn() -> None:
    """Wait while another thread is in `alone`."""
    with _turn:
        pass


def clock() -> float:
    """The clock for time budgets. It stops while a thread is in `alone`."""
    lost, stopped_at = _pauses
    now = time.monotonic()
    return (now if now < stopped_at else stopped_at) - lost


class Cancelled(Exception):
    """The child was ended because nobody waits for its answer."""


class _Usage(NamedTuple):
    """What a process tree is doing at one moment."""

    cpu: float  # In seconds, since its processes started.
    memory: int
    is_busy: bool  # Whether any process is running, or waiting for a core.
    waits_for_input: bool  # Whether every process may be. It is asked only in a game.


class Watch:
    """Holds a process tree to its limits for the length of a `with` block.

    Time counts while the tree computes or sleeps, and not while it waits for a core, so a busy
    machine cannot turn a right program into a time limit.
    """

    def __init__(
        self,
        pid: int,
        limits: Limits,
        files: tuple[int, int] | None = None,
        launched: bool = False,
        seat: Seat | None = None,
    ) -> None:
        """Watch the process `pid` and its descendants.

        `files` are a new process's stdout and stderr; a server has none. With `launched`, the
        process is our launcher, whose memory does not count. With a `seat`, waiting for input takes
        no time.
        """
        self.cpu = 0.0  # The highest value seen.
        self.memory = 0  # The highest value seen.
        self.replies = 0  # A server's limits restart at each reply.
        self.breach: Fault | None = None
        self.tick = _TICK
        self._pid = pid
        self._limits = limits
        seconds = time_ceiling.get()
        if seconds < limits.seconds:
            self._limits = replace(limits, seconds=seconds)
            self.tick = _QUICK_TICK
        self._files = files
        self._launched = launched
        self._seat = seat
        self._replies_seen = 0
        self._cpu_before = 0.0 if files else None  # What a server used before this request.
        self._asleep = 0.0  # Seconds for which it has slept.
        self._stalled = 0.0  # Seconds for which it has had almost no CPU time.
        self._cpu_at_stall = 0.0
        self._has_seen_descendants = False
        self._started = time.monotonic()
        self._cancellation = cancellation.get()
        self._cancelled = False
        self._over = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        _start_patrol()
        _watches.add(self)
        if not _work.is_set():
            _work.set()
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        with self._lock:
            self._over = True
        _watches.discard(self)
        if not self._seat:  # In a game, waiting here would keep the other program from ending.
            wait_for_a_turn()
        if self._cancelled and error is None:
            raise Cancelled

    def look(self, tick: float) -> None:
        with self._lock, suppress(psutil.Error):
            if self._over or self.breach:
                return
            age = time.monotonic() - self._started
            tick = min(tick, age)  # It may have begun in the middle of a tick.
            is_old = age > _GRACE
            if is_old and self._cancellation and self._cancellation.is_set():
                self._cancelled = True
            elif self._seat and self._seat.ending:
                self.breach = self._seat.ending
            else:
                self.breach = self._measure(tick, with_descendants=is_old)
            if self.breach or self._cancelled:
                system.end_tree(self._pid)

    def cancel(self) -> None:
        with self._lock:
            if not self._over:
                self._cancelled = True
                system.end_tree(self._pid)

    def _measure(self, tick: float, with_descendants: bool) -> Fault | None:
        """Account for the last `tick` seconds, and return the limit that was broken, if any."""
        usage = self._read_usage(with_descendants)
        cpu = self._cpu_for_this_run(usage.cpu, with_descendants)
        is_idle = cpu <= self.cpu
        if self._seat:
            if is_idle and usage.waits_for_input:
                self._seat.waited += tick
            else:
                self._seat.waited = 0
            if self._seat.waited > self._seat.patience:
                return Fault(Cause.STALLED)
        if usage.waits_for_input:  # That is the other program's time.
            tick = 0
        if is_idle and not usage.is_busy:
            self._asleep += tick
        self.cpu = max(self.cpu, cpu)
        self.memory = max(self.memory, usage.memory)
        output = 0
        if self._files:
            stdout, stderr = self._files
            output = os.fstat(stdout).st_size
            _trim_errors(stderr, self._limits.tuning.error_bytes)
        if self._is_blocked(tick) or self._asleep > self._limits.seconds:
            seconds = self._limits.seconds
            words = Message("slept or waited for more than {seconds:g} s", seconds=seconds)
            return Fault(Cause.ASLEEP, words)
        return self._limits.breach(self.cpu, usage.memory, output)

    def _read_usage(self, with_descendants: bool) -> _Usage:
        root = psutil.Process(self._pid)
        processes = [root]
        if with_descendants:
            processes += root.children(recursive=True)
        cpu = 0.0
        memory = 0
        is_busy = False
        waits_for_input = bool(self._seat)
        for process in processes:
            with suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:4])  # With that of its children that have ended.
                if not (self._launched and process is root):
                    memory += process.memory_info().rss
                if process.status() in system.BUSY:
                    is_busy = True
                if waits_for_input:
                    waits_for_input = system.may_wait_for_input(process)
        return _Usage(cpu, memory, is_busy, waits_for_input)

    def _cpu_for_this_run(self, total: float, with_descendants: bool) -> float:
        """The part of the total CPU time that counts. A server's counts restart at each reply."""
        if self._cpu_before is None or self._replies_seen != self.replies:
            self._cpu_before = total
            self._replies_seen = self.replies
            self.cpu = self._asleep = self._stalled = self._cpu_at_stall = 0.0
        elif with_descendants and not (self._files or self._has_seen_descendants):
            # If a launcher started the server, the server's earlier CPU time appears only now.
            self._cpu_before = total - self.cpu
        self._has_seen_descendants = with_descendants
        return total - self._cpu_before

    def _is_blocked(self, tick: float) -> bool:
        patience = self._limits.seconds + self._limits.tuning.blocked_seconds
        fair_part = min(1, system.cores() / max(1, len(_watches)))
        self._stalled += tick
        if self.cpu - self._cpu_at_stall > patience * fair_part * _BLOCKED_SHARE:
            self._stalled = 0.0
            self._cpu_at_stall = self.cpu
        return self._stalled > patience


def _trim_errors(stderr: int, most_bytes: int) -> None:
    """Cut a program's file of errors short if it has grown too large."""
    if os.fstat(stderr).st_size > most_bytes:
        # The program shares this file position. Past the end, it would add NULs.
        os.lseek(stderr, most_bytes // 8, os.SEEK_SET)
        os.ftruncate(stderr, most_bytes // 2)


def _patrol() -> None:
    while _work.wait():
        tick = min((watch.tick for watch in _watches.copy()), default=_QUICK_TICK)
        time.sleep(tick)
        _work.clear()
        for watch in _watches.copy():
            _work.set()
            watch.look(tick)


def cancel_all() -> None:
    for watch in _watches.copy():
        watch.cancel()


def _start_patrol() -> None:
    global _patrolling
    with _starting:
        if not _patrolling:
            threading.Thread(target=_patrol, name="sullae-watchdog", daemon=True).start()
            system.on_ctrl_c(cancel_all)
            _patrolling = True


@system.after_fork
def _forget_the_parents_thread() -> None:
    global _work, _starting, _patrolling, _turn, _pauses
    _work = threading.Event()
    _starting = threading.Lock()
    _patrolling = False
    _turn = threading.RLock()
    _pauses = 0.0, inf
    _watches.clear()
