"""A pass that says little gives its reason."""

import pytest

import stress

ONE_NUMBER = "import random, sys\nprint(1)\nprint(NUMBER)"


@pytest.fixture(autouse=True)
def _short_patience(tune):
    tune("sources", stale_origins=20)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, None),
        ({"cases": 20}, "it stopped before"),
        ({"generator": ONE_NUMBER.replace("NUMBER", "5")}, "ignores its seed"),
        ({"generator": ONE_NUMBER.replace("NUMBER", "int(sys.argv[1]) % 5")}, "only a few"),
        ({"generator": ONE_NUMBER.replace("NUMBER", "random.randrange(5)")}, None),
        ({"generator": ONE_NUMBER.replace("NUMBER", "999, random.randrange(99)")}, "same answer"),
        (
            {"reference": "input()\r\na = list(map(int, input().split()))\r\nprint(max(a))\r\n"},
            "itself",
        ),
        (
            {"reference": "n = int(input())\nassert n < 20\nprint(max(map(int, input().split())))"},
            "many",
        ),
        ({"checker": "pass"}, "accepts any output"),
    ],
)
def test_the_reason(options, reason, largest):
    result = largest.check(largest.right, **{"cases": 160} | options)
    assert (result.verdict, result.thin) == ("pass", bool(reason))
    assert reason in result.thin_because if reason else result.thin_because is None
    assert not reason or f"thin       {result.thin_because}; " in str(result)


def test_a_function_as_its_own_reference():
    def same(text):
        return text

    assert "itself" in stress.check(same, generator=same, reference=same, cases=1).thin_because


def test_fixed_inputs_alone(largest, sullae, save):
    save("problem/correct.py", largest.files["correct"].read_text())
    save("problem/1.in", "1\n5\n")
    status, [result] = sullae.json(save("a.py", largest.right), "--problem=problem")
    assert (status, result["thin"]) == (0, True)
    assert result["thin_because"] == "there is no generator, so only the fixed inputs ran"


def test_samples_that_the_generator_also_makes(largest, save):
    save("problem/correct.py", largest.files["correct"].read_text())
    folder = save(
        "problem/generator.py", ONE_NUMBER.replace("NUMBER", "random.randrange(3)")
    ).parent
    for number in range(2):
        save(f"problem/sample{number}.in", f"1\n{number}\n")
    assert not stress.check(save("a.py", largest.right), folder).thin


def test_one_input_on_which_nobody_prints(largest, save):
    result = largest.check("pass", reference="def solve(): ...", input=save("input", "1"))
    assert result.thin_because == "the reference printed nothing"


@pytest.mark.parametrize(
    ("test", "options", "is_said"),
    [
        ("a == [-500]", {}, True),
        ("a == [-500]", {"validator": "pass"}, False),
        ("a == [-500] or len(a) > 9", {}, False),
    ],
)
def test_a_failure_that_needs_forced_draws_says_so(test, options, is_said, largest):
    for _ in range(2):  # The second run begins with the remembered input.
        result = largest.check(largest.read + f"print(max(a) + ({test}))", seed=None, **options)
        assert result.counterexample
        assert any("draws were forced" in note for note in result.notes) == is_said
