"""Input files: those that the user gives, and failing inputs that are kept to be run again."""

import sys
from contextlib import suppress
from functools import cache as once
from pathlib import Path

from stress.model.input import digest_of
from stress.storage import cache, text

_KEPT_INPUTS = 2000


def read(name: str, limit: int) -> str:
    """Read an input from a file, or from stdin for "-". A kept input is read unchanged."""
    if name == "-":
        return as_typed(_stdin(limit))
    path = Path(name)
    kept = _read(path) if is_kept(name) else None
    return kept or as_typed(text.read(path, limit, may_be_empty=True))


def is_kept(name: str) -> bool:
    """Whether this file is a failing input that we kept, and not one of the user's own."""
    return Path(name).absolute().parent == _entry(0).parent


def as_typed(content: str) -> str:
    """Add the final line break to an input that lacks it."""
    return f"{content}\n" if content.strip() and content[-1] != "\n" else content


@once
def _stdin(limit: int) -> str:
    return text.decoded(sys.stdin.buffer.read(limit + 1), "stdin", limit)


def save(content: str) -> Path | None:
    """Keep an input in the cache and return its path, or None if the cache cannot be written."""
    return _keep(content, _entry(digest_of(content)))


def save_a_program(code: str, suffix: str) -> Path | None:
    """Keep a program that a report names. None if that cannot be written."""
    return _keep(code, cache.entry("programs", f"{digest_of(code):014x}{suffix}"))


def save_a_statement(content: str) -> Path | None:
    """Keep a statement that came on stdin. None if that cannot be written."""
    return _keep(content, cache.entry("statements", f"{digest_of(content):014x}.txt"))


def _keep(content: str, entry: Path) -> Path | None:
    with cache.replacing(entry, _KEPT_INPUTS) as draft:
        draft.write_bytes(content.encode(errors="replace"))
    return entry if entry.exists() else None


def load(digest: int) -> str | None:
    """The kept input with this digest, or None if it is missing or damaged."""
    content = _read(_entry(digest))
    return content if content is not None and digest_of(content) == digest else None


def _read(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        return path.read_bytes().decode()
    return None


def _entry(digest: int) -> Path:
    return cache.entry("inputs", f"{digest:014x}.txt")
