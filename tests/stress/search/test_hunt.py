import pytest

import stress
from solvers import dp
from stress.checks.examine import examine
from stress.model.results.what_ran import Stop
from stress.model.settings.effort import Effort
from stress.model.settings.options import Options
from stress.problems.resolving.hide_and_seek import resolve_named_solvers
from stress.reports.progress import status

pytestmark = pytest.mark.without("hints", "the line", "a second try")


def sometimes_wrong(n, k):
    if (n, k) == (20, 3):
        raise ValueError
    return dp.solve(n, k) + (n > 3 and (n + 3 * k) % 41 == 0)


@pytest.mark.parametrize("mode", ["auto", "random"])
@pytest.mark.parametrize("keep_going", [False, True])
def test_a_seed_and_cases_replay_whatever_the_jobs(mode, keep_going):
    def run(seed, jobs):
        options = {"mode": mode, "keep_going": keep_going, "seed": seed, "jobs": jobs}
        result = stress.check(sometimes_wrong, 1697, cases=400, **options)
        return result.ran.covered.words, result.counterexamples, result.failures

    assert run(seed=7, jobs=1) == run(seed=7, jobs=3)


def test_the_seed_matters_and_cases_are_distinct():
    one, other = (stress.check("dp", 1697, mode="random", cases=300, seed=s) for s in (1, 2))
    assert (one.cases, other.cases) == (300, 300)
    assert one.ran.covered.words != other.ran.covered.words


@pytest.mark.parametrize("mode", ["auto", "exhaustive", "random"])
@pytest.mark.parametrize(("name", "variant", "cases"), [("bfs", 1697, 36), ("dp", "520B", 20)])
def test_a_small_space_ends_when_it_is_covered(mode, name, variant, cases):
    result = stress.check(name, variant, mode=mode, max=5, cases=10**9)
    assert (result.verdict, result.cases, result.exhaustive_max) == ("pass", cases, 5)


def test_keep_going_counts_all_and_keeps_the_smallest_of_each_verdict():
    result = stress.check(sometimes_wrong, 1697, mode="exhaustive", max=30, keep_going=True)
    wrong = sum((n + 3 * k) % 41 == 0 for n in range(4, 31) for k in range(31))
    assert result.failures == wrong + 1
    assert [(found.verdict, found.pair, found.minimal) for found in result.counterexamples] == [
        ("wrong-answer", (8, 11), "proved"),
        ("runtime-error", (20, 3), "proved"),
    ]
    assert result.exhaustive_max == 10


def test_however_small_the_budget_a_pass_has_checked_something():
    result = stress.check("dp", 1697, budget=1e-9)
    assert result.passed
    assert result.cases > 0


def test_a_pair_that_hangs_past_the_budget_is_still_judged():
    def hangs(n, k):
        while True:
            pass

    result = stress.check(hangs, 1697, budget=0.01, time_limit=0.3)
    assert (result.verdict, result.counterexample.pair) == ("time-limit", (0, 0))


def test_ks_that_rows_leave_open_are_run_if_there_is_budget_left(save):
    """No row can follow the walk down, and only some of its Ks are sampled at first."""
    source = (
        "n, k = map(int, input().split())\ntime = 0\n"
        "if n > k:\n    for _ in range(n - k): time += 1\n"
        "print(time if n >= k else -1)"
    )
    variant = save("down.toml", "range = [0, 20]\nmoves = [{ b = -1 }]")
    result = stress.check(save("down.py", source), variant, cases=10**6, seed=1)
    assert (result.how.engine, result.verdict, result.cases) == ("whole rows", "pass", 441)


def test_a_memory_limit_that_comes_at_once_is_shrunk_to_its_boundary():
    def greedy(n, k):
        if k > 1000:
            raise MemoryError
        return dp.solve(n, k)

    found = stress.check(greedy, 1697, cases=500, seed=3, jobs=1).counterexample
    assert (found.verdict, found.pair) == ("memory-limit", (0, 1001))


def test_the_walk_of_smaller_pairs_is_bounded_with_cases(tune):
    tune("search", shrink_seconds=0.5)
    found = stress.check("sixteen-bit-cells", cases=10**12).counterexample
    assert found.minimal == "local"


def test_a_failure_is_told_as_soon_as_it_is_found():
    seen, options = [], Options(cases=100)
    examine(*resolve_named_solvers("sixteen-bit-cells", None, options), seen.append)
    lines = [
        status(progress, Effort.from_options(options)) for progress in seen if progress.failure
    ]
    assert lines[0].startswith("wrong answer on 100000 0, to be confirmed; opening: 4 pairs")
    assert any("; shrinking: " in line for line in lines)


@pytest.mark.parametrize(
    ("name", "options", "stop"),
    [
        ("plus-first", {}, Stop.FAILURE),
        ("plus-first", {"max": 7, "keep_going": True}, Stop.ALL_CASES_RAN),
        ("dp", {"cases": 5}, Stop.BUDGET_SPENT),
    ],
)
def test_a_search_says_why_it_ended(name, options, stop):
    assert stress.check(name, 13549, **options).how.stop is stop


HANGS = """#include <stdio.h>
#include <time.h>
int n, k;
int least(int a, int b) { return a < b ? a : b; }
int f(int x) {
    if (x <= n || x == 1) return x <= n ? n - x : 1;
    return x % 2 ? 1 + least(f(x - 1), f(x + 1)) : least(x - n, f(x / 2));
}
int main() { scanf("%d %d", &n, &k); while (clock() < WAIT); printf("%d", f(k)); }"""


@pytest.mark.needs("c")
def test_a_hang_is_shrunk_under_a_ceiling_and_confirmed_under_the_limit(save, tune):
    tune("search", seconds_under_a_ceiling=600)
    file = save("13549.c", HANGS.replace("clock() < WAIT", "k >= 37 && clock() >= 0"))
    found = stress.check(file, time_limit=0.5, seed=1).counterexample
    assert (found.pair, found.minimal) == ((0, 37), "proved")
    assert found.reason == "used more than 0.5 s of CPU time"


@pytest.mark.needs("c")
def test_a_run_that_only_passes_the_ceiling_is_never_shown_as_a_failure(save, tune):
    tune("search", seconds_under_a_ceiling=1.5)
    wait = "(k == 100000 ? 9e9 : k > 9) * CLOCKS_PER_SEC * 0.4"
    result = stress.check(save("13549.c", HANGS.replace("WAIT", wait)), time_limit=0.8, seed=1)
    assert (result.counterexample.k, result.counterexample.minimal) == (100000, "local")


def test_the_ceiling_does_not_cut_short_the_loading_of_a_function(tune):
    tune("search", seconds_under_a_ceiling=0.9)

    class SlowToLoad:
        def __reduce__(self):
            return exec, ("import time\nwhile time.process_time() < 0.4: pass",)

    def hangs(n, k, _=SlowToLoad()):  # noqa: B008
        while k > 2:
            pass
        return stress.answer(n, k, 1697)

    assert stress.check(hangs, 1697, time_limit=0.5).verdict == "time-limit"
