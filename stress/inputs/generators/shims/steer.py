"""Answer a Python generator's random draws, inside its process. `steer.h` does this for C++.

`steering.py` makes all the choices, and describes the request and the record of draws. A copy of
this file runs by itself, so it uses no module of ours. It must use only the modules that
`python_server.py` lists as plain. Any other would make each run a fork, at a fifth of the speed.
"""

import io
import math
import random
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

WHOLE = 2**30  # Shares of a range are counted out of this.
FLOAT = 2**53  # The bound of a draw for `random()`.
# An interactor talks on stdin and stdout, so its request and its record are in these files.
REQUEST_FILE, RECORD_FILE = "input", "output"
ARGUMENTS_FOLLOW = "--"  # It comes before a generator's arguments. An interactor never gets it.
IS_A_SHIM = True  # A draw's site is in the first caller that is not a shim.
_RANDOM, _STEPPING, _SPREAD, _EARLIER, _NEAR_ZERO = 1, 2, 3, 4, 6
# The kinds of notable value, as `steering.py` describes them.
CONSTANT, POWER, PERFECT_POWER, MULTIPLE = -1, -2, -3, -4
_RECENT = 16  # A multiple is of one of so many values.
_ROUNDING = 1e-9  # The logarithm of 1000 comes out a little below 3.
_ORDERLY = {_STEPPING, _SPREAD, _EARLIER, _NEAR_ZERO}
# The rule for a site that the shape does not set.
_ANY = [0, 0, 0, 0, 0, _RANDOM, 0, WHOLE, 0, 0, 0, 0, 0]

_Plain = random.Random.__mro__[1]  # The generator in C, whose methods we leave alone.
_weighted_choices = random.Random.choices
_binomial: Any = getattr(random.Random, "binomialvariate", None)  # From Python 3.12.
_randint, _randrange = random.Random.randint, random.Random.randrange


class TooManyDraws(BaseException):
    pass


