"""Runs a Python program that breaks a limit, and reports on stderr what it is doing.

faulthandler gives its line, even inside one long call. A thread gives its containers' sizes.
"""

import faulthandler
import io
import json
import os
import pickle
import runpy
import sys
import threading
import time
from collections import deque
from itertools import islice
from types import FrameType

_CONTAINERS = list, dict, set, deque, str, bytearray, tuple
_TABLES = list, dict, set
_NOT_DATA = type(sys), classmethod, staticmethod, property, io.IOBase
_FRAMES = 30
_NESTED = 5000


def _look(path: str) -> tuple[int, list[tuple[str, object]], bool]:
    """The current line, the variables, and False if a library call hides more state."""
    line = 0
    is_all = False
    found: list[tuple[str, object]] = []
    for top in sys._current_frames().values():
        frames = _frames_in(path, top)
        if not frames:
            continue
        if not line:
            line = frames[0].f_lineno
            is_all = frames[0] is top
        for frame in frames:
            found += frame.f_locals.items()
        found += frames[0].f_globals.items()
    found += _attributes(found)
    return line, [(name, value) for name, value in found if _is_data(name, value)], is_all


def _frames_in(path: str, top: FrameType) -> list[FrameType]:
    """Those of a thread's latest calls that run the code in this file, the latest first."""
    frames = [top]
    while frames[-1].f_back and len(frames) < _FRAMES:
        frames.append(frames[-1].f_back)
    return [frame for frame in frames if frame.f_code.co_filename == path]


def _attributes(variables: list[tuple[str, object]]) -> list[tuple[str, object]]:
    """The variables that the program's own classes and functions hold."""
    found = []
    for name, value in variables:
        if callable(value) and getattr(value, "__module__", "") == "__main__":
            for key, each in vars(value).copy().items():
                found.append((f"{name}.{key}", each))
    return found


def _is_data(name: str, value: object) -> bool:
    is_code = callable(value) or isinstance(value, _NOT_DATA)
    return not is_code and not name.rpartition(".")[2].startswith("__")


def _items(value: object) -> int:
    if not isinstance(value, _CONTAINERS):
        return 0
    # Estimate a table's size from its first rows.
    rows = list(islice(value.values() if isinstance(value, dict) else value, _NESTED))
    inner = sum(len(each) for each in rows if isinstance(each, _TABLES))
    return max(len(value), inner * len(value) // max(1, len(rows)))


def _watch(path: str) -> None:
    glimpses = set()
    while True:
        time.sleep(0.03)
        line, variables, is_all = _look(path)
        state = None
        sizes = {name: _items(value) for name, value in variables}
        glimpse = (*sizes.items(), *(value for _, value in variables if isinstance(value, int)))
        if is_all and glimpse in glimpses:  # Hashing every table is slow.
            try:
                state = hash(pickle.dumps(variables))
            except Exception:
                state = None
        glimpses.add(glimpse)
        os.write(2, f"\nsullae-state {json.dumps([line, state, sizes])}\n".encode())


if __name__ == "__main__":
    del sys.argv[0]
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    threading.Thread(target=_watch, args=sys.argv[-1:], daemon=True).start()
    faulthandler.dump_traceback_later(0.02, repeat=True, file=2)
    runpy.run_path(sys.argv[0], run_name="__main__")
