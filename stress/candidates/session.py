"""A candidate's open engines, kept between batches so that servers stay warm."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from oracle.halving import Ints
from stress.candidates.interface import Candidate, Engine, Outcome, Reply

# Of the Ks that a row leaves open, this many are run singly unless all of them must be.
_SAMPLE = 16
_idle: defaultdict[str, list["Session"]] = defaultdict(list)
_lock = threading.Lock()


@dataclass
class Audits:
    """The seconds that may go on checking one fast engine. Its first reply is always checked."""

    credit: float = 0.0


class Session:
    """Asks the fast engines in turn, and the reference for whatever they are unsure of."""

    def __init__(self, candidate: Candidate, fastest: Engine | None = None) -> None:
        self._recipes = (*candidate.fast, candidate.reference)
        self._engines: dict[int, Engine] = {0: fastest} if fastest else {}
        self._first_for_pairs, self._begun = int(candidate.rows), False
        self._audits: defaultdict[int, Audits] = defaultdict(Audits)

    def answer(
        self, n: int, ks: Ints, thorough: bool = True, level: int = 0
    ) -> Iterator[tuple[Reply, Audits | None]]:
        """Each reply, with its engine's audit account unless it is the reference's."""
        if len(ks) == 1:
            # A pair run by itself gets a true time. The first goes straight to the reference, so
            # that a program which always hangs does not use up each engine's patience as well.
            level = max(level, self._first_for_pairs if self._begun else len(self._recipes) - 1)
        self._begun = True
        for reply in self._engine(level).answer(n, ks):
            if reply.result is not None:
                yield reply, self._audits[level] if level < len(self._recipes) - 1 else None
                continue
            left = reply.ks
            if not thorough and len(left) > _SAMPLE:
                left = left[np.linspace(0, len(left) - 1, _SAMPLE).astype(int)]
            yield from self.answer(n, left, thorough, level + 1)

    def probe(self, n: int, k: int) -> Outcome:
        """One pair's outcome from the quickest engine that is sure it ends cleanly, untimed."""
        for level in range(len(self._recipes) - 1):
            result = next(self._engine(level).answer(n, np.array([k]))).result
            if isinstance(result, np.ndarray):
                return Outcome("\n".join(map(str, result[0])))
            if result and not result.fault:
                return result
        return self.reference(n, k)[0]

    def reference(self, n: int, k: int) -> tuple[Outcome, float | None]:
        return single(self._engine(len(self._recipes) - 1), n, k)

    def close(self) -> None:
        for engine in self._engines.values():
            engine.close()

    def _engine(self, level: int) -> Engine:
        if level not in self._engines:
            self._engines[level] = self._recipes[level]()
        return self._engines[level]


def single(engine: Engine, n: int, k: int) -> tuple[Outcome, float | None]:
    """One pair's outcome and CPU time, from an engine that is never unsure."""
    reply = next(engine.answer(n, np.array([k])))
    assert isinstance(reply.result, Outcome)
    return reply.result, reply.seconds


def donate(candidate: Candidate, fastest: Engine) -> None:
    """Put to use an engine that is already running."""
    with _lock:
        _idle[candidate.key].append(Session(candidate, fastest))


@contextmanager
def borrow(candidate: Candidate) -> Iterator[Session]:
    with _lock:
        idle = _idle[candidate.key]
        session = idle.pop() if idle else Session(candidate)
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
