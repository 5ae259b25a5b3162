"""When a fast engine and a fresh process disagree, the fresh process is right."""

from itertools import count

import numpy as np
import pytest

import stress
from oracle.questions import question
from oracle.variant_files import named
from stress.checks.check import opened
from stress.checks.examine import examine
from stress.hide_and_seek.judge import Oracle
from stress.hide_and_seek.rows.answers import Numbers
from stress.hide_and_seek.rows.engine import Rows
from stress.model.run import Run
from stress.model.settings.options import Options
from stress.problems.resolving.hide_and_seek import resolve
from stress.programs.engines.warm import Warm
from stress.search import trust as policy
from stress.storage.checkpoint import Checkpoint

pytestmark = pytest.mark.without("hints")


def lie(monkeypatch, error):
    def row(self, n, ks, seconds=0):
        return [Numbers(ks, question(named(13549)).answers(n, ks) + error(n, ks)[:, None])]

    monkeypatch.setattr(Rows, "row", row)


def test_a_false_pass_is_caught_and_the_engine_is_not_used_again(monkeypatch, save, programs):
    file = save("13549.py", programs["right.py"].replace("least(k)", "least(k) + (k > 0)"))
    lie(monkeypatch, lambda n, ks: np.zeros_like(ks))
    result = stress.check(file, cases=50, jobs=1)
    assert (result.verdict, result.counterexample.pair) == ("wrong-answer", (0, 1))
    assert "whole rows differed from a fresh run on 5 17" in result.how.fallback
    assert "differed from a fresh run before" in stress.check(file, cases=50).how.fallback


@pytest.mark.parametrize("keep_going", [False, True])
def test_a_false_alarm_is_never_shown(monkeypatch, save, programs, keep_going):
    monkeypatch.setattr(policy, "audit_is_due", lambda *_: False)
    lie(monkeypatch, lambda n, ks: ks == 2)
    result = stress.check(save("13549.py", programs["right.py"]), max=2, keep_going=keep_going)
    assert (result.verdict, result.cases) == ("pass", 9)
    assert result.how.engine == "a fresh process for each input"


def test_a_fault_of_ours_is_not_the_users(monkeypatch, save, programs):
    lie(monkeypatch, lambda n, ks: 1 / 0)
    result = stress.check(save("13549.py", programs["right.py"]))
    assert (result.verdict, result.exit_status) == ("error", 2)
    assert "a fault in sullae, not in your program" in result.message


def test_audits_go_on_after_the_first(monkeypatch, tune, save, programs):
    """The engine is right at first, and hides a failure on every later row."""
    source = programs["short distance_table.py"].replace("times[k])", "times[k] + (n > 0))")
    lie(monkeypatch, lambda n, ks: np.zeros_like(ks))
    tune("trust", audit_share=1e9)
    result = stress.check(save("13549.py", source), mode="exhaustive", max=3, jobs=1)
    assert (result.verdict, result.counterexample.pair) == ("wrong-answer", (1, 0))


@pytest.mark.needs("c")
@pytest.mark.parametrize("audits", [0, 1e9])
@pytest.mark.parametrize(("wrong_runs", "verdict"), [(1, "wrong-answer"), (10**9, "pass")])
def test_a_warm_engine_is_blamed_only_if_it_repeats_itself(
    wrong_runs, verdict, audits, monkeypatch, tune, save, programs
):
    runs = count(1)

    def run_some(self, requests):
        n, k = map(int, requests[0].stdin.split())
        wrong = (n, k) == (2, 3) and next(runs) <= wrong_runs
        return [Run(str(stress.answer(n, k, 13549) + wrong))]

    monkeypatch.setattr(Warm, "run_some", run_some)
    tune("trust", audit_share=audits)
    result = stress.check(save("13549.c", programs["right.c"]), max=4, jobs=1)
    assert result.verdict == verdict
    if found := result.counterexample:
        assert (found.pair, found.unsteady, result.how.engine) == (
            (2, 3),
            True,
            "a restored process",
        )
    else:
        assert "differed from a fresh run on 2 3" in result.how.fallback


@pytest.mark.needs("c")
def test_a_program_that_is_wrong_now_and_then(trust):
    found = stress.check(trust / "13549_now_and_then.c", cases=20_000).counterexample
    assert (found.verdict, found.unsteady) == ("wrong-answer", True)


def test_a_real_failure_outlives_a_smaller_false_one(monkeypatch, save, programs):
    source = programs["short distance_table.py"].replace("times[k])", "times[k] + (k == 7))")
    file, calls = save("13549.py", source), count()
    monkeypatch.setattr(policy, "audit_is_due", lambda *_: False)
    lie(monkeypatch, lambda n, ks: (ks == 7) | ((ks == 1) & (next(calls) > 0)))
    result = stress.check(file, mode="random", cases=9, max=8, seed=0, jobs=1)
    assert result.counterexample.k == 7


