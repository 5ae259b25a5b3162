"""A subfolder of the cache that keeps values of one type, each under its own key."""

import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Generic, TypeVar

import msgspec

from stress.storage import cache

Value = TypeVar("Value")


@dataclass(frozen=True)
class Shelf(Generic[Value]):
    """Where and how values of one type are cached.

    Give a Struct a `version` tag. Then an entry of another version is ignored, like a damaged one.
    """

    folder: str
    kind: type[Value] | UnionType
    keep: int  # About so many of the most recently used entries are kept.
    is_compressed: bool = False  # Compressed MessagePack suits long outputs. Otherwise it is JSON.

    def load(self, key: str) -> Value | None:
        """The value under a key, or None if it is missing or damaged."""
        entry = self._entry(key)
        try:
            value = self._decode(entry.read_bytes())
        except (OSError, ValueError, zlib.error, msgspec.MsgspecError):
            return None
        cache.mark_as_used(entry)
        return value

    def save(self, key: str, value: Value) -> None:
        """Keep a value under a key. If the cache cannot be written, nothing happens."""
        with cache.replacing(self._entry(key), self.keep) as draft:
            draft.write_bytes(self._encode(value))

    def list_keys(self) -> list[str]:
        """The keys of all the entries, in no special order."""
        try:
            names = os.listdir(cache.entry(self.folder, ""))  # noqa: PTH208 (a Path is slow to make)
        except OSError:
            return []
        return [name.removesuffix(self._suffix) for name in names if not cache.is_a_draft(name)]

    @property
    def _suffix(self) -> str:
        return "" if self.is_compressed else ".json"

    def _entry(self, key: str) -> Path:
        return cache.entry(self.folder, key + self._suffix)

    def _encode(self, value: Value) -> bytes:
        if self.is_compressed:
            return zlib.compress(msgspec.msgpack.encode(value), 1)
        return msgspec.json.encode(value)

    def _decode(self, content: bytes) -> Value:
        value: Value
        if self.is_compressed:
            value = msgspec.msgpack.decode(zlib.decompress(content), type=self.kind)
        else:
            value = msgspec.json.decode(content, type=self.kind)
        return value
