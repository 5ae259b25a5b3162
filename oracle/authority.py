"""The right answer for one pair, by networkx Dijkstra. Everything faster is tested against it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, pairwise

import networkx as nx

from oracle import bulk, graph
from oracle.graph import State
from oracle.variant import Move, Variant


@dataclass(frozen=True)
class Truth:
    """The least time (None if there is no way), one fastest path, and how many there are."""

    time: int | None = None
    path: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    ways: int = 0

    def text(self, variant: Variant) -> str:
        """What a right program prints."""
        if self.time is None:
            return variant.unreachable
        if variant.asks == "ways":
            return f"{self.time}\n{self.ways}"
        if variant.asks == "path":
            return f"{self.time}\n{' '.join(map(str, self.path))}"
        return str(self.time)


def truth(variant: Variant, n: int, k: int) -> Truth:
    """
    >>> from oracle.variant_files import named
    >>> found = truth(named(13549), 4, 6)
    >>> found.time, found.path
    (1, (4, 3, 6))
    """
    if variant.asks == "chase":
        return _chase(variant, n, k)
    with suppress(graph.TooLarge):
        return _fixed_goal(variant, n, k)
    return _long_search(variant, n, k)


def _fixed_goal(variant: Variant, n: int, k: int) -> Truth:
    start, goal = (n, 0), (k, 0)
    backward = graph.towards(variant, variant.low)
    try:
        time, states = _search(backward, start, goal)
    except nx.NetworkXNoPath:
        return Truth()
    ways = 1
    if variant.asks == "ways":
        following, times = nx.dijkstra_predecessor_and_distance(backward, goal, time)
        routes = {goal: 1}
        for state in sorted(times, key=times.__getitem__)[1:]:
            routes[state] = sum(
                routes[after] * backward.number_of_edges(after, state) for after in following[state]
            )
        ways = routes[start]
    return Truth(time, *_steps(variant, (position for position, _ in states)), ways)


def _long_search(variant: Variant, n: int, k: int) -> Truth:
    """Millions of states fit in memory only as flat arrays."""
    from oracle import sparse

    path, moves = _steps(variant, sparse.path(variant, n, k))
    if not path:
        return Truth()
    ways = bulk.answer(variant, n, k)[1] if variant.asks == "ways" else 1
    return Truth(sum(move.cost for move in moves), path, moves, ways)


def _chase(variant: Variant, n: int, k: int) -> Truth:
    """Whoever is at a position early, by an even number of seconds, can step off it and back."""
    for time in count():
        target = k + time * (time + 1) // 2
        if target > variant.high:
            break
        floor = n - time  # No move goes down by more than one.
        if target < floor:
            continue
        goal = target, time % 2
        try:
            early, states = _search(graph.towards(variant, floor), (n, 0), goal, time)
        except nx.NetworkXNoPath:
            continue
        aside = (target - 1 if target else 1), 1 - time % 2
        states += [aside, goal] * ((time - early) // 2)
        return Truth(time, *_steps(variant, (position for position, _ in states)), 1)
    return Truth()


def _search(
    backward: "nx.MultiDiGraph[State]", start: State, goal: State, cutoff: int | None = None
) -> tuple[int, list[State]]:
    time, states = nx.single_source_dijkstra(backward, goal, start, cutoff)
    assert isinstance(states, list)
    assert not isinstance(time, dict)
    return int(time), states[::-1]


def _steps(variant: Variant, positions: Iterable[int]) -> tuple[tuple[int, ...], tuple[Move, ...]]:
    path = tuple(positions)
    moves = (variant.move_between(before, after) for before, after in pairwise(path))
    return path, tuple(filter(None, moves))
