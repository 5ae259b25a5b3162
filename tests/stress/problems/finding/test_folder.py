"""Problem folders."""

import pytest

import stress


@pytest.fixture
def folder(largest, save, tmp_path):
    for role in "generator", "correct":
        save(f"1000/{role}_1.py", largest.files[role].read_text())
    return tmp_path / "1000"


def test_metadata_gives_the_title_and_the_limits(folder, largest, save):
    save("1000/metadata.yaml", 'title: "최댓값"\ntimeLimitMs: 500\nauthors: {}'.encode("cp949"))
    result = stress.check(largest.files["wrong"], problem=folder)
    assert (result.problem, result.costs.time_limit) == ("1000 최댓값", 0.5 * 3 + 2)
    assert len(result.counterexample.input) == len(largest.least)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sample_1.in", "1\r\n7777"),
        ("testcase_2.txt", "1\n7777\n"),
        ("SAMPLE1.IN", "1\n7777\n"),
        ("big.in.txt", "1\n7777\n"),
        ("singlegen_1.py", "print(1)\nprint(7777)"),
    ],
)
@pytest.mark.without("shrinking")
def test_every_kind_of_fixed_input_runs(name, content, folder, largest, save):
    save(f"1000/{name}", content)
    found = stress.check(
        save("a.py", largest.read + "print(max(a) % 7777 if a[0] > 999 else max(a))"), folder
    )
    assert found.counterexample.input == "1\n7777\n"
    assert f"the fixed input {name}" in str(found)


def test_a_failure_on_a_fixed_input_leads_to_a_small_one(folder, largest, save):
    save("1000/sample_1.in", "6\n100 200 300 400 450 500\n")
    found = stress.check(largest.files["wrong"], folder).counterexample
    assert len(found.input) == len(largest.least)


@pytest.mark.parametrize("answer", ["testcase1.out", "TESTCASE1.ANS"])
def test_a_reference_that_contradicts_a_stored_answer(answer, folder, largest, save):
    save("1000/testcase1.in", "1\n7777\n")
    save(f"1000/{answer}", "5\n")
    result = stress.check(largest.files["correct"], folder, cases=20)
    assert (result.verdict, "contradicts a stored answer" in str(result)) == ("pass", True)
    doubtful = stress.check(largest.files["wrong"], folder)
    assert (doubtful.exit_status, "differ on 3 / " in doubtful.message) == (2, True)


def test_a_second_reference_checks_each_failure(folder, largest, save):
    save("1000/correct_0.py", largest.read + "print(max(a) + (len(a) == 2))")
    save("1000/correct_00.py", "this does not compile")
    result = stress.check(largest.files["correct"], folder, cases=150)
    assert (result.verdict, "correct_1.py disagrees" in str(result)) == ("pass", True)


def test_a_problem_with_no_input(save, tmp_path):
    save("2557/metadata.yaml", "outputOnly: true\ncodes: {correct.js: python3}")
    save("2557/correct.js", "print('Hello' * 2)")
    result = stress.check(save("a.py", "print('HelloHello')"), tmp_path / "2557")
    assert (result.verdict, result.cases, result.thin) == ("pass", 1, False)
    assert not stress.check(save("a.py", "print('Hello')"), tmp_path / "2557").passed


@pytest.mark.parametrize(
    ("metadata", "removed", "words"),
    [
        ("", "generator_1.py", "has no generator"),
        ("isSpecialJudge: true", "", "no checker"),
        ("timeLimitMs: soon", "", "`timeLimitMs`"),
        ("title: [", "", "metadata.yaml"),
    ],
)
def test_a_folder_that_cannot_be_used(metadata, removed, words, folder, largest, save):
    save("1000/metadata.yaml", metadata)
    if removed:
        (folder / removed).unlink()
    with pytest.raises(stress.CheckError, match=words):
        stress.check(largest.files["wrong"], folder)


def test_a_tiny_memory_limit_leaves_room_for_a_runtime(folder, largest, save):
    save("1000/metadata.yaml", "memoryLimitMb: 4")
    mine = save("a.py", f"table = b'x' * 40 * 2**20\n{largest.right}")
    assert stress.check(mine, folder, cases=2).passed


def test_a_key_with_no_value_is_left_out(folder, largest, save):
    save("1000/metadata.yaml", "title:\ntimeLimitMs:\nmemoryLimitMb: 64\ncodes:\n")
    assert stress.check(largest.files["wrong"], folder, cases=1).problem == "1000"


def test_a_printed_input_leaves_a_whole_pass_whole(folder, largest, save):
    few = save("few.py", "import random\nprint(1)\nprint(random.randrange(5))")
    save("1000/singlegen_1.py", "print(1)\nprint(7777)")
    result = stress.check(save("a.py", largest.right), folder, generator=few)
    assert (result.thin, "all that the generator can make" in str(result)) == (False, True)


def test_a_printed_input_replays_with_its_stored_answer(folder, largest, save):
    save("1000/singlegen_1.py", "print(1)\nprint(7777)")
    save("1000/singlegen_1.py.out", "7777")
    crashes = save("crashes.py", largest.read + "print(max(a) // (a != [7777]))")
    wrong, given = save("a.py", "print(0)"), save("given.txt", "1\n7777\n")
    result = stress.check(wrong, folder, reference=crashes, input=given)
    assert (result.verdict, result.counterexample.expected) == ("wrong-answer", "7777")


def test_a_stored_answer_is_not_shown_as_the_references(folder, largest, save):
    save("1000/a.in", "1\n7777\n")
    save("1000/a.out", "7778")
    report = str(stress.check(save("a.py", largest.right), folder, cases=20))
    assert "  expected   7778\n  got        7777" in report


@pytest.mark.without("shrinking")
def test_keep_going_runs_the_fixed_inputs_after_a_failure(folder, largest, save):
    save("1000/big.in", "1\n7777\n")
    both = save("a.py", largest.read + "print(max(a) // (a != [7777]) + (len(a) == 1))")
    result = stress.check(both, folder, keep_going=True, cases=600)
    assert [each.verdict for each in result.counterexamples].count("runtime-error") == 1


def test_an_exhaustive_search_begins_with_an_earlier_failure(folder, largest):
    assert not stress.check(largest.files["wrong"], folder).passed
    assert not stress.check(largest.files["wrong"], folder, mode="exhaustive", cases=1).passed
