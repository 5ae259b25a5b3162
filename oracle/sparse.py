"""Fast answers for any moves, by scipy's Dijkstra."""

from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from oracle.halving import Ints
from oracle.variant import Variant


def times(variant: Variant, n: int) -> Ints:
    """The least time to each position from 0 up, and −1 where there is no way."""
    found = dijkstra(_matrix(variant), indices=[n])[0]
    return np.where(np.isinf(found), -1, found).astype(np.int64)


@lru_cache(maxsize=2)
def _matrix(variant: Variant) -> "csr_array[np.float64]":
    size = variant.high + 1
    positions = np.arange(size)[:, None]
    a, b, cost = np.array([(move.a, move.b, move.cost) for move in variant.moves]).T
    targets = a * positions + b
    valid = (positions >= variant.low) & (targets >= variant.low) & (targets < size)
    starts = np.concatenate([[0], valid.sum(axis=1).cumsum()])
    costs = np.broadcast_to(cost.astype(np.float64), targets.shape)[valid]
    # Given in this form, zero costs stay edges and parallel moves are not summed.
    return csr_array(
        (costs, targets[valid].astype(np.int32), starts.astype(np.int32)), shape=(size, size)
    )
