"""A statement reaches the user: how it is found, what it gives, and how that is shown."""

import json
import re
import shlex
import subprocess
import sys

import pytest

import stress

READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))"
CRASHES = READ + "print(max(a) + 0 // (len(a) - 1))"
UNBOUNDED = "The second line contains $n$ integers $a_1, a_2, \\ldots, a_n$."
MANY_TESTS = (
    "The first line contains the number of test cases $t$. "
    "The first line of each test case contains"
)
QUICK = "--cases=300", "--seed=1", "--large=0"
WITH_BRUTE = "mine.py", "--reference=brute.py", *QUICK
HUB = "# [Bronze V] 최댓값 - 9001\n\n[문제 링크](https://www.acmicpc.net/problem/9001)\n\n"

pytestmark = pytest.mark.without("hints", "the line")


@pytest.fixture(autouse=True)
def _programs(save):
    save("mine.py", READ + "print(max(a) + (len(a) == 2))")
    save("brute.py", READ + "print(sorted(a)[-1])")


def command_in(said):
    [command] = re.findall(r"(?:sullae|-m stress) (.*)", said)
    return shlex.split(command)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_it_gives_the_title_the_limits_the_samples_and_the_inputs(encoding, save, statement):
    page = save("page.txt", statement().replace("\n", "\r\n").encode(encoding))
    result = stress.check(
        page.with_name("mine.py"), statement=page, reference=page.with_name("brute.py"), seed=1
    )
    assert (result.verdict, result.counterexample.input) == ("wrong-answer", "2\n1 1\n")
    assert (result.problem, len(result.samples)) == ("Largest", 2)
    assert result.costs.time_limit >= 3


def test_the_reading_that_is_shown_can_be_given_back(sullae, save, statement):
    save("page.md", statement())
    save("mine.py", RIGHT)
    ended = sullae(*WITH_BRUTE, "--statement=page.md")
    [shown] = re.findall(r"(?s)read as (.*?)\n(?:\n|  \w)", ended.stdout)
    save("constraints.txt", shown.replace("\n" + " " * 13, "\n").strip())
    _, [first] = sullae.json(*WITH_BRUTE, "--statement=page.md")
    _, [second] = sullae.json(*WITH_BRUTE, "--constraints=constraints.txt")
    assert (first["thin"], first["statement"]["unread"], second["statement"]) == (False, [], None)
    assert first["ranges"] == second["ranges"] != {}


def test_one_on_stdin_can_be_run_again(sullae, save, statement):
    with save("page.md", statement()).open() as page:
        ended = sullae(*WITH_BRUTE, "--statement=-", stdin=page)
    again = sullae(*command_in(ended.stdout))
    assert (ended.returncode, again.returncode) == (1, 1)
    assert "Largest  wrong answer" in again.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--statement=-", "--input=-"], "cannot both be stdin"),
        (["--statement=notes.md"], "notes.md is not a statement"),
        (["--statement=page.md", "--problem=1697"], "no meaning for a hide-and-seek problem"),
        (["--statement=game.md"], "is interactive; give --interactor"),
        (["--statement=page.html", "--html=page.html"], "not a report to overwrite"),
    ],
)
def test_it_is_refused(arguments, words, sullae, save, statement):
    save("page.md", statement())
    save("notes.md", "# Notes\n\nSolve one a day.")
    save("page.html", statement())
    save("game.md", statement("This is an interactive problem."))
    ended = sullae("mine.py", *arguments)
    assert (ended.returncode, words in ended.stderr) == (2, True)


@pytest.mark.parametrize("arguments", [["page.md"], ["mine.py", "B.TXT", "--reference=brute.py"]])
def test_one_that_is_given_as_a_solution_is_named(arguments, sullae, save, statement):
    save("page.md", statement())
    save("B.TXT", statement())
    ended = sullae(*arguments)
    assert (ended.returncode, "is a statement, not a program" in ended.stderr) == (2, True)


def test_what_the_user_gives_comes_first(sullae, save, statement):
    save("page.md", statement(statement.unread))
    constraints = "--constraints=n; a[n]; 2 <= n <= 4; 0 <= a <= 9"
    status, [result] = sullae.json(*WITH_BRUTE, "--statement=page.md", constraints)
    assert (status, result["verdict"], result["statement"]) == (1, "wrong-answer", None)
    assert (result["counterexample"]["input"], len(result["samples"])) == ("2\n0 0\n", 2)
    assert any("says of the input was not used" in note for note in result["notes"])


def test_all_that_is_missing_is_in_one_message_with_the_next_command(sullae, save, statement):
    save("page.md", statement(numbers=UNBOUNDED))
    ended = sullae("mine.py", "--reference=brute.py", "--statement=page.md")
    assert (ended.returncode, ended.stdout, "the bounds of a" in ended.stderr) == (2, "", True)
    filled = [e.replace("? <=", "1 <=").replace("?", "9") for e in command_in(ended.stderr)]
    assert "Largest  wrong answer" in sullae(*filled, *QUICK).stdout


@pytest.mark.parametrize("name", ["mine.md", "MINE.txt", "README.md", "problem.html"])
def test_one_beside_the_solution_is_used(name, sullae, save, statement):
    save(name, statement())
    assert sullae.json(*WITH_BRUTE)[1][0]["verdict"] == "wrong-answer"


def test_one_in_a_problem_folder_is_used(sullae, save, statement):
    save("largest/statement.md", statement())
    save("largest/correct.py", RIGHT)
    _, [result] = sullae.json("mine.py", "--problem=largest", *QUICK)
    assert result["counterexample"]["input"] == "2\n1 1\n"


