"""An in-memory cache of one value for each input."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from stress.model.input import Input
from stress.model.limits import MB

Value = TypeVar("Value")
_REMEMBERED_BYTES = 64 * MB
_BYTES_PER_ENTRY = 10_000


class Memo(Generic[Value]):
    """A cache that is emptied when it is full. A pickled copy is empty too."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Value] = {}
        self._bytes = 0

    def __reduce__(self) -> tuple[object, ...]:
        return Memo, ()

    def get(self, given: Input) -> Value | None:
        return self._values.get(given.key)

    def keep(self, given: Input, value: Value, size: int = 0) -> Value:
        if self._bytes > _REMEMBERED_BYTES:
            self._values = {}
            self._bytes = 0
        self._values[given.key] = value
        self._bytes += size + _BYTES_PER_ENTRY
        return value
