"""What earlier runs learnt about a file: where it failed, and whether a fast engine was wrong."""

from contextlib import suppress
from pathlib import Path

import msgspec

from stress.model.case import Case
from stress.storage import cache

_KEPT_FILES = 5000
_KEPT_CASES = 16


class _Format1(msgspec.Struct, tag_field="version", tag=1):
    pairs: list[Case] = []
    failing: bool = False
    misread: str = ""


class _Format2(msgspec.Struct, tag_field="version", tag=2):
    cases: list[Case] = []
    failing: bool = False
    distrusted: str = ""


class History:
    """Only a file has one that lasts."""

    def __init__(self, file: Path | None, problem: str) -> None:
        name = file and f"{cache.digest(str(file.absolute()), problem)}.json"
        self._entry = cache.entry("history", name) if name else None
        self._saved = saved = _read(self._entry)
        self.cases = saved.cases  # The latest first.
        self.failing = saved.failing  # Whether the latest has not yet been seen to pass.
        self.distrusted = saved.distrusted  # The version on which a fast engine was wrong.

    def failed_on(self, case: Case) -> None:
        self.cases = list(dict.fromkeys([case, *self.cases]))[:_KEPT_CASES]
        self.failing = True

    def save(self) -> None:
        now = _Format2(self.cases, self.failing, self.distrusted)
        if self._entry and now != self._saved:
            with cache.replacing(self._entry, _KEPT_FILES) as draft:
                draft.write_bytes(msgspec.json.encode(now))
            self._saved = now


def _read(entry: Path | None) -> _Format2:
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        match entry and msgspec.json.decode(entry.read_bytes(), type=_Format1 | _Format2):
            case _Format1(pairs, failing, distrusted):
                return _Format2(pairs, failing, distrusted)
            case _Format2() as saved:
                return saved
    return _Format2()
