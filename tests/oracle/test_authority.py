from itertools import pairwise

import pytest
from hypothesis import given, settings

from oracle.questions import question
from oracle.variant_files import built_in, named
from stress import strategies

# From the problems' statements.
SAMPLES = [
    (1697, 5, 17, "4"),
    (3278, 5, 17, "4"),
    (13549, 5, 17, "2"),
    (13549, 4, 6, "1"),
    (13549, 1, 2, "0"),
    (12851, 5, 17, "4\n2"),
    (12851, 1, 2, "1\n2"),
    (12851, 1, 4, "2\n2"),
    (12851, 0, 0, "0\n1"),
    (12851, 0, 3, "3\n2"),
    (17071, 5, 17, "2"),
    (17071, 17, 5, "4"),
    (17071, 6, 6, "0"),
    (17071, 1, 500_000, "-1"),
    ("520B", 4, 6, "2"),
    ("520B", 10, 1, "9"),
]


@pytest.mark.parametrize(("name", "n", "k", "output"), SAMPLES)
def test_samples(name, n, k, output):
    variant = named(name)
    assert question(variant).truth(n, k)[1] == output
    assert "\n".join(map(str, question(variant).answer(n, k))) == output


def test_13913_sample():
    variant = named(13913)
    assert question(variant).truth(5, 17)[1] in ("4\n5 10 9 18 17", "4\n5 4 8 16 17")


@pytest.mark.parametrize("name", built_in())
def test_paths_are_real_and_as_fast_as_the_bulk_answer(name):
    variant = named(name)

    @settings(max_examples=25)
    @given(strategies.pairs(name, max=3000))
    def holds(pair):
        (n, k), (found, _) = pair, question(variant).truth(*pair)
        assert found.time == question(variant).answer(n, k)[0]
        assert sum(move.cost for move in found.moves) == found.time
        fled = found.time * (found.time + 1) // 2 if variant.asks == "chase" else 0
        assert (found.path[0], found.path[-1]) == (n, k + fled)
        for (before, after), move in zip(pairwise(found.path), found.moves, strict=True):
            assert move(before) == after

    holds()


@pytest.mark.parametrize(
    "pair", [(499_999, 499_994), (250_000, 499_999), (500_000, 0), (0, 499_600)]
)
def test_the_chase_at_the_far_end(pair):
    variant = named(17071)
    assert question(variant).answer(*pair) == (int(question(variant).truth(*pair)[1]),)
