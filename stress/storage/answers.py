"""What a problem's own programs did on large inputs, so that a second check need not wait."""

import zlib
from contextlib import suppress

import msgspec

from stress.model.run import Cause, Fault, Run
from stress.storage import cache

_KEPT_ANSWERS = 10_000  # A problem takes about twenty.


class _Format1(msgspec.Struct, tag_field="version", tag=1):
    output: str
    seconds: float | None
    memory: int | None
    is_too_slow: bool


def load(key: str) -> Run | None:
    """None if it is gone or damaged."""
    with suppress(OSError, zlib.error, msgspec.MsgspecError):
        packed = (entry := cache.entry("answers-1", key)).read_bytes()
        saved = msgspec.msgpack.decode(zlib.decompress(packed), type=_Format1)
        cache.mark_as_used(entry)
        fault = Fault(Cause.CPU_TIME) if saved.is_too_slow else None
        return Run(saved.output, fault=fault, seconds=saved.seconds, memory=saved.memory)
    return None


def save(key: str, run: Run) -> None:
    """A crash is quick to repeat, and its words are wanted, so it is not kept."""
    if run.cause in (None, Cause.CPU_TIME):
        saved = _Format1("" if run.fault else run.output, run.seconds, run.memory, bool(run.fault))
        with cache.replacing(cache.entry("answers-1", key), _KEPT_ANSWERS) as draft:
            draft.write_bytes(zlib.compress(msgspec.msgpack.encode(saved), 1))
