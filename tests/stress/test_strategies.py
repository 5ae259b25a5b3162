import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import Phase, given, seed, settings

import stress
from solvers.mistakes.order import PLUS_FIRST
from stress.strategies import pairs


def is_found(is_wrong, number):
    @seed(number)
    @settings(phases=[Phase.generate], derandomize=False)
    @given(pairs(13549))
    def holds(pair):
        assert not is_wrong(*pair)

    with suppress(AssertionError):
        holds()
        return False
    return True


@pytest.mark.parametrize(
    "is_wrong",
    [
        lambda n, k: n < k < 5000 and PLUS_FIRST.solve(n, k) != stress.answer(n, k, 13549),
        lambda n, k: (n, k) == (100_000, 0),
    ],
    ids=["the order of moves", "a corner"],
)
def test_a_hundred_examples_find_it(is_wrong):
    """Nearly every seed does. Which do not depends on Hypothesis's version."""
    assert sum(is_found(is_wrong, number) for number in range(10)) >= 8


def test_the_first_answer_imports_nothing_that_could_pass_a_deadline():
    code = "import stress.strategies, sys\nstress.answer(5, 17, 1697)\nprint(*sys.modules)"
    assert b"stress.checks.examine" not in subprocess.check_output([sys.executable, "-c", code])


@given(pairs("520B", "uniform", max=2))
def test_a_strategy_keeps_to_max_and_to_distinct_pairs(pair):
    assert pair in [(1, 2), (2, 1)]
