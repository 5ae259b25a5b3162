"""Call a function with a pair. This runs in the function's own process, so it imports little."""

from array import array
from collections.abc import Callable
from typing import Any


def printed(answer: object) -> str:
    """A function's answer as a program would print it.

    >>> printed((2, [4, 3, 6]))
    '2\\n4 3 6'
    """
    parts = answer if isinstance(answer, tuple | list) else [answer]
    return "\n".join(
        " ".join(map(str, part)) if isinstance(part, tuple | list) else str(part) for part in parts
    )


def one_pair(solve: Callable[[int, int], object], stdin: str) -> str:
    return printed(solve(*map(int, stdin.split())))


def one_row(reader: Any, request: str) -> bytes:
    """A solver's answers for a row, as 64-bit integers. The request is N and the last K."""
    return array("q", reader.row(*map(int, request.split()))).tobytes()
