"""Choose the answers to a generator's random draws. A draw asks for a number below some bound.

A request, on the generator's stdin, has these lines of integers:

1. the seed, how many draws are steered (the rest are uniform), and the most draws allowed;
2. the tape, after its length: the answers to the first draws;
3. one or more palettes, each after its length. Each new bound takes the next palette in turn, so
   all the elements of an array behave alike. A draw picks one of its palette's colours, which is
   two shares of the bound to draw between, out of WHOLE, and an offset.

The generator's output then holds, between two NULs, its count of draws, and each bound and answer.
"""

import random
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from stress.problems.generated.steer import WHOLE

Palette = list[tuple[int, int, int]]

# A 64 MB input takes fewer.
MOST_DRAWS = 50_000_000
# Equal answers can keep `while u == v` turning, so after so many draws the rest are uniform.
_BIASED_DRAWS = 3000
ZEROS_AFTER_A_TAPE = 100
_ANY, _LEAST, _GREATEST = (0, WHOLE, 0), (0, 0, 0), (WHOLE, WHOLE, -1)
_HIGH = [_GREATEST, (WHOLE // 2, WHOLE, 0)]
_PALETTES = 8


class Steering(NamedTuple):
    seed: int
    steered: int = 0
    most: int = MOST_DRAWS
    tape: Sequence[int] = ()
    palettes: Sequence[Palette] = ([_LEAST],)

    def request(self) -> str:
        lists = self.tape, *([*chain(*palette)] for palette in self.palettes)
        lines = (self.seed, self.steered, self.most), *((len(each), *each) for each in lists)
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def replayed(tape: Sequence[int], seed: int) -> Steering:
    """These answers, and then the least."""
    return Steering(seed, len(tape) + ZEROS_AFTER_A_TAPE, 10 * len(tape) + 100_000, tape)


def greatest() -> Steering:
    return Steering(1, _BIASED_DRAWS, palettes=[[_GREATEST]])


def biased(seed: int, small: bool = False) -> Steering:
    """Extreme and repeated answers. The first sizes are often high or low; with `small`, low."""
    chance = random.Random(seed)
    palettes = [_palette(chance) for _ in range(_PALETTES)]
    if chance.random() < 0.4:  # The size is drawn first; treat all else alike.
        palettes[2:] = [palettes[1]] * (_PALETTES - 2)
    sizes = chance.random()
    if small or sizes < 0.6:
        is_low = small or sizes < 0.3
        if chance.random() < (0.5 if is_low else 0.8):
            palettes = [[_ANY]] * _PALETTES
        for index in range(chance.choice([1, 1, 2, 3]) if is_low else 1):
            palettes[index] = _near(0, range(chance.randint(2, 8))) if is_low else _HIGH
    return Steering(seed, _BIASED_DRAWS, palettes=palettes)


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
