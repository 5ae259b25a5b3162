import subprocess
import sys
import threading
from functools import cache, partial

import pytest

import stress
from solvers import count_ways, dp, trace_path


def test_functions_of_every_kind():
    cost = 0
    for function in (lambda n, k: dp.solve(n, k, cost)), partial(dp.solve, doubling_cost=0):
        assert stress.assert_correct(function, 13549, max=9).exhaustive_max == 9
    assert stress.check(count_ways.solve, 12851, max=5).passed
    assert stress.check(trace_path.solve, 13913, max=5).passed


def test_a_function_may_print_and_its_crash_shows_its_own_line():
    def chatty(n, k):
        print("debug", flush=True)
        return dp.solve(n, k) // (n != 2)

    found = stress.check(chatty, 1697).counterexample
    assert (found.verdict, found.pair) == ("runtime-error", (2, 0))
    assert "in chatty" in found.errors
    assert found.errors.count("File ") == 1


def test_a_failing_assert_shows_the_report(save, programs):
    with pytest.raises(AssertionError, match=r"(?s)input      4 6 .*--case 4 6"):
        stress.assert_correct(str(save("13549.py", programs["swapped_order.py"])))


def test_what_cannot_be_checked_is_no_assertion_error():
    lock = threading.Lock()
    with pytest.raises(stress.CheckError, match="cannot be sent to another process"):
        stress.assert_correct(lambda n, k: lock, 1697)
    for option in {"html": "x"}, {"budget": "1"}, {"case": 5}, {"mode": "quick"}:
        with pytest.raises(stress.CheckError, match=min(option)):
            stress.check(dp.solve, 1697, **option)
    with pytest.raises(stress.CheckError, match="needs a variant"):
        stress.check(dp.solve)
    with pytest.raises(stress.CheckError, match="not a valid pair"):
        stress.answer(-1, 0, 1697)


def test_a_script_with_no_main_guard_runs_once(save):
    script = "import stress\nprint(stress.check(lambda n, k: abs(n - k), 1697).counterexample.pair)"
    output = subprocess.check_output([sys.executable, save("script.py", script)], text=True)
    assert output == "(0, 4)\n"


VISITED = set()


@cache
def halvings(k):
    return k and 1 + halvings(k // 2)


def test_each_pair_gets_new_globals_and_cached_helpers_travel():
    def remembers(n, k):
        VISITED.add((n, k))
        return dp.solve(n, k) + len(VISITED) - halvings(1)

    assert stress.check(remembers, 1697, max=3, jobs=1).passed


def test_a_check_error_keeps_a_users_braces():
    assert str(stress.CheckError("a {b}")) == "a {b}"
