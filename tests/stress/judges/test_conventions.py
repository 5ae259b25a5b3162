import pytest

import stress
from stress.judges.compare import Comparison

PAIRS = "import random\nprint(random.randint(1, 99), random.randint(1, 99))"
ADD = "print(sum(map(int, input().split())))"
BY_FILES = "print(sum(map(int, open('add.in').read().split())), file=open('add.out', 'w'))"

pytestmark = pytest.mark.without("shrinking", "a second try", "hints")


@pytest.fixture
def check(save):
    def check(mine, reference=ADD, name="a.py", **options):
        tools = {"generator": save("g.py", PAIRS), "reference": save("r.py", reference + "  # r")}
        return stress.check(save(name, mine), cases=12, **tools, **options)

    return check


def test_the_hint_names_ignore_case_with_which_it_passes(judges, sullae):
    tools = "--generator=group/gen.py", "--reference=remove_one/brute.py", "--cases=30"
    ended = sullae("remove_one/ok_case.py", *tools)
    assert (ended.returncode, "give --ignore-case" in ended.stdout) == (1, True)
    assert sullae("remove_one/ok_case.py", *tools, "--ignore-case").returncode == 0
    assert "--ignore-case" not in sullae("group/member1.py", *tools, "--cases=999").stdout


def test_the_hint_names_a_tolerance_with_which_it_passes(check):
    third = "print(round(int(input().split()[0]) / 3 + 1 / 7, {}))"
    assert "give --tolerance 1e-6" in str(check(third.format(7), third.format(12)))
    assert check(third.format(7), third.format(12), tolerance=1e-6).passed
    assert "--tolerance" not in str(check("print(500.5)", third.format(12)))


@pytest.mark.parametrize("reference", [ADD, BY_FILES], ids=["streams", "files"])
def test_files_in_place_of_stdin_and_stdout(reference, check):
    assert check(BY_FILES, reference, files=("add.in", "add.out")).passed


def test_with_files_stdout_does_not_count(check):
    mine = BY_FILES.replace(", file=open('add.out', 'w')", "")
    assert "did not write add.out" in str(check(mine, files=("add.in", "add.out")))


def test_an_earlier_runs_file_is_not_taken_for_the_output(check):
    mine = f"if open('add.in').read() == '1 1\\n': {BY_FILES}"
    assert not check(mine, "print(2)", files=("add.in", "add.out")).passed


def test_without_the_option_the_report_names_it(check):
    assert "--files" in str(check(ADD[:-1] + ", file=open('add.out', 'w'))"))


@pytest.mark.parametrize("names", [("../a", "b"), ("a", "a"), ("a", "")])
def test_files_stay_in_the_programs_folder(names, check):
    with pytest.raises(stress.CheckError, match="two different names"):
        check(ADD, files=names)


@pytest.mark.parametrize("name", ["input.txt", "C:/Users/me/input.txt"])
def test_a_reference_that_opens_a_file_gets_the_input_there(name, check):
    result = check(ADD, f"import sys\nsys.stdin = open('{name}')\n{ADD}")
    assert (result.passed, result.cases, result.ran.dropped) == (True, 12, ())


@pytest.mark.needs("c++")
@pytest.mark.usefixtures("short_opening")
def test_a_header_on_the_include_path_and_a_change_to_it(check, save, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", "library")
    save("library/mine/all", '#include <cstdio>\n#include "add.h"\n')
    mine = (
        '#include <mine/all>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", SUM); }'
    )
    for sign, verdict in ("+", "pass"), ("-", "wrong-answer"):
        save("library/mine/add.h", f"#define SUM a {sign} b\n")
        assert check(mine, name="a.cpp", engine="fresh").verdict == verdict


def test_two_numbers_of_very_many_digits_can_be_compared():
    assert Comparison().complaint("", "1" * 300_000 + "x", "1" * 300_000 + "y") == ""
