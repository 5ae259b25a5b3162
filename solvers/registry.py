"""The bundled solvers by variant and name."""

from functools import partial

from solvers import (
    bfs,
    chase,
    count_ways,
    dijkstra,
    dp,
    mark_on_push,
    naive,
    trace_path,
    zero_one_bfs,
)
from solvers.mistakes import CATALOGUE, order
from solvers.solver import Reader, Solver

MAIN = (
    Solver("bfs", "1697", Reader(bfs.search, walks_down=True)),
    Solver("naive", "1697", Reader(naive.search), reach=naive.REACH),
    Solver("dp", "1697", dp.solve),
    Solver(
        "zero-one-bfs",
        "13549",
        Reader(zero_one_bfs.search, runs_to_the_end=True, waiting=zero_one_bfs.waiting),
    ),
    Solver("minus-first", "13549", Reader(partial(mark_on_push.search, first_step=-1))),
    order.PLUS_FIRST,
    Solver(
        "dijkstra", "13549", Reader(dijkstra.search, runs_to_the_end=True, waiting=dijkstra.waiting)
    ),
    Solver("dp", "13549", partial(dp.solve, doubling_cost=0)),
    Solver("count-ways", "12851", count_ways.solve),
    Solver("trace-path", "13913", trace_path.solve),
    Solver("chase", "17071", chase.solve),
    Solver("dp", "520B", dp.two_buttons),
)

ALL = tuple(dict.fromkeys(MAIN + CATALOGUE))
