"""A program's open engines, kept between batches so that servers stay warm."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from stress.model.outcome import Outcome
from stress.model.problem import Engine
from stress.programs.program import Program

_idle: defaultdict[str, list["Session"]] = defaultdict(list)
_lock = threading.Lock()


class Session:
    """Implements `Running`."""

    def __init__(self, program: Program, fast: Engine | None = None) -> None:
        self.program, self._fresh, self._fast = program, program.fresh.start(), fast
        self.audit_credit = 0.0  # Seconds that may go on checking the fast engine.
        self._begun = False

    def run(self, stdin: str) -> Outcome:
        # A program that always hangs should not use up the fast engine's patience first.
        fast = self.fast_engine() if self._begun else None
        return (fast and fast.run(stdin)) or self.run_fresh(stdin)

    def run_fresh(self, stdin: str, *arguments: str) -> Outcome:
        """Only a process takes arguments."""
        self._begun = True
        outcome = self._fresh.run(stdin, *arguments)
        assert outcome
        return replace(outcome, fresh=True)

    def fast_engine(self) -> Engine | None:
        if self.program.fast and not self._fast:
            self._fast = self.program.fast.start()
        return self._fast

    def start(self) -> None:
        for engine in filter(None, (self._fresh, self.fast_engine())):
            engine.start()

    def close(self) -> None:
        for engine in filter(None, (self._fresh, self._fast)):
            engine.close()


def donate(program: Program, fast: Engine) -> None:
    """Put to use an engine that is already running."""
    with _lock:
        _idle[program.key].append(Session(program, fast))


def idle(program: Program) -> int:
    return len(_idle.get(program.key, []))


def prepare(program: Program) -> None:
    """Start one more session, so that this is not done on the budget's time."""
    session = Session(program)
    with _lock:
        _idle[program.key].append(session)
    session.start()


@contextmanager
def borrow(program: Program) -> Iterator[Session]:
    with _lock:
        idle = _idle[program.key]
        session = idle.pop() if idle else None
    session = session or Session(program)  # On a cluster's worker, this can mean compiling.
    try:
        yield session
    finally:
        with _lock:
            if program.key in _idle:
                _idle[program.key].append(session)
            else:
                session.close()


def release(key: str) -> None:
    """Close a program's sessions: the idle ones now, the others when they are handed back."""
    with _lock:
        sessions = _idle.pop(key, [])
    for session in sessions:
        session.close()
