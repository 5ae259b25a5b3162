import msgspec
import pytest

from stress.storage.shelf import Shelf


class Note(msgspec.Struct, tag_field="version", tag=1):
    text: str


class NewerNote(msgspec.Struct, tag_field="version", tag=2):
    text: str


@pytest.fixture(params=[False, True], ids=["json", "compressed"])
def shelf(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SULLAE_CACHE", str(tmp_path))
    return Shelf("notes", Note, keep=5, is_compressed=request.param)


def test_a_value_is_found_only_under_its_key(shelf):
    shelf.save("a", Note("안녕"))
    assert (shelf.load("a"), shelf.load("b")) == (Note("안녕"), None)


def test_another_version_is_ignored(shelf):
    shelf.save("a", NewerNote("hello"))
    assert shelf.load("a") is None


@pytest.mark.parametrize("content", [b"", b"{", b'{"version":1,"text":"\xff"}'])
def test_a_damaged_entry_is_ignored(shelf, tmp_path, content):
    shelf.save("a", Note("hello"))
    [entry] = (tmp_path / "notes").iterdir()
    entry.write_bytes(content)
    assert shelf.load("a") is None


def test_a_cache_that_cannot_be_written_keeps_nothing(shelf, save):
    save("notes", "a file where the folder should be")
    shelf.save("a", Note("hello"))
    assert shelf.load("a") is None
