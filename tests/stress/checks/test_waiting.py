"""A slow program or reference does not keep the user waiting. The report says what was left out."""

import pytest

import stress
from stress.model import gaps
from stress.model.run import Cause, Fault, Run
from stress.model.settings.tuning import WaitingTuning
from stress.programs.patience import Patience

pytestmark = pytest.mark.without("hints", "the line", "growth")
CONSTRAINTS = "N; A[N]; 1 <= N <= 3000; 1 <= A <= 99"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))"


def burning(seconds, when="True"):
    """A right program that takes so much CPU time."""
    loop = (
        f"end = time.process_time() + {seconds}\nwhile {when} and time.process_time() < end: pass"
    )
    return f"import time\n{READ}{loop}\nprint(max(a))"


@pytest.fixture
def check(save):
    def check(mine, reference=READ + "print(sorted(a)[-1])", **options):
        options = {"constraints": CONSTRAINTS, "seed": 1, "jobs": 1} | options
        return stress.check(save("a.py", mine), reference=save("b.py", reference), **options)

    return check


def test_a_slow_program_gets_a_part_of_the_opening_and_a_thin_pass(check, tune, save):
    tune("waiting", stage_seconds=0.5, stage_time_limits=0)
    for number in range(15):
        save(f"tests/{number}.in", f"1\n{70 + number}\n")
        save(f"tests/{number}.out", f"{70 + number}\n")
    tune("search", enough_inputs=0, enough_seconds=0)
    result = check(burning(0.05), large=0)
    assert (result.passed, result.gaps) == (True, [gaps.TOO_SLOW_TO_OPEN])
    assert [each.verdict for each in result.ran.samples] == ["pass"] * 15
    assert 15 < result.cases < 50


@pytest.mark.parametrize(("large", "is_thin"), [(None, True), (1e-6, False)])
def test_large_inputs_that_are_left_out_make_the_pass_thin(large, is_thin, check, tune):
    tune("waiting", stage_seconds=0.25, stage_time_limits=0)
    tune("large", enough_shapes=0)
    result = check(burning(0.1, when="n > 2999"), cases=160, large=large)
    assert (result.passed, result.thin) == (True, is_thin)
    assert ("inputs at the limits were left out" in " ".join(str(result).split())) == is_thin


def test_a_default_search_ends_once_it_has_enough(check, tune):
    tune("search", enough_inputs=0, enough_seconds=0)
    result = check(RIGHT, large=0)
    assert (result.thin, result.cases < 250) == (False, True)
    assert check(RIGHT, large=0, cases=400).cases >= 400


def test_a_reference_that_hangs_gets_a_short_try_and_the_report_shows_the_input(check, tune):
    tune("waiting", reference_seconds=0.3, times_the_slowest=2)
    hanging = READ + "while a[:2] == [2, 1] and n == 2: pass\nprint(sorted(a)[-1])"
    # Without the short try, this would wait for 50 minutes.
    result = check(RIGHT, hanging, cases=160, large=0, time_limit=600)
    [dropped] = [each for each in result.ran.dropped if each.sample == "2 / 2 1"]
    assert (result.passed, dropped.reason.endswith("hangs or is too slow on it")) == (True, True)
    assert result.gaps == [gaps.SLOW_REFERENCE]


@pytest.mark.without("shrinking", "hints", "the line")
def test_the_users_own_input_gets_the_references_whole_time(check, tune, save):
    tune("waiting", reference_seconds=0.1, short_try_seconds=0.1, times_the_slowest=0)
    folder = save("p/slow.in", "3\n77 5 61\n").parent
    mine = READ + "print(max(a) + (a == [77, 5, 61]))"
    reference = burning(0.3, when="a[1:] == [5, 61]")
    result = check(mine, reference, problem=folder, cases=200, large=0)
    assert result.counterexample.input == "3\n77 5 61\n"


def test_a_brute_force_is_not_waited_for_on_a_sample_that_has_its_answer(check, tune, save):
    tune("waiting", reference_seconds=0.3)
    save("tests/1.in", "3\n77 5 61\n")
    save("tests/1.out", "77\n")
    # If it ran to its end on the sample, the report would show its second line.
    slow = burning(2, when="a == [77, 5, 61]") + "\nif a == [77, 5, 61]: print('late')"
    result = check(RIGHT, slow, cases=160, large=0)
    assert (result.passed, [each.verdict for each in result.ran.samples]) == (True, ["pass"])
    assert "late" not in str(result)


def test_patience_follows_the_references_own_cost():
    patience, timeout = Patience(WaitingTuning()), Run(fault=Fault(Cause.CPU_TIME))
    seconds = [patience.seconds]
    for run in timeout, Run(seconds=0.01), timeout, Run(seconds=0.125), Run(seconds=0.01):
        patience.learns_from(run)
        seconds.append(patience.seconds)
    assert seconds == [2, 4, 2, 0.2, 1.25, 1.25]
    assert Patience(WaitingTuning(), budget=60).seconds == 12