class DrawSite:
    """A place in the code that draws, as in `sites.h`. Patterns that avoid repeats are random."""

    def __init__(self, rules: list[list[int]], seed: int, name: str, kind: int) -> None:
        self._rules, self._bits = rules, _Plain(seed).getrandbits
        self.name, self.kind, self.may_stretch = name, kind, True
        self.visits, self.low, self.high, self.greatest, self.bound = 0, 0, -FLOAT, -FLOAT, 1

    def values(self, low: int, high: int) -> Iterator[int]:
        """The site's values, endlessly. A rule may change `high`, and `bound` follows it."""
        self.low, self.high, bits = low, max(self.high, high), self._bits
        while True:
            if self._rules and 0 < self._rules[0][1] <= self.visits:
                del self._rules[0]
            rule = self._rules[0] if self._rules else _ANY
            _, until, top, _, _, way, start, end, offset, step, shift, count, is_mirrored = rule
            top = top if top and (self.may_stretch or top < high) else high
            bound = self.bound = max(1, top - low + 1)
            first = min(bound * start // WHOLE, bound - 1)
            width = max(1, bound * end // WHOLE - first)
            size, wrap = width.bit_length() + 32, bound if start == end else width
            base, sign = (low + bound - 1 - first, -1) if is_mirrored else (low + first, 1)
            for visit in range(self.visits, until or FLOAT):
                if way not in _ORDERLY:
                    value = bits(size) % width
                elif way == _SPREAD and count:
                    value = width * min(visit, count - 1) // count
                elif way == _EARLIER:
                    value = bits(size) % (visit + 1)
                elif way == _NEAR_ZERO:
                    value = min(max(-low, 0), width - 1) + bits(size) % 10
                else:
                    value = visit % width * step + visit // width * shift
                value, self.visits = base + sign * ((value + offset) % wrap), visit + 1
                if value > self.greatest:
                    self.greatest = value
                yield value


def _position(frame: Any) -> list[int]:
    """The lines and columns of a frame's call. Its bytecode offset may change between runs."""
    return [each or 0 for each in list(frame.f_code.co_positions())[frame.f_lasti // 2]]


def _name(frame: Any) -> str:
    """The name of the variable that is drawn, if the line is like `n = random.randint(1, 10)`."""
    with suppress(OSError, ValueError), open(frame.f_code.co_filename, encoding="utf-8") as file:  # noqa: PTH123
        line = "".join(file.readlines()[frame.f_lineno - 1 : frame.f_lineno]).strip()
        found = re.fullmatch(r"(\w+) *= *[\w.]*rand(int|range)\([^(),]*,[^(),]*\) *(#.*)?", line)
        return found[1] if found else ""
    return ""


class Draws:
    """Answers the draws of one run as the request says, and records them."""

    def __init__(self, request: str) -> None:
        first, tape, shape, *rest = ([*map(int, line.split())] for line in request.split("\n")[:-1])
        self.seed, self._steered, self._most, self._recorded = first
        self.is_shaped, _, rules, words = shape
        self._tape, self._rules = tape[1:], [rule[1:] for rule in rest[:rules]]
        self.words = [bytes(word[1:]).decode() for word in rest[rules : rules + words]]
        self.dictated: list[int] = []  # The answers to the next draws, the last of them first.
        self._palettes = [palette[1:] for palette in rest[rules + words :]]
        self._earlier: list[int] = []
        self._by_bound: dict[int, list[int]] = {}
        self._sites: dict[int, DrawSite] = {}
        self._by_offsets: dict[tuple[int, ...], DrawSite] = {}
        self._bits: Callable[[int], int] = _Plain(self.seed).getrandbits
        self._count, self._expected, self._record = 0, 0, [""]

    def below(self, bound: int, low: int = 0, site: DrawSite | None = None) -> int:
        index, self._count = self._count, self._count + 1
        if index >= self._most:
            raise TooManyDraws
        if self.is_shaped:
            site = site or self._callers_site()
            value, bound = next(site.values(low, low + bound - 1)) - low, site.bound
            value = self._tape[index] if index < len(self._tape) else value
        elif index < len(self._tape):
            value = self._tape[index]
        elif self.dictated:
            value = self.dictated.pop()
        elif index < self._steered:
            value = self._by_palette(bound, low)
        else:
            value = self._uniform(bound)
        value = max(0, min(value, bound - 1))
        if index < self._recorded:
            self._record.append(f"{bound} {value} ")
        return value

    def _by_palette(self, bound: int, low: int) -> int:
        turn = self._palettes[len(self._by_bound) % len(self._palettes)]
        palette = self._by_bound.setdefault(bound, turn)
        at = 3 * self._uniform(len(palette) // 3)
        start, end, offset = palette[at : at + 3]
        if start < 0:
            value = self._notable(start, end, max(-low, low + bound - 1, 1)) + offset
            if low < 0 and self._uniform(2):
                value = -value
            value = (value - low) % bound
        else:
            first = bound * start // WHOLE
            value = first + self._uniform(max(1, bound * end // WHOLE - first)) + offset
        self._earlier.append(low + max(0, min(value, bound - 1)))
        return value

    def _notable(self, kind: int, number: int, most: int) -> int:
        if kind == POWER:
            return int(number ** self._uniform(int(math.log(most, number) + _ROUNDING) + 1))
        if kind == PERFECT_POWER:
            least = 1 << self._uniform((most.bit_length() - 1) // number + 1)
            return int((least + self._uniform(least)) ** number)
        if kind == MULTIPLE and self._earlier:
            earlier = self._earlier[-1 - self._uniform(min(len(self._earlier), _RECENT))]
            return earlier * (1 + self._uniform(number))
        return number

    def values(self, site: DrawSite, low: int, high: int) -> Iterator[int]:
        """Endless draws at a known site. Call `expect` before taking many."""
        if self.is_shaped and not (self._tape or self._recorded):
            return site.values(low, high)
        return iter(lambda: low + self.below(high - low + 1, low, site), None)

    def expect(self, count: int) -> None:
        """Count draws ahead, and stop at once if they would be too many."""
        self._expected += count
        if self._expected > self._most:
            self._count = self._expected
            raise TooManyDraws

    def site(self, key: int, name: str, kind: int = 0) -> DrawSite:
        if key not in self._sites:
            rules = [rule for rule in self._rules if rule[0] == key]
            self._sites[key] = DrawSite(rules, self.seed * WHOLE + len(self._sites), name, kind)
        return self._sites[key]

    def _callers_site(self) -> DrawSite:
        """The site of this draw: the user's line, and its caller, since it may be in a helper."""
        frame = sys._getframe(3)
        while frame.f_back and (frame.f_globals is vars(random) or "IS_A_SHIM" in frame.f_globals):
            frame = frame.f_back
        caller = frame.f_back or frame
        offsets = id(frame.f_code), frame.f_lasti, id(caller.f_code), caller.f_lasti
        if offsets not in self._by_offsets:
            key = hash((*_position(frame), *_position(caller))) % WHOLE + 1
            self._by_offsets[offsets] = self.site(key, _name(frame))
        return self._by_offsets[offsets]

    def _uniform(self, bound: int) -> int:
        return self._bits(bound.bit_length() + 32) % bound

    def record(self, failures: int = 0) -> str:
        met = {key: site for key, site in self._sites.items() if site.visits}
        sites = [
            f"\n{key} {s.kind} {s.visits} {s.low} {s.high} {s.greatest} {s.name}"
            for key, s in met.items()
        ]
        count = self._count or sum(site.visits for site in met.values())
        return f"\0{count} {failures} 0 {''.join(self._record + sites)}\0"


@contextmanager
def _steered(request: str) -> Iterator[Draws]:
    """Replace the basic methods of `random`. All its other methods draw through these."""
    draws = Draws(request)

    def choices(
        self: random.Random, population: Sequence[object], *weights: object, **named: object
    ) -> object:
        if weights or named.keys() - {"k"}:
            return _weighted_choices(self, population, *weights, **named)  # type: ignore[arg-type]
        return [self.choice(population) for _ in range(named.get("k", 1))]  # type: ignore[call-overload]

    def randint(self: random.Random, a: int, b: int) -> int:
        """Pass the low end on, which `random` would not. Only a shape may make the range empty."""
        if draws.is_shaped or (type(a) is type(b) is int and a <= b):
            return a + draws.below(b - a + 1, a)
        return _randrange(self, a, b + 1)

    def randrange(self: random.Random, *ends: int, **named: Any) -> int:
        if len(ends) == 2 and not named:
            return randint(self, ends[0], ends[1] - 1)
        return _randrange(self, *ends, **named)

    def binomial(self: random.Random, n: int = 1, p: float = 0.5) -> object:
        try:
            return _binomial(self, n, p)
        except ValueError:  # It takes the logarithm of a draw, which may be 0.
            return 0 if n >= 0 and 0 <= p <= 1 else _binomial(self, n, p)

    methods: dict[str, Callable[..., object]] = {
        "randint": randint,
        "randrange": randrange,
        "_randbelow": lambda _, bound: draws.below(bound),
        "getrandbits": lambda _, bits: draws.below(1 << bits),
        "random": lambda _: draws.below(FLOAT) / FLOAT,
        "choices": choices,
    }
    if _binomial:
        methods["binomialvariate"] = binomial
    random.shuffle.__self__.gauss_next = None  # type: ignore[attr-defined]
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random.SystemRandom, name, method)
        setattr(random, name, getattr(random.shuffle.__self__, name))  # type: ignore[attr-defined]
    try:
        with suppress(TooManyDraws):
            yield draws
    finally:  # The next run in this process must find the original methods.
        random.Random.choices = _weighted_choices  # type: ignore[method-assign]
        if _binomial:
            setattr(random.Random, "binomialvariate", _binomial)  # noqa: B010
        random.Random.randint = _randint  # type: ignore[method-assign]
        random.Random.randrange = _randrange  # type: ignore[method-assign]


def call(generator: Callable[[str], object], request: str) -> str:
    """Run a generator function. It gets the seed as text, and returns or prints the input."""
    text, printed = None, io.StringIO()
    with _steered(request) as draws, redirect_stdout(printed):
        text = generator(str(draws.seed))
    if not isinstance(text, str | int | None):
        raise TypeError(f"a generator must return text, not a {type(text).__name__}")
    return f"{printed.getvalue() if text is None else text}{draws.record()}"


def _kept_open(file: Any, *arguments: Any, **named: Any) -> Any:
    """An `open` that never closes stdin or stdout, since the record of draws is written later."""
    named["closefd"] = file not in (0, 1)
    return open(file, *arguments, **named)  # noqa: PTH123


def _run_file() -> None:
    path = __file__.removesuffix("main.py") + "generator.py"
    has_its_own = sys.argv[1:2] == [ARGUMENTS_FOLLOW]
    source, destination = (
        (REQUEST_FILE, RECORD_FILE) if sys.argv[1:] and not has_its_own else (0, 1)
    )
    with _kept_open(source) as file:
        request = file.read()
    with _steered(request) as draws, open(path, encoding="utf-8") as file:  # noqa: PTH123
        sys.argv[:] = path, *(sys.argv[2:] if has_its_own else [str(draws.seed)])
        try:
            exec(
                compile(file.read(), path, "exec"),
                {"__name__": "__main__", "__file__": path, "open": _kept_open},
            )
        except Exception as error:
            theirs = last = error.__traceback__ and error.__traceback__.tb_next
            while last and last.tb_next:
                if last.tb_next.tb_frame.f_code is _kept_open.__code__:
                    last.tb_next = None
                last = last.tb_next
            sys.excepthook(type(error), error.with_traceback(theirs), theirs)
            sys.exit(1)
        finally:
            # A generator that closed its stdout gives no record, so it only gets seeds.
            with suppress(OSError), _kept_open(destination, "w") as output:
                output.write(draws.record())


if __name__ == "__main__":
    _run_file()
