"""How far a fast engine is trusted. A fresh process has the last word.

Its passes are audited and its failures are confirmed. Where the two differ, the engine is blamed
only if each keeps to its own result. Otherwise the program is unsteady, and the failure stands.
"""

import random
import time
from dataclasses import replace

import numpy as np

from oracle.variant import Pair
from stress.candidates.interface import Reply
from stress.candidates.session import Session
from stress.search.judge import Failure, judge
from stress.search.tally import Tally
from stress.verdict import Verdict

# The share of a fast engine's time that goes on running its pairs again in a fresh process.
_AUDIT_SHARE = 0.03
# A program that tosses a coin can repeat itself, so a quick one is run several times.
_REPEATS, _REPEAT_SECONDS = 6, 0.05
_chance = random.Random()  # The global one is the caller's.


class Disagreement(Exception):
    """A fast engine steadily gives a pair another verdict than a fresh process does."""

    def __init__(self, pair: Pair, failure: Failure | None) -> None:
        super().__init__(pair, failure)
        self.pair, self.failure = pair, failure


def audit_is_due(session: Session, seconds: float) -> bool:
    """Call it with the time of each of the engine's replies. The first is always audited."""
    session.audit_credit += seconds * _AUDIT_SHARE
    return session.audit_credit >= 0


def audit(session: Session, tally: Tally, n: int, reply: Reply) -> None:
    started, variant, ks = time.monotonic(), session.candidate.variant, reply.ks
    # The last K is among the slowest, and only an audit gives a pair of a row its true time.
    pair = n, int(_chance.choice([ks[-1], *_chance.choices(ks, k=3)]))
    outcome, seconds = session.reference(*pair)
    tally.count_time(seconds, pair)
    fresh = judge(variant, pair, outcome, by_reference=True)
    fast = judge(variant, pair, reply.outcome(pair[1]), by_reference=False)
    if (seen := fresh or fast) and not (fresh and fast):
        failure = confirmed(session, seen)
        if fresh and not failure.unsteady:
            raise Disagreement(pair, failure)
        tally.count_failures(replace(failure, unsteady=True), np.array(pair[1:] if fresh else []))
    session.audit_credit -= time.monotonic() - started


def confirmed(session: Session, failure: Failure) -> Failure:
    """The failure as a fresh process gives it, marked if that changes from run to run."""
    seen: list[Failure | None] = [failure] if failure.by_reference else []
    if failure.unsteady or (seen and failure.verdict is Verdict.TIME_LIMIT):
        return failure
    deadline = time.monotonic() + _REPEAT_SECONDS
    for _ in range(_REPEATS):
        outcome, _ = session.reference(*failure.pair)
        seen.append(judge(session.candidate.variant, failure.pair, outcome, by_reference=True))
        if time.monotonic() > deadline:
            break
    if repeated := next(filter(None, seen), None):
        # How much is printed before a limit strikes is a matter of timing.
        kinds = {f and (f.verdict, f.outcome.fault or f.outcome.output) for f in seen}
        return replace(repeated, unsteady=len(kinds) > 1)
    if _engine_repeats(session, failure):
        raise Disagreement(failure.pair, None)
    return replace(failure, unsteady=True)


def _engine_repeats(session: Session, failure: Failure) -> bool:
    # Rows refuse a program that could differ between runs. A checkpoint's engine may be gone.
    if session.candidate.rows or not session.candidate.fast:
        return True
    # An engine that lets state carry over is still right on its first run.
    _, *outcomes = (session.fast(*failure.pair) for _ in range(_REPEATS))
    return all(outcome == failure.outcome for outcome in outcomes)


def without_the_engine(tally: Tally, failure: Failure | None = None) -> Tally:
    """What still stands once the engine is distrusted, with the failure that showed it up."""
    assert tally.fresh
    kept = Tally.of(tally.coverage.variant)
    kept.add(replace(tally.fresh, fresh=tally.fresh))
    if failure and failure.pair not in kept.coverage:
        ks = np.array(failure.pair[1:])
        kept.count(failure.pair[0], ks, by_fresh=True)
        kept.count_failures(failure, ks)
    return kept
