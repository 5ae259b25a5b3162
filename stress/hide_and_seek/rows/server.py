"""The child process that runs rows. A request is `N first_K last_K seconds`."""

import _thread
import json
import signal
import sys
import threading
import time
from array import array
from contextlib import suppress
from typing import Any

from stress.hide_and_seek.rows.open_k import OPEN, RowRun
from stress.hide_and_seek.rows.screen import Unsure
from stress.hide_and_seek.rows.statements import Statements
from stress.model import message
from stress.model.message import Message
from stress.programs.processes.server_loop import serve

# Runs for one row: one for each side of a test such as N >= K, and two more.
_MAX_RUNS = 4


def row(
    program: Statements, n: int, first: int, last: int, seconds: float
) -> tuple[list[Any], str]:
    """The answers for K in first..last, and the first reason why any is missing."""
    answers: list[Any] = [OPEN] * (last + 1)
    ranges = [(first, last)]
    doubt = ""
    depth = sys.getrecursionlimit()  # The program may change it.
    over = threading.Event()
    alarm = threading.Thread(target=_interrupt, args=(time.process_time() + seconds, over))
    # If the time runs out, the answers found so far are kept.
    with suppress(KeyboardInterrupt):
        try:
            alarm.start()
            for _ in range(_MAX_RUNS):
                if ranges:
                    run = RowRun(program, n, answers, *ranges.pop())
                    run.execute()
                    sys.setrecursionlimit(depth)
                    ranges += run.split_off
                    doubt = doubt or run.doubt
            if ranges:
                doubt = doubt or Message("K is compared with too many numbers")
        finally:
            over.set()
            alarm.join()
    sys.setrecursionlimit(depth)
    return answers[first:], doubt


def _interrupt(deadline: float, over: threading.Event) -> None:
    while not over.wait(0.1):
        if time.process_time() > deadline:
            _thread.interrupt_main()
            return


def main() -> None:
    # A script's background job ignores SIGINT, and then a row could not be interrupted.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with open(sys.argv[1], encoding="utf-8") as file:  # noqa: PTH123 (a slow import)
            program = Statements(file.read())
    except Unsure as refusal:
        reply = "unsure", json.dumps(message.as_data(str(refusal))).encode()
        return serve(lambda _: reply)

    def handle(request: str) -> tuple[str, bytes]:
        n, first, last, seconds = request.split()
        answers, doubt = row(program, int(n), int(first), int(last), float(seconds))
        with suppress(TypeError, OverflowError):
            return "numbers", array("q", answers).tobytes()
        return "mixed", json.dumps(
            [answers, message.as_data(doubt)], default=lambda left: None
        ).encode()

    return serve(handle)


if __name__ == "__main__":
    main()
