from dataclasses import replace
from functools import partial

import pytest

import stress
from solvers import dp
from solvers.mistakes import CATALOGUE, elsewhere
from stress.hide_and_seek.diagnosis import imitate


def test_a_sibling_variant_is_named():
    assert stress.check(dp.solve, 13549).explanation.solves == "1697"
    assert stress.check(dp.solve, 12851).explanation.solves == "1697"


def test_sharing_the_smallest_pair_is_not_enough_for_a_hint():
    def wrong_once(n, k):
        return dp.solve(n, k, doubling_cost=0) + ((n, k) == (4, 6))

    result = stress.check(wrong_once, 13549)
    assert result.counterexample.pair == (4, 6)
    assert (result.explanation.behaves_like, result.explanation.solves) == (None, None)


def test_the_first_wrong_position_on_the_path():
    explanation = stress.check("plus-first", case=(4, 24)).explanation
    assert explanation.hints[1].endswith("goes wrong at 6: for 4 6 it answers 2, not 1.")
    assert explanation.behaves_like == "plus-first"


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
    assert stress.check(save("1697.py", source), case=case).explanation.behaves_like == name


@pytest.mark.without("shrinking")
def test_a_mistake_that_only_looks_alike_near_zero_gets_no_hint(save, programs):
    source = programs["distance_table.py"].replace("times[x] + cost <", "times[x] - cost <")
    result = stress.check(save("13549.py", source), cases=60, seed=0)
    assert (result.verdict, result.explanation.behaves_like) == ("wrong-answer", None)


def test_a_hint_tells_only_of_the_pair_that_is_shown():
    assert "On 4 6" in str(stress.check("plus-first", case=(4, 6)))
    report = str(stress.check("plus-first", case=(7, 10)))
    assert "Behaves like" in report
    assert "4 6" not in report


@pytest.mark.parametrize(
    "step",
    ["stress.hide_and_seek.domain.diagnose", "stress.explain.undefined_behaviour.look"],
)
@pytest.mark.needs("c")
def test_a_fault_in_a_hint_keeps_the_counterexample(step, monkeypatch, save, programs):
    monkeypatch.setattr(step, lambda *_: 1 / 0)
    result = stress.check(save("1697.c", programs["right.c"]))
    assert (result.verdict, result.counterexample.pair) == ("wrong-answer", (0, 2))
    assert "a fault in sullae" in result.notes[-1]


@pytest.mark.needs("c++")
def test_undefined_behaviour_gets_no_hint(save, trust):
    """Cell 0 is marked from the start, as a stack's leftovers can have it."""
    source = (trust / "1697_uninitialised.cpp").read_text()
    cleared = source.replace("[100001];", "[100001] = {}; *(volatile char *) visited = 7;")
    assert cleared != source
    result = stress.check(save("1697.cpp", cleared), case=(1, 0))
    assert (result.verdict, result.explanation.behaves_like) == ("wrong-answer", None)
    assert "not a valid value for type 'bool'" in result.explanation.undefined_behaviour.what


def test_no_hint_restates_the_failure():
    assert len(stress.check("plus-first", case=(4, 6)).explanation.hints) == 1


@pytest.mark.parametrize("variant", [13549, 12851, 13913])
def test_a_mistake_is_known_in_each_variant_that_can_have_it(variant, save):
    source = f"""import heapq
n, k = map(int, input().split())
heap, done, ways = [(0, n, [n])], {{}}, {{}}
while heap and heap[0][0] <= done.get(k, (9999,))[0]:
    time, x, path = heapq.heappop(heap)
    ways[x, time] = ways.get((x, time), 0) + 1
    if done.setdefault(x, (time, path))[1] is path or ({variant} == 12851 and done[x][0] == time):
        for to, cost in (x - 1, 1), (x + 1, 1), (2 * x, {int(variant != 13549)}):
            if 0 <= to <= max(n, k):
                heapq.heappush(heap, (time + cost, to, path + [to]))
time, path = done[k]
print(time)
print(*{{12851: [ways[k, time]], 13913: path, 13549: []}}[{variant}])"""
    result = stress.check(save("a.py", source), variant, max=30)
    assert result.explanation.behaves_like == "never-past-k"


@pytest.mark.parametrize("name", sorted({solver.name for solver in elsewhere.ALL}))
def test_a_mistake_elsewhere_is_the_catalogued_one(name):
    [solver] = (each for each in CATALOGUE if each.name == name)
    moved = replace(solver, solve=partial(elsewhere.solve, name, solver.variant))
    for pair in solver.mistake.pair, (5, 17), (3, 9):
        ours, theirs = imitate(moved, pair), imitate(solver, pair)
        assert (ours.output, ours.verdict) == (theirs.output, theirs.verdict)
