from itertools import groupby, islice, product

import numpy as np
import pytest
from hypothesis import given, settings

from oracle import checker
from oracle.variant_files import built_in, named
from solvers import bfs
from solvers.registry import MAIN
from solvers.solver import Reader
from stress import strategies
from stress.hide_and_seek import bundled
from stress.hide_and_seek.callers import printed

RIGHT = [solver for solver in MAIN if not solver.mistake]
each = pytest.mark.parametrize("solver", RIGHT, ids=lambda s: f"{s.name}-{s.variant}")


def agrees(solver, n, k):
    return checker.why_wrong(named(solver.variant), n, k, printed(solver.solve(n, k))) is None


@each
def test_a_small_box(solver):
    variant, reader = named(solver.variant), solver.solve
    if isinstance(reader, Reader):
        last = 6 if solver.reach else 100_000
        for n in range(3 if reader.runs_to_the_end else 7):
            row = np.array(reader.row(n, last))[:, None]
            assert not checker.wrong(variant, n, np.arange(last + 1), row).any()
    else:
        pairs = filter(lambda pair: variant.allows(*pair), product(range(14), repeat=2))
        assert [pair for pair in pairs if not agrees(solver, *pair)] == []


@each
def test_the_full_range(solver):
    slow = solver.name in ("dijkstra", "chase", "count-ways", "zero-one-bfs")

    @settings(max_examples=5 if slow else 20)
    @given(strategies.pairs(solver.variant, max=solver.reach))
    def holds(pair):
        assert agrees(solver, *pair)

    holds()


def test_every_variant_has_a_right_solver():
    for variant in built_in().values():
        assert set(bundled.main_ones(variant)) & set(RIGHT)


def test_bfs_settles_positions_as_the_blog_shows():
    seconds = groupby(bfs.search(5), key=lambda visit: visit[1])
    settled = [{position for position, _ in visits} for _, visits in islice(seconds, 5)]
    assert settled[:4] == [
        {5},
        {4, 6, 10},
        {3, 7, 8, 9, 11, 12, 20},
        {2, 13, 14, 16, 18, 19, 21, 22, 24, 40},
    ]
    assert 17 in settled[4]
