"""The order in which pairs are tried."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, groupby, islice, product
from operator import itemgetter

from oracle.variant import Pair
from stress.hide_and_seek import families, opening
from stress.hide_and_seek.space import Batch, Space, row, singly, sort_key
from stress.inputs.source import Terms
from stress.model.input import Plan
from stress.programs.engine import BatchCost

# The square of pairs grows by 1/16 of its side at a time, so that a batch holds many Ks.
_GROWTH = 16


def has_rows(terms: Terms) -> bool:
    """Whether the program's engine answers a whole row (one N, many Ks) in one run."""
    return terms.batch_cost is not BatchCost.A_RUN_EACH


def opening_pairs(space: Space, terms: Terms) -> list[Pair]:
    """The pairs that must all run, or else a pass is thin."""
    if terms.mode == "random":
        return list(islice(drawn(space, terms.seed), opening.SIZE))
    return opening.pairs(space)


def opening_plans(space: Space, terms: Terms) -> Iterator[Plan]:
    """The plans of the opening. Each ends before the next begins, so no pair runs twice."""
    if terms.mode == "exhaustive":
        return
    pairs = opening_pairs(space, terms)
    if terms.mode == "auto":
        if terms.batch_cost is BatchCost.ALWAYS_ONE_RUN:
            order = {n: index for index, n in enumerate(dict.fromkeys(n for n, _ in pairs))}
            pairs = sorted(pairs, key=lambda pair: order[pair[0]])
        else:
            quick = opening.quick(space)
            yield from (singly(quick[:1]), _by_n(quick))
        # A whole row takes little more time than a few of its pairs, but would use up --cases.
        if has_rows(terms) and not terms.counts_inputs:
            yield _rows_of(space, dict.fromkeys(n for n, _ in pairs))
    yield _by_n(pairs)


def further_plans(space: Space, terms: Terms) -> Iterator[Plan]:
    """The plans that follow the opening, for as long as the budget lasts."""
    rows = has_rows(terms)
    seed = terms.seed
    pairs = drawn(space, seed)
    at_random = _rows_of(space, (n for n, _ in pairs)) if rows else singly(pairs)
    if terms.mode == "random":
        yield at_random
    elif terms.mode == "auto":
        if rows:
            small = _rows_of(space, range(space.low, space.high + 1))
            outer = _rows_of(space, dict.fromkeys(chain(*space.landmarks)))
        else:
            small = box(space, rows)
            outer = singly(_landmarks(space, seed))
        yield chain(_by_n(opening.pairs(space)), _in_turn(small, outer, at_random))
    # If the plans above end early, run every pair that is left, such as Ks that a row skipped.
    yield box(space, rows)


def box(space: Space, rows: bool) -> Plan:
    """Every pair: by rows if they are cheap, and otherwise from the smallest up."""
    return (row(space.variant, *part) for part in _box(space.low, space.high, rows))


def before(space: Space, pair: Pair, rows: bool) -> Plan:
    """Every pair that is smaller than this one."""
    side = max(pair)
    for n, start, stop in _box(space.low, side, rows):
        if n == side:
            stop = min(stop, pair[1]) if n == pair[0] else start
        elif sort_key((n, side)) >= sort_key(pair):
            stop = min(stop, side)
        yield row(space.variant, n, start, stop)


def _box(low: int, high: int, rows: bool) -> Iterator[tuple[int, int, int]]:
    """Cover all pairs from `low` to `high` by growing squares. Yields N and a span of K."""
    inner = low
    while inner <= high:
        outer = high + 1 if rows else min(inner + 1 + inner // _GROWTH, high + 1)
        for n in range(low, outer):
            yield n, inner if n < inner else low, outer
        inner = outer


def drawn(space: Space, seed: int) -> Iterator[Pair]:
    """Pairs from each family in turn, without end."""
    draw = random.Random(seed).randint
    return filter(space.allows, (family(space, draw) for family in cycle(families.ALL)))


def _landmarks(space: Space, seed: int) -> Iterator[Pair]:
    marks = dict.fromkeys(chain(*space.landmarks))
    pairs = list(product(marks, marks))
    random.Random(seed).shuffle(pairs)
    return filter(space.allows, pairs)


def _by_n(pairs: Iterable[Pair]) -> Plan:
    for n, group in groupby(pairs, itemgetter(0)):
        yield Batch(n, [(k, k + 1) for k in sorted({k for _, k in group})])


def _rows_of(space: Space, ns: Iterable[int]) -> Plan:
    return (row(space.variant, n, space.low, space.high + 1, thorough=False) for n in ns)


def _in_turn(leader: Plan, *others: Plan) -> Plan:
    """Equal numbers of pairs from each plan, until the leader ends."""
    given = dict.fromkeys((leader, *others), 0)
    while leader in given:
        plan = min(given, key=given.__getitem__)
        if batch := next(plan, None):
            given[plan] += sum(stop - start for start, stop in batch.spans)
            yield batch
        else:
            del given[plan]
