"""List a folder once, however many of its files are checked."""

import os
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

SAMPLE_FOLDERS = "test", "tests"


def entries(parent: Path) -> dict[str, Path]:
    """A folder's entries, by name in lower case."""
    return _listed(parent, stamp(parent))


@lru_cache(maxsize=64)
def _listed(parent: Path, stamp: object) -> dict[str, Path]:
    with suppress(OSError):
        return {plain(path.name): path for path in sorted(parent.iterdir())}
    return {}


def plain(name: str) -> str:
    """In lower case, and with Korean letters composed: macOS may spell them in parts."""
    return unicodedata.normalize("NFC", name.lower())


def stamp(parent: Path) -> object:
    """A cache key that changes when a file or a sample is added or removed."""
    paths = filter(os.path.isdir, (parent, *(parent / name for name in SAMPLE_FOLDERS)))
    return parent.absolute(), *(each.stat().st_mtime_ns for each in paths)
