"""The record of which inputs have run."""

import pickle

from stress.model.coverage import Digests
from stress.model.input import make_input


def test_an_input_counts_once_whether_it_is_packed_or_not(monkeypatch):
    monkeypatch.setattr("stress.model.coverage._MOST_UNPACKED", 25)
    inputs = [make_input(str(number), None) for number in range(111)]
    whole = Digests()
    for start in range(0, 100, 10):
        part = whole.empty()
        for given in inputs[start : start + 20]:
            part.add(given, has_failed=given.text == "15")
        whole.add_all(pickle.loads(pickle.dumps(part)))
    whole.add(inputs[0], has_failed=False)
    for each in whole, pickle.loads(pickle.dumps(whole)):
        assert (each.cases, each.failures) == (110, 1)
        assert [given in each for given in inputs] == [True] * 110 + [False]
