"""The unit of work: run some batches and judge them. The same code runs here and on a cluster."""

import time
from typing import NamedTuple

import numpy as np

from stress.candidates.interface import Candidate
from stress.candidates.processes.watchdog import Cancelled, cancellation
from stress.candidates.session import borrow
from stress.search import trust
from stress.search.judge import judge_reply
from stress.search.plan import Batch
from stress.search.tally import Tally
from stress.verdict import Verdict


class Done(NamedTuple):
    tally: Tally
    batches: int
    seconds: float


def run_unit(
    candidate: Candidate, batches: list[Batch], halts: frozenset[Verdict], seconds: float
) -> Done:
    """Check batches in order, until a verdict in `halts` or the end of the budget's `seconds`.

    A pair that has started is always judged, so a hang is never taken for a pass.
    """
    started, tally, cancelled = time.monotonic(), Tally.of(candidate.variant), cancellation.get()
    with borrow(candidate) as session:
        for index, (n, spans, thorough) in enumerate(batches):
            ks = np.concatenate([np.arange(*span) for span in spans])
            asked = time.monotonic()
            for reply, by_reference in session.answer(n, ks, thorough):
                failure, failing = judge_reply(candidate.variant, n, reply, by_reference)
                tally.count(n, reply.ks, by_reference)
                tally.count_time(reply.seconds, (n, int(reply.ks[0])))
                if failure:
                    tally.count_failures(failure, failing)
                if not by_reference and trust.audit_is_due(session, time.monotonic() - asked):
                    trust.audit(session, tally, n, reply)
                asked = time.monotonic()
                if cancelled and cancelled.is_set():
                    raise Cancelled
                if asked - started > seconds or not halts.isdisjoint(tally.smallest):
                    return Done(tally, index + 1, asked - started)
    return Done(tally, len(batches), time.monotonic() - started)
