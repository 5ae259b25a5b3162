"""Large inputs from a generator of small ones, with a validator in any language."""

import pytest

from stress.inputs.shapes.planning import Planner

PYTHON = """import random
n = random.randint(1, 10)
print(n)
print(*(random.randrange(1, 10) for _ in range(n)))
"""
CPP = """#include "testlib.h"
int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = rnd.next(10) + 1;
    printf("%d\\n", n);
    for (int i = 0; i < n; i++) printf("%d ", rnd.next(1, 9));
}
"""
VALIDATOR = """n, *a = map(int, open(0).read().split())
assert 1 <= n <= 2 * 10**3 and len(a) == n
assert all(1 <= x <= 1_000_000_000 for x in a)
"""
FILES = {"generator.py": PYTHON, "validator.py": VALIDATOR}


@pytest.mark.parametrize(
    "generator",
    [
        {"generator.py": PYTHON},
        pytest.param({"generator.cpp": CPP}, marks=pytest.mark.needs("c++")),
    ],
)
def test_sizes_and_values_reach_the_validators_bounds(generator, planned):
    found = planned(generator | {"validator.py": VALIDATOR})
    assert found.is_at_the_limits
    assert {words[0] for words in found.words} == {"2000"}
    arrays = [list(map(int, words[1:])) for words in found.words]
    assert [10**9] * 2000 in arrays
    assert any(each == sorted(set(each)) for each in arrays)


def test_a_validator_with_no_bound_raises_nothing(planned):
    found = planned(FILES | {"validator.py": "assert 1 <= int(input()) != 77"})
    assert not found.is_at_the_limits
    assert max(int(word) for words in found.words for word in words) <= 13


def test_an_input_that_the_validator_refuses_is_not_used(planned):
    only_large = "assert n < 1000 or len(set(a)) > 1\n"
    found = planned(FILES | {"validator.py": VALIDATOR + only_large})
    assert 0 < len(found.made) < len(found.inputs.standard())
    assert all(len(set(words[1:])) > 1 for words in found.words)


def test_numbered_tests_are_not_raised(planned):
    generator = "import random\nt = random.randint(1, 3)\nprint(t)\n"
    generator += "for _ in range(t): print(random.randint(1, 9))"
    correct = "for i in range(int(input())): print(f'Case #{i + 1}:', int(input()) + 1)"
    found = planned(FILES | {"generator.py": generator, "correct.py": correct})
    assert max(int(words[0]) for words in found.words) <= 3
    assert ["1", "1000000000"] in found.words


def test_shapes_are_kept_until_a_program_changes(planned, monkeypatch, tmp_path):
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))
    plans, families = [], Planner.families
    monkeypatch.setattr(Planner, "families", lambda self: plans.append(1) or families(self))
    first = planned(FILES).words
    assert (planned(FILES).words, len(plans)) == (first, 1)
    for entry in [*tmp_path.glob("cache/shapes-1/*"), *tmp_path.glob("cache/answers-1/*")]:
        entry.write_bytes(entry.read_bytes()[:9])
    assert (planned(FILES).words, len(plans)) == (first, 2)
    smaller = planned(FILES | {"validator.py": VALIDATOR.replace("2 * 10**3", "500")})
    assert {words[0] for words in smaller.words} == {"500"}
