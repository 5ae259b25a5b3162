"""What earlier checks found about a file: failing inputs, and whether a fast engine was wrong."""

from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from stress.model.input import digest_of
from stress.storage import cache, inputs
from stress.storage.shelf import Shelf

_KEPT_FILES = 5000
_KEPT_FAILURES = 16
_SHORT = 100  # The longest input that is stored inline. A longer one gets its own file.


class _HistoryFormat1(msgspec.Struct, tag_field="version", tag=1):
    pairs: list[list[int]] = []
    failing: bool = False
    misread: str = ""


class _HistoryFormat2(msgspec.Struct, tag_field="version", tag=2):
    # Each is [N, K], or [0, a, b] where a + b is the digest of a kept input.
    cases: list[list[int]] = []
    failing: bool = False
    distrusted: str = ""


class _HistoryFormat3(msgspec.Struct, tag_field="version", tag=3):
    inputs: list[str | int] = []  # A text, or the digest of a kept input.
    failing: bool = False
    distrusted: str = ""


_AnyFormat = _HistoryFormat1 | _HistoryFormat2 | _HistoryFormat3
_SHELF = Shelf[_AnyFormat]("history", _AnyFormat, _KEPT_FILES)
# One entry, which says for each history whether it is in format 2.
_INDEX = Shelf[dict[str, bool]]("history-formats-1", dict[str, bool], keep=10)


class History:
    """The history of one file on one problem. Without a file, nothing is saved.

    `name` is the problem's name. Format 2 used another one, which `old_name` works out. It is
    called only if a history could be there. A history is always saved under `name`.
    """

    def __init__(
        self, file: Path | None, name: str, old_name: Callable[[], str] | None = None
    ) -> None:
        self._key = _key_for(file, name) if file else None
        saved = _find(file, name, old_name) if file else _HistoryFormat3()
        self._saved = saved
        self._inputs = saved.inputs  # The latest first.
        self.failing = saved.failing  # Whether the latest input has not passed since it failed.
        # The identity of the program that a fast engine ran wrongly.
        self.distrusted = saved.distrusted

    def texts(self) -> Iterator[str | None]:
        """The failing inputs, the latest first. None stands for one that is no longer cached."""
        return (each if isinstance(each, str) else inputs.load(each) for each in self._inputs)

    def failed_on(self, text: str) -> None:
        digest = digest_of(text)
        others = [each for each in self._inputs if each not in (text, digest)]
        self._inputs = [text if len(text) <= _SHORT else digest, *others][:_KEPT_FAILURES]
        self.failing = True

    def save(self) -> None:
        now = _HistoryFormat3(self._inputs, self.failing, self.distrusted)
        if self._key and now != self._saved:
            _SHELF.save(self._key, now)
            self._saved = now


def _key_for(file: Path, name: str) -> str:
    return cache.digest(str(file.absolute()), name)


def _find(file: Path, name: str, old_name: Callable[[], str] | None) -> _HistoryFormat3:
    """The history under the current name, or else under the old one, or else an empty one."""
    saved = _read(_key_for(file, name))
    if saved is None and old_name and _is_any_in_format_2():
        saved = _read(_key_for(file, old_name()))
    return saved or _HistoryFormat3()


def _is_any_in_format_2() -> bool:
    """Whether the cache holds a history of format 2. Each history is opened only once for this."""
    known = _INDEX.load("all") or {}
    index = {}
    for key in _SHELF.list_keys():
        if key in known:
            index[key] = known[key]
        else:
            index[key] = isinstance(_SHELF.load(key), _HistoryFormat2)
    if index != known:
        _INDEX.save("all", index)
    return any(index.values())


def _read(key: str) -> _HistoryFormat3 | None:
    """The history under a key, converted to the current format."""
    match _SHELF.load(key):
        case _HistoryFormat1(cases, failing, distrusted) | _HistoryFormat2(
            cases, failing, distrusted
        ):
            return _HistoryFormat3(list(map(_convert_case, cases)), failing, distrusted)
        case saved:
            return saved


def _convert_case(case: list[int]) -> str | int:
    """Turn a case of an older format into the text of its pair, or the digest of its input."""
    if len(case) == 2:
        n, k = case
        return f"{n} {k}\n"
    return sum(case)
