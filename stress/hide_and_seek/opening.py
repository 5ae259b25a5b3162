"""The pairs that every default run checks, however slow the program or the machine is."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from oracle.questions import question
from oracle.variant import Pair
from stress.hide_and_seek import families
from stress.hide_and_seek.space import Space

SIZE = 150
# Most mistakes in the order of moves show on pairs up to this.
_SMALL = 6
# With rows, each N costs a whole search, so there are few of them, with several Ks each.
_MIDDLE_NS, _UNIFORM_NS, _EDGE_NS = 9, 5, 3


@cache
def pairs(space: Space) -> list[Pair]:
    """The opening's pairs, those most likely to fail first. No seed or engine changes them."""
    wide = filter(space.allows, _wide(space, random.Random(0).randint))
    return list(dict.fromkeys([*quick(space), *edges(space), *wide]))


def quick(space: Space) -> list[Pair]:
    """The samples, the corners and the smallest pairs, which find most bugs."""
    low = space.low
    ends, _, _ = space.landmarks
    small = range(low, low + _SMALL + 1)
    # The smallest pair is first, so a program that always times out needs no shrinking.
    first = [(low, low + space.variant.distinct), *space.variant.samples]
    return list(filter(space.allows, [*first, *product(ends, ends), *product(small, small)]))


def edges(space: Space) -> list[Pair]:
    """The corners, the pairs that are hardest for a search, and the pairs near the range's ends."""
    ends, near, _ = space.landmarks
    near = ends + near[:4]
    hardest = *_deepest(space), *_last_moment(space)
    found = [*product(ends, ends), *hardest, *product(near, sorted(near))]
    return list(filter(space.allows, dict.fromkeys(found)))


def _deepest(space: Space) -> Iterator[Pair]:
    """The pair with the lowest N and the K that takes longest to reach from it."""
    asked = question(space.variant)
    # If the goal moves, a row is too slow to compute, and the deepest search starts at the top.
    if asked.has_a_fixed_goal:
        ks = np.arange(space.low, space.high + 1)
        yield space.low, int(ks[asked.answers(space.low, ks)[:, 0].argmax()])


def _last_moment(space: Space) -> Iterator[Pair]:
    """If the goal moves: for each move, a pair where making it twice meets the goal at the top."""
    if fled := question(space.variant).distance_fled(2):
        for move in space.variant.moves:
            yield ((space.high - move.b) // move.a - move.b) // move.a, space.high - fled


def _wide(space: Space, draw: families.Draw) -> Iterator[Pair]:
    """Pairs from all over the range, with a few Ks for each N."""
    low, high = space.low, space.high
    middle = np.geomspace(_SMALL + 4, max(high - low, 1), _MIDDLE_NS, endpoint=False)
    for n in (low + int(size) for size in middle):
        walk = families.walk(space, draw, n)
        ks = n, n + n // 2, walk, draw(n, max(n, min(high, 16 * n))), draw(low, high)
        yield from ((n, k) for k in sorted(ks))
    for _ in range(_UNIFORM_NS):
        n = draw(low, high)
        yield from ((n, k) for k in sorted([draw(low, n), draw(n, high), draw(low, high)]))
    yield from sorted(families.bit_patterns(space, draw) for _ in range(6))
    yield from (families.onto_the_edge(space, draw) for _ in range(_EDGE_NS))
