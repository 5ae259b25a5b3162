from hypothesis import given
from hypothesis import strategies as st

from stress.model.coverage import Coverage

numbers = st.integers(0, 8)


@given(st.lists(st.tuples(st.sampled_from([(), (0,), (0, 1)]), numbers, numbers), max_size=25))
def test_it_behaves_like_a_set_of_cases(spans):
    coverage, model = Coverage(), set()
    for prefix, start, stop in spans:
        new = {(*prefix, last) for last in range(start, stop)} - model
        added = coverage.add(prefix, start, stop)
        assert {(*prefix, last) for span in added for last in range(*span)} == new
        model |= new
        assert [(last,) in coverage for last in range(9)] == [(x,) in model for x in range(9)]
    assert coverage.cases == len(model)
    assert {case for batch in coverage for case in batch.cases()} == model
