"""A collection of our own, in the public one's layout."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import stress
import stress.checks.examine
from stress.model.settings.options import Options
from stress.problems.resolving.choosing import choose

TITLES = {
    1021: "회전하는 큐",
    1753: "최단경로",
    1916: "최소비용",
    2021: "최소 환승",
    12951: "다른 문제",
}
ROOT = "copy/testcase/boj"


@pytest.fixture
def collection(largest, save, tmp_path):
    for number, title in TITLES.items():
        save(f"{ROOT}/{number}/metadata.yaml", f'title: "{title}"')
        save(f"{ROOT}/{number}/sample_1.in", "2\n1 5\n")
        save(f"{ROOT}/{number}/sample_1.out", "5\n")
        for role in "generator", "correct":
            save(f"{ROOT}/{number}/{role}_1.py", largest.files[role].read_text())
    save(f"{ROOT}/1000/correct_1.py", "print(1)")
    return str(tmp_path / "copy")


@pytest.mark.parametrize(
    ("path", "comment", "number"),
    [
        ("1753.py", "", "1753"),
        ("백준/Gold/1753. 최단경로/최단경로.py", "", "1753"),
        ("백준/Gold/1753.\u20051916번\u2005버스/1916번\u2005버스.py", "", "1753"),
        ("1753. 1916/1916.py", "", "1753"),
        ("9047. 1916/1916.py", "", None),
        ("2021. 10/10.py", "", None),
        ("01753/src/Main.java", "", "1753"),
        ("1753/second_try/Main.java", "", "1753"),
        ("1916/1753.py", "", "1753"),
        ("1000~1999/1753_dijkstra.py", "", "1753"),
        ("2021/1021_1753.py", "", "1753"),
        ("2021-10-21/BOJ1753.cpp", "", "1753"),
        ("a.py", "https://www.acmicpc.net/problem/1753", "1753"),
        ("a.py", "백준 1753번", "1753"),
        ("백준/최단경로.py", "", "1753"),
        ("2021.py", "", "2021"),
        ("BOJ_2021/kim.py", "", "2021"),
        ("2021. 최소 환승/kim.py", "", "2021"),
        ("1021/kim.py", "boj.kr/1021", "1021"),
        ("1753_1916.py", "", None),
        ("2021/dfs.py", "", None),
        ("백준/2021/dfs.py", "", None),
        ("kakao_2021.py", "", None),
        ("1021/dfs.py", "", None),
        ("2021-10-21.py", "", None),
        ("211021.py", "", None),
        ("step1753/a.py", "", None),
        ("1753/notes/graphs/dfs.py", "", None),
        ("a.py", "2021 winter, 1753 lines", None),
        ("programmers/12951.py", "", None),
        ("SWEA/D2/1753.py", "", None),
        ("1000.py", "", None),
    ],
)
def test_the_right_problem_or_none(path, comment, number, collection, save):
    chosen = choose(save(f"study/{path}", f"# {comment}\n"), Options(collection=collection)).problem
    assert (chosen and chosen.name) == number


@pytest.mark.parametrize(
    ("neighbour", "number"), [("1753", "1021"), ("0930", None), ("1022", None)]
)
def test_a_days_number_is_judged_by_its_neighbours(neighbour, number, collection, save):
    save(f"study/{neighbour}/kim.py", "")
    chosen = choose(save("study/1021/kim.py", ""), Options(collection=collection)).problem
    assert (chosen and chosen.name) == number


def test_a_user_writes_nothing(collection, largest, sullae, save, tmp_path):
    save("1753.py", largest.wrong)
    before = sorted((tmp_path / "copy").rglob("*"))
    assert "git clone" in sullae("1753.py").stderr
    ended = sullae("1753.py", env={"SULLAE_COLLECTION": collection})
    assert (ended.returncode, "1753 최단경로  wrong answer" in ended.stdout) == (1, True)
    assert stress.check(largest.files["wrong"], 1916, collection=collection).problem[:4] == "1916"
    assert sorted((tmp_path / "copy").rglob("*")) == before


def test_our_own_problems_keep_their_oracle(collection, save, programs):
    save(f"{ROOT}/13549/correct.py", "print(0)")
    result = stress.check(save("13549.py", programs["swapped_order.py"]), collection=collection)
    assert result.counterexample.pair == (4, 6)


def test_failing_the_sample_is_told_apart(collection, save):
    result = stress.check(save("1753.py", "print('no')"), collection=collection)
    assert "fails the sample: unfinished, or another problem?" in str(result)
    assert (result.counterexample.input, result.exit_status) == ("2\n1 5\n", 1)


@pytest.mark.parametrize("other_sample", [False, True])
def test_a_file_that_passes_other_inputs_is_for_this_problem(
    other_sample, collection, largest, save
):
    if other_sample:
        save(f"{ROOT}/1753/sample_2.in", "1\n7777\n")
    is_right = "a == [7777]" if other_sample else "len(a) > 2"
    mine = save("1753.py", largest.read + f"print(max(a) + (not {is_right}))")
    found = stress.check(mine, collection=collection).counterexample
    assert (found.fails_the_sample, found.input) == (False, "1\n0\n")


def test_a_validator_that_refuses_all_but_the_sample_erases_no_failure(collection, largest, save):
    save(f"{ROOT}/1753/validator.py", "assert open(0).read() == '2\\n1 5\\n'")
    result = stress.check(save("1753.py", largest.wrong), collection=collection)
    assert (result.exit_status, "no input is valid" in result.message) == (2, True)


def test_the_validator_still_checks_each_failure(collection, largest, save):
    save(f"{ROOT}/1753/validator.py", largest.read + "assert len(a) != 3")
    mine = save("1753.py", largest.read + "print(max(a) + (len(a) == 3))")
    result = stress.check(mine, collection=collection, cases=150)
    assert (result.verdict, result.thin, "validator.py refuses" in str(result)) == (
        "pass",
        False,
        True,
    )


@pytest.mark.parametrize("name", ["'input.txt'", r'r"C:\work\1753\in.txt"', "'../input'"])
def test_a_local_file_is_an_error_and_the_logic_is_checked_too(name, collection, largest, save):
    mine = save("1753.py", f"import sys\nsys.stdin = open({name})\n{largest.wrong}")
    result = stress.check(mine, collection=collection)
    _, second = result.second_try
    assert (result.verdict, second.verdict) == ("runtime-error", "wrong-answer")
    assert len(second.counterexample.input) == len(largest.least)
    assert "with the input in that file: wrong answer" in str(result)
    assert "fails the sample" not in str(result)


@pytest.mark.needs("pypy")
@pytest.mark.without("the line", "shrinking")
@pytest.mark.usefixtures("short_opening")
def test_a_time_limit_is_tried_with_pypy(collection, largest, save):
    save(f"{ROOT}/1753/metadata.yaml", "timeLimitMs: 100")
    slow = "import sys\nfor _ in range(10**12 * (sys.implementation.name != 'pypy')): pass\n"
    result = stress.check(save("1753.py", slow + largest.right), collection=collection, cases=2)
    assert (result.verdict, result.second_try[1].verdict) == ("time-limit", "pass")


def test_each_finding_is_printed_once_and_before_the_next_slow_step(
    collection, largest, save, sullae, monkeypatch
):
    mine = save("1753.py", f"import sys\nsys.stdin = open('input.txt')\n{largest.right}")
    printed, examine = [], stress.checks.examine.examine

    def second_try(*arguments):
        printed.append(sys.stdout.getvalue())
        return examine(*arguments)

    monkeypatch.setattr(stress.checks.examine, "examine", second_try)
    whole = sullae(mine, "--collection", collection, "--cases=5").stdout
    assert ("it crashed here" in printed[0], "also" in printed[0]) == (True, False)
    assert (whole.count("it crashed here"), whole.count("with the input in that file")) == (1, 1)


@pytest.fixture
def study(collection, largest, save):
    for index in range(22):
        save(f"study/{index:02}/1753.py", largest.right)
    save("study/01/1753.py", largest.wrong)
    save("study/02/1753.py", "print('::warning::%, <b>')")
    save("study/03/1753.py", "")
    save("study/1000.py", "print(0)")
    return "study", f"--collection={collection}", "--cases=10", "--jobs=2"


def test_many_files_end_with_totals_and_failures(study, sullae, tmp_path):
    summary = tmp_path / "summary.md"
    ended = sullae(*study, "--html=a.html", "--github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert ended.returncode == 2
    for words in "22 files checked", "1  ✗ fails the sample", "1 file: its problem has no gen":
        assert words in ended.stdout
    assert "21/1753.py" not in ended.stdout
    page = (tmp_path / "a.html").read_text("utf-8")
    assert (page.count("1753.py</td>") > 15, page.count("<section") < 5) == (True, True)
    first, *lines = ended.stdout.splitlines()
    commands = lines[lines.index(f"::{first.removeprefix('::stop-commands::')}::") + 1 :]
    [annotation] = [line for line in commands if "02" in line.partition(",")[0]]
    assert "title=fails the sample%3A unfinished%2C or" in annotation
    assert "::warning::%25, <b>" in annotation
    assert "%, &lt;b&gt;" in summary.read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
def test_after_ctrl_c_the_reports_hold_what_was_done(study, sullae, save, eventually):
    log = save("log", "")
    save("study/08/1753.py", f"open({str(log)!r}, 'w').write('x')\nwhile True: pass")
    process = sullae.start(*study, "--json", "--time-limit=600", "--jobs=1")
    eventually(log.read_text)
    process.send_signal(signal.SIGINT)
    results = json.loads(process.communicate(timeout=100)[0])["results"]
    assert process.returncode == 130
    assert [each["verdict"] for each in results[2:5]] == ["wrong-answer", "error", "pass"]


def test_only_changed_files(study, sullae, save, largest, tmp_path):
    assert "not a git repository" in sullae(*study, "--since=HEAD", env={"LC_ALL": "C"}).stderr
    identity = "-c", "user.name=test", "-c", "user.email=test@example.com"
    for arguments in ("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Start"):
        subprocess.run(["git", *arguments], cwd=tmp_path, check=True)
    assert sullae.json(*study, "--since=HEAD") == (0, [])
    save("study/1000.py", "print(1)")
    summary = tmp_path / "summary.md"
    ended = sullae(*study, "--since=HEAD", "--github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert ended.stderr == "Nothing was checked: each file that changed was skipped.\n"
    for report in ended.stdout, summary.read_text("utf-8"):
        assert "1000.py: its problem has no generator" in report
    save("study/05/1753.py", f"{largest.right}\n")
    save("study/새 풀이/1916.py", largest.right)
    _, results = sullae.json(*study, "--since=HEAD")
    assert [Path(each["candidate"]).parts[1] for each in results] == ["05", "새 풀이"]
    assert "git says" in sullae(*study, "--since=nowhere").stderr


def test_pytest_takes_a_collection(collection, largest, save, tmp_path):
    save("study/1753.py", largest.wrong)
    options = "--stress=study", "--stress-collection=copy", "--ignore=copy"
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", *options]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert "FAILED study/1753.py::stress" in output


@pytest.mark.usefixtures("short_opening")
def test_a_time_limit_that_the_accepted_reference_passes_too(collection, largest, save):
    slow = "import time\nwhile a == [500] and time.process_time() < 0.6: pass\nprint(max(a))"
    save(f"{ROOT}/1753/metadata.yaml", "timeLimitMs: 300")
    save(f"{ROOT}/1753/correct_1.py", largest.read + slow)
    save(f"{ROOT}/1753/generator_1.py", "import random\nprint(1)\nprint(random.randint(496, 500))")
    options = {"collection": collection, "time_limit": 0.3, "cases": 9, "engine": "fresh"}
    result = stress.check(save("1753.py", largest.read + slow), **options)
    assert (result.verdict, "passes the time limit too" in str(result)) == ("pass", True)


def test_a_generator_that_fails_now_and_then_does_not_stop_the_check(collection, largest, save):
    fails = "import sys\nassert int(sys.argv[1]) % 7 != 1\n"
    save(f"{ROOT}/1753/generator_1.py", fails + largest.files["generator"].read_text())
    result = stress.check(save("1753.py", largest.right), collection=collection, cases=150)
    assert (result.verdict, "fails on some draws" in str(result)) == ("pass", True)


def test_an_option_replaces_one_program_of_the_problem_that_was_found(collection, largest, save):
    mine = save("1753.py", largest.read + "print(max(a) % 777)")
    generator = save("gen.py", "print(1)\nprint(777)")
    result = stress.check(mine, collection=collection, generator=generator)
    assert (result.problem, result.counterexample.input) == ("1753 최단경로", "1\n777\n")
    own = {"generator": generator, "reference": largest.files["correct"]}
    assert stress.check(mine, collection=collection, **own).problem == ""