@pytest.mark.parametrize("found_by", ["this sweep", "another run"])
def test_a_checkpoint_keeps_only_what_fresh_processes_checked(
    found_by, monkeypatch, save, programs, tmp_path
):
    source = programs["short distance_table.py"].replace(
        "times[k])", "times[k] + (n == 1 and k == 2))"
    )
    file, checkpoint = save("13549.py", source), tmp_path / "sweep.db"
    sweep = {"mode": "exhaustive", "max": 3, "keep_going": True, "checkpoint": checkpoint}
    monkeypatch.setattr(policy, "audit_is_due", lambda *_: False)
    lie(monkeypatch, lambda n, ks: (n == 3) * np.ones_like(ks))
    assert stress.check(file, cases=2, engine="fresh", **sweep).cases == 2
    assert stress.check(file, cases=8, **sweep).failures == 0
    if found_by == "another run":
        assert "differed" in stress.check(file, max=3).how.fallback
        assert stress.check(file, cases=1, engine="fresh", **sweep).cases == 3
    result = stress.check(file, **sweep)
    assert (result.cases, result.failures, result.counterexample.pair) == (16, 1, (1, 2))
    [aside] = tmp_path.glob("sweep.db.*")
    # The checkpoint remembers the distrust by itself, and the copy holds the engine's work.
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "another cache"))
    assert stress.check(file, **sweep).how.engine != "whole rows"
    with opened(resolve(file, 13549, Options(max=3)), 0) as check:
        copy = Checkpoint(aside, check.problem.pairs.checkpoints, check.program.identity)
    assert copy.load().coverage.cases >= 10
    assert stress.check(file, engine="fresh", **sweep | {"checkpoint": aside}).failures == 1


@pytest.mark.needs("c")
def test_a_crash_that_comes_and_goes_is_not_lost(save, programs, tmp_path):
    """It crashes once, on its 40th run, which only a fast engine makes."""
    log = str(tmp_path / "runs").replace("\\", "/")
    once = f'FILE *log = fopen("{log}", "a"); fputc(1, log); fflush(log);'
    once += "if (ftell(log) == 40) abort();"
    source = programs["right.c"].replace("    printf(", f"{once}\nprintf(")
    found = stress.check(save("13549.c", source), cases=100, jobs=1).counterexample
    assert (found.verdict, found.unsteady) == ("runtime-error", True)


@pytest.mark.needs("js")
def test_a_rare_crash_under_node_is_not_lost(save, programs):
    """A fresh process is unlikely to repeat it."""
    source = "if (Math.random() < 0.005) null.x;\n" + programs["right.js"]
    found = stress.check(save("13549.js", source), cases=4000, jobs=1).counterexample
    assert (found.verdict, found.unsteady) == ("runtime-error", True)


def test_what_a_distrusted_engine_passed_runs_again(monkeypatch, save):
    """It hides the failure on 3, and is blamed only later, for its false alarm on 8."""

    def run_some(self, requests):
        number = int(requests[0].stdin)
        return [Run(str(-1 if number == 8 and self._source.name.endswith("mine.py") else number))]

    def remember_the_source(self, source, *_):
        self._source, self._server = source, None

    monkeypatch.setattr(Warm, "__init__", remember_the_source)
    monkeypatch.setattr(Warm, "run_some", run_some)
    monkeypatch.setattr(policy, "audit_is_due", lambda *_: False)
    problem = save("problem/correct.py", "print(input())").parent
    for number in range(30):  # With only a few inputs, no fast engine is used.
        save(f"problem/{number:02}.in", str(number))
    result = stress.check(save("mine.py", "print(input().replace('3', '4'))"), problem, jobs=1)
    assert (result.counterexample.input, "differed" in result.how.fallback) == ("3\n", True)


def test_cases_count_what_ran_before_the_engine_was_blamed(monkeypatch, save, programs):
    lie(monkeypatch, lambda n, ks: np.ones_like(ks))
    result = stress.check(save("13549.py", programs["distance_table.py"]), cases=12)
    assert (result.cases, "differed" in result.how.fallback) == (12, True)


def test_ctrl_c_while_a_failure_is_confirmed_keeps_it(monkeypatch, save):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Oracle, "rule_again", interrupt)
    result = examine(resolve(save("a.py", "print(7)"), 1697, Options(engine="fresh")))
    assert (result.exit_status, result.counterexample.pair) == (130, (0, 0))
