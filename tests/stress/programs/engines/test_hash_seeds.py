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
        assert (found.unsteady, result.how.fallback, "set of strings" in str(result)) == (
            True,
            "",
            True,
        )
        assert found.replay[-2:] == ("--seed", str(seed))
        assert not check(seed=seed, input=found.file).passed


def test_a_function_too(tune):
    tune("hash_seeds", seeds=4)
    hashes = {
        "generator": lambda _: random.randrange(10**6),
        "reference": lambda _: "same",
        "cases": 30,
        "keep_going": True,
    }
    result = stress.check(lambda _: "same" if hash("a") % 2 else "other", seed=1, **hashes)
    assert 0 < result.failures < result.cases


def test_among_few_inputs_each_gets_every_seed(save):
    """Only one of them has two words."""
    generator = save("gen.py", "import random\nprint(random.choice(['no', 'no yes']))")
    mine, reference = save("a.py", "print([*set(input().split())][0])"), save("b.py", "print('no')")
    for seed in range(4):
        assert not stress.check(mine, generator=generator, reference=reference, seed=seed).passed


def test_a_random_program_is_not_told_of_sets(check, save):
    save("mine.py", "import random\nprint(random.choice([*{'no', 'yes'}]))")
    assert "set of strings" not in str(check())


def test_random_mode_forces_no_draws_under_other_seeds(largest):
    code = largest.read + "{'a', a[0]}\nprint(max(a) + (len(a) > 9 and len(set(a)) == 1))"
    assert largest.check(code, cases=200, seed=1).verdict == "wrong-answer"
    assert largest.check(code, cases=200, seed=1, mode="random").verdict == "pass"


def test_among_many_inputs_the_smallest_get_several_seeds_however_slow_the_machine(save, tune):
    """Only the least input has two words."""
    tune("hash_seeds", seconds_for_other_inputs=0)
    numbers = (
        "import random\nn = random.randrange(10**6)\nprint(n * 10**9, 'no' if n else 'no yes')"
    )
    tools = {"generator": save("gen.py", numbers), "reference": save("b.py", "print('no')")}
    mine = save("a.py", "print([*set(input().split()[1:])][0])")
    verdicts = {stress.check(mine, seed=seed, cases=520, **tools).verdict for seed in range(4)}
    assert verdicts == {"wrong-answer"}
