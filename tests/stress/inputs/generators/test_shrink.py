"""The passes alone, on generators that are plain functions of a draw."""

import itertools
import random

import pytest

from stress.inputs.generators.generator import Made
from stress.inputs.generators.shrink import DrawShrinker, shrink
from stress.model.settings.tuning import SourceTuning


def array(draw):
    return [[draw(-999, 999) for _ in range(draw(1, 80))]]


def two_arrays(draw):
    n = draw(1, 30)
    return [[draw(0, 99) for _ in range(n)] for _ in range(2)]


def grid(draw):
    height, width = draw(1, 9), draw(1, 9)
    return [[draw(0, 9) for _ in range(width)] for _ in range(height)]


def several_tests(draw):
    return [[draw(1, 99) for _ in range(draw(1, 9))] for _ in range(draw(1, 15))]


def graph(draw):
    n = draw(2, 12)
    return [[n], *([draw(1, n), draw(1, n)] for _ in range(draw(1, 40)))]


def has_a_triangle(rows):
    edges = {(u, v) for u, v in rows[1:] if u != v}
    return any((v, w) in edges and (w, u) in edges for u, v in edges for w in range(13))


def run(generator, tape, chance=None):
    bounds, answers = [], []

    def draw(low, high):
        at, bound = len(answers), high - low + 1
        answers.append(
            chance.randrange(bound) if chance else min(sum(tape[at : at + 1]), bound - 1)
        )
        bounds.append(bound)
        return low + answers[-1]

    text = "\n".join(" ".join(map(str, row)) for row in generator(draw))
    return Made(text, 0, tuple(bounds), tuple(answers), len(answers))


@pytest.mark.parametrize(
    ("generator", "is_wrong", "least"),
    [
        (array, lambda rows: 777 in rows[0], "777"),
        (array, lambda rows: sum(rows[0]) > 1005, "7 999"),
        (array, lambda rows: min(rows[0]) < 0 < max(rows[0]), "-1 1"),
        (array, lambda rows: len(set(rows[0])) < len(rows[0]), "0 0"),
        (two_arrays, lambda rows: [42, 17] in map(list, zip(*rows, strict=True)), "42\n17"),
        (grid, lambda rows: "7 3" in " ".join(map(str, rows[-1])), "7 3"),
        (several_tests, lambda rows: [55] in rows, "55"),
        (graph, has_a_triangle, "3\n1 2\n2 3\n3 1"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_it_ends_at_the_least(generator, is_wrong, least, seed):
    def fails(text):
        return is_wrong([list(map(int, line.split())) for line in text.split("\n")])

    chance = random.Random(seed)
    starts = (run(generator, (), chance) for _ in range(10**5))
    draws = DrawShrinker(
        next(s for s in starts if fails(s.text)), lambda t: run(generator, t), fails, SourceTuning()
    )
    shrink(draws)
    assert sorted(draws.best.text.split()) == sorted(least.split())


def test_a_count_that_is_a_remainder_does_not_bring_billions_of_tries():
    def generator(draw):
        return [[draw(0, 9) + draw(0, 9) for _ in range(draw(0, 2**32) % 9 + 1)]]

    def check_the_time():
        assert next(tries) < 100_000

    tries = itertools.count()
    start = run(generator, (2**31 + 6, *[9] * 18))
    draws = DrawShrinker(
        start,
        lambda t: run(generator, t),
        lambda t: t.count("18") > 7,
        SourceTuning(),
        check_the_time,
    )
    shrink(draws)
    assert draws.best.text.split() == ["18"] * 8
