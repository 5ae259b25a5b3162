"""Large inputs from a generator of small ones, with a validator in any language."""

import pytest

from stress.limits.shapes import planning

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


def test_a_new_process_has_the_sites_of_a_warm_one(planned):
    """An input this long is made in a new one."""
    found = planned(FILES | {"validator.py": VALIDATOR.replace("2 * 10**3", "31_000")})
    assert {words[0] for words in found.words} == {"31000"}


def test_a_validator_with_no_bound_raises_nothing(planned):
    found = planned(FILES | {"validator.py": "assert 1 <= int(input()) != 77"})
    assert not found.is_at_the_limits
    assert max(int(word) for words in found.words for word in words) <= 13


def test_an_input_that_the_validator_refuses_is_not_used(planned):
    only_large = "assert n < 1000 or len(set(a)) > 1\n"
    found = planned(FILES | {"validator.py": VALIDATOR.replace("2 * ", "4 * ") + only_large})
    assert 0 < len(found.made) < len(found.inputs.standard())
    assert all(len(set(words[1:])) > 1 for words in found.words)


def test_numbered_tests_are_not_raised(planned):
    generator = "import random\nt = random.randint(1, 3)\nprint(t)\n"
    generator += "for _ in range(t): print(random.randint(1, 9))"
    correct = "for i in range(int(input())): print(f'Case #{i + 1}:', int(input()) + 1)"
    found = planned(FILES | {"generator.py": generator, "correct.py": correct})
    assert max(int(words[0]) for words in found.words) <= 3
    assert ["1", "1000000000"] in found.words


EACH_TEST = "print(n); print(*(random.randint(1, 9) for _ in range(n)))"
TESTS = {
    "correct.py": "for _ in range(int(input())): input(); print(sum(map(int, input().split())))",
    "validator.py": "t = int(input())\nassert t <= 1000\n"
    "for _ in range(t): assert int(input()) == len(input().split()) <= 300",
}


@pytest.mark.parametrize("count", ["random.randint(1, 3)", "1"])
def test_the_count_of_tests_need_not_be_drawn_first(count, planned):
    generator = f"import random\nn = random.randint(1, 10)\nt = {count}\nprint(t)\n"
    found = planned(TESTS | {"generator.py": f"{generator}for _ in range(t): {EACH_TEST}"})
    assert {tuple(words[:2]) for words in found.words} == {("1", "300")}


@pytest.mark.parametrize(
    "generator",
    [
        "n = r(1, 9); print(n, r(1, 9)); print(*random.sample(range(1, 31), n))",
        "n = r(1, 9); print(n, 3); print(*(r(1, 9) for _ in range(n)))",
        "print(2, r(1, 9)); print(r(1, 9), r(1, 9))",
    ],
)
def test_a_size_that_the_generator_holds_back_is_not_at_its_limit(generator, planned):
    validator = "n, k, *a = map(int, open(0).read().split())\nassert max(n, k, *a) <= 900"
    files = {"validator.py": validator}
    start = "import random\nr = random.randint\n"
    assert not planned(files | {"generator.py": start + generator}).is_at_the_limits


def test_draws_through_one_helper_are_told_apart(planned):
    generator = "import random\ndef digit(): return random.randint(1, 9)\nn = digit()\n"
    found = planned(FILES | {"generator.py": generator + "print(n, *[digit() for _ in range(n)])"})
    assert ["2000", *["1000000000"] * 2000] in found.words


def test_shapes_follow_a_module_that_the_generator_imports(planned):
    files = FILES | {"generator.py": "import size\nn = size.drawn()\nprint(n)\nprint(*[1] * n)"}
    size = "import random\ndef drawn(): return min(random.randint(1, 9), {})"
    assert not planned(files | {"size.py": size.format(9)}).is_at_the_limits
    assert planned(files | {"size.py": size.format(10**9)}).is_at_the_limits


def test_shapes_are_not_shared_between_budgets(planned, tune):
    every = planned(FILES).words
    tune("large", themes=2)
    assert len(planned(FILES).words) < len(every)
    tune("large", themes=None)
    assert planned(FILES).words == every


def test_shapes_are_kept_until_a_program_changes(planned, monkeypatch, tmp_path):
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))
    plans, families = [], planning.plan_families
    monkeypatch.setattr(planning, "plan_families", lambda known: plans.append(1) or families(known))
    first = planned(FILES).words
    assert (planned(FILES).words, len(plans)) == (first, 1)
    for entry in [*tmp_path.glob("cache/shapes-1/*"), *tmp_path.glob("cache/answers-1/*")]:
        entry.write_bytes(entry.read_bytes()[:9])
    assert (planned(FILES).words, len(plans)) == (first, 2)
    smaller = planned(FILES | {"validator.py": VALIDATOR.replace("2 * 10**3", "500")})
    assert {words[0] for words in smaller.words} == {"500"}
