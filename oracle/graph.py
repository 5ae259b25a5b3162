"""A variant's moves as a networkx graph.

It is a multigraph, because two moves can join the same positions: from 1, both +1 and ×2 reach 2.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import networkx as nx

from oracle.variant import Move, Variant

# A position and the parity of the time. Only a chase needs the parity; elsewhere it stays 0.
State = tuple[int, int]
Weight = Callable[[State, State, Mapping[Any, Any]], int]


def whole(variant: Variant) -> "nx.MultiDiGraph[State]":
    """Every state, and every move as an edge with a `weight`."""
    graph: nx.MultiDiGraph[State] = nx.MultiDiGraph()
    for position in range(variant.low, variant.high + 1):
        for parity in (0, 1) if variant.asks == "chase" else (0,):
            graph.add_node((position, parity))
            for move in variant.moves:
                if variant.holds(move(position)):
                    after = move(position), _other(variant, parity)
                    graph.add_edge((position, parity), after, weight=move.cost)
    return graph


def towards(variant: Variant, goal: State, floor: int) -> tuple["nx.MultiDiGraph[State]", Weight]:
    """The graph with its edges reversed, above `floor`, and the weight function that builds it.

    The whole graph takes seconds to build, while a search back from the goal halves where a
    forward one doubles, and so stays small. Dijkstra weighs the edge into a state before it
    leaves that state, so the weight function adds each state's edges just in time.
    """
    graph: nx.MultiDiGraph[State] = nx.MultiDiGraph()
    graph.add_node(goal)
    built: set[State] = set()

    def build(state: State) -> None:
        built.add(state)
        for position, move in _origins(variant, state[0]):
            if position >= floor:
                graph.add_edge(state, (position, _other(variant, state[1])), weight=move.cost)

    def weight(_: State, state: State, parallel: Mapping[Any, Any]) -> int:
        if state not in built:
            build(state)
        return int(min(edge["weight"] for edge in parallel.values()))

    build(goal)
    return graph, weight


def _other(variant: Variant, parity: int) -> int:
    return 1 - parity if variant.asks == "chase" else parity


def _origins(variant: Variant, position: int) -> Iterator[tuple[int, Move]]:
    for move in variant.moves:
        if move.a:
            origin, remainder = divmod(position - move.b, move.a)
            if not remainder and variant.holds(origin):
                yield origin, move
        elif move.b == position:
            yield from ((origin, move) for origin in range(variant.low, variant.high + 1))
