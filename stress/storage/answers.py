"""A cache of the runs of a problem's tools on large inputs, so that the next check is faster."""

import msgspec

from stress.model.run import Cause, Fault, Run
from stress.storage.shelf import Shelf

_KEPT_ANSWERS = 10_000  # One problem needs about twenty.


class _SavedAnswer(msgspec.Struct, tag_field="version", tag=1):
    output: str
    seconds: float | None
    memory: int | None
    is_too_slow: bool


_SHELF = Shelf("answers-1", _SavedAnswer, _KEPT_ANSWERS, is_compressed=True)


def load(key: str) -> Run | None:
    """The cached run, or None if it is missing or damaged."""
    saved = _SHELF.load(key)
    if saved is None:
        return None
    fault = Fault(Cause.CPU_TIME) if saved.is_too_slow else None
    return Run(saved.output, fault=fault, seconds=saved.seconds, memory=saved.memory)


def save(key: str, run: Run) -> None:
    """Cache a run that finished or timed out.

    A crash is not cached: it is quick to repeat, and its error message is needed.
    """
    if run.cause not in (None, Cause.CPU_TIME):
        return
    is_too_slow = run.cause is Cause.CPU_TIME
    output = "" if is_too_slow else run.output
    _SHELF.save(key, _SavedAnswer(output, run.seconds, run.memory, is_too_slow))
