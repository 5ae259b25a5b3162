import pytest

pytestmark = pytest.mark.needs("c")
ONE_PAIR = "13549.c", "--case", 5, 17
BUILDS = 3  # Plain, with the sanitizers, and the trial of whether those work.


@pytest.fixture
def run(sullae, save, programs, tmp_path):
    save("13549.c", programs["right.c"])
    return lambda: sullae.start(*ONE_PAIR, env={"SULLAE_CACHE": str(tmp_path / "cache")})


def test_builds_are_shared_reused_and_told_apart_by_content(run, save, programs, tmp_path):
    assert [process.wait() for process in (run(), run())] == [0, 0]
    shelf = tmp_path / "cache/builds-1"
    built = {entry: entry.stat().st_mtime_ns for entry in shelf.iterdir()}
    assert run().wait() == 0
    assert {entry: entry.stat().st_mtime_ns for entry in shelf.iterdir()} == built
    assert len(built) == BUILDS
    save("13549.c", programs["right.c"].replace("least(k)", "k"))
    assert run().wait() == 1


def test_a_damaged_or_unusable_cache_changes_nothing(run, save, tmp_path):
    save("cache", "a file, so that nothing can be written below it")
    assert run().wait() == 0
    (tmp_path / "cache").unlink()
    run().wait()
    builds = {entry: entry.read_bytes() for entry in (tmp_path / "cache/builds-1").iterdir()}
    assert len(builds) == BUILDS
    for damaged in lambda zip: zip[:100], lambda zip: zip[:2000] + b"\xff" * 4000 + zip[6000:]:
        for entry, whole in builds.items():
            entry.write_bytes(damaged(whole))
        assert run().wait() == 0
