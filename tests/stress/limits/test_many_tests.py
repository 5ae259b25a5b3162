"""An input of many tests runs at the limits too."""

import pytest

import stress

pytestmark = [pytest.mark.needs("c++"), pytest.mark.without("growth", "the line", "a second try")]
VALIDATOR = """#include "testlib.h"
int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int sum = 0, t = inf.readInt(1, 2000, "T"); inf.readEoln();
    while (t--) { sum += inf.readInt(1, 9000, "n"); inf.readEoln(); }
    ensure(RULE); inf.readEof();
}"""
EACH = "t, *a = map(int, open(0).read().split())\n"
RIGHT = f"{EACH}print(*(n * n % 1009 for n in a))"
SLOW = f"{EACH}while sum(a) > 10**6: pass\n{RIGHT.removeprefix(EACH)}"


@pytest.fixture
def check(save, programs, tmp_path):
    def check(mine, is_a_collection=False, rule="sum > 0", reference=f"{RIGHT}  # Another."):
        save("all/1234/testlib.h", programs["testlib.h"])
        save("all/1234/correct.py", reference)
        folder = save("all/1234/validator.cpp", VALIDATOR.replace("RULE", rule)).parent
        where = {"collection": tmp_path / "all"} if is_a_collection else {"problem": folder}
        return stress.check(save("1234.py", mine), cases=200, large=1e-6, time_limit=0.3, **where)

    return check


def test_by_the_users_own_bounds_it_can_fail(check):
    result = check(SLOW)
    assert (result.verdict, dict(result.counterexample.given.sizes)["T"]) == ("time-limit", 2000)


def test_by_a_collections_the_pass_is_thin_and_gives_the_figures(check):
    result = check(SLOW, is_a_collection=True)
    assert (result.verdict, "on 2,000 tests" in result.thin_because) == ("pass", True)
    assert result.near_miss.verdict == "time-limit"


@pytest.mark.parametrize("is_a_collection", [False, True])
def test_a_bound_on_their_sum_is_kept(is_a_collection, check):
    result = check(SLOW, is_a_collection, rule="sum <= 100000")
    assert (result.passed, result.gaps, result.large.most_tests) == (True, [], 2000)


def test_more_tests_than_a_collections_reference_can_do_are_not_asked_for(check):
    fragile = f"{RIGHT}\nassert t < 1000"
    result = check(f"{fragile}  # Mine.", is_a_collection=True, reference=fragile)
    assert (result.passed, result.gaps, result.large.most_tests) == (True, [], 200)
