"""What earlier checks found about a file: failing inputs, and whether a fast engine was wrong."""

from collections.abc import Iterator, Sequence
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


class History:
    """The history of one file on one problem. Without a file, nothing is saved.

    `names` are the problem's current and older names. The history is read under the first name that
    has one, and saved under the current name.
    """

    def __init__(self, file: Path | None, names: Sequence[str]) -> None:
        self._keys = [cache.digest(str(file.absolute()), name) for name in names] if file else []
        self._saved = saved = next(filter(None, map(_read, self._keys)), _HistoryFormat3())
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
        if self._keys and now != self._saved:
            _SHELF.save(self._keys[0], now)
            self._saved = now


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
