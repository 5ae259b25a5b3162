"""A failure of a file that Baekjoon accepted needs a second witness."""

import json
from dataclasses import replace

import pytest

import stress
from stress.programs.languages.definition import Language

README = """# [Bronze III] 최댓값 - 1234

[문제 링크](https://www.acmicpc.net/problem/1234)

### 성능 요약

메모리: 31120 KB, 시간: 44 ms
"""
HUB, PROBLEM = "백준/Bronze/1234. 최댓값", "all/1234"
SLOW = "import sys\nwhile sys.implementation.name in NAMES: sys.x = getattr(sys, 'x', 0) + 1\n"

pytestmark = pytest.mark.without("shrinking")


@pytest.fixture
def check(largest, save, tmp_path):
    save(f"{HUB}/README.md", README)
    save(f"{PROBLEM}/validator.py", largest.read)
    for role in "generator", "correct":
        save(f"{PROBLEM}/{role}.py", largest.files[role].read_text())

    def check(mine=largest.wrong, **options):
        options = {"collection": tmp_path / "all", "cases": 160, "repair": 0} | options
        return stress.check(save(f"{HUB}/최댓값.py", mine), **options)

    return check


def test_with_one_reference_it_is_unconfirmed(check, sullae, tmp_path):
    result = check()
    assert (result.verdict, result.counterexample.verdict) == ("unconfirmed", "wrong-answer")
    assert (bool(result), result.exit_status) == (False, 1)
    arguments = HUB, "--collection=all", "--cases=160"
    ended = sullae(*arguments, "--junit=r.xml", "--html=r.html")
    assert (ended.returncode, ended.stdout[0], "✗" in ended.stdout) == (1, "?", False)
    assert "unconfirmed: wrong answer" in ended.stdout
    assert "assumes    the reference is right" in ended.stdout
    assert 'type="unconfirmed"' in (tmp_path / "r.xml").read_text("utf-8")
    [found] = json.loads(sullae(*arguments, "--json").stdout)["results"]
    assert (found["verdict"], found["assumes"]) == ("unconfirmed", list(result.assumes))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949"])
def test_the_readme_as_people_save_it(encoding, check, save):
    save(f"{HUB}/README.md", README.replace("\n", "\r\n").encode(encoding))
    assert check().verdict == "unconfirmed"


def test_with_no_record_of_an_acceptance_one_reference_is_enough(check, save):
    save(f"{HUB}/README.md", README.partition("###")[0])
    assert (check().verdict, check().assumes) == ("wrong-answer", ())


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        (f"{PROBLEM}/correct_2.py", "print(max(a))", "wrong-answer"),
        (f"{HUB}/again.py", "print(max(a))", "wrong-answer"),
        (f"{HUB}/again.py", "print(9999)", "unconfirmed"),
        (f"{HUB}/copied.py", "print(sorted(a)[-1])", "unconfirmed"),
    ],
)
def test_another_solution_is_a_witness_if_it_passes(name, text, verdict, check, largest, save):
    save(name, largest.read + text)
    assert check().verdict == verdict


def test_so_is_another_file_of_the_same_run(check, largest, save, sullae):
    check()
    save("friend/1234.py", largest.right)
    _, results = sullae.json(HUB, "friend", "--collection=all", "--cases=160")
    assert [each["verdict"] for each in results] == ["wrong-answer", "pass"]


@pytest.mark.parametrize(("answer", "verdict"), [("71", "wrong-answer"), ("0", "unconfirmed")])
def test_so_is_a_stored_answer_that_the_reference_gives(answer, verdict, check, largest, save):
    save(f"{PROBLEM}/sample_1.in", largest.least)
    save(f"{PROBLEM}/sample_1.out", answer)
    assert check().verdict == verdict


def test_so_is_a_repair_which_is_looked_for_unasked(check, largest, tune):
    tune("repair", unasked_seconds=600, further_seconds=0.01)
    result = check(f"{largest.read}print(min(a))", repair=None)
    assert (result.verdict, "max(a)" in result.repair.diff) == ("wrong-answer", True)


def test_a_crash_on_a_valid_input_is_its_own(check, largest, tmp_path):
    mine = f"{largest.read}a[1]\nprint(max(a))"
    assert check(mine).verdict == "runtime-error"
    (tmp_path / PROBLEM / "validator.py").unlink()
    assert check(mine).verdict == "unconfirmed"


@pytest.fixture
def slow(check, largest, save, monkeypatch):
    monkeypatch.setattr("stress.explain.place.located", lambda problem, program, result: result)
    monkeypatch.setattr("stress.programs.allowance.of_a_solution", _with_a_short_limit)
    return lambda names: check(SLOW.replace("NAMES", repr(names)) + largest.right, cases=3)


def _with_a_short_limit(stated, solution, _):
    return replace(stated, seconds=solution.time_limit or 0.5)


def test_a_time_limit_in_cpython_waits_for_pypy(slow, monkeypatch):
    monkeypatch.setattr(Language, "is_installed", lambda language: language.name != "pypy")
    result = slow("cpython")
    assert (result.verdict, "PyPy" in result.assumes[0]) == ("unconfirmed", True)
    assert "install that" in str(result)


@pytest.mark.needs("pypy")
@pytest.mark.parametrize(
    ("names", "verdict"), [("cpython", "pass"), ("cpython pypy", "time-limit")]
)
def test_pypy_decides(names, verdict, slow):
    result = slow(names)
    assert (result.verdict, "checked on PyPy" in str(result)) == (verdict, verdict == "pass")


def test_a_file_that_the_judge_compiled_gets_no_compile_error(check):
    result = check("type Numbers = = list")
    assert (result.verdict, "this machine's compiler" in result.message) == ("error", True)
