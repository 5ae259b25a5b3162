"""When a fast engine and a fresh process disagree, the fresh process is right."""

import numpy as np
import pytest

import stress
from oracle import bulk
from oracle.variant_files import named
from stress.candidates.interface import Reply
from stress.candidates.rows.engine import Rows
from stress.search import judge


def lie(monkeypatch, error):
    def answer(self, n, ks, seconds=0):
        yield Reply(ks, bulk.answers(named(13549), n, ks) + error(n, ks)[:, None])

    monkeypatch.setattr(Rows, "answer", answer)


def test_a_false_pass_is_caught_and_the_engine_is_not_used_again(monkeypatch, save, programs):
    file = save("13549.py", programs["right.py"].replace("least(k)", "least(k) + (k > 0)"))
    lie(monkeypatch, lambda n, ks: np.zeros_like(ks))
    result = stress.check(file, cases=50, jobs=1)
    assert (result.verdict, result.counterexample.pair) == ("wrong-answer", (0, 1))
    assert "whole rows differed from a fresh run on 5 17" in result.notes[0]
    assert "differed from a fresh run before" in stress.check(file, cases=50).notes[0]


@pytest.mark.parametrize("keep_going", [False, True])
def test_a_false_alarm_is_never_shown(monkeypatch, save, programs, keep_going):
    monkeypatch.setattr(judge, "_audit", lambda *_: None)
    lie(monkeypatch, lambda n, ks: ks == 2)
    result = stress.check(save("13549.py", programs["right.py"]), max=2, keep_going=keep_going)
    assert (result.verdict, result.cases) == ("pass", 9)
    assert result.engine == "a fresh process for each pair"


def test_a_fault_of_ours_is_not_the_users(monkeypatch, save, programs):
    lie(monkeypatch, lambda n, ks: 1 / 0)
    result = stress.check(save("13549.py", programs["right.py"]))
    assert (result.verdict, result.exit_status) == ("error", 2)
    assert "a fault in sullae, not in your program" in result.message
