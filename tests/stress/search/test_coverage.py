from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from oracle.variant import Move, Variant
from stress.search.coverage import Coverage

variants = st.builds(
    Variant,
    name=st.just("small"),
    range=st.sampled_from([(0, 4), (1, 5)]),
    moves=st.just((Move(b=1),)),
    distinct=st.booleans(),
)


@given(variants, st.lists(st.tuples(*[st.integers(0, 5)] * 3), max_size=25))
def test_it_behaves_like_a_set_of_pairs(variant, stretches):
    coverage, model = Coverage(variant), set()
    for n, one, other in stretches:
        n = variant.low + n % 5
        start, stop = sorted((variant.low + one, variant.low + other))
        new = {(n, k) for k in range(start, stop) if variant.allows(n, k)} - model
        assert {(n, k) for span in coverage.add(n, start, stop) for k in range(*span)} == new
        model |= new
    assert coverage.cases == len(model)
    valid = [pair for pair in product(range(6), repeat=2) if variant.allows(*pair)]
    sides = {max(pair) for pair in valid}
    whole = [m for m in sides if all(pair in model for pair in valid if max(pair) <= m)]
    assert coverage.box() == max(whole, default=None)
