from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from oracle.variant import Move, Variant
from stress.hide_and_seek.covered import box
from stress.hide_and_seek.space import row
from stress.hide_and_seek.spans import Spans

variants = st.builds(
    Variant,
    name=st.just("small"),
    range=st.sampled_from([(0, 4), (1, 5)]),
    moves=st.just((Move(b=1),)),
    distinct=st.booleans(),
)


@given(variants, st.lists(st.integers(0, 5), min_size=5, max_size=5))
def test_the_box_is_the_largest_that_is_whole(variant, lengths):
    coverage = Spans(variant)
    for n, length in enumerate(lengths, variant.low):
        for span in row(variant, n, variant.low, variant.low + length).spans:
            coverage.add_span(n, *span)
    valid = [pair for pair in product(range(6), repeat=2) if variant.allows(*pair)]
    sides = {max(pair) for pair in valid}
    whole = [m for m in sides if all(coverage.has(*pair) for pair in valid if max(pair) <= m)]
    assert box(variant, coverage) == max(whole, default=None)
