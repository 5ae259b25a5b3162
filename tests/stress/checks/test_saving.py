"""--save."""

import errno
from itertools import count
from pathlib import Path

import pytest

import stress

ARRAY = "--constraints=N; A[N]; 1 <= N <= 500; -500 <= A <= 500"
QUICK = "--reference=correct.py", "--cases=300", "--seed=1", "--large=0.01", "--save=suite"

pytestmark = pytest.mark.without("the line")


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_suite_has_each_kind_and_can_be_run(largest, save, sullae, tmp_path):
    save("p/sample1.in", "2\n7 9\n")
    save("p/sample1.out", "9\n")
    assert sullae("wrong.py", "--problem=p", ARRAY, *QUICK).returncode == 1
    files = files_in(tmp_path / "suite")
    assert {name.partition("-")[0] for name in files} == {"sample", "failing", "small", "large"}
    assert files["failing-1.in"].decode() == largest.least
    assert files["large-1.in"].startswith(b"500\n")
    for name in (name for name in files if name.endswith(".in")):
        answer = max(map(int, files[name].split()[1:]))
        assert files[name.replace(".in", ".out")] == b"%d\n" % answer
    assert stress.check(tmp_path / "correct.py", problem=tmp_path / "suite").passed
    assert not stress.check(tmp_path / "wrong.py", problem=tmp_path / "suite").passed


def test_nothing_is_overwritten_or_saved_twice(largest, save, sullae, tmp_path):
    save("suite/Failing-1.out", "mine")
    sullae("wrong.py", ARRAY, *QUICK)
    first = files_in(tmp_path / "suite")
    assert (first["Failing-1.out"], first["failing-2.in"].decode()) == (b"mine", largest.least)
    sullae("wrong.py", ARRAY, *QUICK)
    assert files_in(tmp_path / "suite") == first


def test_it_shows_which_tests_catch_which_solution(largest, save, sullae, tmp_path):
    save("zero.py", largest.read + "print(max(0, *a))")
    _, results = sullae.json("wrong.py", "zero.py", ARRAY, *QUICK)
    inputs = {path.stem: path.read_text() for path in (tmp_path / "suite").glob("*.in")}
    negative = {name for name, text in inputs.items() if max(map(int, text.split()[1:])) < 0}
    assert set(results[1]["caught_by"]) == negative != set(results[0]["caught_by"])
    assert negative
    assert "zero.py" in sullae("wrong.py", "zero.py", ARRAY, *QUICK).stdout.partition("suite")[2]


def test_hide_and_seek_through_the_api(examples, tmp_path):
    stress.check(examples / "swapped_order.py", 13549, save=tmp_path / "suite")
    files = files_in(tmp_path / "suite")
    assert (files["failing-1.in"], files["failing-1.out"]) == (b"4 6\n", b"1\n")


def test_a_file_in_the_folders_place_is_refused_before_the_check(largest, save, sullae):
    save("suite", "mine")
    ended = sullae("wrong.py", ARRAY, *QUICK)
    assert (ended.returncode, ended.stdout, "needs a folder" in ended.stderr) == (2, "", True)


def test_an_input_that_was_saved_with_no_answer_gets_one_later(largest, sullae, tmp_path):
    ended = sullae("wrong.py", "correct.py", ARRAY, *QUICK[1:])
    assert "none of those with an answer" in ended.stdout
    sullae("wrong.py", ARRAY, *QUICK)
    files = files_in(tmp_path / "suite")
    given = [text for name, text in files.items() if name.endswith(".in")]
    assert len(given) == len(set(given))
    assert "failing-1.out" in files


@pytest.mark.parametrize("good_writes", [0, 1, 3])
def test_a_full_disk_leaves_only_whole_tests(good_writes, largest, sullae, tmp_path, monkeypatch):
    writes, write = count(), Path.write_bytes

    def until_full(path, content):
        if path.parent.name == "suite" and next(writes) >= good_writes:
            write(path, content[:1])
            raise OSError(errno.ENOSPC, "full")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    assert sullae("correct.py", ARRAY, *QUICK, "--large=0").returncode == 2
    files = files_in(tmp_path / "suite")
    assert sorted(files) == ["small-1.in", "small-1.out"][: good_writes // 2 * 2]
    assert all(text.endswith(b"\n") for text in files.values())


def test_a_small_input_that_the_reference_cannot_answer_is_not_saved(save, tmp_path):
    reference = save("correct.py", "n = int(input())\nassert n != 4\nprint(n)")
    options = {"constraints": "N; 1 <= N <= 10", "large": 0, "save": tmp_path / "suite"}
    assert stress.check(save("a.py", "print(input())"), reference=reference, **options).passed
    files = files_in(tmp_path / "suite")
    saved = [int(text) for name, text in files.items() if name.endswith(".in")]
    assert sorted(saved) == [1, 2, 3, 5, 6, 7, 8, 9, 10]
