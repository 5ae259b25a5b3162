from pathlib import Path
from unicodedata import normalize

import pytest

import stress
from stress.problems.finding.recognise import recognise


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
        ("MySWEA/13549.py", []),
        ("spoj/3278.cpp", []),
        ("sweater/13549.py", ["13549"]),
        ("pojo/Boj1697.java", ["1697"]),
        ("bojan/POJ3278.cpp", ["3278"]),
        ("bfs/숨바꼭질3.py", ["13549"]),
        (normalize("NFD", "백준/숨바꼭질 4/main.py"), ["13913"]),
        ("숨바꼭질/숨바꼭질_2.py", ["12851"]),
        ("숨바꼭질.py", ["1697"]),
        ("숨바꼭질/숨바꼭질6.py", []),
        ("s20231/bfs/숨바꼭질5.py", ["17071"]),
        ("CatchThatCow.java", ["3278"]),
        ("B_Two_Buttons.cpp", ["520B"]),
        ("CF520B.cpp", ["520B"]),
        ("CF520-D2-B.py", ["520B"]),
        ("cf520_div2_b.py", ["520B"]),
        ("cf/0520-B.cpp", ["520B"]),
        ("Codeforces/520/B.cpp", ["520B"]),
        ("contest/520/problem/B/main.cpp", ["520B"]),
        ("520/bfs.cpp", []),
        ("1520B.cpp", []),
    ],
)
def test_the_problem_in_a_path(path, names):
    assert recognise(Path("/study", path)).names == names


def test_an_ambiguous_path_says_why():
    assert "names 1697 and 13549; give --problem" in stress.check("/1697_13549.py").message


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
@pytest.mark.parametrize(
    ("name", "source", "names"),
    [
        ("a.py", "# https://www.acmicpc.net/problem/13549\n# 1697과 비슷하다", ["13549"]),
        ("a.py", '"""\n2021-03-14 백준 1697번\n"""', ["1697"]),
        ("1230/a.cpp", "#include <cstdio>\n// boj.kr/12851", ["12851"]),
        ("A.java", "package a;\nimport java.io.*;\n/**\n * BOJ 13913\n */", ["13913"]),
        ("a.cpp", "// https://codeforces.com/problemset/problem/520/B", ["520B"]),
        ("a.cpp", "// http://poj.org/problem?id=3278", ["3278"]),
        ("a.py", "# 백준 3278", []),
        ("a.py", "# 5014, which is like 1697", []),
        ("a.py", "n = 0\n# 1697", []),
        ("a.c", "#define SEED 1697", []),
        ("5014.py", "# like https://www.acmicpc.net/problem/1697", []),
        ("숨바꼭질.py", "graph[a].append(b)", []),
        ("숨바꼭질.py", "# 6118\nq.append(x * 2)", []),
        ("숨바꼭질.py", "graph.append(x * 2)", ["1697"]),
    ],
)
def test_the_problem_in_a_file(name, source, names, encoding, save):
    assert recognise(save(name, source.encode(encoding))).names == names
