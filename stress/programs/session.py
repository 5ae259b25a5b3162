"""A program's open engines, kept between batches so that servers stay warm."""

import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf

from stress.model.outcome import Outcome
from stress.model.problem import Engine, Item, Request
from stress.model.verdict import Verdict
from stress.programs.processes import watchdog
from stress.programs.program import Program, Recipe
from stress.programs.warm import Warm

_FIRST_GROUP, _LARGEST_GROUP, _GROUP_SECONDS = 16, 256, 0.02
_NOT_RUN = Outcome()
_idle: defaultdict[str, list["Session"]] = defaultdict(list)
_lock = threading.Lock()


class Session:
    """Implements `Running`."""

    def __init__(self, program: Program, fast: Engine | None = None) -> None:
        self.program = program
        # By the index of their hash seed.
        self._fresh: dict[int, Engine] = {0: self._started(program.fresh, 0)}
        self._fast: dict[int, Engine] = {0: fast} if fast else {}
        self.audit_credit = 0.0  # Seconds that may go on checking the fast engine.
        # Seconds after which a run is ended. A generator that runs in between has its own.
        self.ceiling = inf
        self._begun = False

    def run(self, stdin: str) -> Outcome:
        return next(self._run_all([Request(stdin)]))

    def run_each(
        self, items: Iterable[Item], request: Callable[[Item], Request | None]
    ) -> Iterator[tuple[Item, Outcome]]:
        for group in _groups(items):
            requests = list(map(request, group))
            outcomes = self._run_all(list(filter(None, requests)))
            for item, asked in zip(group, requests, strict=True):
                yield item, next(outcomes) if asked else _NOT_RUN

    def _run_all(self, requests: list[Request]) -> Iterator[Outcome]:
        """A slow run starts only when its outcome is wanted."""
        seeds = [self._seed_of(request.stdin) for request in requests]
        ready: dict[int, Outcome | None] = {}
        for index, request in enumerate(requests):
            # A program that always hangs should not use up the fast engine's patience first.
            fast = self.fast_engine(request.stdin) if self._begun else None
            if fast and index not in ready:
                with watchdog.ceiling(self.ceiling):
                    if isinstance(fast, Warm):
                        alike = [at for at in range(index, len(seeds)) if seeds[at] == seeds[index]]
                        ready |= zip(
                            alike, fast.run_some([requests[at] for at in alike]), strict=False
                        )
                    else:
                        ready[index] = fast.run(request.stdin)
            outcome = ready.pop(index, None)
            if isinstance(fast, Warm) and outcome and outcome.fault is Verdict.RUNTIME_ERROR:
                outcome = self._after_a_crash(fast, request, outcome)
            yield outcome or self.run_fresh(*request)

    def _after_a_crash(self, fast: Warm, request: Request, crash: Outcome) -> Outcome:
        """If only the engine crashes, and it always does, that is the engine's fault."""
        fresh = self.run_fresh(*request)
        with watchdog.ceiling(self.ceiling):
            return crash if not fresh.fault and fast.ever_passes(request) else fresh

    def run_fresh(self, stdin: str, *arguments: str, turn: int = 0) -> Outcome:
        """Only a process takes arguments. An empty one is left out.

        Each `turn` has another of the program's hash seeds.
        """
        self._begun, seed = True, self._seed_of(stdin, turn)
        if seed not in self._fresh:
            self._fresh[seed] = self._started(self.program.fresh, seed)
        with watchdog.ceiling(self.ceiling):
            outcome = self._fresh[seed].run(stdin, *filter(None, arguments))
        assert outcome
        return replace(outcome, fresh=True)

    def fast_engine(self, stdin: str = "") -> Engine | None:
        """The one that runs this input."""
        seed = self._seed_of(stdin)
        if self.program.fast and seed not in self._fast:
            self._fast[seed] = self._started(self.program.fast, seed)
        return self._fast.get(seed)

    def _seed_of(self, stdin: str, turn: int = 0) -> int:
        count = len(self.program.hash_seeds)
        return (zlib.crc32(stdin.encode(errors="replace")) + turn) % count if count else 0

    def _started(self, recipe: Recipe, seed: int) -> Engine:
        seeds = self.program.hash_seeds
        return recipe.start(PYTHONHASHSEED=str(seeds[seed])) if seeds else recipe.start()

    def start(self) -> None:
        for engine in filter(None, (self._fresh[0], self.fast_engine())):
            engine.start()

    def close(self) -> None:
        for engine in *self._fresh.values(), *self._fast.values():
            engine.close()


def _groups(items: Iterable[Item]) -> Iterator[list[Item]]:
    """As many at a time as are quickly made. Early groups are small, as a failure may come soon."""
    group: list[Item] = []
    size, deadline = _FIRST_GROUP, time.monotonic() + _GROUP_SECONDS
    for item in items:
        group.append(item)
        if len(group) >= size or time.monotonic() > deadline:
            yield group
            group, size = [], min(4 * size, _LARGEST_GROUP)
            deadline = time.monotonic() + _GROUP_SECONDS
    if group:
        yield group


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
def borrow(program: Program, ceiling: float = inf) -> Iterator[Session]:
    with _lock:
        idle = _idle[program.key]
        session = idle.pop() if idle else None
    session = session or Session(program)  # On a cluster's worker, this can mean compiling.
    session.ceiling = ceiling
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
