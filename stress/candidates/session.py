"""A candidate's open engines, kept between batches so that servers stay warm."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from oracle import bulk
from oracle.halving import Ints
from stress.candidates.interface import Candidate, Engine, Outcome, Reply

# Of the Ks that a row leaves open, so many are run alone unless all of them must be. A row that is
# cut short is a warning sign, and the Ks with the longest answers are those that pass a limit.
_LONGEST, _SPREAD = 2, 3
_idle: defaultdict[str, list["Session"]] = defaultdict(list)
_lock = threading.Lock()


class Session:
    """Asks the fast engine, if there is one, and the reference for whatever that is unsure of."""

    def __init__(self, candidate: Candidate, fast: Engine | None = None) -> None:
        # Seconds that may go on checking the fast engine. Its first reply is always checked.
        self.audit_credit = 0.0
        self.candidate, self._fast = candidate, fast
        self._reference = candidate.reference()
        self._begun = False

    def answer(self, n: int, ks: Ints, thorough: bool = True) -> Iterator[tuple[Reply, bool]]:
        """Each reply, and whether it is the reference's."""
        # A program that always hangs should not use up the fast engine's patience first.
        plainly, self._begun = len(ks) == 1 and not self._begun, True
        if plainly or not self.candidate.fast:
            yield from ((reply, True) for reply in self._reference.answer(n, ks))
            return
        for reply in self._fast_engine().answer(n, ks):
            if reply.result is not None:
                yield reply, False
                continue
            left = reply.ks
            if not thorough and len(left) > _LONGEST + _SPREAD:
                longest = bulk.answers(self.candidate.variant, n, left)[:, 0].argsort(kind="stable")
                spread = np.linspace(0, len(left) - 1, _SPREAD).astype(int)
                left = left[np.union1d(longest[-_LONGEST:], spread)]
            yield from ((reply, True) for reply in self._reference.answer(n, left))

    def probe(self, n: int, k: int) -> Outcome:
        """One pair's outcome, as quickly as it can be had with a crash's own words."""
        reply, by_reference = next(self.answer(n, np.array([k])))
        outcome = reply.outcome(k)
        return outcome if by_reference or not outcome.fault else self.reference(n, k)[0]

    def fast(self, n: int, k: int) -> Outcome | None:
        reply = next(self._fast_engine().answer(n, np.array([k])))
        return None if reply.result is None else reply.outcome(k)

    def start(self) -> None:
        self._reference.start()
        if self.candidate.fast:
            self._fast_engine().start()

    def _fast_engine(self) -> Engine:
        assert self.candidate.fast
        self._fast = self._fast or self.candidate.fast()
        return self._fast

    def reference(self, n: int, k: int) -> tuple[Outcome, float | None]:
        return single(self._reference, n, k)

    def close(self) -> None:
        self._reference.close()
        if self._fast:
            self._fast.close()


def single(engine: Engine, n: int, k: int) -> tuple[Outcome, float | None]:
    """One pair's outcome and CPU time, from an engine that is never unsure."""
    reply = next(engine.answer(n, np.array([k])))
    assert isinstance(reply.result, Outcome)
    return reply.result, reply.seconds


def donate(candidate: Candidate, fast: Engine) -> None:
    """Put to use an engine that is already running."""
    with _lock:
        _idle[candidate.key].append(Session(candidate, fast))


def idle(candidate: Candidate) -> int:
    return len(_idle.get(candidate.key, []))


def prepare(candidate: Candidate) -> None:
    """Start one more session, so that this is not done on the budget's time."""
    session = Session(candidate)
    with _lock:
        _idle[candidate.key].append(session)
    session.start()


@contextmanager
def borrow(candidate: Candidate) -> Iterator[Session]:
    with _lock:
        idle = _idle[candidate.key]
        session = idle.pop() if idle else None
    session = session or Session(candidate)  # On a cluster's worker, this can mean compiling.
    try:
        yield session
    finally:
        with _lock:
            if candidate.key in _idle:
                _idle[candidate.key].append(session)
            else:
                session.close()


def release(key: str) -> None:
    """Close a candidate's sessions: the idle ones now, the others when they are handed back."""
    with _lock:
        sessions = _idle.pop(key, [])
    for session in sessions:
        session.close()
