"""Run units of work on a Dask cluster."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from stress.model.settings.tuning import WorkerTuning
from stress.model.verdict import CheckError
from stress.problems.problem import Problem
from stress.programs.engines import session
from stress.programs.processes.watchdog import clock
from stress.programs.program import Program
from stress.search.unit import run_unit
from stress.search.workers import Workers


@contextmanager
def connected(
    problem: Problem, program: Program, address: str, tuning: WorkerTuning
) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise CheckError(
            "--scheduler needs Dask: install sullae with its [cluster] extra"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    client: Any
    try:
        client = Client(address, timeout=tuning.connect_seconds, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise CheckError("no Dask scheduler answers at {address}", address=address) from None
    with ExitStack() as stack:
        stack.callback(_close, client)
        try:
            client.wait_for_workers(1, timeout=tuning.connect_seconds)
        except TimeoutError:
            raise CheckError(
                "the Dask scheduler at {address} has no workers", address=address
            ) from None
        executor = client.get_executor(pure=False)
        watch = _ClusterWatch(client, address, tuning.lost_seconds)
        try:
            client.run(session.prepare, program, on_error="ignore")
            yield Workers(
                sum(client.nthreads().values()),
                lambda _, task, deadline: executor.submit(
                    run_unit, problem, program, task, deadline - clock()
                ),
                0.5,
                watch.require_alive,
            )
        except CheckError:
            raise
        except Exception:
            watch.threads()  # A lost scheduler causes many kinds of error, so check for that.
            raise
        finally:
            with suppress(Exception):
                release = {"on_error": "ignore", "callback_timeout": 2}
                client.run(session.release, program.key, **release)
                client.run(problem.close, **release)


def _close(client: Any) -> None:
    with suppress(Exception):
        client.close(timeout=2)


class _ClusterWatch:
    """Notices a lost scheduler or worker, for which Dask itself would wait for ever."""

    def __init__(self, client: Any, address: str, lost_seconds: float) -> None:
        self._client = client
        self._address = address
        self._lost_seconds = lost_seconds
        self._asked = self._had_workers = time.monotonic()

    def threads(self) -> int:
        try:
            ask = self._client.scheduler.ncores_running
            return sum(self._client.sync(ask, callback_timeout=self._lost_seconds).values())
        except Exception:
            raise CheckError(
                "lost the Dask scheduler at {address}", address=self._address
            ) from None

    def require_alive(self) -> None:
        now = time.monotonic()
        if now - self._asked > 1:
            # Dask takes a few seconds to restart a worker.
            if self.threads() or now - self._asked > self._lost_seconds:
                self._had_workers = now
            elif now - self._had_workers > self._lost_seconds:
                raise CheckError(
                    "the Dask scheduler at {address} lost its last worker", address=self._address
                )
            self._asked = now
