"""A file with nothing else gets the one command that would check it."""

import re
import shlex

import pytest

from stress.reports import console
from stress.reports.folding import Screen

SUM = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a))"

pytestmark = pytest.mark.without("hints", "the line")


@pytest.fixture
def advised(sullae, monkeypatch, tmp_path):
    """All that is said on a narrow terminal, and the command's arguments."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(console, "screen", lambda stderr=False: Screen(40, 24))

    def advised(*arguments):
        ended = sullae(*arguments)
        assert (ended.returncode, ended.stdout) == (2, "")
        [command] = re.findall(r"(?m)^    sullae (.*)", ended.stderr)
        return " ".join(ended.stderr.split()), shlex.split(command)

    return advised


def test_following_the_advice_finds_the_bug(advised, sullae, save, statement):
    save("my file.py", SUM)
    said, arguments = advised("my file.py")
    assert "as brute.py" in said
    assert "page into statement.txt" in said
    assert "with --problem" in said
    save("brute.py", SUM.replace("sum", "max"))
    save("statement.txt", statement())
    assert sullae(*arguments).returncode == 1


def test_a_function_gets_a_draft_too(advised, sullae, save):
    save("mine.py", "def solution(a): return a[-1]")
    said, _ = advised("mine.py")
    assert "with --problem" not in said
    save("brute.py", "def solution(a): return a[0]")
    filled = said.rpartition("--constraints:")[2].replace("? <=", "1 <=").replace("?", "5")
    assert sullae("mine.py", "--reference=brute.py", "--constraints", filled).returncode == 1


def test_files_beside_it_are_used(advised, save):
    for name in "a/mine.cpp", "a/Brute.py", "a/gender.py", "a/constraints.txt":
        save(name, "1")
    said, arguments = advised("a/mine.cpp")
    assert arguments[1:] == ["--reference", "a/Brute.py", "--constraints", "a/constraints.txt"]
    assert "Save" not in said
    assert "for this problem: a/Brute.py, a/constraints.txt" in said
    save("a/gen.py", "1")
    assert advised("a/mine.cpp")[1][3:] == ["--generator", "a/gen.py"]


def test_a_baekjoon_file_needs_the_collection(advised, save):
    save("1753.py", SUM)
    said, arguments = advised("1753.py")
    assert ("git clone" in said, arguments) == (True, ["1753.py", "--collection", "testcase-ac"])
    save("testcase-ac/README.md", "")
    said, arguments = advised(save("a.py", SUM).name, "--problem=1753")
    assert ("git clone" in said, arguments[1:3]) == (False, ["--problem", "1753"])


def test_a_missing_file_does_not_stop_the_others(sullae, save):
    _, results = sullae.json("nowhere/a.py", save("1697.py", "print(0)"), "--max=0")
    assert [each["verdict"] for each in results] == ["error", "pass"]
    assert "no such file" in results[0]["message"]
