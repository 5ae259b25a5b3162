"""The order in which pairs are tried. A plan depends on the seed alone, never on timing."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, islice, product
from typing import NamedTuple

import numpy as np

from oracle import bulk
from oracle.variant import Pair
from stress.candidates.interface import Cost
from stress.search import families
from stress.search.families import Space
from stress.search.order import sort_key

# Most mistakes in the order of moves show within the first few dozen pairs.
_OPENING = 6
# The box grows by this share of its side at a time, so that a request holds many Ks.
_GROWTH = 16


class Stretch(NamedTuple):
    """For one N, the Ks from `start` up to, and not including, `stop`."""

    n: int
    start: int
    stop: int
    thorough: bool = True  # If not, Ks that a row engine leaves open may stay unchecked.


Plan = Iterator[Stretch]


def singly(pairs: Iterable[Pair]) -> Plan:
    return (Stretch(n, k, k + 1) for n, k in pairs)


def box(space: Space, rows: bool) -> Plan:
    """Every pair: by rows if they are cheap, and otherwise from the smallest up."""
    inner = space.low
    while inner <= space.high:
        outer = space.high + 1 if rows else min(inner + 1 + inner // _GROWTH, space.high + 1)
        for n in range(space.low, outer):
            yield Stretch(n, inner if n < inner else space.low, outer)
        inner = outer


def before(space: Space, pair: Pair, rows: bool) -> Plan:
    """Every pair that is smaller than this one."""
    side = max(pair)
    for n, start, stop, _ in box(Space(space.variant, side), rows):
        if n == side:
            stop = min(stop, pair[1]) if n == pair[0] else start
        elif sort_key((n, side)) >= sort_key(pair):
            stop = min(stop, side)
        if start < stop:
            yield Stretch(n, start, stop)


def edges(space: Space, seed: int) -> Iterator[Pair]:
    """Pairs of landmarks, the nearest to the ends first."""
    ends, near, far = space.landmarks
    rest = list(product(ends + near + far, ends + near + far))
    random.Random(seed).shuffle(rest)
    pairs = chain(product(ends, ends), _deepest(space), product(ends + near, ends + near), rest)
    return filter(space.allows, dict.fromkeys(pairs))


def _deepest(space: Space) -> Iterator[Pair]:
    """From the low end, the K that takes longest to reach: the deepest that a search must go."""
    if space.variant.asks != "chase":  # A chase's row is too dear, and it is deepest from the top.
        ks = np.arange(space.low, space.high + 1)
        yield space.low, int(ks[bulk.answers(space.variant, space.low, ks)[:, 0].argmax()])


def drawn(space: Space, seed: int, rows: bool) -> Plan:
    """Pairs from each family in turn, without end."""
    draw = random.Random(seed).randint
    pairs = (family(space, draw) for family in cycle(families.ALL))
    return _rows_of(space, (n for n, _ in pairs)) if rows else singly(pairs)


def auto(space: Space, seed: int, cost: Cost, remembered: Iterable[Pair] = ()) -> Plan:
    rows = cost is not Cost.PER_PAIR
    opening = list(box(Space(space.variant, space.clamp(space.low + _OPENING)), rows))
    if cost is not Cost.ALWAYS_A_SEARCH:
        # The very smallest pair leads, so a program that always times out needs no shrinking.
        least = space.low, space.low + space.variant.distinct
        yield from singly(filter(space.allows, [least, *remembered, *space.variant.samples]))
        # The corners are the dearest pairs, and a slow program must meet them within the budget.
        corners = singly(filter(space.allows, product(space.landmarks[0], space.landmarks[0])))
        yield from chain(opening, corners) if rows else chain(corners, opening)
    if rows:
        small = _rows_of(space, range(space.low, space.high + 1))
        outer = _rows_of(space, dict.fromkeys(chain(*space.landmarks)))
    else:
        small = islice(box(space, rows), len(opening), None)
        outer = singly(edges(space, seed))
    yield from _in_turn(small, outer, drawn(space, seed, rows))


def _rows_of(space: Space, ns: Iterable[int]) -> Plan:
    return (Stretch(n, space.low, space.high + 1, thorough=False) for n in ns)


def _in_turn(leader: Plan, *others: Plan) -> Plan:
    """Equal numbers of pairs from each plan, until the leader ends."""
    given = dict.fromkeys((leader, *others), 0)
    while leader in given:
        plan = min(given, key=given.__getitem__)
        if stretch := next(plan, None):
            given[plan] += stretch.stop - stretch.start
            yield stretch
        else:
            del given[plan]
