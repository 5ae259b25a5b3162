"""Make a failing input smaller, by giving its generator fewer and smaller answers.

Every candidate is printed by the generator, so it is an input that the generator could have made by
itself. Each pass is a plain function that proposes answers to `DrawShrinker.consider`.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import combinations, islice

from stress.inputs.bisection import last_true
from stress.inputs.generators.generator import Made
from stress.inputs.generators.shims.steer import FLOAT
from stress.inputs.shrink_loop import repeat_while_shrinking
from stress.model.input import Rank, rank_of
from stress.model.settings.tuning import SourceTuning

Answers = tuple[int, ...]
Slice = tuple[int, int]  # A span of draws: its start, and its stop.

_NEGATIVE = re.compile(r"-\d{1,30}")
# In a run of over _LONG draws, a bound that comes more often than this belongs to elements, and not
# to a count.
_COUNTS_OF_A_BOUND, _LONG = 25, 150
_PAIRS, _LABELS, _FLOAT_BITS = 200, 30, 10
_MUTATIONS_A_DRAW = 40
# With over VERY_LONG draws each try is slow, so a pass ends after _FUTILE_TRIES with no progress.
# With over _LONG, it ends after as much work.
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
        tuning: SourceTuning,
        check_the_time: Callable[[], None] = lambda: None,
    ) -> None:
        self.best = start
        self.tuning = tuning
        self._fails = fails
        self._check_the_time = check_the_time
        remembered_runs = max(4, min(2048, _REMEMBERED_DRAWS // (start.draws + 1)))
        self._make = lru_cache(remembered_runs)(make)
        self._nearest_zero: dict[int, int] = {}
        self._futile_draws = 0
        self.passed: set[str] = set()  # The smaller texts that did not fail.

    def make(self, answers: Answers) -> Made | None:
        self._check_the_time()
        if self.best.draws > _LONG:
            self._futile_draws += min(self.best.draws, VERY_LONG)
        if self._futile_draws > _FUTILE_TRIES * VERY_LONG:
            raise _Stuck
        return self._make(answers)

    def progress(self) -> tuple[str, int]:
        """What must change to count as progress. Lower answers alone could go on for long."""
        return self.best.text, self.best.draws

    def apply(self, *passes: Callable[["DrawShrinker"], None]) -> None:
        for shrink_pass in passes:
            self._futile_draws = 0
            with suppress(_Stuck):
                shrink_pass(self)

    def consider(self, answers: Iterable[int]) -> bool:
        """Run the generator with these answers. Keep the run if it is smaller and still fails."""
        made = self.make(tuple(answers))
        if not made or _order(made) >= _order(self.best):
            return False
        if made.text != self.best.text and not self._fails(made.text):
            self.passed.add(made.text)
            return False
        self.best = made
        self._futile_draws = 0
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
    repeat_while_shrinking(
        draws.progress,
        partial(draws.apply, remove_elements, _remove_spans, _lower_together, _lower_each),
        partial(draws.apply, _trade),
        partial(draws.apply, _mutate),
    )


def _places(draws: DrawShrinker) -> Iterator[int]:
    """The index of each draw. The list of draws may get shorter meanwhile."""
    place = 0
    while place < len(draws.best.answers):
        yield place
        place += 1


def _without(answers: Sequence[int], *spans: Slice) -> list[int]:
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
            before = draws.progress()
            draws.consider_each(_with_fewer(draws, place, fewer))
            if draws.progress() == before:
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
    count = answers[place]
    first = place + 1  # Where the elements' draws may begin.
    lowered = draws.changed([place], count - fewer)
    yield lowered

    probe = draws.make(tuple(lowered))
    spare = len(answers) - len(probe.answers) if probe else 0  # Draws that are no longer made.
    for span in _adjacent_spans(bounds, first, spare, fewer):
        yield _without(lowered, span)
    for spans in _scattered_spans(len(answers), first, spare, fewer, count):
        yield _without(lowered, *spans)
    if fewer == count:  # Drop the first few of several tests.
        for stop in islice(_next_alike(bounds, first), _LONG):
            yield _without(lowered, (first, stop))
    if fewer == 1:
        for span in _spans(bounds, first):
            yield _without(lowered, span)
        if probe:
            gone = set(bounds[first:]) - set(probe.bounds[first:])
            yield from _renumbered(lowered, bounds, gone)


def _adjacent_spans(bounds: Sequence[int], first: int, spare: int, fewer: int) -> Iterator[Slice]:
    """Spans of `spare` draws, for elements whose draws are adjacent, such as a grid's rows."""
    if spare <= 0:
        return
    step = 1
    if spare > 8 and fewer > 1:
        draws_an_element = max(1, spare // fewer)
        step = draws_an_element * (fewer // 2)
    for start in range(first, len(bounds) - spare + 1, step):
        if _closes_up(bounds, start, start + spare):
            yield start, start + spare


def _scattered_spans(
    total: int, first: int, spare: int, fewer: int, count: int
) -> Iterator[list[Slice]]:
    """Spans for elements whose draws are apart, such as a grid's columns, or two arrays."""
    rows = spare // fewer
    if rows <= 1:
        return
    for width in count + 1, count + 2:
        for start in range(first, min(first + width + 2, total), max(1, fewer // 2)):
            yield [(at, at + fewer) for at in range(start, start + rows * width, width)]


def _closes_up(bounds: Sequence[int], start: int, stop: int) -> bool:
    """Whether the draw after a span, if there is one, can take the place of the span's first."""
    return stop >= len(bounds) or bounds[stop] == bounds[start]


def _next_alike(bounds: Sequence[int], start: int) -> Iterator[int]:
    """The later draws that have the same bound as this one."""
    return (at for at in range(start + 1, len(bounds)) if bounds[at] == bounds[start])


def _spans(bounds: Sequence[int], first: int) -> Iterator[Slice]:
    """Spans that may be one element: from a draw to one of the next two with the same bound."""
    for start in range(first, min(len(bounds), first + _LONG)):
        for stop in islice(_next_alike(bounds, start), 2):
            yield start, stop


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
            fits = _closes_up(bounds, start, start + length)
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
    zero = draws.nearest_zero(places[0])
    bound, answer = draws.best.bounds[places[0]], draws.best.answers[places[0]]
    distance = abs(answer - zero)
    side = 1 if answer > zero else -1

    def moves_to(offset: int) -> bool:
        return draws.consider(draws.changed(places, zero + offset))

    def moves_nearer(nearer: int) -> bool:
        return moves_to(side * nearer)

    if bound == FLOAT:  # Try both ends, for `random() < p`. The last bits do not matter.
        if not moves_to(0) and not moves_to(bound - 1):
            last_true(moves_nearer, distance, 0, precision=max(1, distance >> _FLOAT_BITS))
        return
    if not distance or any(map(moves_to, _near_zero(distance, side, zero))):
        return
    if moves_nearer(distance - 1) or moves_nearer(distance - 2):
        last_true(moves_nearer, distance, 0)


def _near_zero(distance: int, side: int, zero: int) -> list[int]:
    """The offsets from zero to try first: on the answer's own side, and then on the other."""
    nearer = 0, 1, 2, 3, distance // 10, distance // 2
    offsets = [side * each for each in nearer if each < distance]
    if side < 0:
        offsets += [1, distance]
    elif zero:
        offsets.append(-1)
    return offsets


def _trade(draws: DrawShrinker) -> None:
    """Swap two answers, or move value from one to the other, which keeps an overflowing sum."""
    bounds = draws.best.bounds
    pairs = (pair for group in _groups(bounds) for pair in combinations(group, 2))
    for one, other in islice(pairs, _PAIRS):
        if draws.best.bounds != bounds:
            return
        answers = list(draws.best.answers)
        zero = draws.nearest_zero(one)
        a, b = answers[one], answers[other]
        total = min(max(0, a + b - zero), bounds[one] - 1)
        rest = a + b - total
        for answers[one], answers[other] in (rest, total), (total, rest), (b, a), (a - 1, b - 1):
            if min(answers) >= 0 and draws.consider(answers):
                break


def _mutate(draws: DrawShrinker) -> None:
    """Make several random changes at once, to find a failure that no single step leads to."""
    chance = random.Random(0)
    start = draws.best
    before = draws.progress()
    places = range(len(start.answers))
    counts = [place for place in places[:_LONG] if _is_a_count(draws, place)]
    zeros = [draws.nearest_zero(place) for place in places]
    most_passes = len(draws.passed) + draws.tuning.most_futile_runs(start.text)
    for _ in range(min(_MUTATIONS_A_DRAW * len(places), draws.tuning.most_mutations)):
        if len(draws.passed) >= most_passes:
            return
        answers = list(start.answers)
        for place in chance.choices(places, k=chance.randint(1, 4)):
            near_zero = zeros[place] + chance.randint(-2, 4)
            another = chance.choice(answers)
            anything = chance.randrange(start.bounds[place])
            answers[place] = max(0, chance.choice([near_zero, near_zero, another, anything]))
        if counts and chance.random() < 0.7:  # Lower a count too, and remove some later draws.
            place = chance.choice(counts)
            answers[place] = max(0, start.answers[place] - chance.randint(1, 2))
            at = chance.randint(place + 1, len(answers))
            del answers[at : at + chance.randint(0, 4)]
        if draws.consider(answers) and draws.progress() != before:
            return
