import os

from stress.storage import cache


def test_a_shelf_keeps_the_entries_that_were_used_last(tmp_path):
    for age, name in enumerate("abcd", 1):
        if name == "d":
            cache.mark_as_used(tmp_path / "a")
        with cache.replacing(tmp_path / name, keep=3) as draft:
            draft.write_text(name)
            os.utime(draft, (age, age))
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a", "c", "d"]
