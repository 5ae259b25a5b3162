"""No guess at a statement is held against a program."""

import re
from pathlib import Path

import pytest

READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))"
ON_REPEATS = READ + "print(max(a) + (len(set(a)) < len(a)))"
QUICK = "--cases=300", "--seed=1", "--large=0"
ANY = "Print the numbers of two different places with equal numbers. If there are none, print No. "
ANY += "If there are several answers, print any of them."
PAIRS = READ + (
    "pairs = [(i + 1, j + 1) for j in range(len(a)) for i in range(j) if a[i] == a[j]]\n"
    "print(*pairs[0] if pairs else ['No'])"
)

pytestmark = pytest.mark.without("hints", "the line")


@pytest.fixture
def check(sullae, save):
    def check(page, mine, *arguments, reference=RIGHT, as_json=True):
        save("page.md", page)
        save("mine.py", mine)
        if reference:
            arguments += "--reference", save("brute.py", f"{reference}\n# Slow.")
        arguments = "mine.py", "--statement=page.md", *QUICK, *arguments
        return sullae.json(*arguments)[1][0] if as_json else sullae(*arguments)

    return check


def test_an_unread_sentence_is_shown_with_an_unconfirmed_failure(check, statement):
    ended = check(statement(statement.unread), ON_REPEATS, as_json=False)
    assert (ended.returncode, ended.stdout[0]) == (1, "?")
    assert f'unread     "{statement.unread}"' in ended.stdout
    assert (
        "only on inputs that differ from all the samples, which have: a: distinct" in ended.stdout
    )


def test_a_failure_that_is_like_the_samples_is_preferred(check, statement):
    mine = READ + "print(max(a) + (len(set(a)) < len(a) or len(a) > 4))"
    result = check(statement(statement.unread), mine)
    numbers = result["counterexample"]["input"].split()[1:]
    assert (result["verdict"], len(set(numbers))) == ("unconfirmed", 5)
    assert result["statement"]["unread"] == [statement.unread]


def test_a_failure_on_a_sample_is_confirmed(check, statement):
    result = check(statement(statement.unread), READ + "print(max(a) + 1)")
    assert (result["verdict"], result["counterexample"]["input"]) == ("wrong-answer", "3\n8 1 4\n")


def test_a_validator_settles_an_unread_sentence(check, statement, save):
    result = check(statement(statement.unread), ON_REPEATS, "--validator", save("v.py", "pass"))
    assert result["verdict"] == "wrong-answer"


def test_a_repair_does_not_confirm_it(check, statement, tune):
    tune("repair", further_seconds=0.1)
    mine = READ + "print(max(a) if len(a) > 1 else a[0] - 1)"
    result = check(statement(statement.unread), mine, "--repair=600")
    assert (result["verdict"], bool(result["repair"])) == ("unconfirmed", True)


def test_the_input_stays_unconfirmed_when_it_is_run_again(check, statement, sullae):
    ended = check(statement(statement.unread), ON_REPEATS, as_json=False)
    [arguments] = re.findall(r"-m stress (.*)", ended.stdout)
    assert sullae.json(*arguments.split())[1][0]["verdict"] == "unconfirmed"


@pytest.mark.parametrize(("given", "verdict"), [("5 5", "wrong-answer"), ("0 0", "unconfirmed")])
def test_the_users_own_input_always_runs(given, verdict, check, statement, save):
    result = check(statement(statement.unread), ON_REPEATS, "--input", save("in", f"2\n{given}"))
    assert result["verdict"] == verdict
    assert any("does not fit" in each for each in result["assumes"]) == (given == "0 0")


def test_an_old_failure_is_not_held_against_a_new_reading(sullae, save, statement):
    save("brute.py", RIGHT)
    save("mine.py", READ + "print(max(a) + (len(a) == 1))")
    arguments = "mine.py", "--reference=brute.py", "--cases=100", "--large=0"
    save("mine.md", statement())
    assert sullae(*arguments).returncode == 1
    save("mine.md", statement().replace("1 \\le n", "2 \\le n"))
    assert sullae(*arguments).returncode == 0


def test_crashing_on_nearly_all_that_we_made_is_our_misreading(check, statement):
    mine = READ + "assert a in ([5, 9, 2, 7], [8, 1, 4])\nprint(max(a))"
    ended = check(statement(), mine, "--save=saved", as_json=False)
    assert (ended.returncode, ended.stdout[0]) == (0, "~")
    assert "may have been misread" in ended.stdout
    assert "2 tests in saved: 2 sample" in ended.stdout


