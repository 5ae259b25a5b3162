from hypothesis import given
from hypothesis import strategies as st

from oracle.variant_files import named
from stress.hide_and_seek.spans import Spans

numbers = st.integers(0, 8)


@given(st.lists(st.tuples(st.integers(0, 2), numbers, numbers), max_size=25))
def test_it_behaves_like_a_set_of_pairs(spans):
    coverage, model = Spans(named(1697)), set()
    for n, start, stop in spans:
        new = {(n, k) for k in range(start, stop)} - model
        added = coverage.add_span(n, start, stop)
        assert {(n, k) for span in added for k in range(*span)} == new
        model |= new
        assert [coverage.has(0, k) for k in range(9)] == [(0, k) in model for k in range(9)]
    assert coverage.cases == len(model)
    assert {(b.n, k) for b in coverage for span in b.spans for k in range(*span)} == model
