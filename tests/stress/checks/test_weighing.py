"""A plain pass needs every stage. Whichever is switched off, the pass is thin."""

import pytest

import stress
from stress.model.evidence import SHOWN, Need
from stress.model.results.explanation import Explanation
from stress.model.results.outcome import Passed
from stress.model.results.result import Result

CONSTRAINTS = "N; A[N]; 1 <= N <= 400; 1 <= A <= 99"
IN_PYTHON = "input()\nprint(len(set(input().split())))"
IN_C = """#include <stdio.h>
int seen[100], n, x, count;
int main() { scanf("%d", &n); while (n--) scanf("%d", &x), count += !seen[x]++;
    printf("%d", count); }
"""


def nothing(*_):
    return ()


def fail(*_):
    raise stress.CheckError("it broke")


# For each stage: its function, what takes its place, and the need that is then not shown.
STAGES = {
    "samples": ("stress.inputs.fixed.Fixed.opening", nothing, Need.SAMPLES),
    "small inputs": (
        "stress.inputs.constraints.sources.Levels.opening",
        nothing,
        Need.SMALL_INPUTS,
    ),
    "the spread": ("stress.inputs.spread.source.Spread.inputs", nothing, Need.VALUES),
    "hash seeds": ("stress.search.hash_seeds.at_a_pass", lambda *_: None, Need.SET_ORDER),
    "the limits": (
        "stress.limits.at_the_limits.checked",
        lambda r, _, job, __: (r, job),
        Need.LIMITS,
    ),
    "their shapes": (
        "stress.limits.shapes.large_inputs.LargeInputs.standard",
        nothing,
        Need.LIMITS,
    ),
    "their answers": ("stress.limits.answers.doubts.checked", fail, Need.LARGE_ANSWERS),
    "the sanitizers": (
        "stress.checks.examine.explain",
        lambda *_: Explanation(),
        Need.DEFINED_BEHAVIOUR,
    ),
    "their build": ("stress.programs.sanitizers.built", fail, Need.DEFINED_BEHAVIOUR),
}


@pytest.fixture
def check(save):
    save("p/sample-1.in", "3\n70 71 70\n")
    save("p/sample-1.out", "2\n")
    save("p/correct.py", "input()\nprint(len(dict.fromkeys(input().split())))")
    folder = save("p/constraints.txt", CONSTRAINTS).parent

    def check(name):
        mine = save(name, IN_C if name.endswith(".c") else IN_PYTHON)
        return stress.check(mine, folder, cases=160, seed=1, large=1e-6)

    return check


@pytest.mark.needs("c")
def test_with_every_stage_the_pass_is_plain(check, tune):
    tune("hash_seeds", seconds_for_other_inputs=0)
    results = [check("a.py"), check("a.c")]
    assert [(each.passed, each.gaps) for each in results] == [(True, [])] * 2
    assert results[0].outcome.evidence.needs | results[1].outcome.evidence.needs == set(Need)
    assert {need for *_, need in STAGES.values()} == set(Need)


@pytest.mark.needs("c")
@pytest.mark.parametrize("stage", STAGES)
def test_with_a_stage_switched_off_it_is_thin(stage, check, monkeypatch, tune):
    function, stand_in, need = STAGES[stage]
    tune("hash_seeds", seconds_for_other_inputs=0)
    monkeypatch.setattr(function, stand_in)
    monkeypatch.setattr(function.replace(".opening", ".further"), stand_in)
    result = check("a.py" if need is Need.SET_ORDER else "a.c")
    assert (result.passed, result.thin, str(result)[0]) == (True, True, "~")
    assert result.outcome.evidence.findings.get(need) is not SHOWN


def test_a_pass_with_no_evidence_is_thin():
    assert Result(candidate="a.py", problem="", outcome=Passed()).thin


@pytest.mark.needs("c")
@pytest.mark.parametrize("is_one_input", [False, True])
def test_undefined_behaviour_leads_the_report(is_one_input, largest, save):
    code = """#include <stdio.h>
    int n, x, best = -500; volatile int unused = 2147483647;
    int main() { scanf("%d", &n); unused += n;
        while (n--) scanf("%d", &x), best = x > best ? x : best; printf("%d", best); }"""
    options = {"input": save("1.txt", "1\n5\n")} if is_one_input else {}
    result = largest.check(save("a.c", code), **options)
    assert (result.passed, result.thin_because[:26]) == (True, "it has undefined behaviour")
    assert str(result).split("\n\n")[1].startswith("  sanitizer")
