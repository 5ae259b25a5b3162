"""Choose the answers to a generator's random draws. A draw asks for a number below some bound.

A request, on the generator's stdin, has these lines of integers:

1. the seed, how many draws are steered (the rest are uniform), the most draws allowed, and how many
   are recorded;
2. the tape, after its length: the answers to the first draws;
3. a shape's rules and words, as `shapes/rules.py` writes them. With no shape, there may still be
   words for constraints to spell;
4. one or more palettes, each after its length. A palette is a list of entries, and a draw picks one
   of them. Each new bound takes the next palette in turn, so all the elements of an array behave
   alike.

An entry is three numbers, of which the last is added to the value. The first two are shares of the
bound, out of WHOLE, between which the value lies. Or they are a kind of *notable* value, at which
programs often change their minds, and a number for it:

- CONSTANT: that number;
- POWER: a power of that number;
- PERFECT_POWER: a number of any length to that power, so 1 gives each scale alike, and 2 a square;
- MULTIPLE: an earlier value, up to that many times.

A notable value is what the generator gets, and not its distance from the range's low end. It is
negated at random if the range allows that, and wraps round if it is outside.

The generator's output then holds a record between two NULs. Its first line has the count of draws,
a validator's count of failed checks, the site of the last read before the first of them, and each
draw's bound and answer. With a shape, a line for each site follows.
"""

import hashlib
import random
import struct
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from stress.inputs.constants import Constants
from stress.inputs.generators.shims.steer import CONSTANT, MULTIPLE, PERFECT_POWER, POWER, WHOLE

Palette = list[tuple[int, int, int]]

