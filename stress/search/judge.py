"""The unit of work: run some pairs and judge them. The same code runs here and on a cluster."""

import random
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from oracle import checker
from oracle.halving import Ints
from oracle.variant import Pair, Variant
from stress.candidates.interface import Candidate, Outcome, Reply
from stress.candidates.processes.watchdog import Cancelled, cancellation
from stress.candidates.session import Session, borrow
from stress.search import grid
from stress.search.coverage import Span
from stress.search.order import sort_key
from stress.verdict import Verdict

# The share of a fast engine's time that goes on running its pairs again in the reference.
_AUDIT_SHARE = 0.03
_chance = random.Random()  # The global one is the caller's.


class Request(NamedTuple):
    n: int
    spans: list[Span]
    thorough: bool


@dataclass(frozen=True)
class Failure:
    pair: Pair
    verdict: Verdict
    outcome: Outcome
    reason: str
    by_reference: bool


@dataclass
class Checked:
    """What became of one request. Its size does not grow with the number of failures."""

    n: int
    spans: list[Span] = field(default_factory=list)
    smallest: dict[Verdict, Failure] = field(default_factory=dict)
    failing_cells: Counter[int] = field(default_factory=Counter)
    slowest: tuple[float, Pair] | None = None

    def note_time(self, seconds: float | None, k: int) -> None:
        if seconds is not None and (not self.slowest or seconds > self.slowest[0]):
            self.slowest = seconds, (self.n, k)


class Disagreement(Exception):
    """A fast engine's verdict on a pair is not the reference's."""

    def __init__(self, pair: Pair, failure: Failure | None) -> None:
        super().__init__(pair, failure)
        self.pair, self.failure = pair, failure


def judge(variant: Variant, pair: Pair, outcome: Outcome, by_reference: bool) -> Failure | None:
    if outcome.fault:
        return Failure(pair, outcome.fault, outcome, outcome.detail, by_reference)
    reason = checker.objection(variant, *pair, outcome.output)
    if reason is None:
        return None
    return Failure(pair, Verdict.WRONG_ANSWER, outcome, reason, by_reference)


def keep_smallest(smallest: dict[Verdict, Failure], failure: Failure) -> None:
    known = smallest.get(failure.verdict)
    if known is None or sort_key(failure.pair) < sort_key(known.pair):
        smallest[failure.verdict] = failure


def run_unit(
    candidate: Candidate, requests: list[Request], halts: frozenset[Verdict], seconds: float
) -> tuple[list[Checked], float]:
    """Check requests in order, until a verdict in `halts` or the end of the budget's `seconds`.

    A pair that has started is always judged, so a hang is never taken for a pass. Also returns
    the time spent.
    """
    started, done, cancelled = time.monotonic(), [], cancellation.get()
    with borrow(candidate) as session:
        for n, spans, thorough in requests:
            done.append(checked := Checked(n))
            ks = np.concatenate([np.arange(*span) for span in spans])
            asked = time.monotonic()
            for reply, by_reference in session.answer(n, ks, thorough):
                failing = _record(candidate.variant, checked, reply, by_reference)
                if not by_reference:
                    judged = time.monotonic()
                    session.audit_credit += (judged - asked) * _AUDIT_SHARE
                    if session.audit_credit >= 0:
                        _audit(candidate.variant, session, checked, reply.ks, failing)
                        session.audit_credit -= time.monotonic() - judged
                asked = time.monotonic()
                if cancelled and cancelled.is_set():
                    raise Cancelled
                if asked - started > seconds or not halts.isdisjoint(checked.smallest):
                    return done, asked - started
    return done, time.monotonic() - started


def run_pair(candidate: Candidate, pair: Pair) -> tuple[Checked, Outcome]:
    """Check one pair in the reference, and keep what it wrote."""
    with borrow(candidate) as session:
        outcome, seconds = session.reference(*pair)
    checked, reply = Checked(pair[0]), Reply(np.array(pair[1:]), outcome, seconds)
    _record(candidate.variant, checked, reply, by_reference=True)
    return checked, outcome


def _record(variant: Variant, checked: Checked, reply: Reply, by_reference: bool) -> Ints:
    """Judge a reply, add it to `checked`, and return its failing Ks."""
    n, (ks, result, seconds) = checked.n, reply
    assert result is not None
    if not isinstance(result, Outcome):
        wrong = np.flatnonzero(checker.wrong(variant, n, ks, result))
        failing = ks[wrong]
        outcome = Outcome(checker.as_output(result[wrong[0]]) if len(wrong) else "")
    elif result.fault or len(ks) == 1:
        failing, outcome = ks, result
    else:
        failing, outcome = ks[checker.wrong_for(variant, n, ks, result.output)], result
    failure = judge(variant, (n, int(failing[0])), outcome, by_reference) if len(failing) else None
    checked.spans += _spans(ks)
    checked.note_time(seconds, int(ks[0]))
    if failure is None:
        return ks[:0]
    keep_smallest(checked.smallest, failure)
    checked.failing_cells.update(grid.counts(variant, failing))
    return failing


def _audit(variant: Variant, session: Session, checked: Checked, ks: Ints, failing: Ints) -> None:
    # The last K is among the dearest, and only an audit gives a pair of a row its true time.
    pair = checked.n, int(_chance.choice([ks[-1], *_chance.choices(ks, k=3)]))
    outcome, seconds = session.reference(*pair)
    failure = judge(variant, pair, outcome, by_reference=True)
    if bool(failure) != (pair[1] in failing):
        raise Disagreement(pair, failure)
    checked.note_time(seconds, pair[1])


def _spans(ks: Ints) -> list[Span]:
    first, last = int(ks[0]), int(ks[-1])
    if last - first + 1 == len(ks):
        return [(first, last + 1)]
    breaks = np.flatnonzero(np.diff(ks) > 1)
    starts, lasts = [first, *ks[breaks + 1].tolist()], [*ks[breaks].tolist(), last]
    return [(start, end + 1) for start, end in zip(starts, lasts, strict=True)]
