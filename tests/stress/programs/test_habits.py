"""Files with less usual habits, and what each should be told."""

import json
import re
import sys
from pathlib import Path

import pytest

import stress
from stress.programs import languages

SAVED = Path(__file__).parents[2] / "submissions/as-saved"
FEW = {"cases": 12, "seed": 0}
needs = pytest.mark.needs


def files(*names):
    return [pytest.param(SAVED / name, marks=needs(name.split(".")[1]), id=name) for name in names]


@pytest.mark.parametrize(
    "file",
    files(
        "1697_dev_stdin.js", "1697_signed_char.c", "13549_avx2.c", "1697.ts", "1697.mjs", "1697.rb"
    ),
)
@pytest.mark.without("hints")
def test_it_passes(file):
    result = stress.check(file, **FEW)
    assert (result.verdict, result.how.standard) == ("pass", "")


@needs("js")
@pytest.mark.parametrize("path", ["./dev/stdin", "dev/stdin"])
def test_a_relative_stdin_stays_warm(path, save, programs):
    result = stress.check(save("13549.js", programs["right.js"].replace("/dev/stdin", path)), **FEW)
    assert (result.verdict, result.how.engine) == ("pass", "a new context for each input")


@needs("c++")
@pytest.mark.parametrize(("name", "standard"), [("visit", "C++14"), ("cpp23", "C++23")])
def test_the_standard_that_was_needed_is_named(name, standard, save):
    text = (SAVED / f"1697_{name}.cpp").read_text("utf-8")
    few_headers = "<iostream>\n#include <queue>\n#include <variant>"  # It is built four times.
    file = save("1697.cpp", text.replace("<bits/stdc++.h>", few_headers))
    for _ in "built", "cached":
        result = stress.check(file, case=(5, 17))
        assert (result.verdict, f"built as {standard}" in str(result)) == ("pass", True)


@needs("c")
def test_c_that_newer_compilers_reject(save):
    text = """f(x) { int *p = x; if (x < 0) return; return x; }
main() { int n, k; scanf("%d %d", &n, &k); printf("%d", abs(f(n) - k)); return 0; }"""
    assert stress.check(save("1697.c", text), case=(9, 2)).passed


@needs("java")
@pytest.mark.without("hints")
def test_a_korean_class_where_java_writes_cp949(monkeypatch):
    flags = (f"-D{name}.encoding=EUC-KR" for name in ("file", "sun.stdout", "sun.stderr", "stderr"))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", " ".join(flags))
    assert stress.check(SAVED / "13549_korean_class.java", case=(5, 17)).passed


@needs("java")
def test_java_is_told_that_it_is_on_the_judge(save):
    text = """class Main { public static void main(String[] a) {
System.out.print(System.getProperty("BOJ")); } }"""
    assert stress.check(save("1697.java", text), case=(1, 2)).passed


@needs("pypy")
@pytest.mark.without("hints")
def test_a_first_line_that_asks_for_pypy(save, programs):
    assert stress.check(SAVED / "1697_pypy.py", **FEW).passed
    text = "#!/usr/bin/env pypy3\nimport sys\nprint(int('PyPy' in sys.version))"
    assert stress.check(save("1697.py", text), case=(1, 2)).passed
    assert not stress.check(save("1697.py", text), case=(1, 2), language="python").passed


@needs("kotlin")
def test_an_old_kotlin_is_not_the_users_fault():
    result = stress.check(SAVED / "1697_continue.kt", case=(5, 17))
    if " 1.3" in languages.ALL["kotlin"].installed_version():
        assert result.exit_status == 2
        assert "Kotlin 1.3 is older than the judge's" in result.message
        assert "1697_continue.kt:9" in result.message
    else:
        assert result.passed


@needs("java")
def test_a_solution_in_two_files(sullae):
    ended = sullae(SAVED / "1697_two_files")
    assert ended.stdout.count("compile error") == 1
    assert "It needs Walk.java, but the judge takes one file" in ended.stdout
    assert "Walk.java: is a module that Main.java uses" in ended.stdout


def test_a_python_module_beside_a_solution(sullae, save, programs):
    save("13549/main.py", 'import walk, bfs\n"""\nfrom idea to code\n"""')
    save("13549/walk.py", "def least(n, k): ...")
    save("13549/idea.py", "print(2)")
    save("13549/bfs.py", programs["right.py"])
    report = json.loads(sullae("13549", "--max=1", "--json").stdout)
    assert [Path(each["path"]).name for each in report["skipped"]] == ["walk.py"]
    assert "It needs walk.py" in sullae("13549/main.py").stdout
    assert len(sullae.json("13549", "--max=1", "--exclude=main.py")[1]) == 3


