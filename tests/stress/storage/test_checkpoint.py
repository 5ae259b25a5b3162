import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

import stress
from stress.checks.examine import examine
from stress.model.settings.options import Options
from stress.problems.resolving.hide_and_seek import resolve_named_solvers

pytestmark = pytest.mark.without("hints")

RELEASED = Path(__file__).with_name("released")
SWEEP = {"mode": "exhaustive", "max": 20, "keep_going": True}


@pytest.fixture
def swapped(save, programs):
    return save("13549.py", programs["swapped_order.py"])


def test_a_resumed_sweep_counts_each_pair_once(swapped, tmp_path):
    options = SWEEP | {"checkpoint": tmp_path / "sweep.db"}
    assert stress.check(swapped, cases=150, **options).cases == 150
    assert "191 pairs of the sweep did not run" in str(stress.check(swapped, cases=100, **options))
    for _ in range(2):
        result = stress.check(swapped, **options)
        assert (result.cases, result.failures, result.counterexample.pair) == (441, 6, (4, 6))


def test_ctrl_c_saves_all_that_was_reported(tmp_path):
    def interrupt(progress):
        if progress.cases:
            raise KeyboardInterrupt

    sweep = {"mode": "exhaustive", "checkpoint": str(tmp_path / "sweep.db")}
    reported = examine(*resolve_named_solvers("dp", 1697, Options(**sweep)), interrupt).cases
    assert stress.check("dp", 1697, cases=1, **sweep).cases == reported + 1 > 1


def test_after_kill_9(sullae, save, programs, tmp_path, eventually):
    """The program stalls at N = 8 while a file exists, so the kill always lands midway."""
    stall = save("stall", "")
    wait = f"import os, time\nwhile n == 8 and os.path.exists({str(stall)!r}): time.sleep(0.01)\n"
    save(
        "13549.py", programs["short swapped_order.py"].replace("visited = ", wait + "visited = ", 1)
    )
    sweep = "13549.py", "--mode=exhaustive", "--max=8", "--keep-going", "--time-limit=100"
    process, file = sullae.start(*sweep, "--checkpoint=sweep.db"), tmp_path / "sweep.db"

    def saved():
        with closing(sqlite3.connect(file)) as database:
            tables = database.execute("SELECT 1 FROM sqlite_master").fetchall()
            row = tables and database.execute("SELECT tally FROM sweep").fetchone()
        return row and json.loads(zlib.decompress(row[0]))["tally"]["covered"]

    eventually(lambda: file.exists() and saved())
    process.kill()
    stall.unlink()
    _, [partly] = sullae.json(*sweep, "--checkpoint=sweep.db", "--cases=1")
    _, [result] = sullae.json(*sweep, "--checkpoint=sweep.db")
    assert 1 < partly["cases"] < 81
    assert (result["cases"], result["failures"]) == (81, 1)


@pytest.mark.parametrize(
    ("edit", "options", "reason"),
    [
        ("# edited\n", {}, "another version"),
        ("", {"max": 21}, "another range"),
        ("", {"variant": 1697}, "another variant"),
    ],
)
def test_another_sweep_is_refused(swapped, tmp_path, edit, options, reason):
    file = tmp_path / "sweep.db"
    stress.check(swapped, cases=10, checkpoint=file, **SWEEP)
    before = file.read_bytes()
    swapped.write_text(swapped.read_text() + edit)
    result = stress.check(swapped, checkpoint=file, **SWEEP | options)
    assert result.verdict == "error"
    assert reason in result.message
    assert file.read_bytes() == before


@pytest.mark.parametrize("content", [b"x", b"my notes\n" * 100, None], ids=["byte", "text", "db"])
def test_a_file_that_is_no_checkpoint_is_left_alone(save, content):
    file = save("mine", content or b"")
    if content is None:
        with closing(sqlite3.connect(file)) as database:
            database.execute("CREATE TABLE sweep (mine)")
    before = file.read_bytes()
    assert "is not a checkpoint" in stress.check("dp", 1697, checkpoint=file, **SWEEP).message
    assert file.read_bytes() == before


def test_a_stored_format_1_opens_and_a_newer_one_is_refused(swapped, tmp_path):
    file = shutil.copy(RELEASED / "format-1.checkpoint", tmp_path)
    result = stress.check(swapped, cases=1, checkpoint=file, **SWEEP)
    assert (result.cases, result.failures, result.counterexample.actual) == (151, 2, "2")
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 3")
    assert "newer sullae" in stress.check(swapped, checkpoint=file, **SWEEP).message


def test_a_format_1_with_two_verdicts_and_no_equal_pairs(save, tmp_path):
    walk = "n, k = map(int, input().split())\nassert (n, k) != (3, 2)\nprint(abs(n - k))\n"
    file = shutil.copy(RELEASED / "format-1-distinct.checkpoint", tmp_path)
    options = SWEEP | {"max": 12, "variant": "520B"}
    first = stress.check(save("walk.py", walk), cases=1, checkpoint=file, **options)
    assert (first.cases, first.failures) == (61, 42)
    resumed = stress.check(tmp_path / "walk.py", checkpoint=file, **options)
    whole = stress.check(tmp_path / "walk.py", **options)
    assert (resumed.cases, resumed.failures) == (whole.cases, whole.failures)
    assert resumed.counterexamples == whole.counterexamples


def test_a_checkpoint_from_when_520b_had_extra_time_and_a_first_line_meant_nothing(save):
    saved = (RELEASED / "format-2-extra-time.checkpoint").read_bytes()
    text = "#!/usr/bin/env pypy3\nn, k = map(int, input().split())\ns = 0\nwhile k > n:\n"
    text += "    k, s = (k + 1 if k % 2 else k // 2), s + 1\nprint(s + n - k)\n"
    sweep = {"mode": "exhaustive", "max": 6, "checkpoint": save("sweep", saved)}
    assert stress.check(save("a.py", text), "520B", cases=1, **sweep).cases == 21


def test_a_stored_format_2_opens_whole(save, tmp_path):
    walk = "n, k = map(int, input().split())\nassert (n, k) != (3, 2)\nprint(abs(n - k))\n"
    file, options = save("walk.py", walk), SWEEP | {"max": 12, "variant": 1697}
    checkpoint = shutil.copy(RELEASED / "format-2.checkpoint", tmp_path)
    first = stress.check(file, cases=1, checkpoint=checkpoint, **options)
    assert (first.cases, first.failures, len(first.counterexamples)) == (61, 37, 2)
    resumed, whole = (stress.check(file, checkpoint=c, **options) for c in (checkpoint, None))
    assert (resumed.cases, resumed.failures) == (whole.cases, whole.failures)
    assert resumed.counterexamples == whole.counterexamples