# Enough for an input of 64 MB.
MOST_DRAWS = 50_000_000
# Equal answers could keep `while u == v` looping for ever, so the draws after this many are
# uniform. A generator of long inputs gets a higher number.
BIASED_DRAWS = 3000
ZEROS_AFTER_A_TAPE = 100
_ANY, _LEAST, _GREATEST = (0, WHOLE, 0), (0, 0, 0), (WHOLE, WHOLE, -1)
_HIGH = [_GREATEST, (WHOLE // 2, WHOLE, 0)]
_NOTABLE = (
    *((POWER, base) for base in (2, 2, 10, 10)),
    *((PERFECT_POWER, exponent) for exponent in (1, 1, 2, 3)),
    *((MULTIPLE, times) for times in (1, 4)),
)
_NEIGHBOURS = (0,), (0,), (-1,), (-1, 0, 1), (-2, -1, 0, 1, 2)
_PALETTES = 8
# Making a palette takes longer than most runs, so this many are made once and reused.
_STOCK = 2048
_NO_RULES = "0 0 0 0\n"


def line_of(numbers: Sequence[int]) -> str:
    return " ".join(map(str, (len(numbers), *numbers))) + "\n"


def _written(palette: Palette) -> str:
    return line_of([*chain(*palette)])


_UNIFORM_LINE, HIGH_LINE = _written([_ANY]), _written(_HIGH)
BOTH_ENDS = _written([_LEAST, _GREATEST])
GREATEST_FIRST = _written([_GREATEST]) + _UNIFORM_LINE * (_PALETTES - 1)  # The first is a size.


class Steering(NamedTuple):
    """How to answer the draws of one run. The fields are those of the request, above."""

    seed: int
    steered: int = 0
    most: int = MOST_DRAWS
    tape: Sequence[int] = ()
    palettes: str = _written([_LEAST])
    rules: str = _NO_RULES

    @property
    def is_shaped(self) -> bool:
        return not self.rules.startswith("0 ")

    def request(self, recorded: int) -> str:
        seed, steered, most, tape, palettes, rules = self
        answers = line_of(tape) if tape else "0\n"
        return f"{seed} {steered} {most} {recorded}\n{answers}{rules}{palettes}"


def seed_of(run_seed: int, number: int) -> int:
    """The seed for a run's input of this number. It fits in a C `int`, as generators expect."""
    return (run_seed * 1_000_003 + number) % 2**31


def replayed(tape: Sequence[int], seed: int) -> Steering:
    """Give these answers first, and then zeros."""
    return Steering(seed, len(tape) + ZEROS_AFTER_A_TAPE, 10 * len(tape) + 100_000, tape)


def greatest(draws: int) -> Steering:
    return Steering(1, draws, palettes=_written([_GREATEST]))


def biased(seed: int, draws: int, small: bool = False) -> Steering:
    """Give extreme and repeated answers. Sizes are often high or low, and with `small`, low."""
    dice = struct.unpack("<16H", hashlib.blake2b(b"%d" % seed, digest_size=32).digest())
    alike, sizes, plain, counts, *widths = dice[_PALETTES:]
    if alike % 10 < 4:  # The first bound is usually the size. All others share one palette.
        shared = _stocked(dice[1] % _STOCK)
        palettes = [_stocked(dice[0] % _STOCK)] + [shared] * (_PALETTES - 1)
    else:
        palettes = [_stocked(die % _STOCK) for die in dice[:_PALETTES]]

    if small or sizes % 10 < 3:  # The first few bounds get low answers.
        if plain % 10 < 5:
            palettes = [_UNIFORM_LINE] * _PALETTES
        for index in range(max(1, counts % 4)):
            palettes[index] = _low(2 + widths[index] % 7)
    elif sizes % 10 < 6:  # The first bound gets high answers.
        if plain % 10 < 8:
            palettes = [_UNIFORM_LINE] * _PALETTES
        palettes[0] = HIGH_LINE
    return Steering(seed, draws, palettes="".join(palettes))


def notable(seed: int, draws: int, constants: Constants) -> Steering:
    """Give notable values and their neighbours. The first draws, often sizes, may be low."""
    dice = struct.unpack("<16H", hashlib.blake2b(b"%d" % seed, digest_size=32).digest())
    alike, sizes, counts, spelling, *widths = dice[_PALETTES:]
    palettes = [_stocked_notable(die % _STOCK, constants.numbers) for die in dice[:_PALETTES]]
    if alike % 10 < 3:
        palettes = palettes[:1] * _PALETTES
    if sizes % 10 < 3:
        for index in range(max(1, counts % 4)):
            palettes[index] = _low(2 + widths[index] % 7)
    rules = _with_words(constants.words) if spelling % 10 < 7 else _NO_RULES
    return Steering(seed, draws, palettes="".join(palettes), rules=rules)


@lru_cache(maxsize=8)
def _with_words(words: tuple[str, ...]) -> str:
    return f"0 0 0 {len(words)}\n" + "".join(line_of(word.encode()) for word in words)


@lru_cache(maxsize=2 * _STOCK)
def _stocked_notable(number: int, constants: tuple[int, ...]) -> str:
    chance = random.Random(number)
    kinds = list(_NOTABLE)
    if constants:
        kinds += [(CONSTANT, constant) for constant in chance.choices(constants, k=4)]
    offsets = chance.choice(_NEIGHBOURS)
    chosen = chance.sample(kinds, chance.choice([1, 1, 2, 3]))
    palette = [(*kind, offset) for kind in chosen for offset in offsets]
    if chance.random() < 0.3:
        palette += _palette(chance)
    return _written(palette)


@cache
def _stocked(number: int) -> str:
    return _written(_palette(random.Random(number)))


@cache
def _low(width: int) -> str:
    return _written(_near(0, range(width)))


def _near(share: int, offsets: range) -> Palette:
    return [(share, share, offset) for offset in offsets]


def _values(chance: random.Random, count: int) -> Palette:
    return [(share, share, 0) for share in (chance.randrange(WHOLE) for _ in range(count))]


_KINDS: list[Callable[[random.Random], Palette]] = [
    lambda _: [_ANY],
    lambda _: [_ANY],
    lambda _: [_LEAST],
    lambda _: [_GREATEST],
    lambda _: [_LEAST, _GREATEST],
    lambda chance: _near(0, range(chance.randint(2, 8))),
    lambda chance: _near(WHOLE, range(-chance.randint(2, 5), 0)),
    lambda chance: _near(WHOLE // 2, range(-chance.randint(0, 3), 3)),  # Zero, in −M..M.
    lambda chance: _near(chance.randrange(WHOLE), range(chance.randint(2, 6))),
    lambda chance: _values(chance, 1),
    lambda chance: _values(chance, chance.randint(2, 4)),
    lambda chance: [chance.choice([(0, WHOLE // 2, 0), (WHOLE // 2, WHOLE, 0)])],
    lambda chance: [(0, WHOLE >> chance.randint(2, 24), 0)],
]


def _palette(chance: random.Random) -> Palette:
    palette = chance.choice(_KINDS)(chance)
    if chance.random() < 0.3:
        return palette * chance.randint(1, 8) + chance.choice(_KINDS)(chance)
    return palette
