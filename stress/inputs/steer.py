"""Answers a Python generator's random draws, inside its process. `steer.h` does so for testlib.

The request and the record of draws are described in `steering.py`, which makes all the choices.
This file is also run by itself, as a copy, so it imports nothing of ours.
"""

import io
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

WHOLE = 2**30
FLOAT = 2**53
RECORDED = 20_000

_Plain = random.Random.__mro__[1]  # The generator in C, whose methods we leave alone.
_weighted_choices = random.Random.choices


class _TooManyDraws(BaseException):
    pass


class _Draws:
    def __init__(self, request: str) -> None:
        first, tape, *palettes = ([*map(int, line.split())] for line in request.split("\n")[:-1])
        self.seed, self._steered, self._most, self._recorded = first
        self._tape, self._palettes = tape[1:], [palette[1:] for palette in palettes]
        self._by_bound: dict[int, list[int]] = {}
        self._bits: Callable[[int], int] = _Plain(self.seed).getrandbits
        self._count, self._record = 0, [""]

    def below(self, bound: int) -> int:
        index, self._count = self._count, self._count + 1
        if index >= self._most:
            raise _TooManyDraws
        if index < len(self._tape):
            value = self._tape[index]
        elif index < self._steered:
            turn = self._palettes[len(self._by_bound) % len(self._palettes)]
            palette = self._by_bound.setdefault(bound, turn)
            at = 3 * self._uniform(len(palette) // 3)
            low, high = bound * palette[at] // WHOLE, bound * palette[at + 1] // WHOLE
            value = low + self._uniform(max(1, high - low)) + palette[at + 2]
        else:
            value = self._uniform(bound)
        value = max(0, min(value, bound - 1))
        if index < self._recorded:
            self._record.append(f"{bound} {value} ")
        return value

    def _uniform(self, bound: int) -> int:
        return self._bits(bound.bit_length() + 32) % bound

    def record(self) -> str:
        return f"\0{self._count} {''.join(self._record)}\0"


@contextmanager
def _steered(request: str) -> Iterator[_Draws]:
    """Every other method of `random`, on any instance, draws through those replaced here."""
    draws = _Draws(request)

    def choices(
        self: random.Random, population: Sequence[object], *weights: object, **named: object
    ) -> object:
        if weights or named.keys() - {"k"}:
            return _weighted_choices(self, population, *weights, **named)  # type: ignore[arg-type]
        return [self.choice(population) for _ in range(named.get("k", 1))]  # type: ignore[call-overload]

    methods = {
        "_randbelow": lambda _, bound: draws.below(bound),
        "getrandbits": lambda _, bits: draws.below(1 << bits),
        "random": lambda _: draws.below(FLOAT) / FLOAT,
        "choices": choices,
    }
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random.SystemRandom, name, method)
        setattr(random, name, getattr(random.randrange.__self__, name))  # type: ignore[attr-defined]
    try:
        with suppress(_TooManyDraws):
            yield draws
    finally:  # The next run in this process looks for the real one.
        random.Random.choices = _weighted_choices  # type: ignore[method-assign]


def call(generator: Callable[[str], object], request: str) -> str:
    """A function gets the seed as text, and returns or prints the input."""
    text, printed = None, io.StringIO()
    with _steered(request) as draws, redirect_stdout(printed):
        text = generator(str(draws.seed))
    if not isinstance(text, str | int | None):
        raise TypeError(f"a generator must return text, not a {type(text).__name__}")
    return f"{printed.getvalue() if text is None else text}{draws.record()}"


def _kept_open(file: Any, *arguments: Any, **named: Any) -> Any:
    """`with open(1, "w")` would close the way out for the record of draws."""
    return open(file, *arguments, **named | {"closefd": file != 1})  # noqa: PTH123


def _run_file() -> None:
    path = __file__.removesuffix("main.py") + "generator.py"
    with _steered(sys.stdin.read()) as draws, open(path, encoding="utf-8") as file:  # noqa: PTH123
        sys.argv[:] = path, str(draws.seed)
        try:
            exec(
                compile(file.read(), path, "exec"),
                {"__name__": "__main__", "__file__": path, "open": _kept_open},
            )
        except Exception as error:
            theirs = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(theirs), theirs)
            sys.exit(1)
        finally:
            # If it has closed its output, it runs by its seed.
            with suppress(OSError), _kept_open(1, "w") as output:
                output.write(draws.record())


if __name__ == "__main__":
    _run_file()
