"""The builtins that a program sees in a row: a short list, with our own input and output."""

import builtins
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn, Self

_REAL_BUILTINS = """abs all any bin bool bytearray chr dict divmod enumerate filter float
    frozenset iter len list map max min next ord pow range reversed round set sorted str sum tuple
    zip KeyError"""


class _Opaque:
    """A stand-in for input text. It would hold K's digits, so the program may not look at it."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("the input is read as text")

    __eq__ = __hash__ = __bool__ = __repr__ = _refuse


class _Word(_Opaque):
    def __init__(self, number: object) -> None:
        self.number = number


class _Line(_Opaque):
    def __init__(self, n: int, k: object, space: str | bytes) -> None:
        self._numbers = (n, k)
        self._space = space

    def strip(self, blanks: str | bytes | None = None, /) -> Self:
        fits = blanks is None or (type(blanks) is type(self._space) and blanks.isspace())
        return self if fits else self._refuse()

    rstrip = strip

    def split(self, sep: str | bytes | None = None) -> list[_Word]:
        return list(map(_Word, self._numbers)) if sep in (None, self._space) else self._refuse()


def printer(write: Callable[[str], object]) -> Callable[..., None]:
    def print_(*values: object, sep: str = " ", end: str = "\n", flush: bool = False) -> None:
        write(sep.join(map(str, values)) + end)

    return print_


def namespace(n: int, k: object, write: Callable[[str], object]) -> dict[str, Any]:
    """Globals for one run of the program."""
    unread = True

    def reader(space: str | bytes) -> Callable[[], _Line]:
        def read() -> _Line:
            nonlocal unread
            if not unread:
                raise EOFError
            unread = False
            return _Line(n, k, space)

        return read

    def int_(value: Any = 0, /, *base: int) -> object:
        if type(value) is _Word and not base:
            return value.number
        return value if value is k and not base else int(value, *base)

    def write_text(text: str, /) -> int:
        write(text + "")
        return len(text)

    read_line = reader(" ")
    read_bytes = reader(b" ")
    buffer = SimpleNamespace(readline=read_bytes, read=read_bytes)
    stdin = SimpleNamespace(readline=read_line, read=read_line, buffer=buffer)
    system = SimpleNamespace(
        stdin=stdin,
        stdout=SimpleNamespace(write=write_text, flush=lambda: None),
        **{name: getattr(sys, name) for name in ("exit", "maxsize", "setrecursionlimit")},
    )
    return {
        "__name__": "__main__",
        "__builtins__": {
            **{name: getattr(builtins, name) for name in _REAL_BUILTINS.split()},
            "__import__": lambda name, *rest: system if name == "sys" else __import__(name, *rest),
            "exit": sys.exit,
            "input": read_line,
            "int": int_,
            "open": {0: stdin, "/dev/stdin": stdin}.__getitem__,
            "print": printer(write),
            "quit": sys.exit,
        },
    }
