"""A program's open engines, kept between batches so that servers stay warm."""

import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from math import inf
from time import monotonic

from stress.model.run import Request, Run
from stress.model.verdict import Verdict
from stress.programs.engine import Engine, Item, OneByOne, Recipe, Running
from stress.programs.processes import watchdog
from stress.programs.program import Program

_FIRST_GROUP, _LARGEST_GROUP = 16, 512
_TRUE_CRASHES = 3  # After so many, an expected crash in the fast engine is believed.
_RETRIES = 6  # How often to repeat a crash that only the fast engine has seen.
_idle: defaultdict[str, list["Session"]] = defaultdict(list)
_lent: set["Session"] = set()
_lock = threading.RLock()  # Garbage collection can return a session while this is held.


class Session(Running):
    """Runs each input in the fast engine, and in a fresh process where that engine is unsure."""

    def __init__(self, program: Program, fast: Engine | None = None, begun: bool = False) -> None:
        self.program = program
        self.fresh = OneByOne(self.run_fresh)
        # The engines, by the index of their hash seed.
        self._fresh: dict[int, Engine] = {0: self._started(program.fresh, 0)}
        self._fast: dict[int, Engine] = {0: fast} if fast else {}
        self._patience = program.fast.patience if program.fast else 0
        self.audit_credit = 0.0  # Seconds that may be spent on checking the fast engine.
        # Seconds after which a run is ended. It applies only to this program, and not to a
        # generator that runs between its runs.
        self.ceiling = inf
        # A validator crashes to refuse an input, and to repeat each would take most of the time.
        self.expects_crashes = False
        self._true_crashes = 0  # Those of the fast engine that a fresh process has had too.
        self.turn = 0  # Change this to give each input a different hash seed.
        self._group_size = _FIRST_GROUP
        self._begun = begun or not program.starts_fresh

    def run(self, request: Request) -> Run:
        return next(self._run_all([request]))

    def run_each(
        self, items: Iterable[Item], request: Callable[[Item], Request]
    ) -> Iterator[tuple[Item, Run]]:
        def runs_of(group: list[Item]) -> Iterator[tuple[Item, Run]]:
            return zip(group, self._run_all(list(map(request, group))), strict=True)

        return chain.from_iterable(map(runs_of, self._groups(items)))

    def _groups(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        """Group the items that can be made in a short time.

        A session's first groups are small, since a failure may come early.
        """
        seconds = self.program.limits.tuning.group_seconds
        group: list[Item] = []
        deadline = monotonic() + seconds
        for item in items:
            group.append(item)
            if len(group) >= self._group_size or monotonic() > deadline:
                yield group
                if len(group) >= self._group_size:
                    self._group_size = min(4 * self._group_size, _LARGEST_GROUP)
                group = []
                deadline = monotonic() + seconds
        if group:
            yield group

    def _run_all(self, requests: list[Request]) -> Iterator[Run]:
        """Yield each request's run. A fresh run starts only when the caller asks for its result."""
        if self.program.hash_seeds:
            return self._run_by_their_seeds(requests)
        return self._run_alike(requests)

    def _run_by_their_seeds(self, requests: list[Request]) -> Iterator[Run]:
        seeds = [self._seed_of(request.stdin) for request in requests]
        by_seed: defaultdict[int, list[Request]] = defaultdict(list)
        for seed, request in zip(seeds, requests, strict=True):
            by_seed[seed].append(request)
        runs = {seed: self._run_alike(alike) for seed, alike in by_seed.items()}
        return (next(runs[seed]) for seed in seeds)

    def _run_alike(self, requests: list[Request]) -> Iterator[Run]:
        """Yield the runs of requests that share a hash seed."""
        done = 0
        while done < len(requests):
            # The first run is fresh, in case the program always hangs.
            if not (self._begun and self._patience > 0):
                yield self.run_fresh(requests[done])
                done += 1
                continue
            for run in self.run_fast(requests[done:]):
                is_a_crash = run and run.fault and run.verdict is Verdict.RUNTIME_ERROR
                if run and (not is_a_crash or self._may_believe_a_crash):
                    self._patience += 1
                    yield run
                else:
                    self._patience -= 1
                    request = requests[done]
                    yield self._after_a_crash(request, run) if run else self.run_fresh(request)
                done += 1

    @property
    def _may_believe_a_crash(self) -> bool:
        return self.expects_crashes and self._true_crashes >= _TRUE_CRASHES

    def _after_a_crash(self, request: Request, crash: Run) -> Run:
        """The run that counts after a crash in the fast engine.

        A crash that happens only sometimes is the program's. One that always happens in the fast
        engine, and not in a fresh process, is the engine's.
        """
        fresh = self.run_fresh(request)
        if fresh.fault:
            self._true_crashes += 1
            return fresh
        for _ in range(_RETRIES):
            again = self.run_fast([request])[0]
            if again and not again.fault:
                return crash
        return fresh

    def run_fast(self, requests: list[Request]) -> list[Run | None]:
        """Run one or more requests in the fast engine only. They must share a hash seed."""
        engine = self._fast_engine(self._seed_of(requests[0].stdin))
        with watchdog.ceiling(self.ceiling):
            return list(engine.run_some(requests)) if engine else [None]

    def run_fresh(self, request: Request) -> Run:
        self._begun = True
        seed = self._seed_of(request.stdin)
        if seed not in self._fresh:
            self._fresh[seed] = self._started(self.program.fresh, seed)
        with watchdog.ceiling(self.ceiling):
            [run] = self._fresh[seed].run_some([request])
        assert run
        return replace(run, fresh=True)

    def fast_engine(self) -> Engine | None:
        return self._fast_engine(0)

    def _fast_engine(self, seed: int) -> Engine | None:
        if self.program.fast and seed not in self._fast:
            self._fast[seed] = self._started(self.program.fast, seed)
        return self._fast.get(seed)

    def _seed_of(self, stdin: str) -> int:
        count = len(self.program.hash_seeds)
        return (zlib.crc32(stdin.encode(errors="replace")) + self.turn) % count if count else 0

    def _started(self, recipe: Recipe, seed: int) -> Engine:
        seeds = self.program.hash_seeds
        return recipe.start({"PYTHONHASHSEED": str(seeds[seed])} if seeds else {})

    def start(self) -> None:
        fast = self.fast_engine()
        self._fresh[0].start()
        if fast:
            fast.start()

    def close(self) -> None:
        for engine in *self._fresh.values(), *self._fast.values():
            engine.close()


def donate(program: Program, fast: Engine) -> None:
    """Add an idle session whose fast engine is already running."""
    with _lock:
        _idle[program.key].append(Session(program, fast))


def idle(program: Program) -> int:
    return len(_idle.get(program.key, []))


def prepare(program: Program) -> None:
    """Start one more session now, so that starting it does not use the time budget."""
    session = Session(program)
    with _lock:
        _idle[program.key].append(session)
    session.start()


@contextmanager
def borrow(program: Program, ceiling: float = inf) -> Iterator[Session]:
    with _lock:
        begun = program.key in _idle
        idle = _idle[program.key]
        session = idle.pop() if idle else None
    # This is outside the lock, since on a cluster's worker it may compile.
    session = session or Session(program, begun=begun)
    session.ceiling = ceiling
    session.turn = 0
    session.expects_crashes = False
    with _lock:
        _lent.add(session)
    try:
        yield session
    finally:
        with _lock:
            _lent.discard(session)
            if program.key in _idle:
                _idle[program.key].append(session)
            else:
                session.close()


@contextmanager
def opened(program: Program) -> Iterator[Program]:
    """Yield a program, and release its sessions at the end."""
    try:
        yield program
    finally:
        release(program.key)


def release(key: str, lent_too: bool = False) -> None:
    """Close a program's idle sessions now, and the others when they are handed back."""
    with _lock:
        lent = [each for each in _lent.copy() if lent_too and each.program.key == key]
        sessions = _idle.pop(key, []) + lent
    for session in sessions:
        session.close()
