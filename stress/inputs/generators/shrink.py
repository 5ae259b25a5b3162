"""Make a failing input smaller, by giving its generator fewer and smaller answers.

Every candidate is printed by the generator, so it is an input that the generator could have made by
itself. Each pass is a plain function that proposes answers to `Draws.consider`.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, islice

from stress.inputs.generators.generator import Made
from stress.inputs.generators.shims.steer import FLOAT
from stress.model.input import Rank, rank_of

Answers = tuple[int, ...]

_NEGATIVE = re.compile(r"-\d{1,30}")
# In a run of over _LONG draws, a bound that comes more often than this belongs to elements, and not
# to a count.
_COUNTS_OF_A_BOUND, _LONG = 25, 150
_PAIRS, _LABELS, _FLOAT_BITS = 200, 30, 10
_MUTATIONS_A_DRAW, _MOST_MUTATIONS = 40, 800
# With over VERY_LONG draws each try is slow, so a pass ends after _FUTILE_TRIES with no progress.
VERY_LONG, _FUTILE_TRIES = 2000, 40
_REMEMBERED_DRAWS = 2_000_000


class _Stuck(Exception):
    """A pass has made too many tries with no progress."""


class DrawShrinker:
    """The state of shrinking. `best` is the generator's smallest failing run so far."""

    def __init__(
        self,
        start: Made,
        make: Callable[[Answers], Made | None],
        fails: Callable[[str], bool],
        check_the_time: Callable[[], None] = lambda: None,
    ) -> None:
        self.best, self._fails, self._check_the_time = start, fails, check_the_time
        self._make = lru_cache(max(4, min(2048, _REMEMBERED_DRAWS // (start.draws + 1))))(make)
        self._nearest_zero: dict[int, int] = {}
        self._futile_tries = 0

    def make(self, answers: Answers) -> Made | None:
        self._check_the_time()
        self._futile_tries += self.best.draws > VERY_LONG
        if self._futile_tries > _FUTILE_TRIES:
            raise _Stuck
        return self._make(answers)

    def apply(self, shrink_pass: Callable[["DrawShrinker"], None]) -> None:
        self._futile_tries = 0
        with suppress(_Stuck):
            shrink_pass(self)

    def consider(self, answers: Iterable[int]) -> bool:
        """Run the generator with these answers. Keep the run if it is smaller and still fails."""
        made = self.make(tuple(answers))
        if not made or _order(made) >= _order(self.best):
            return False
        if made.text != self.best.text and not self._fails(made.text):
            return False
        self.best, self._futile_tries = made, 0
        return True

    def consider_each(self, proposals: Iterable[Iterable[int]]) -> bool:
        return any(map(self.consider, proposals))

    def changed(self, places: Iterable[int], answer: int) -> list[int]:
        answers = list(self.best.answers)
        for place in places:
            if place < len(answers):
                answers[place] = max(0, answer)
        return answers

    def nearest_zero(self, place: int) -> int:
        """The answer that prints as 0, such as 100 for a draw from −100 to 100."""
        bound = self.best.bounds[place]
        if bound not in self._nearest_zero:
            other = max(1, self.best.answers[place])
            texts = (self.make(tuple(self.changed([place], answer))) for answer in (0, other))
            least, more = (Counter(_NEGATIVE.findall(made.text if made else "")) for made in texts)
            new = list(least - more)
            self._nearest_zero[bound] = min(-int(new[0]), bound - 1) if len(new) == 1 else 0
        return self._nearest_zero[bound]


def _order(made: Made) -> Rank:
    return rank_of(made.text), made.draws, made.answers


def shrink(draws: DrawShrinker) -> None:
    """Repeat the cheap passes while they make progress, and only then try a costlier one."""
    stages = (remove_elements, _remove_spans, _lower_together, _lower_each), (_trade,), (_mutate,)
    stage = 0
    while stage < len(stages):
        before = draws.best
        for shrink_pass in stages[stage]:
            draws.apply(shrink_pass)
        stage = 0 if _is_progress(before, draws.best) else stage + 1


def _is_progress(before: Made, after: Made) -> bool:
    """Whether the text changed or the draws got fewer. Lower answers alone could go on for long."""
    return after.text != before.text or after.draws < before.draws


def _places(draws: DrawShrinker) -> Iterator[int]:
    """The index of each draw. The list of draws may get shorter meanwhile."""
    place = 0
    while place < len(draws.best.answers):
        yield place
        place += 1


def _without(answers: Sequence[int], *spans: tuple[int, int]) -> list[int]:
    kept = list(answers)
    for start, stop in sorted(spans, reverse=True):
        del kept[start:stop]
    return kept


def remove_elements(draws: DrawShrinker) -> None:
    """Lower a count, and remove the draws of as many elements."""
    bounds, times = draws.best.bounds, Counter(draws.best.bounds)
    for place in _places(draws):
        if bounds is not draws.best.bounds:
            bounds, times = draws.best.bounds, Counter(draws.best.bounds)
        if len(bounds) > _LONG and times[bounds[place]] > _COUNTS_OF_A_BOUND:
            continue
        if bounds[place] == FLOAT or not _is_a_count(draws, place):
            continue
        fewer = draws.best.answers[place]
        while fewer:
            before = draws.best
            draws.consider_each(_with_fewer(draws, place, fewer))
            if not _is_progress(before, draws.best):
                fewer //= 2
            fewer = min(fewer, sum(draws.best.answers[place : place + 1]))


def _is_a_count(draws: DrawShrinker, place: int) -> bool:
    if not draws.best.answers[place]:
        return False
    least = draws.make(tuple(draws.changed([place], 0)))
    return not least or least.bounds != draws.best.bounds


def _with_fewer(draws: DrawShrinker, place: int, fewer: int) -> Iterator[list[int]]:
    """Ways to lower the count at `place` by `fewer`, each with other draws removed."""
    bounds, answers = draws.best.bounds, draws.best.answers
    lowered, first = draws.changed([place], answers[place] - fewer), place + 1
    yield lowered
    probe = draws.make(tuple(lowered))
    spare = len(answers) - len(probe.answers) if probe else 0
    each = max(1, spare // fewer)
    if spare > 0:  # Elements whose draws are adjacent, such as a grid's rows.
        step = 1 if spare <= 8 or fewer == 1 else each * max(1, fewer // 2)
        for start in range(first, len(answers) - spare + 1, step):
            if bounds[start + spare : start + spare + 1] in ((), (bounds[start],)):
                yield _without(lowered, (start, start + spare))
    if each > 1:  # Elements whose draws are apart, such as a grid's columns, or two arrays.
        for length in answers[place] + 1, answers[place] + 2:
            for start in range(first, min(first + length + 2, len(answers)), max(1, fewer // 2)):
                starts = range(start, start + each * length, length)
                yield _without(lowered, *((at, at + fewer) for at in starts))
    if fewer == answers[place]:  # Drop the first few of several tests.
        alike = (at for at in range(first + 1, len(bounds)) if bounds[at] == bounds[first])
        yield from (_without(lowered, (first, at)) for at in islice(alike, _LONG))
    if fewer == 1:
        yield from (_without(lowered, span) for span in _spans(bounds, first))
        if probe:
            yield from _renumbered(lowered, bounds, {*bounds[first:]} - {*probe.bounds[first:]})


def _spans(bounds: Sequence[int], first: int) -> Iterator[tuple[int, int]]:
    """Spans that may be one element: from a draw to one of the next two with the same bound."""
    for start in range(first, min(len(bounds), first + _LONG)):
        alike = (at for at in range(start + 1, len(bounds)) if bounds[at] == bounds[start])
        yield from ((start, stop) for stop in islice(alike, 2))


def _renumbered(answers: list[int], bounds: Sequence[int], gone: set[int]) -> Iterator[list[int]]:
    """Ways to remove one vertex of a graph, and lower the numbers of those after it."""
    for label in range(min(max(gone, default=0), _LABELS)):
        pairs = zip(answers, bounds, strict=True)
        yield [answer - (bound in gone and answer > label) for answer, bound in pairs]


def _remove_spans(draws: DrawShrinker) -> None:
    """Remove adjacent draws, for loops with no count, such as drawing until a value is new."""
    length = len(draws.best.answers) // 2
    while length:
        start = 0
        while start + length <= len(draws.best.answers):
            bounds, answers = draws.best.bounds, draws.best.answers
            fits = bounds[start + length : start + length + 1] in ((), (bounds[start],))
            if not (fits and draws.consider(_without(answers, (start, start + length)))):
                start += length if length > 3 else 1
        length = length // 2 if length > 4 else length - 1
        if length * _LONG < len(draws.best.answers):
            return


def _groups(keys: Iterable[object]) -> list[list[int]]:
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return [group for group in places.values() if len(group) > 1]


def _lower_together(draws: DrawShrinker) -> None:
    """Lower related draws together, since a failure may need them equal, or in the same order."""
    bounds = draws.best.bounds
    for group in _groups(bounds):
        if bounds[group[0]] == FLOAT:
            continue
        while draws.best.bounds == bounds and draws.consider_each(_rescaled(draws, group)):
            pass
    bounds = draws.best.bounds
    equal = _groups(zip(bounds, draws.best.answers, strict=True)) + _groups(draws.best.answers)
    for group in equal[:_LONG]:
        if draws.best.bounds == bounds:
            _lower(draws, group)


def _rescaled(draws: DrawShrinker, group: list[int]) -> Iterator[list[int]]:
    zero, answers = draws.nearest_zero(group[0]), draws.best.answers
    values = sorted({answers[place] - zero for place in group})
    negatives = sum(value < 0 for value in values)
    rank = {value: index - negatives for index, value in enumerate(values)}
    nearest = min(values, key=abs)
    changes: list[Callable[[int], int]] = [
        lambda value: 0,
        lambda value: rank[value],
        lambda value: rank[value] + (0 not in rank and value > 0),
        lambda value: value - nearest,
        lambda value: value - nearest // 2,
        lambda value: value // 10,
        lambda value: value // 2,
    ]
    for change in changes:
        new = {place: max(0, zero + change(answers[place] - zero)) for place in group}
        yield [new.get(place, answer) for place, answer in enumerate(answers)]


def _lower_each(draws: DrawShrinker) -> None:
    for place in _places(draws):
        _lower(draws, [place])


def _lower(draws: DrawShrinker, places: list[int]) -> None:
    """Move these equal answers towards zero. If a small step still fails, use a binary search."""
    zero, bound = draws.nearest_zero(places[0]), draws.best.bounds[places[0]]
    distance = abs(draws.best.answers[places[0]] - zero)
    side = 1 if draws.best.answers[places[0]] > zero else -1

    def moves_to(offset: int) -> bool:
        return draws.consider(draws.changed(places, zero + offset))

    def search(too_near: int, distance: int, precision: int) -> None:
        while distance - too_near > precision:
            middle = (too_near + distance) // 2
            too_near, distance = (
                (too_near, middle) if moves_to(side * middle) else (middle, distance)
            )

    if bound == FLOAT:  # Try both ends, for `random() < p`. The last bits do not matter.
        if not moves_to(0) and not moves_to(bound - 1):
            search(0, distance, precision=max(1, distance >> _FLOAT_BITS))
    elif distance and not any(map(moves_to, _near_zero(distance, side, zero))):
        steps = side * (distance - 1), side * (distance - 2)
        if any(map(moves_to, steps)):
            search(0, distance, precision=1)


def _near_zero(distance: int, side: int, zero: int) -> list[int]:
    near = [offset for offset in (0, 1, 2, 3, distance // 10, distance // 2) if offset < distance]
    other_side = [1, distance] if side < 0 else [-1] if zero else []
    return [side * offset for offset in near] + other_side


def _trade(draws: DrawShrinker) -> None:
    """Swap two answers, or move value from one to the other, which keeps an overflowing sum."""
    bounds = draws.best.bounds
    pairs = (pair for group in _groups(bounds) for pair in combinations(group, 2))
    for one, other in islice(pairs, _PAIRS):
        if draws.best.bounds != bounds:
            return
        answers, zero = list(draws.best.answers), draws.nearest_zero(one)
        a, b = answers[one], answers[other]
        total = min(max(0, a + b - zero), bounds[one] - 1)
        rest = a + b - total
        for answers[one], answers[other] in (rest, total), (total, rest), (b, a), (a - 1, b - 1):
            if min(answers) >= 0 and draws.consider(answers):
                break


def _mutate(draws: DrawShrinker) -> None:
    """Make several random changes at once, to find a failure that no single step leads to."""
    chance, start = random.Random(0), draws.best
    counts = [place for place in range(len(start.answers))[:_LONG] if _is_a_count(draws, place)]
    zeros = list(map(draws.nearest_zero, range(len(start.answers))))
    for _ in range(min(_MUTATIONS_A_DRAW * len(start.answers), _MOST_MUTATIONS)):
        answers = list(start.answers)
        for place in chance.choices(range(len(answers)), k=chance.randint(1, 4)):
            near = zeros[place] + chance.randint(-2, 4)
            choices = near, near, chance.choice(answers), chance.randrange(start.bounds[place])
            answers[place] = max(0, chance.choice(choices))
        if counts and chance.random() < 0.7:
            place = chance.choice(counts)
            answers[place] = max(0, start.answers[place] - chance.randint(1, 2))
            at = chance.randint(place + 1, len(answers))
            del answers[at : at + chance.randint(0, 4)]
        if draws.consider(answers) and _is_progress(start, draws.best):
            return
