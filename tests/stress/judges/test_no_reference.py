import pytest

import stress
from stress.programs.languages.definition import Language

NUMBER = "import random\nprint(random.randint(1, 50))"
GRAPH = """#include "testlib.h"
#include <algorithm>
#include <set>
int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000, "N");
    inf.readSpace();
    int m = inf.readInt(0, std::min(n * (n - 1) / 2, 3000), "M");
    inf.readEoln();
    std::set<std::pair<int, int>> edges;
    while (m--) {
        int u = inf.readInt(1, n, "u");
        inf.readSpace();
        int v = inf.readInt(1, n, "v");
        inf.readEoln();
        ensure(u != v && edges.insert(std::minmax(u, v)).second);
    }
    inf.readEof();
}
"""
FILES = "import sys\ngiven, output, answer = (open(name).read() for name in sys.argv[1:])\n"


@pytest.fixture
def check(save):
    def check(mine, checker=None, **options):
        tools = {"generator": save("g.py", NUMBER), "checker": checker and save("c.py", checker)}
        return stress.check(save("a.py", mine), **{"cases": 12, "seed": 1} | tools | options)

    return check


def test_a_checker_alone(judges):
    folder = judges / "derangement"
    tools = {"generator": folder / "gen_n.py", "checker": folder / "chk.py"}
    found = stress.check(folder / "der.py", **tools).counterexample
    assert (found.verdict, found.input, found.minimal) == ("wrong-answer", "3\n", "proved")
    (folder / "der.py").write_text("n = int(input())\nprint(*range(2, n + 1), 1)")
    result = stress.check(folder / "der.py", **tools)
    assert (result.passed, result.thin) == (True, False)


@pytest.mark.parametrize(
    ("checker", "words"),
    [
        ("sys.exit(int(output) != int(answer))", "needs a right one"),
        ("print('points', int(output) - int(answer), file=sys.stderr); sys.exit(7)", "needs a"),
        ("", "accepts any output"),
    ],
)
def test_a_checker_that_cannot_judge_alone_gives_a_thin_pass(checker, words, check):
    assert words in check("print(input())", FILES + checker).thin_because


def test_a_checker_that_crashes_is_not_the_users_fault(check):
    result = check("print(input())", FILES + "undefined")
    assert (result.verdict, "NameError" in result.message) == ("error", True)


def test_a_score_of_the_distance_judges_only_equal_outputs(check, save):
    score = FILES + "print('points', abs(int(output) - int(answer)), file=sys.stderr); sys.exit(7)"
    result = check("print(max(int(input()), 2))", score, reference=save("r.py", "print(input())"))
    assert (result.passed, result.thin, result.outcome.unjudged.input) == (True, True, "1\n")


def test_with_no_judge_a_pass_is_thin_and_says_what_to_give(check):
    result = check("print('anything')")
    assert result.thin_because == "answers were not checked, but only crashes and limits"
    assert "give --reference or --checker" in str(result)


def test_a_failed_assert_needs_no_judge_and_gets_no_edit_of_the_logic(check):
    result = check("n = int(input())\nassert n < 17", cases=None, repair=600)
    assert (result.verdict, result.counterexample.input) == ("runtime-error", "17\n")
    assert (result.diagnosis.place.line, result.repair) == (2, None)
    assert "expected" not in str(result)


@pytest.mark.needs("c++")
@pytest.mark.without("large shrinking")
def test_a_collections_problem_with_no_reference(judges, save, programs):
    save("copy/11724/validator.cpp", GRAPH)
    save("copy/11724/testlib.h", programs["testlib.h"])
    result = stress.check(judges / "11724_rec.py", collection=judges / "copy", budget=0.01, large=1)
    assert result.verdict == "runtime-error"
    assert "RecursionError" in result.counterexample.errors


def test_a_collections_reference_whose_compiler_is_missing(save, monkeypatch):
    save("copy/1000/correct.kt", "fun main() = println(readLine())")
    save("copy/1000/sample_1.in", "5\n")
    save("copy/1000/sample_1.out", "5\n")
    folder = save("copy/1000/generator.py", NUMBER).parents[1]
    monkeypatch.setattr(Language, "is_installed", lambda self: self.name != "kotlin")
    result = stress.check(save("1000.py", "print(input())"), collection=folder, cases=9)
    assert (result.thin, result.cases, "were left out" in str(result)) == (True, 9, True)
    assert stress.check(save("1000.py", "print(0)"), collection=folder).verdict == "wrong-answer"
