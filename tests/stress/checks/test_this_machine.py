"""A fault of this machine's compiler, processor or Python is never the user's."""

import os
import sys
from unittest import mock

import pytest

import stress
from stress.model import values

pytestmark = pytest.mark.without("shrinking", "hints")


def test_an_installed_package_may_be_imported_except_on_baekjoon(largest, save, tmp_path):
    mine = f"import numpy\n{largest.read}print(numpy.max(a))"
    assert largest.check(mine, cases=20).passed
    for role in "generator", "correct":
        save(f"all/1234/{role}.py", largest.files[role].read_text())
    result = stress.check(save("1234.py", mine), collection=tmp_path / "all", cases=20)
    assert "No module named 'numpy'" in result.counterexample.errors


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("import not_installed.anywhere", "-m pip install not_installed`"),
        ("import itertools; vars(itertools).pop('batched', 0); itertools.batched", "a newer one"),
    ],
)
def test_what_is_not_installed_is_an_error_with_its_cure(line, cure, largest):
    result = largest.check(f"{line}\n{largest.right}")
    assert (result.exit_status, result.message.endswith(cure)) == (2, True)


def test_newer_syntax_is_no_compile_error(largest):
    result = largest.check(f"""{largest.read}print(f"{{"".join(str(max(a)))}}")""", cases=5)
    assert result.verdict == ("pass" if sys.version_info >= (3, 12) else "error")


@pytest.mark.needs("c++")
def test_a_multiply_and_an_add_are_rounded_apart_as_on_x86(save):
    code = """#include <cstdio>
        int main() { double a, b, c, d; scanf("%lf %lf %lf %lf", &a, &b, &c, &d);
            printf("%d", a * d - b * c == 0); }"""
    tools = {"reference": save("b.py", "print(1)"), "input": save("1.txt", "0.1 0.3 0.1 0.3")}
    assert stress.check(save("a.cpp", code), **tools).passed


@pytest.mark.needs("go")
@pytest.mark.parametrize(
    ("machine", "verdict"), [("x86_64", "wrong-answer"), ("arm64", "unconfirmed")]
)
def test_go_cannot_be_told_to(machine, verdict, save, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: machine)
    code = """package main
        import "fmt"
        func main() { var x float64; fmt.Scan(&x); fmt.Println(x * x) }"""
    tools = {"reference": save("b.py", "print(1)"), "input": save("1.txt", "3")}
    assert stress.check(save("a.go", code), **tools).verdict == verdict


@pytest.mark.skipif(sys.platform == "win32", reason="its stack is too small")
@pytest.mark.parametrize("start", ["main()", "threading.Thread(target=main).start()"])
def test_a_recursion_through_c_goes_as_deep_as_the_program_allows(start, save):
    code = f"""import functools, sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(2**28)
depth = functools.cache(lambda n: n and depth(n - 1) + 1)
def main(): print(depth(int(input())))
{start}"""
    tools = {"reference": save("b.py", "print(input())"), "input": save("1.txt", "20000")}
    assert stress.check(save("a.py", code), **tools).passed


@pytest.mark.parametrize(
    ("expected", "actual", "are_equal"),
    [
        (9.043820750088045e19, 9.043820750088043e19, True),
        (1000.0, 1000.001, True),
        (1e10, 1e10 + 1, False),
        (10**18, 10**18 + 1, False),
    ],
)
def test_a_whole_float_may_differ_by_its_rounding(expected, actual, are_equal):
    assert values.are_equal(expected, actual, None) is are_equal


def test_a_module_is_known_by_its_text_and_not_its_time(largest, save):
    save("helper.py", "from deep import more")

    def check(more):
        os.utime(save("deep.py", f"more = {more}"), (1, 1))
        reference = f"from helper import more\n{largest.read}print(max(a) + more)"
        return largest.check(largest.right, reference=reference, cases=20)

    with mock.patch("stress.search.trust.audit_is_due", return_value=False):
        assert (check(0).verdict, check(1).verdict) == ("pass", "wrong-answer")
