"""The problem matcher of examples/tasks.json, on real reports."""

import json
import subprocess

import pytest

# VS Code runs the pattern in JavaScript, on each line of the terminal.
MATCH = """
const { pattern, lines } = JSON.parse(require("fs").readFileSync(0));
const found = lines.map((line) => new RegExp(pattern.regexp).exec(line)).filter(Boolean);
const parts = ["file", "line", "severity", "message"];
console.log(JSON.stringify(found.map((each) => parts.map((part) => each[pattern[part]]))));
"""
READ = "n, k = map(int, input().split())\n"

pytestmark = [pytest.mark.needs("javascript"), pytest.mark.without("a second try")]


@pytest.fixture
def problems(sullae, examples):
    """Run the task on a file. Returns each problem's line, severity and message."""
    [task] = json.loads((examples / "tasks.json").read_text())["tasks"]

    def problems(file, *more):
        ended = sullae(*(each.replace("${file}", str(file)) for each in task["args"]), *more)
        lines = (ended.stdout + ended.stderr).splitlines()
        given = json.dumps({"pattern": task["problemMatcher"]["pattern"], "lines": lines})
        found = json.loads(subprocess.check_output(["node", "-e", MATCH], input=given.encode()))
        assert all(name == str(file) for name, *_ in found)
        return [(int(line), severity, message) for _, line, severity, message in found]

    return problems


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (READ + "print(abs(n - k))", 1, "wrong answer on 0 4; expected 3, got 4"),
        (READ + "print('a.py:7: error: no')\nprint('b.py:7: error: no')", 1, "wrong answer on 0 0"),
        (READ + "\nprint(n // k)", 3, "runtime error on 0 0; exit status 1; it crashed here"),
        (READ + "print((n)\n", 2, "compile error: SyntaxError: '(' was never closed"),
    ],
)
@pytest.mark.without("hints")
def test_a_failure(code, line, words, problems, save):
    [problem] = problems(save("내 풀이 (1)/1697.py", code), "--max=5")
    assert problem[:2] == (line, "error")
    assert problem[2].startswith(words)


@pytest.mark.parametrize(
    ("language", "name", "code"),
    [
        ("c++", "1697.cpp", "int f() {}\nint main() {\n  oops;\n}"),
        (
            "java",
            "1697.java",
            "class Main {\n  public static void main(String[] a) {\n  oops();\n}}",
        ),
        ("javascript", "1697.js", "let a;\n\nlet let = (;"),
    ],
)
def test_a_compile_error(language, name, code, problems, save, request):
    request.applymarker(pytest.mark.needs(language))
    [(line, severity, words)] = problems(save(name, code))
    assert (line, severity, "error" in words.lower().removeprefix("compile error")) == (
        3,
        "error",
        True,
    )


@pytest.mark.parametrize(("language", "words"), [("en", "try this: "), ("ko", "수정안: ")])
def test_a_repair_gives_a_wrong_answer_its_line(
    language, words, problems, examples, monkeypatch, tune
):
    monkeypatch.setenv("SULLAE_LANG", language)
    tune("repair", further_seconds=0.1)
    file, problem = examples / "running_sum.py", examples / "largest_sum"
    failure, repair = problems(file, "--problem", problem, "--repair=600")
    assert failure[:2] == (7, "error")
    assert repair == (7, "info", words + "total = total + number if total > 0 else number")


def test_only_a_full_pass_has_no_problem(problems, save, programs):
    file = save("13549.py", programs["right.py"])
    assert problems(file, "--max=3") == []
    assert [each[1] for each in problems(file, "--cases=2")] == ["warning"]
    [(_, severity, words)] = problems(save("a.py", "print(1)"))
    assert (severity, words.startswith("could not be checked")) == ("warning", True)