@pytest.mark.parametrize("broken", ["mine", "reference"])
def test_with_no_sample_that_is_an_error_that_shows_the_reading(broken, check, statement):
    programs = {"mine": RIGHT, "reference": RIGHT, broken: "a, b = input().split()"}
    result = check(statement(samples=[]), programs["mine"], reference=programs["reference"])
    assert (result["verdict"], result["counterexample"]) == ("error", None)
    assert "was read as follows" in result["message"]


@pytest.mark.parametrize("is_unread", [False, True])
def test_a_disagreement_rests_on_the_reading_too(is_unread, sullae, save, statement):
    save("page.md", statement(statement.unread if is_unread else ""))
    files = save("a.py", RIGHT), save("b.py", ON_REPEATS)
    ended = sullae(*files, "--statement=page.md", "--save=saved", *QUICK)
    assert (ended.returncode, ended.stdout.count("solutions disagree")) == (1, 1)
    assert ("unconfirmed: 2 solutions disagree" in ended.stdout) == is_unread
    assert ("the statement may not allow these inputs" in ended.stdout) == is_unread


@pytest.fixture
def pairs(statement):
    return statement(output=ANY, samples=[("3\n5 5 5", "1 3"), ("2\n1 2", "No")])


def test_another_right_answer_is_unconfirmed_until_the_skeleton_is_filled_in(check, pairs, save):
    mine = PAIRS.replace("pairs[0]", "pairs[-1]")
    ended = check(pairs, mine, reference=PAIRS, as_json=False)
    assert (ended.stdout[0], "print any of them" in ended.stdout) == ("?", True)
    assert "example 1  differs" in ended.stdout
    skeleton = Path(re.findall(r"copy +(.*)", ended.stdout)[0]).read_text()
    is_right = "output == answer or len({given.split()[int(e)] for e in output.split()}) == 1"
    checker = save("checker.py", skeleton.replace("FILL_IN", is_right))
    assert check(pairs, mine, "--checker", checker, reference=PAIRS)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("bug", "verdict"),
    [("print('No'); exit()", "wrong-answer"), ("1 / 0", "runtime-error")],
)
def test_what_surely_counts_is_found_behind_it(bug, verdict, check, pairs):
    mine = PAIRS.replace("print(*", f"if len(a) == 4 and pairs: {bug}\nprint(*")
    result = check(pairs, mine, reference=PAIRS)
    assert (result["verdict"], result["counterexample"]["input"][0]) == (verdict, "4")


@pytest.mark.parametrize(
    ("printed", "options", "verdict"),
    [
        ("*a", [], "unconfirmed"),
        ("*set(a)", ["--any-order"], "wrong-answer"),
        ("*sorted(a)", [], "pass"),
        ("*sorted(a), sep='\\n'", [], "pass"),
    ],
)
def test_any_order_within_a_line(printed, options, verdict, check, statement):
    page = statement(output="Print the numbers in any order.", samples=[("2\n1 2", "1 2")])
    result = check(page, f"{READ}print({printed})", *options, reference=READ + "print(*sorted(a))")
    assert result["verdict"] == verdict


@pytest.mark.parametrize(
    ("options", "verdict"), [([], "pass"), (["--tolerance=0"], "wrong-answer")]
)
def test_a_tolerance_is_read_unless_one_is_given(options, verdict, check, statement):
    page = statement(output="Print the largest, with an absolute error of at most $10^{-4}$.")
    assert check(page, READ + "print(max(a) + 1e-5)", *options)["verdict"] == verdict


def test_a_sample_that_the_reference_fails_too_may_be_another_problems(check, statement):
    result = check(statement(samples=[("2\n1 2", "3")]), RIGHT)
    assert result["verdict"] == "unconfirmed"
    assert result["assumes"][0].startswith("page.md is this program's statement")


def test_letters_from_the_samples_make_a_pass_thin(check, statement):
    word = "The second line contains a string $s$ of length $n$. Its `a` is a boy and `b` a girl."
    page = statement(numbers=word, samples=[("2\naa", "2")])
    count = "input()\nprint(input().count('a'))"
    result = check(page, count, reference=count)
    assert (result["verdict"], result["statement"]["supplied"]) == ("pass", ["s: `a`"])
    assert any("and chose s: `a`" in each for each in result["missing"])


@pytest.mark.parametrize(("bound", "is_doubted"), [("230", True), ("250", False)])
def test_a_bound_that_may_be_a_flattened_power_makes_a_pass_thin(bound, is_doubted, check):
    page = f"Input\nThe first line contains n (1 ≤ n ≤ {bound}).\nOutput\nPrint n.\n"
    page += "Sample Input 1\n4\nSample Output 1\n4\n"
    result = check(page, "print(input())", reference="print(int(input()))")
    assert result["verdict"] == "pass"
    assert any("230 may be 2^30" in each for each in result["missing"]) == is_doubted
