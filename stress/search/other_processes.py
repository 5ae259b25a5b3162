"""Run units of work in helper processes, since only one thread at a time can run Python.

If anything goes wrong in a helper, its unit runs again in this process, which can raise the error.
"""

import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from stress.model.limits import Limits
from stress.model.settings.tuning import WorkerTuning
from stress.problems.problem import Problem
from stress.programs.engines import session
from stress.programs.processes import scratch, server_loop, threads
from stress.programs.processes.server import Server, Stopped, our_module
from stress.programs.program import Program
from stress.search.unit import Done, Task, run_unit

_NO_LIMITS = Limits(seconds=1e9, megabytes=1e9)  # The programs that a helper runs have their own.


class OtherProcesses:
    def __init__(
        self, problem: Problem, program: Program, count: int, tuning: WorkerTuning
    ) -> None:
        self._problem, self._program, self._unstarted = problem, program, count
        self._tuning = tuning
        self._idle = SimpleQueue[Server]()
        self._since = time.monotonic(), time.process_time()

    @contextmanager
    def open(self) -> Iterator[None]:
        try:
            with threads.pool(max(1, self._unstarted)) as self._starting:
                yield
        finally:
            while not self._idle.empty():
                self._idle.get().close()

    def start_if_wanted(self, inputs: int, seconds_left: float) -> None:
        tuning = self._tuning
        if not self._unstarted:
            return
        if inputs < tuning.helpers_inputs or seconds_left < tuning.helpers_seconds_left:
            return
        wall, cpu = time.monotonic() - self._since[0], time.process_time() - self._since[1]
        if cpu > tuning.helpers_busy_share * wall:
            import cloudpickle

            count = self._unstarted
            self._unstarted = 0
            with suppress(Exception):  # A function given to the API may not be picklable.
                packed = cloudpickle.dumps((self._problem, self._program))
                for _ in range(count):
                    self._starting.submit(self._start, packed)

    def _start(self, packed: bytes) -> None:
        launch = our_module(__name__)
        everything = scratch.environment(everything=True) | launch.environment
        self._ask(Server(launch._replace(environment=everything)), packed)

    def run(self, task: Task, seconds: float) -> Done | None:
        """Run the unit in an idle helper. None if there is no such helper, or if it failed."""
        sources = list(map(id, self._problem.sources))
        if id(task.source) not in sources:
            return None
        try:
            server = self._idle.get_nowait()
        except Empty:
            return None
        reply = self._ask(server, pickle.dumps((sources.index(id(task.source)), task[1:], seconds)))
        return pickle.loads(reply) if reply else None

    def _ask(self, server: Server, request: bytes) -> bytearray | None:
        with suppress(Stopped):
            reply = server.ask(request.decode("latin-1"), _NO_LIMITS)
            if reply.kind == "done" and server.running:
                self._idle.put(server)
                return reply.body
        server.close()
        return None


def _serve() -> None:
    loaded: list[tuple[Problem, Program]] = []

    def handle(request: str) -> tuple[str, bytes]:
        """Load the problem and the program from the first request. Later requests are units."""
        try:
            given = pickle.loads(request.encode("latin-1"))
            if not loaded:
                loaded.append(given)
                session.prepare(given[1])
                return "done", b""
            problem, program = loaded[0]
            source, task, seconds = given
            done = run_unit(problem, program, Task(problem.sources[source], *task), seconds)
            return "done", pickle.dumps(done)
        except Exception:
            return "failed", b""

    server_loop.serve(handle)


if __name__ == "__main__":
    _serve()
