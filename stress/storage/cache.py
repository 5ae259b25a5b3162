"""The user's cache folder. Whatever is in it can be lost or damaged without harm."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def entry(shelf: str, name: str) -> Path:
    root = os.environ.get("SULLAE_CACHE") or user_cache_path("sullae", appauthor=False)
    return Path(root, shelf, name).absolute()


@contextmanager
def replacing(path: Path, keep: int) -> Iterator[Path]:
    """A file to write, which becomes `path` in one step, so that no other run sees half of it.

    The shelf keeps its `keep` newest entries. A full or read-only disk only loses the entry.
    """
    draft = path.with_name(f"{uuid.uuid4().hex}.draft")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        for old in sorted(path.parent.iterdir(), key=lambda file: file.stat().st_mtime)[:-keep]:
            old.unlink()
