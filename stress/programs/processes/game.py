"""Let a solution and an interactor talk, and record what each said.

In a `Game`, all their output passes through us, and we decide when each one's input ends. So we
know which one ended by itself, and which ended only because the other had.
"""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from functools import cache

from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message
from stress.model.run import Cause, Fault, Run, Seat
from stress.programs.processes import system, watchdog

STALL_SECONDS = 1  # A game has stalled when both have waited for input this long.
_TICK = 0.02
_IDLE_SECONDS = 0.08  # After waiting this long, a program has dealt with all that it was told.
_LAST_TICKS = 15  # After a stall, the programs get this long to end and flush their output.
_DID_NOT_END = Fault(Cause.ASLEEP, Message("it did not end after the dialogue"))
_FLOOD = Fault(Cause.OUTPUT, Message("printed more than {megabytes} MB", megabytes=MAX_MEGABYTES))
_UNRECORDED_PATIENCE = 0.3  # In `play_unrecorded`, a program is ended once it has waited this long.

Play = Callable[[Seat], Run | None]


def play_unrecorded(solution: Play, interactor: Play) -> tuple[Run | None, Run | None]:
    """Connect the two programs directly, and record nothing.

    It is twice as fast as a `Game`, but cannot tell which program caused a failure.
    """

    def play(call: Play, stdin: int, stdout: int) -> Run | None:
        try:
            return call(Seat(stdin, stdout, _UNRECORDED_PATIENCE))
        finally:
            os.close(stdin)
            os.close(stdout)

    questions, ask = os.pipe()
    answers, answer = os.pipe()
    theirs = _threads().submit(copy_context().run, play, interactor, questions, answer)
    try:
        own = play(solution, answers, ask)
    finally:
        theirs.exception()
    watchdog.wait_for_a_turn()
    return own, theirs.result()


class Player:
    """One of the two programs, with our ends of its pipes."""

    def __init__(self, call: Play) -> None:
        stdin, self._to = os.pipe()
        self.words, stdout = os.pipe()
        self.seat = Seat(stdin, stdout)
        self._call = call
        self.run: Run | None = None
        self.is_over = False
        self.was_cut_off = False  # Whether its input ended while it was running.
        self.late = b""  # The start of what it said after a stall.
        self._lock = threading.Lock()
        self._has_hung_up = False

    def play(self) -> None:
        try:
            self.run = self._call(self.seat)
        finally:
            self.is_over = True
            os.close(self.seat.stdin)
            os.close(self.seat.stdout)

    def tell(self, words: bytes) -> None:
        with self._lock, suppress(OSError):  # It may have ended.
            self.seat.waited = 0
            while words and not self._has_hung_up:
                words = words[os.write(self._to, words) :]

    def hang_up(self) -> None:
        """Close its input. Does nothing while `tell` is still writing to it."""
        if self._lock.acquire(blocking=False):
            if not self._has_hung_up:
                self._has_hung_up = True
                self.was_cut_off = not self.is_over
                os.close(self._to)
            self._lock.release()

    @property
    def has_ended_well(self) -> bool:
        return bool(self.run and not self.run.fault)


class Game:
    def __init__(self, solution: Player, interactor: Player) -> None:
        self.solution = solution
        self.interactor = interactor
        self._players = solution, interactor
        self.said: list[tuple[bool, bytes]] = []  # True where the solution said it.
        self.has_stalled = False
        self._ticks_since_the_stall = 0

    def play(self) -> None:
        threads = _threads()
        solution, interactor = self._players
        work = [threads.submit(copy_context().run, each.play) for each in (interactor, solution)]
        work.append(threads.submit(self._pass_on, interactor, solution))
        work.append(threads.submit(self._pass_on, solution, interactor))
        try:
            while wait(work, _TICK).not_done:
                self._end_what_is_stuck()
        finally:
            solution.seat.ending = interactor.seat.ending = _DID_NOT_END
            wait(work)
            for each in self._players:
                each.hang_up()
                os.close(each.words)
        for future in work:
            future.result()
        watchdog.wait_for_a_turn()

    def _pass_on(self, speaker: Player, listener: Player) -> None:
        room = MAX_MEGABYTES * MB
        while words := os.read(speaker.words, 2**16):
            if self.has_stalled:
                speaker.late = speaker.late or words
                continue
            room -= len(words)
            if room < 0:
                speaker.seat.ending = _FLOOD
            else:
                self.said.append((speaker is self.solution, words))
                listener.tell(words)
        # If the solution crashed, the interactor first gets time to reject what it read.
        if speaker is self.interactor or speaker.has_ended_well:
            listener.hang_up()

    def _end_what_is_stuck(self) -> None:
        """Close the input of a program that has nothing left to wait for, or else end it."""
        solution, interactor = self._players
        running = [each for each in self._players if not each.is_over]
        if self.has_stalled:
            self._ticks_since_the_stall += 1
            if self._ticks_since_the_stall > _LAST_TICKS:
                solution.seat.ending = interactor.seat.ending = _DID_NOT_END
        elif interactor.is_over and not interactor.has_ended_well:
            solution.seat.ending = _DID_NOT_END
        elif solution.is_over and not interactor.was_cut_off:
            if interactor.seat.waited >= _IDLE_SECONDS:
                interactor.hang_up()
            if interactor.seat.waited > STALL_SECONDS:
                interactor.seat.ending = _DID_NOT_END
        elif all(each.seat.waited > STALL_SECONDS for each in running):
            self.has_stalled = len(running) == 2
            for each in running:
                each.hang_up()
                each.seat.ending = None if self.has_stalled else _DID_NOT_END


@cache
def _threads() -> ThreadPoolExecutor:
    """One shared pool, since starting four threads takes as long as a short game."""
    return ThreadPoolExecutor(sys.maxsize, "sullae-game")


system.after_fork(_threads.cache_clear)