def test_one_that_may_be_another_programs_is_only_suggested(sullae, save, statement):
    save("README.md", statement())
    save("other.py", RIGHT)
    ended = sullae("mine.py")
    assert (ended.returncode, command_in(ended.stderr)[-2:]) == (2, ["--statement", "README.md"])


def test_a_readme_that_is_no_statement_is_not_mentioned(sullae, save):
    save("README.md", "# My solutions\n\nOne a day.")
    ended = sullae(*WITH_BRUTE, "--constraints=n; a[n]; 1 <= n <= 4; 0 <= a <= 9")
    assert (ended.returncode, "README" in ended.stdout) == (1, False)


def test_one_that_was_found_never_stops_a_check(sullae, save, statement):
    save("mine.md", statement(numbers=UNBOUNDED))
    status, [result] = sullae.json("mine.py")
    assert (status, result["thin_because"]) == (0, "only the samples ran")
    assert "? <= a" in result["draft"]
    assert "missing    the bounds of a" in sullae("mine.py").stdout

    too_narrow = "--constraints=n; a[n]; 1 <= n <= 2; 0 <= a <= 9"
    status, [result] = sullae.json(*WITH_BRUTE, too_narrow)
    assert (status, result["verdict"]) == (1, "wrong-answer")
    assert any(note.startswith("the statement was left out") for note in result["notes"])


@pytest.fixture
def repository(save, statement):
    """As BaekjoonHub saves it, with no samples."""
    page = HUB + statement(samples=[])
    for folder, code, readme in [
        ("1. right", RIGHT, page),
        ("2. crashes", CRASHES, page),
        ("3. misread", "a, b = input().split()", page),
        ("4. unbounded", RIGHT, HUB + statement(samples=[], numbers=UNBOUNDED)),
    ]:
        save(f"백준/{folder}/README.md", readme)
        save(f"백준/{folder}/{folder[3:]}.py", code)


def test_a_repository_is_searched_with_nothing_typed(repository, sullae):
    ended = sullae("백준", "--json", *QUICK)
    report = json.loads(ended.stdout)
    right, crashes = report["results"]
    assert (ended.returncode, right["verdict"], crashes["verdict"]) == (1, "pass", "unconfirmed")
    assert "no sample tested how the statement was read" in right["missing"]
    assert (right["compared"], crashes["counterexample"]["input"]) == ([], "1\n1\n")
    unbounded, misread = (each["reason"] for each in report["skipped"])
    assert ("could not be read" in unbounded, "may have been misread" in misread) == (True, True)


def test_pytest_searches_it_too(repository, tmp_path):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", "--stress", "백준"]
    command += "--stress-budget", "0.3"
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "1 failed, 1 passed, 1 skipped" in ended.stdout


def test_watch_sees_the_statement(sullae, save, statement):
    page = save("mine.md", statement())
    process = sullae.start(*WITH_BRUTE, "--watch")

    def verdict():
        return next(line for line in process.stdout if "mine.py  Largest" in line)

    assert "wrong answer" in verdict()
    save("new", statement().replace("1 \\le n", "3 \\le n")).replace(page)
    assert "pass" in verdict()


def test_a_limit_that_we_supplied_makes_a_pass_thin(sullae, save, statement):
    page = statement(samples=[("2\n2\n5 9\n3\n1 2 3", "9\n3")])
    save("mine.md", page.replace("The first line contains", MANY_TESTS))
    for name in "mine.py", "brute.py":
        save(name, f"# {name}\nfor _ in range(int(input())):\n " + RIGHT.replace("\n", "\n "))
    ended = sullae(*WITH_BRUTE)
    assert "we found no such limit in the statement, and chose t <= " in ended.stdout
    assert (ended.stdout[0], "supplied" in ended.stdout) == ("~", True)


def test_the_reader_is_imported_only_for_a_statement():
    code = "import sys, stress.frontends.command; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [e for e in modules if ".statements." in e] == ["stress.problems.statements.page"]


def test_a_function_is_read_with_its_signature(sullae, save):
    save(
        "README.md",
        "# Largest\n\nReturn the largest of `nums`.\n\n**Example 1:**\n\n"
        "```\nInput: nums = [1,5,2]\nOutput: 5\n```\n\n**Constraints:**\n\n"
        "- `1 <= nums.length <= 50`\n- `-9 <= nums[i] <= 9`\n",
    )
    save("mine.py", "def solution(nums):\n    return max(0, *nums)")
    save("brute.py", "def solution(nums):\n    return max(nums)")
    _, [result] = sullae.json(*WITH_BRUTE)
    assert (result["verdict"], result["counterexample"]["input"]) == ("wrong-answer", "[-1]\n")


def test_a_draft_with_a_block_goes_in_a_file(sullae, save, statement):
    page = statement(numbers=UNBOUNDED, samples=[("2\n2\n5 9\n3\n1 2 3", "9\n3")])
    save("page.md", page.replace("The first line contains", MANY_TESTS))
    ended = sullae("mine.py", "--statement=page.md")
    assert ("tests:" in ended.stderr, command_in(ended.stderr)[-1]) == (True, "constraints.txt")


@pytest.mark.parametrize(
    ("given", "said"),
    [("brute.py", "brute.py is a program"), ("https://example.com/1", "works offline")],
)
def test_what_is_no_page_is_refused_for_what_it_is(given, said, sullae):
    ended = sullae("mine.py", "--statement", given)
    assert (ended.returncode, said in ended.stderr) == (2, True)
