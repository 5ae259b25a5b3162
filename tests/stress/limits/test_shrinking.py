"""A large input that fails is made small, or as small as the bug allows."""

import json

import pytest

from stress.limits import large_runs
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
def _however_long_it_takes(tune):
    tune("large", rough_seconds=600, pattern_seconds=600, exact_seconds=600, draw_seconds=600)


def test_a_short_table_ends_at_its_boundary(check):
    result = check("table = [0] * 2001\ntable[len(a)] = 1")
    assert result.counterexample.given.sizes == (("n", 2001),)
    assert "passes at n = 2,000, and fails at 2,001" in str(result)
    [found] = json.loads(json_report.render([result], [], 1))["results"]
    assert found["counterexample"]["boundary"] == {
        "name": "n",
        "passes": 2000,
        "fails": 2001,
        "is_right": True,
    }
    assert found["counterexample"]["minimal"] == "local"


def test_a_sum_that_overflows_ends_as_few_numbers(check):
    result = check("a = [0] if sum(a) > 16_400 else a")
    count, *numbers = map(int, result.counterexample.input.split())
    assert (count, sum(numbers)) == (33, 16_401)


@pytest.mark.needs("c++")
def test_the_sanitizers_find_an_overrun_that_does_no_harm_and_it_is_repaired(check, save, tune):
    tune("repair", further_seconds=0.01)
    tune("explaining", edge_case_seconds=0)
    result = check(mine=save("mine.cpp", SHORT_TABLE), repair=600)
    assert (result.verdict, result.near_miss.boundary) == ("pass", ("n", 1000, 1001, True))
    assert "--sanitize" in str(result)
    assert result.explanation.undefined_behaviour.line == 9
    assert "+const int MOST = 3001;" in result.repair.diff


def test_a_size_that_is_only_wrong_is_not_said_to_pass(check):
    result = check("assert len(a) <= 2000\na = [501] if len(a) > 1000 else a")
    assert "this shows at n = 2,001, and not at 2,000" in str(result)


@pytest.mark.needs("c++")
def test_a_harmless_overrun_does_not_take_the_place_of_a_wrong_answer(check, save, tune):
    tune("explaining", edge_case_seconds=0)
    text = SHORT_TABLE.replace("1000", "2990").replace("best);", "best + (n > 100));")
    result = check(mine=save("mine.cpp", text))
    assert (result.verdict, result.counterexample.boundary) == (
        "wrong-answer",
        ("n", 100, 101, True),
    )


def test_a_failure_outlives_a_shrinking_that_goes_wrong(check, monkeypatch):
    monkeypatch.setattr("stress.limits.shrinking.shrunk", lambda *_: 1 / 0)
    result = check("assert len(a) < 3000")
    assert (result.verdict, result.counterexample.given.sizes) == ("runtime-error", (("n", 3000),))


@pytest.mark.without("hints", "the line", "a second try", "large shrinking")
def test_a_file_that_is_saved_during_a_check_is_not_read_again(
    check, largest, monkeypatch, tmp_path
):
    run = large_runs.run

    def after_a_save(bench):
        (tmp_path / "mine.py").write_text(largest.right)
        return run(bench)

    monkeypatch.setattr(large_runs, "run", after_a_save)
    assert check("assert len(a) < 3000").verdict == "runtime-error"
