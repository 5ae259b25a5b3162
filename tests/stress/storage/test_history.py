import hashlib
from pathlib import Path

import pytest

import stress
from stress.inputs.generators import old_history_name

RELEASED = Path(__file__).with_name("released")
pytestmark = pytest.mark.without("hints")


@pytest.fixture
def rare(save, programs, tmp_path, monkeypatch):
    """A file that has once failed on a pair that a short search would never meet."""
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))
    file = save("13549.py", programs["right.py"].replace("least(k)", "least(k) + (k == 77777)"))
    assert not stress.check(file, case=(3, 77777)).passed
    return file


def test_a_failing_pair_is_tried_first_unless_there_is_a_seed(rare):
    assert stress.check(rare, cases=2, seed=1).passed
    assert stress.check(rare, cases=2).counterexample.k == 77777


@pytest.mark.parametrize(
    ("stored", "passes"),
    [
        ('{"version":1,"pairs":[[3,77777]],"failing":true,"misread":""}', False),
        ('{"version":2,"cases":[[3,77777]],"failing":true,"distrusted":""}', False),
        ('{"version":3,"inputs":["3 77777\\n"],"failing":true,"distrusted":""}', False),
        ('{"version":4,"inputs":["3 77777\\n"]}', True),
        ('{"version":1,"pairs":[[-5,77777777]],"failing":true}', True),
        ('{"version":1,"pai', True),
    ],
)
def test_each_format_opens_and_anything_else_is_ignored(rare, tmp_path, stored, passes):
    [entry] = (tmp_path / "cache/history").iterdir()
    entry.write_text(stored)
    assert stress.check(rare, cases=2).verdict == ("pass" if passes else "wrong-answer")


def test_a_file_that_format_1_wrote_opens_whole(save, programs, tmp_path, monkeypatch):
    """Its name and the identity of a distrusted program are digests, which must not change."""
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))
    file = save("13549.py", programs["distance_table.py"])
    name = hashlib.sha256(repr((str(file), "13549")).encode()).hexdigest()[:32]
    save(f"cache/history/{name}.json", (RELEASED / "format-1.history").read_bytes())
    result = stress.check(file, max=6, cases=2)
    assert result.ran.now_passes.pair == (4, 6)
    assert result.how.fallback == "whole rows differed from a fresh run before"


@pytest.mark.parametrize(
    ("problem", "its_name"),
    [
        ("python", "e417b760469fc8f196885c5e45993a8d"),
        ("numpy", "9cf8eeb613f27d7fe498dbe38f16d3fd"),
        pytest.param("testlib", "b48f27b12e02ca75fb3f0797707662bc", marks=pytest.mark.needs("c++")),
    ],
)
@pytest.mark.usefixtures("short_opening")
def test_format_2_opens_with_its_kept_input(problem, its_name, save, tmp_path, monkeypatch):
    """The problem's name was a digest of its generator, together with code of ours."""
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))
    file, kept = save("mine.py", "print(int(input()))"), "122fb9977eddf6.txt"
    name = hashlib.sha256(repr((str(file), its_name)).encode()).hexdigest()[:32]
    save(f"cache/history/{name}.json", (RELEASED / "format-2.history").read_bytes())
    save(f"cache/inputs/{kept}", (RELEASED / kept).read_bytes())
    cured = [stress.check(file, RELEASED / problem, cases=2).ran.now_passes for _ in range(2)]
    assert (cured[0].text, cured[1]) == ("777777\n", None)


@pytest.mark.usefixtures("short_opening")
def test_the_old_name_is_worked_out_only_if_it_could_find_a_history(save, tmp_path, monkeypatch):
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path / "cache"))
    asked = []
    monkeypatch.setattr(old_history_name, "work_out", lambda name, _: asked.append(name) or "old")

    def times_asked(name, code):
        asked.clear()
        assert stress.check(save(name, code), RELEASED / "python", cases=2).verdict != "error"
        return len(asked)

    assert times_asked("wrong.py", "print(-1)") == 0  # The cache is empty.
    assert times_asked("right.py", "print(int(input()))") == 0  # It holds only format 3.
    save("cache/history/another.json", (RELEASED / "format-2.history").read_bytes())
    assert times_asked("wrong.py", "print(-1)") == 0  # This file has a current history.
    assert times_asked("right.py", "print(int(input()))") == 1
    assert times_asked("right.py", "print(int(input()))") == 1


def test_a_long_input_is_remembered_by_its_digest_unless_it_was_damaged(largest):
    generator = "import random\nprint(1)\nprint(' ' * 200, random.randint(1, 10**6))"
    mine = largest.read + "print(min(a[0], 77776))"
    found = largest.check(mine, generator=generator, seed=None).counterexample
    assert largest.check(mine, generator=generator, seed=None, cases=1).counterexample
    found.file.write_text("1\n99999\n")
    assert largest.check(mine, generator=generator, seed=None, cases=1).passed