def test_a_data_file_is_not_taken_for_a_second_source_file(save):
    save("data.py", "x = 1")
    assert not stress.check(save("1697.py", "open('data.txt')"), case=(1, 2)).outcome.advice


@needs("c++")
def test_a_header_of_intrinsics_that_are_never_called(save, programs):
    text = f'#pragma GCC target("avx2")\n#include <immintrin.h>\n{programs["right.c"]}'
    assert stress.check(save("13549.cpp", text), case=(5, 17)).passed


@needs("cs")
@pytest.mark.parametrize(("member", "status"), [("static int[]? a;", 2), ("int a = typo;", 1)])
def test_only_newer_c_sharp_is_excused(member, status, save):
    text = f"class A {{ {member} static void Main() {{}} }}"
    assert stress.check(save("1697.cs", text)).exit_status == status


@needs("js")
@pytest.mark.parametrize(
    "read",
    [
        'fs.createReadStream(path, "utf8").on("data", show)',
        'fs.readFile(path, "utf8", (_, text) => show(text))',
        'require("fs/promises").readFile(path, "utf8").then(show)',
    ],
)
def test_other_ways_to_read_a_relative_stdin(read, save):
    text = 'const fs = require("fs"), path = "./dev/stdin", show = (text) => console.log(text[0]);'
    assert stress.check(save("1697.js", text + read), case=(1, 2)).passed


@pytest.mark.without("hints")
def test_a_crash_in_a_thread_is_shown():
    result = stress.check(SAVED / "1697_thread_crash.py", case=(0, 100000))
    assert "IndexError" in str(result)
    assert result.counterexample.line == 14


@needs("c++")
def test_output_that_goes_to_a_file():
    place = stress.check(SAVED / "1697_writes_a_file.cpp", **FEW).diagnosis.place
    assert (place.line, "writes to output.txt" in place.about) == (10, True)


@needs("c")
def test_a_main_that_returns_no_value():
    result = stress.check(SAVED / "1697_void_main.c", **FEW)
    if not result.passed:  # The status is whatever a register holds, and Clang makes that 0.
        assert "the output was right, but `main` returns no value" in str(result)
    assert result.verdict == "runtime-error" or "clang" in languages.C.installed_version()


@pytest.mark.without("hints")
def test_a_blank_line_can_be_seen():
    report = str(stress.check(SAVED / "1697_blank_line.py", case=(0, 0)))
    assert re.search(r"got +\(blank line\) .*\n +0\n", report)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hs", "13549.hs: .hs is not one of our languages; give --run"),
        ("hs/13549.hs", ".hs is not one of our languages; give --run"),
        ("book", "13549.ipynb: it is a notebook"),
        ("book/13549.ipynb --language python", "it is a notebook"),
        ("post", "13549.md: it is a post"),
        ("mixed/13549.py 13549", "write --problem 13549"),
        ("mixed --run nowhere", "has .hs and .py files, and --run is one command"),
        ("mixed --run ruby --exclude *.hs", "13549.py: is not in the language of ruby"),
    ],
)
def test_a_message_says_what_is_really_the_matter(arguments, words, sullae, save):
    for name in "hs/13549.hs book/13549.ipynb post/13549.md mixed/13549.py mixed/13549.hs".split():  # noqa: SIM905
        save(name, "x")
    ended = sullae(*arguments.split())
    assert (ended.returncode, words in ended.stderr) == (2, True)
    assert "names a problem" not in ended.stderr


@needs("ruby")
def test_a_command_gets_only_its_own_languages_files(sullae, save, programs):
    for suffix in "rb", "py", "c":
        save(f"study/13549.{suffix}", programs[f"right.{suffix}"])
    for option, suffix in ("--run=ruby", "rb"), ("--language=python", "py"):
        status, [result] = sullae.json("study", option, "--max=1")
        assert (status, result["candidate"][-2:]) == (0, suffix)


def test_a_commands_runtime_may_take_more_memory_than_the_problem_allows(save, programs):
    file = save("13549.x", f"runtime = bytearray(600 * 2**20)\n{programs['right.py']}")
    assert stress.check(file, run=f'"{sys.executable}"', case=(5, 17)).passed


def test_a_pattern_that_the_shell_left_is_expanded(sullae, save, programs):
    for name in "[a]/13549.py", "[a]/13549_b.py", "[a]/13549.txt":
        save(name, programs["right.py"])
    assert len(sullae.json("[a]/*.py", "--max=1")[1]) == 2


@pytest.mark.parametrize(("variant", "seconds"), [("520B", 2), (3278, 2), (1697, 8)])
@pytest.mark.without("hints")
def test_only_baekjoon_gives_extra_time(variant, seconds, save):
    assert stress.check(save("a.py", "print(1)"), variant, case=(1, 2)).costs.time_limit == seconds
