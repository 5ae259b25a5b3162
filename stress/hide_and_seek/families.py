"""Families of random pairs on which bugs are likely.

Each follows from a variant's bounds and moves, not from known bugs. It gets its numbers from
`draw(low, high)`, so the search can use `random` and `stress.strategies` can use Hypothesis.
"""

from collections.abc import Callable

from oracle.questions import question
from oracle.variant import Pair
from stress.hide_and_seek.space import Space

Draw = Callable[[int, int], int]


def _sized(draw: Draw, largest: int) -> int:
    """A number up to `largest` with each length in bits equally likely."""
    bits = draw(0, largest.bit_length())
    return draw(2**bits // 2, min(2**bits - 1, largest))


def _any_size(space: Space, draw: Draw) -> int:
    return space.low + _sized(draw, space.high - space.low)


def _tiny(space: Space, draw: Draw) -> int:
    return space.clamp(space.low + _sized(draw, 7))


def uniform(space: Space, draw: Draw) -> Pair:
    return draw(space.low, space.high), draw(space.low, space.high)


def log_uniform(space: Space, draw: Draw) -> Pair:
    return _any_size(space, draw), _any_size(space, draw)


def few_moves(space: Space, draw: Draw) -> Pair:
    """K is a few moves from N, so that one extra move is noticed."""
    n = _any_size(space, draw)
    return n, walk(space, draw, n)


def walk(space: Space, draw: Draw, position: int) -> int:
    moves = space.variant.moves
    for _ in range(draw(1, 8)):
        position = space.clamp(moves[draw(0, len(moves) - 1)](position))
    return position


def far_from_tiny(space: Space, draw: Draw) -> Pair:
    """N is tiny and K has any size, which gives the longest chains of multiplications."""
    return _tiny(space, draw), _any_size(space, draw)


def bit_patterns(space: Space, draw: Draw) -> Pair:
    """K is large and its bits alternate or repeat, which needs most steps between doublings."""
    pattern = ("10", "10", "110", "1")[draw(0, 3)]
    length = max(1, space.high.bit_length() - _sized(draw, 3))
    k = int((pattern * length)[:length], 2) ^ _sized(draw, 3)
    return _tiny(space, draw), space.clamp(k if k <= space.high else k // 2)


def onto_the_edge(space: Space, draw: Draw) -> Pair:
    """A walk that ends at or just below the high end, found by undoing moves from there."""
    n = k = space.clamp(space.high - _sized(draw, 3))
    moves = space.variant.moves
    steps = 1 + _sized(draw, 15)
    for _ in range(steps):
        move = moves[draw(0, len(moves) - 1)]
        n = space.clamp((n - move.b) // (move.a or 1))
    return n, space.clamp(k - question(space.variant).distance_fled(steps))


def close_race(space: Space, draw: Draw) -> Pair:
    """A pair on which stepping back to multiply ties with walking to K, or wins by a second."""
    leaps = [move for move in space.variant.moves if move.a > 1]
    if not leaps:
        return few_moves(space, draw)
    leap = leaps[draw(0, len(leaps) - 1)]
    back = _sized(draw, space.high // (2 * leap.a))
    lead = draw(0, 1)
    # Solves leap(n − back) − n = back + cost + lead.
    n = space.clamp(((leap.a + 1) * back + leap.cost + lead - leap.b) // (leap.a - 1))
    return n, space.clamp(leap(n - back))


ALL = (bit_patterns, log_uniform, few_moves, close_race, far_from_tiny, onto_the_edge, uniform)
