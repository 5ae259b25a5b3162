"""The user's cache folder. Anything in it can be lost or damaged without harm.

A shelf is a subfolder for one kind of entry.
"""

import hashlib
import os
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_cache_path

_SHELF_BYTES = 4 * 2**30
_DRAFT = ".draft"
_writes: defaultdict[Path, Iterator[int]] = defaultdict(count)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def entry(shelf: str, name: str) -> Path:
    root = os.environ.get("SULLAE_CACHE") or user_cache_path("sullae", appauthor=False)
    return Path(root, shelf, name).absolute()


@contextmanager
def replacing(path: Path, keep: int) -> Iterator[Path]:
    """Yield a draft file to write, then rename it to `path`, so that no run reads half an entry.

    The shelf keeps about its `keep` most recently used entries, within 4 GB. If the disk is full or
    read-only, the entry is dropped without an error.
    """
    draft = path.with_name(uuid.uuid4().hex + _DRAFT)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        if next(_writes[path.parent]) % (1 + keep // 100) == 0:  # Listing a large shelf is slow.
            _prune(path.parent, keep)


def is_a_draft(name: str) -> bool:
    return name.endswith(_DRAFT)


def mark_as_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))


def _prune(shelf: Path, keep: int) -> None:
    """Delete the entries that were used longest ago, until the rest are few and small enough."""
    statuses = {file: file.stat() for file in shelf.iterdir()}
    last_used = {file: max(status.st_atime, status.st_mtime) for file, status in statuses.items()}
    latest_first = sorted(last_used, key=last_used.__getitem__, reverse=True)
    room = _SHELF_BYTES
    for index, file in enumerate(latest_first):
        room -= statuses[file].st_size
        if index >= keep or room < 0:
            file.unlink()
