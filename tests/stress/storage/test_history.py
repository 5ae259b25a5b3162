import hashlib
from pathlib import Path

import pytest

import stress
from stress.problems.generated import cases
from stress.problems.generated.supply import Supply
from stress.storage import inputs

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
        ('{"version":3,"cases":[[3,77777]]}', True),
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
    assert result.now_passes.pair == (4, 6)
    assert result.fallback == "whole rows differed from a fresh run before"


def test_an_input_that_was_remembered_by_its_whole_digest_is_found():
    digest = cases.digest_in(cases.key_of("1 2\n"))
    inputs.save(digest, "1 2\n")
    assert Supply([], [], "auto", 0).text((cases.Kind.SAVED, digest, 0)) == "1 2\n"
