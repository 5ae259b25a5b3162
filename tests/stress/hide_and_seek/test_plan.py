import random
from itertools import chain, islice, product

import pytest

from oracle.variant_files import built_in, named
from stress.hide_and_seek import families, plan
from stress.hide_and_seek.space import Space, rank, sort_key
from stress.inputs.source import Terms
from stress.programs.engine import BatchCost


def pairs_of(batches):
    return [(batch.n, k) for batch in batches for span in batch.spans for k in range(*span)]


@pytest.mark.parametrize("name", ["1697", "520B"])
@pytest.mark.parametrize("rows", [False, True])
def test_the_box_and_what_comes_before_a_pair(name, rows):
    space = Space(named(name), 40)
    ordered = sorted(filter(space.allows, product(range(41), repeat=2)), key=sort_key)
    assert sorted(pairs_of(plan.box(space, rows)), key=sort_key) == ordered
    for index in (*range(60), *range(60, len(ordered), 37)):
        assert rank(space.variant, ordered[index]) == index
        earlier = pairs_of(plan.before(space, ordered[index], rows))
        assert sorted(earlier, key=sort_key) == ordered[:index]


@pytest.mark.parametrize("name", built_in())
@pytest.mark.parametrize("cost", BatchCost)
@pytest.mark.parametrize("high", [2, 9, 10_000])
def test_a_plan_stays_in_range(name, cost, high):
    space = Space(named(name), high)
    terms = Terms(batch_cost=cost)
    plans = *plan.opening_plans(space, terms), *plan.further_plans(space, terms)
    spans = [(b.n, *span) for b in islice(chain(*plans), 500) for span in b.spans]
    assert spans
    for n, start, stop in spans:
        assert space.low <= n <= high
        assert space.low <= start < stop <= high + 1
        assert not (space.variant.distinct and start <= n < stop)


@pytest.mark.parametrize("family", families.ALL)
def test_each_family_stays_in_range_and_varies(family):
    space, draw = Space(named("520B"), 3000), random.Random(0).randint
    pairs = {family(space, draw) for _ in range(300)}
    assert all(1 <= position <= 3000 for pair in pairs for position in pair)
    assert len(pairs) > 50
