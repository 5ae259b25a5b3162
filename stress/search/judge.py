"""Tell right outputs from wrong ones."""

from dataclasses import dataclass

import numpy as np

from oracle import checker
from oracle.halving import Ints
from oracle.variant import Pair, Variant
from stress.candidates.interface import Outcome, Reply
from stress.verdict import Verdict


@dataclass(frozen=True)
class Failure:
    pair: Pair
    verdict: Verdict
    outcome: Outcome
    reason: str
    by_reference: bool
    unsteady: bool = False  # The same pair has also given another result.


def judge(variant: Variant, pair: Pair, outcome: Outcome, by_reference: bool) -> Failure | None:
    if outcome.fault:
        return Failure(pair, outcome.fault, outcome, outcome.detail, by_reference)
    reason = checker.objection(variant, *pair, outcome.output)
    if reason is None:
        return None
    return Failure(pair, Verdict.WRONG_ANSWER, outcome, reason, by_reference)


def judge_reply(
    variant: Variant, n: int, reply: Reply, by_reference: bool
) -> tuple[Failure | None, Ints]:
    """The reply's first failure, and all its failing Ks."""
    ks, result, _ = reply
    assert result is not None
    if not isinstance(result, Outcome):
        failing = ks[np.flatnonzero(checker.wrong(variant, n, ks, result))]
    elif result.fault or len(ks) == 1:
        failing = ks
    else:
        failing = ks[checker.wrong_for(variant, n, ks, result.output)]
    if not len(failing):
        return None, failing
    k = int(failing[0])
    failure = judge(variant, (n, k), reply.outcome(k), by_reference)
    return failure, failing if failure else ks[:0]
