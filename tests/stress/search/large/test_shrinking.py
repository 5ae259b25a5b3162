"""A large input that fails is made small, or as small as the bug allows."""

import json

import pytest

from stress.reports import json_report

pytestmark = pytest.mark.without("a second try")

# The struct fixes what lies past the table, whatever the compiler.
SHORT_TABLE = """#include <cstdio>
const int MOST = 1000;
struct { int a[MOST], spare[9000]; } t; int n;
int main() {
    scanf("%d", &n);
    int best = -500;
    for (int i = 0; i < n; i++) {
        int x; scanf("%d", &x);
        t.a[i] = x;
        if (t.a[i] > best) best = t.a[i];
    }
    printf("%d\\n", best);
}
"""


@pytest.fixture(autouse=True)
def _however_long_it_takes(monkeypatch):
    for step in "ROUGH", "PATTERN", "EXACT", "DRAW":
        monkeypatch.setattr(f"stress.search.large.shrinking._{step}_SECONDS", 600)


def test_a_short_table_ends_at_its_boundary(check):
    result = check("table = [0] * 2001\ntable[len(a)] = 1")
    assert result.counterexample.given.sizes == (("n", 2001),)
    assert "passes at n = 2,000, and fails at 2,001" in str(result)
    [found] = json.loads(json_report.render([result], [], 1))["results"]
    assert found["counterexample"]["boundary"] == {"name": "n", "passes": 2000, "fails": 2001}
    assert found["counterexample"]["minimal"] == "local"


def test_a_sum_that_overflows_ends_as_few_numbers(check):
    result = check("a = [0] if sum(a) > 16_400 else a")
    count, *numbers = map(int, result.counterexample.input.split())
    assert (count, sum(numbers)) == (33, 16_401)


@pytest.mark.needs("c++")
def test_the_sanitizers_find_an_overrun_that_does_no_harm_and_it_is_repaired(
    check, save, monkeypatch
):
    monkeypatch.setattr("stress.repair.full_check._FURTHER_SECONDS", 0.01)
    monkeypatch.setattr("stress.explain.undefined_behaviour._SECONDS", 0)
    result = check(mine=save("mine.cpp", SHORT_TABLE), repair=600)
    assert (result.verdict, result.near_miss.boundary) == ("pass", ("n", 1000, 1001))
    assert result.explanation.undefined_behaviour.line == 9
    assert "+const int MOST = 3001;" in result.repair.diff
