"""The child process in which a function or a bundled solver runs, so that limits can stop it."""

import pickle
import sys
import traceback
from array import array
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from stress.candidates.processes.serving import serve


def printed(answer: object) -> str:
    """A function's answer as a program would print it.

    >>> printed((2, [4, 3, 6]))
    '2\\n4 3 6'
    """
    parts = answer if isinstance(answer, tuple | list) else [answer]
    return "\n".join(
        " ".join(map(str, part)) if isinstance(part, tuple | list) else str(part) for part in parts
    )


def cached(function: Callable[..., object], settings: dict[str, Any]) -> object:
    return lru_cache(**settings)(function)


def main() -> None:
    pickled = Path(sys.argv[1]).read_bytes()

    def handle(request: list[str]) -> tuple[str, bytes]:
        try:
            # A new copy each time, so that a global table starts afresh as in a new process.
            solve = pickle.loads(pickled)
            match request:
                case ["load"]:
                    return "text", b""
                case ["row", n, last]:
                    return "numbers", array("q", solve.row(int(n), int(last))).tobytes()
                case _:
                    return "text", printed(solve(*map(int, request))).encode(errors="replace")
        except BaseException as error:
            theirs = error.__traceback__ and error.__traceback__.tb_next
            report = "".join(traceback.format_exception(type(error), error, theirs))
            return "crash", report.encode(errors="replace")

    serve(handle)


if __name__ == "__main__":
    main()
