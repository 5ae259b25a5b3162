"""A program that depends on the order of a set does not pass by luck."""

import random

import pytest

import stress

pytestmark = pytest.mark.without("shrinking")
GENERATOR = "import random\nprint('no yes', random.randrange(10**6))"


@pytest.fixture
def check(save):
    tools = {"generator": save("gen.py", GENERATOR), "reference": save("ref.py", "print('no')")}
    mine = save("mine.py", "print([*set(input().split()[:2])][0])")
    return lambda **options: stress.check(mine, **tools | options)


def test_it_fails_with_every_seed_and_the_seed_repeats_it(check, monkeypatch):
    monkeypatch.setattr("stress.search.trust.audit_is_due", lambda *_: False)
    for seed in range(5):
        result = check(seed=seed, cases=100, jobs=1)
        found = result.counterexample
        assert (found.unsteady, result.fallback, "set of strings" in str(result)) == (
            True,
            "",
            True,
        )
        assert found.replay[-2:] == ("--seed", str(seed))
        assert not check(seed=seed, input=found.file).passed


def test_a_function_too(monkeypatch):
    monkeypatch.setattr("stress.programs.hash_seeds._SEEDS", 4)
    hashes = {
        "generator": lambda _: random.randrange(10**6),
        "reference": lambda _: "same",
        "cases": 30,
        "keep_going": True,
    }
    result = stress.check(lambda _: "same" if hash("a") % 2 else "other", seed=1, **hashes)
    assert 0 < result.failures < result.cases
