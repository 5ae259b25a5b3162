from itertools import chain, islice, product

import pytest
from hypothesis import given, settings

from oracle.variant_files import built_in, named
from stress import strategies
from stress.candidates.interface import Cost
from stress.options import Options
from stress.search import plan
from stress.search.families import Space
from stress.search.order import rank, sort_key


def pairs_of(stretches, space):
    pairs = ((n, k) for n, spans, _ in stretches for span in spans for k in range(*span))
    return list(filter(space.allows, pairs))


@pytest.mark.parametrize("name", ["1697", "520B"])
@pytest.mark.parametrize("rows", [False, True])
def test_the_box_and_what_comes_before_a_pair(name, rows):
    space = Space(named(name), 40)
    ordered = sorted(filter(space.allows, product(range(41), repeat=2)), key=sort_key)
    assert sorted(pairs_of(plan.box(space, rows), space), key=sort_key) == ordered
    for index in (*range(60), *range(60, len(ordered), 37)):
        assert rank(space.variant, ordered[index]) == index
        earlier = pairs_of(plan.before(space, ordered[index], rows), space)
        assert sorted(earlier, key=sort_key) == ordered[:index]


@pytest.mark.parametrize("name", built_in())
@pytest.mark.parametrize("cost", Cost)
@pytest.mark.parametrize("high", [2, 9, 10_000])
def test_a_plan_stays_in_range(name, cost, high):
    space = Space(named(name), high)
    plans = *plan.first(space, Options(), 0, cost, []), *plan.then(space, Options(), 0, cost)
    for n, spans, _ in islice(chain(*plans), 500):
        assert space.low <= n <= high
        assert all(space.low <= start < stop <= high + 1 for start, stop in spans)


@pytest.mark.parametrize("family", strategies.FAMILIES)
def test_each_family_is_a_strategy_of_valid_pairs(family):
    @settings(max_examples=30)
    @given(strategies.pairs("520B", family))
    def holds(pair):
        assert named("520B").allows(*pair)

    holds()
