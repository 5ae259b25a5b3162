"""An outcome cannot hold a bad mix, and a Result gives its documented names for each outcome."""

from dataclasses import replace

import pytest

from stress.checks import conclusion
from stress.model.input import make_input
from stress.model.results.counterexample import Counterexample, Side
from stress.model.results.explanation import Diagnosis, Repair
from stress.model.results.outcome import Disagreed, Failed, NotChecked, Passed, Unconfirmed
from stress.model.results.result import Result
from stress.model.ruling import Ruling
from stress.model.run import Run
from stress.model.verdict import CheckError, CompileError, Verdict

FOUND = Counterexample(Ruling(make_input("1\n", None), Run("2"), Verdict.WRONG_ANSWER), "3")
WAY = replace(FOUND, sides=(Side("2", ("a.py",), 0), Side("3", ("b.py",), 0)))
FAILED = Failed(verdict=Verdict.WRONG_ANSWER, counterexample=FOUND)
UNCONFIRMED = Unconfirmed(failure=FAILED, assumes=("it is allowed",))
BLANK = Result(candidate="a.py", problem="")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Failed, {"verdict": Verdict.PASS, "counterexample": FOUND}),
        (Unconfirmed, {"failure": FAILED, "assumes": ()}),
        (Disagreed, {"ways": ()}),
        (Disagreed, {"ways": (FOUND,)}),
        (NotChecked, {"message": "", "is_a_compile_error": True, "failure": FAILED}),
    ],
)
def test_a_bad_mix_cannot_be_built(kind, fields):
    with pytest.raises(ValueError, match=r"fail|input|compile"):
        kind(**fields)


@pytest.mark.parametrize(
    ("outcome", "verdict", "counterexample", "exit_status"),
    [
        (Passed(near_miss=FOUND), "pass", None, 0),
        (FAILED, "wrong-answer", FOUND, 1),
        (UNCONFIRMED, "unconfirmed", FOUND, 1),
        (Disagreed(ways=(WAY,)), "disagrees", WAY, 1),
        (NotChecked(message="no", is_a_compile_error=True), "compile-error", None, 1),
        (NotChecked(message="no", failure=FAILED), "error", FOUND, 2),
    ],
)
def test_each_outcome_has_the_documented_names(outcome, verdict, counterexample, exit_status):
    result = replace(BLANK, outcome=outcome)
    assert result.verdict == verdict
    assert result.counterexample == counterexample
    assert result.exit_status == exit_status
    assert result.passed == result.thin == (verdict == "pass")
    assert bool(result.assumes) == (verdict == "unconfirmed")


@pytest.mark.parametrize("outcome", [Passed(near_miss=FOUND), FAILED, UNCONFIRMED])
def test_a_repair_leaves_the_verdict_as_it_is(outcome):
    repair = Repair(1, "", 10, "print(3)")
    result = replace(BLANK, outcome=outcome).with_diagnosis(Diagnosis(repair=repair))
    assert (result.verdict, result.repair) == (outcome.verdict, repair)


@pytest.mark.parametrize("error", [CheckError("no"), CompileError("no"), KeyError("no")])
def test_a_failure_stands_after_a_later_error(error):
    result = conclusion.prevented(replace(BLANK, outcome=FAILED), error)
    assert result.outcome == FAILED
    assert "no" in result.message


def test_a_pass_does_not_stand_after_a_fault_of_ours():
    assert conclusion.prevented(replace(BLANK, outcome=Passed()), KeyError()).verdict == "error"
