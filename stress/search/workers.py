"""Where units of work run: on threads here, or on a Dask cluster.

Threads are enough, because every candidate computes in a child process.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from stress.candidates import session
from stress.candidates.interface import Candidate
from stress.candidates.processes import system
from stress.candidates.processes.watchdog import cancellation
from stress.options import Options
from stress.search.judge import Checked, Request, run_unit
from stress.verdict import CheckError, Verdict

_CONNECT_SECONDS = 10

Unit = Future[tuple[list[Checked], float]]


@dataclass(frozen=True)
class Workers:
    jobs: int
    # Starts `run_unit` with a deadline on this machine's clock. The event asks it to give up.
    submit: Callable[[threading.Event, list[Request], frozenset[Verdict], float], Unit]
    unit_seconds: float  # Long enough to hide the cost of handing a unit over.


@contextmanager
def local(candidate: Candidate, jobs: int) -> Iterator[Workers]:
    def work(
        cancelled: threading.Event, unit: list[Request], halts: frozenset[Verdict], deadline: float
    ) -> tuple[list[Checked], float]:
        cancellation.set(cancelled)
        left = deadline - time.monotonic()
        if left < 0 and begun.is_set():
            return [], 0
        begun.set()
        return run_unit(candidate, unit, halts, left)

    begun = threading.Event()  # However small the budget, one pair runs.

    with ThreadPoolExecutor(jobs, "sullae") as threads:
        yield Workers(jobs, lambda *arguments: threads.submit(work, *arguments), 0.05)


@contextmanager
def cluster(candidate: Candidate, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise CheckError(
            "--scheduler needs Dask: install sullae with its [cluster] extra"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    client: Any
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise CheckError(f"no Dask scheduler answers at {address}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise CheckError(f"the Dask scheduler at {address} has no workers") from None
        executor = client.get_executor(pure=False)
        try:
            yield Workers(
                sum(client.nthreads().values()),
                lambda _, unit, halts, deadline: executor.submit(
                    run_unit, candidate, unit, halts, deadline - time.monotonic()
                ),
                0.5,
            )
        except Exception:
            if client.status != "running":
                raise CheckError(f"lost the Dask scheduler at {address}") from None
            raise
        finally:
            with suppress(Exception):
                client.run(session.release, candidate.key, on_error="ignore")


def start(candidate: Candidate, options: Options) -> AbstractContextManager[Workers]:
    if options.scheduler:
        return cluster(candidate, options.scheduler)
    return local(candidate, options.jobs or system.cores())
