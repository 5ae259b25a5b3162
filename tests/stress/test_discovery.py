from pathlib import Path

import pytest

from stress.discovery import problem_of, problems, solutions
from stress.verdict import CheckError


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("1697.py", ["1697"]),
        ("13549/main.cpp", ["13549"]),
        ("BOJ_13549_숨바꼭질3.java", ["13549"]),
        ("백준/Gold/12851.\u2005숨바꼭질\u20052/숨바꼭질\u20052.cc", ["12851"]),
        ("(01000~01999)/(01697) 숨바꼭질.cpp", ["1697"]),
        ("1697/2021_0314.py", ["1697"]),
        ("1697/13549.py", ["13549"]),
        ("codeforces/520b.cpp", ["520B"]),
        ("poj/3278.cpp", ["3278"]),
        ("1697_13549.py", ["1697", "13549"]),
        ("11697.py", []),
        ("169700.py", []),
        ("1697/6118.py", []),
        ("6118.\u2005숨바꼭질/숨바꼭질.py", []),
        ("백준/Gold/3278. 다른 문제/main.py", []),
        ("leetcode/1697.py", []),
        ("SWEA/13549.py", []),
    ],
)
def test_the_problem_in_a_path(path, names):
    assert problems(Path("/study", path)) == names


def test_an_ambiguous_path_says_why():
    with pytest.raises(CheckError, match="names 1697 and 13549; give --variant"):
        problem_of(Path("/1697_13549.py"))


def test_what_a_walk_leaves_alone(save, tmp_path):
    kept = [save("13549/main.CPP", "x"), save("a/1697.py", "x")]
    for name in ("13549/main", "13549/README.md", ".git/1697.py", "env/lib/1697.py", "6118.py"):
        save(name, "x")
    save("env/pyvenv.cfg", "")
    save("drafts/1697.py", "x")
    save("a/1697_old.py", "x")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert list(solutions(tmp_path, ["drafts/", "*_old.py"])) == kept
