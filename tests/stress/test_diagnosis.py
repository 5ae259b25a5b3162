import pytest

import stress
from solvers import dp
from solvers.mistakes.order import PLUS_FIRST


def test_a_sibling_variant_is_named():
    assert stress.check(dp.solve, 13549).diagnosis.solves == "1697"
    assert stress.check(dp.solve, 12851).diagnosis.solves == "1697"


def test_sharing_the_smallest_pair_is_not_enough_for_a_hint():
    def wrong_once(n, k):
        return dp.solve(n, k, doubling_cost=0) + ((n, k) == (4, 6))

    result = stress.check(wrong_once, 13549)
    assert result.counterexample.pair == (4, 6)
    assert (result.diagnosis.like, result.diagnosis.solves) == (None, None)


def test_the_first_wrong_position_on_the_path():
    diagnosis = stress.check(PLUS_FIRST, case=(4, 24)).diagnosis
    assert diagnosis.first_wrong == (6, "1", "2")
    assert diagnosis.like == PLUS_FIRST


@pytest.mark.parametrize(
    ("bounds", "cells", "name"),
    [("0 < to <= 100000", 100_001, "skips-zero"), ("0 <= to < 100000", 100_000, "skips-last")],
)
def test_a_search_that_prints_nothing_when_it_misses_k(bounds, cells, name, save):
    source = f"""n, k = map(int, input().split())
queue, seen = [(n, 0)], [False] * {cells}
seen[n] = True
for x, time in queue:
    if x == k:
        print(time)
        break
    for to in x - 1, x + 1, 2 * x:
        if {bounds} and not seen[to]:
            seen[to] = True
            queue.append((to, time + 1))"""
    case = (1, 0) if name == "skips-zero" else (0, 99_999)
    assert stress.check(save("1697.py", source), case=case).diagnosis.like.name == name


def test_a_mistake_that_only_looks_alike_near_zero_gets_no_hint(save, programs):
    source = programs["distance_table.py"].replace("times[x] + cost <", "times[x] - cost <")
    result = stress.check(save("13549.py", source), cases=60, seed=0)
    assert (result.verdict, result.diagnosis.like) == ("wrong-answer", None)
