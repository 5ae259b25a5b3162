import errno
import json
import shutil
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest

import stress

NUMBER = "import random\nprint(random.randint(1, 60))"
RIGHT = "n = int(input())\nprint(n)"
GROUP = Path(__file__).parents[2] / "submissions/judges/group"

pytestmark = pytest.mark.without("hints", "the line", "a second try")


def wrong_from(low, high=None):
    return f"n = int(input())\nprint(n + {low} * ({low} <= n <= {high or low}))"


@pytest.fixture
def compare(save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compare(*texts, **options):
        files = [save(f"{name}.py", text).name for name, text in zip("abcdef", texts, strict=False)]
        return stress.compare(files, **{"generator": save("g.py", NUMBER), "seed": 1} | options)

    return compare


def ways(result):
    return [(way.input, [side.names for side in way.sides]) for way in result.counterexamples]


@pytest.mark.needs("c++")
def test_a_tie_in_every_report(sullae, tmp_path):
    shutil.copytree(GROUP, tmp_path, dirs_exist_ok=True)
    files = "--html=a.html", "--junit=a.xml", "--github"
    ended = sullae(".", "--generator=gen.py", "--cases=300", "--seed=1", *files)
    assert (ended.returncode, "wrong answer" in ended.stdout) == (1, False)
    assert "4 solutions disagree" in ended.stdout
    assert "YES        member1.py, member4.cpp\n  NO         member2.py, member3.py" in ended.stdout
    assert "2 2 1 1" in ended.stdout
    assert ended.stdout.count("title=disagrees") == 4
    assert (tmp_path / "a.xml").read_text("utf-8").count('type="disagrees"') == 4
    assert "member2.py, member3.py" in (tmp_path / "a.html").read_text("utf-8")


def test_each_way_has_its_smallest_input(compare):
    a, b, c, d = compare(RIGHT, RIGHT + " ", wrong_from(17, 25), wrong_from(40, 60))
    assert ways(c) == [("17\n", [("a.py", "b.py", "d.py"), ("c.py",)])]
    assert ways(d) == [("40\n", [("a.py", "b.py", "c.py"), ("d.py",)])]
    assert (c.verdict, c.counterexample.minimal, c.exit_status) == ("disagrees", "proved", 1)
    assert [(r.passed, "majority" in r.thin_because) for r in (a, b)] == [(True, True)] * 2


def test_each_way_is_shown_with_its_command(compare, sullae):
    compare(RIGHT, wrong_from(5), wrong_from(9))
    report = sullae("a.py", "b.py", "c.py", "--generator=g.py").stdout
    ways = [part for part in report.split("\n\n") if part.startswith("  input")]
    assert [each.count("again") for each in ways] == [1, 1]
    assert report.count("again") == 2
    _, results = sullae.json(*ways[1].partition("again")[2].split()[-7:])
    assert [each["verdict"] for each in results] == ["pass", "pass", "disagrees"]
    assert results[2]["counterexample"]["sides"][1] == {"output": "18", "names": ["c.py"]}


def test_agreement_is_a_pass_that_says_with_whom(compare, sullae):
    a, _ = compare(RIGHT, "print(input())")
    assert (a.passed, a.thin, a.cases, a.compared) == (True, False, 60, ("a.py", "b.py"))
    assert "all 2 solutions agree" in sullae("a.py", "b.py", "--generator=g.py").stdout
    assert "the same file" in compare(RIGHT, RIGHT)[0].thin_because


def test_a_failure_of_its_own_does_not_stop_the_others(compare):
    results = compare("(", RIGHT + "\nassert n < 9", RIGHT, wrong_from(30))
    assert [each.verdict for each in results] == [
        "compile-error",
        "runtime-error",
        *["disagrees"] * 2,
    ]
    assert [each.counterexample.input for each in results[1:]] == ["9\n", "30\n", "30\n"]


def test_a_stored_answer_outranks_a_majority(compare, save):
    save("test/1.in", "7\n")
    save("test/1.out", "7\n")
    results = compare(wrong_from(7), wrong_from(7) + " ", RIGHT)
    assert [each.verdict for each in results] == ["wrong-answer", "wrong-answer", "pass"]


@pytest.mark.without("hints", "the line", "shrinking")
def test_each_program_runs_once_on_an_input(compare, save, monkeypatch):
    """A failure alone runs again, to be confirmed."""
    monkeypatch.setattr("stress.search.trust.audit_is_due", lambda *_: False)
    log = save("log", "")
    logged = f"{RIGHT}\nwith open({str(log)!r}, 'a') as log: print(n, file=log)"
    compare(logged, wrong_from(5), wrong_from(9), wrong_from(30), jobs=1)
    runs = Counter(log.read_text().split())
    assert (len(runs), {n for n, count in runs.items() if count > 1} - {"5", "9", "30"}) == (
        60,
        set(),
    )


def test_functions():
    def numbers(seed):
        import random

        return " ".join(str(random.randint(1, 99)) for _ in range(2))

    by_number, by_text = (lambda t: max(map(int, t.split()))), (lambda t: max(t.split()))
    results = stress.compare([by_number, by_text], generator=numbers, cases=200)
    assert [each.verdict for each in results] == ["disagrees"] * 2
    with pytest.raises(stress.CheckError, match="a list"):
        stress.compare("a.py", generator=numbers)


def test_a_folder_compares_only_the_files_of_one_problem(save, sullae):
    for number in 1000, 1001:
        save(f"copy/{number}/generator.py", NUMBER)
    for name, text in ("kim/1000", RIGHT), ("lee/1000", wrong_from(8)), ("lee/1001", "print(0)"):
        save(f"study/{name}.py", text)
    _, results = sullae.json("study", "--collection=copy")
    assert [(each["verdict"], each["thin"]) for each in results] == [
        *[("disagrees", False)] * 2,
        ("pass", True),
    ]


@pytest.mark.needs("c++")
@pytest.mark.without("hints", "the line", "large shrinking", "growth")
def test_outputs_are_compared_at_the_limits(compare, save, programs):
    save("testlib.h", programs["testlib.h"])
    validator = """#include "testlib.h"
        int main(int argc, char* argv[]) {
            registerValidation(argc, argv);
            int n = inf.readInt(1, 5000, "n"); inf.readEoln();
            inf.readInts(n, 1, 9, "a"); inf.readEoln(); inf.readEof();
        }"""
    tools = {"validator": save("v.cpp", validator), "generator": None, "cases": 200}
    results = compare(RIGHT, wrong_from(4000, 5000), **tools)
    assert [(r.verdict, r.counterexample.is_large) for r in results] == [("disagrees", True)] * 2


def test_ctrl_c_while_large_outputs_are_compared_is_not_a_plain_pass(save, sullae, monkeypatch):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("stress.limits.shrinking.shrunk", ctrl_c)
    files = {"a": RIGHT, "b": wrong_from(500, 1000), "g": NUMBER}
    for name, text in (files | {"v": "assert 1 <= int(input()) <= 1000"}).items():
        save(f"{name}.py", text)
    ended = sullae("a.py", "b.py", "--generator=g.py", "--validator=v.py", "--large=0.001")
    assert (ended.returncode, "let it finish" in ended.stdout) == (130, True), ended.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
def test_after_ctrl_c_what_was_found_stands(save, sullae, eventually):
    log = save("log", "")
    save("a.py", RIGHT)
    save("b.py", wrong_from(1))
    save(
        "c.py",
        f"{RIGHT}\nif n == 60: open({str(log)!r}, 'w').write('x'); input = sum(iter(int, 1))",
    )
    options = "--generator", save("g.py", NUMBER), "--json", "--time-limit=600", "--jobs=1"
    process = sullae.start("a.py", "b.py", "c.py", *options)
    eventually(log.read_text)
    process.send_signal(signal.SIGINT)
    results = json.loads(process.communicate(timeout=100)[0])["results"]
    assert (process.returncode, results[1]["verdict"]) == (130, "disagrees")


@pytest.mark.without("hints", "the line", "shrinking")
def test_a_disagreement_in_case_alone_gets_the_hint(compare):
    first, _ = compare("print('YES')", "print('Yes')", cases=5)
    assert "give --ignore-case" in str(first)


@pytest.mark.without("hints", "the line", "shrinking")
@pytest.mark.parametrize("order", [(0, 8, -8), (8, 0, -8)])
def test_each_two_must_be_within_the_tolerance(order, compare):
    results = compare(*(f"print({each}e-4)" for each in order), tolerance=1e-3, cases=5)
    assert [each.verdict for each in results] == ["pass", "pass", "disagrees"]


def test_agreement_is_thin_if_an_error_kept_large_inputs_from_running(compare, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr("stress.limits.large_runs.run", full)
    results = compare(RIGHT, "print(input())", constraints="n; 1 <= n <= 60")
    assert {each.thin_because for each in results} == {
        "an error kept the large inputs from running"
    }


TEN = {"generator": None, "constraints": "N; 1 <= N <= 10", "keep_going": True, "large": 0}
TEN_AS_OPTIONS = "--constraints=N; 1 <= N <= 10", "--keep-going", "--large=0"


def counts(results):
    return [(each.verdict, each.failures, each.cases) for each in results]


def test_keep_going_counts_a_tie_against_both(compare, sullae):
    results = compare(RIGHT, wrong_from(6, 10), **TEN | {"large": 0.001})
    assert counts(results) == [("disagrees", 5, 10)] * 2
    report = sullae("a.py", "b.py", *TEN_AS_OPTIONS).stdout
    assert "failures   5 of 10 inputs" in report


def test_keep_going_counts_nothing_against_the_largest_group(compare):
    results = compare(RIGHT, RIGHT + " ", wrong_from(2, 4), wrong_from(4, 9), **TEN)
    assert [each.failures for each in results] == [0, 0, 3, 6]


def test_keep_going_adds_a_solutions_own_failures(compare, sullae):
    crashing = wrong_from(8, 10) + "\nassert n > 2"
    assert counts(compare(RIGHT, crashing, **TEN)) == [
        ("disagrees", 3, 10),
        ("runtime-error", 5, 10),
    ]
    report = sullae("a.py", "b.py", *TEN_AS_OPTIONS).stdout
    assert "failures   3 of 10 inputs" in report.partition("runtime error")[0]


@pytest.mark.without("hints", "the line", "shrinking", "a second try")
@pytest.mark.parametrize("first", ["", "assert n > 1\n"])
def test_keep_going_compares_no_more_with_one_that_is_too_slow(first, compare):
    endless = f"n = int(input())\n{first}while n == 2: pass\nprint(n)"
    results = compare(RIGHT, wrong_from(6, 10), endless, **TEN | {"time_limit": 0.3})
    assert counts(results)[:2] == [("disagrees", 5, 10)] * 2  # With the third, it would be no tie.


def test_keep_going_does_not_pass_a_solution_that_had_nobody_to_compare_with(compare):
    alone, crashing = compare(RIGHT, "exit(1)", **TEN)
    assert (alone.failures, crashing.failures) == (0, 10)
    assert alone.thin_because.startswith("answers were not checked")


def test_keep_going_counts_only_as_many_cases_as_were_asked_for(compare):
    results = compare(RIGHT, "print(0)", keep_going=True, cases=7)
    assert counts(results) == [("disagrees", 7, 7)] * 2


@pytest.mark.without("hints", "the line", "large shrinking", "growth")
def test_keep_going_counts_a_disagreement_at_the_limits(compare, save):
    validator = save("v.py", "assert 1 <= int(input()) <= 1000")
    options = {"validator": validator, "keep_going": True, "large": 0.001}
    results = compare(RIGHT, wrong_from(1000), **options)
    assert [(each.verdict, each.failures) for each in results] == [("disagrees", 1)] * 2


def test_keep_going_counts_on_after_the_last_way_that_is_shown(compare, tune):
    tune("search", most_ways=1)
    results = compare(RIGHT, RIGHT + " ", wrong_from(1, 2), wrong_from(8, 10), **TEN)
    assert [each.failures for each in results] == [0, 0, 2, 3]


def test_keep_going_counts_no_invalid_input(save, sullae):
    """A collection's validator is not asked about the inputs that pass."""
    save("copy/1000/generator.py", NUMBER)
    save("copy/1000/validator.py", "assert int(input()) <= 55")
    save("study/kim/1000.py", RIGHT)
    save("study/lee/1000.py", wrong_from(51, 60))
    _, results = sullae.json("study", "--collection=copy", "--keep-going", "--large=0")
    assert [(each["failures"], each["cases"]) for each in results] == [(5, 55)] * 2


@pytest.mark.without("hints", "the line", "shrinking")
@pytest.mark.parametrize("answers", [(1, 2), (2, 1)])
def test_a_checker_that_accepts_a_better_output_is_asked_both_ways(answers, compare, save):
    checker = """import sys
output, expected = (open(name).read() for name in sys.argv[2:4])
sys.exit(0 if expected.strip() and int(output) >= int(expected) else 1)"""
    solutions = (f"print({each})" for each in answers)
    results = compare(*solutions, checker=save("at_least.py", checker), cases=3)
    assert [each.verdict for each in results] == ["disagrees"] * 2
