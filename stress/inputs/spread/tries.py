"""Choose the inputs of the spread. They depend on the problem alone, and not on the solution."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, islice, product
from typing import NamedTuple

from stress.inputs.generators import steering
from stress.inputs.generators.steering import Steering
from stress.inputs.source import inputs_of
from stress.inputs.spread.names import ANY, Level, Names, Reading
from stress.inputs.spread.orders import order_of, orders_between
from stress.inputs.usual import Usual
from stress.model.input import Input, make_input
from stress.model.results.what_ran import Number
from stress.model.settings.tuning import SourceTuning
from stress.programs.tool import Tool, has_run_out

_FEW = 5  # Sizes go this far above their least, which any brute force can do.
_GREATER_SIZES = 39, 299
_MOST_DRAWS, _LONGEST_INPUT = 20_000, 200_000
# Random inputs for each order. Many bugs show on only a few numbers of two or three digits.
_FOR_AN_ORDER, _FOR_A_LOW_ORDER, _LOW_ORDERS = 2, 12, (2, 3)
_MISSED_ORDERS = 3  # A name is given up after so many orders that it could not reach.
_USUAL_INPUTS = 100
_PATIENT_TIMEOUTS = 2  # After so many, the reference gets only its short first try.

_LEAST = Steering(1, _MOST_DRAWS, _MOST_DRAWS)
_GREATEST = steering.greatest(_MOST_DRAWS)._replace(most=_MOST_DRAWS)
_GREATEST_FIRST = _GREATEST._replace(palettes=steering.GREATEST_FIRST)
# Further draws, for where a promise rules most inputs out.
_AT_RANDOM = [Steering(seed, most=_MOST_DRAWS) for seed in range(15)]
_AT_BOTH_ENDS = [_GREATEST._replace(seed=seed, palettes=steering.BOTH_ENDS) for seed in range(4)]


class Reaction(Enum):
    """What the reference does with an input."""

    ANSWERS = auto()
    IS_TOO_SLOW = auto()
    CRASHES = auto()


class AtALevel(NamedTuple):
    """The origin of an input of the spread."""

    level: Level
    generator: int  # Its index among the level's generators.
    how: Steering


class Try(NamedTuple):
    """A valid input, and what it holds."""

    given: Input
    readings: Mapping[Hashable, Reading]
    sets_the_ranges: bool  # False if its sizes are great, since other bounds may rise with them.
    reply: Reaction = Reaction.ANSWERS


def values_of(key: Hashable, tries: Iterable[Try]) -> list[Number]:
    readings = (each.readings[key] for each in tries if key in each.readings)
    return [value for reading in readings for value in reading.values]


def numbers_in(tries: Iterable[Try]) -> dict[Hashable, Reading]:
    """One reading of each name that is not a size."""
    readings = (pair for each in tries if each.sets_the_ranges for pair in each.readings.items())
    return {key: reading for key, reading in readings if not reading.is_a_size}


def orders_of(key: Hashable, tries: Iterable[Try]) -> set[int]:
    """The orders that a name can have.

    A stated end does not count by itself, and nor does 0: 1,000 is no odd number up to 1,000.
    """
    readings = [e.readings[key] for e in tries if e.sets_the_ranges and key in e.readings]
    possible = [value for reading in readings for value in reading.values]
    has_zero = 0 in map(order_of, possible)
    for low, high in (reading.bounds for reading in readings if reading.bounds):
        if high - low > 1:
            possible += [low + 1, high - 1]
    orders = orders_between(min(possible), max(possible))
    return orders if has_zero else orders - {0}


@dataclass
class Tries:
    names: Names
    validator: Tool | None  # A second one, beside the constraints.
    reference: Tool | None
    usual: Usual
    tuning: SourceTuning
    _kept: list[Try] = field(default_factory=list)
    _too_slow: list[Level] = field(default_factory=list)
    _is_slow_to_start: bool = False  # Whether the reference is.

    def choose(self) -> list[Try]:
        self._keep_the_ends(Level(0, 0))
        self._keep_the_ends(Level(_FEW, _FEW))
        self._climb_together()
        self._keep_the_ends(Level(_FEW))
        for key in numbers_in(self._kept):
            self._fill_in_the_orders(key)
            self._reach_the_ends(key)
        for sizes, how in product(_GREATER_SIZES, [_GREATEST_FIRST, _GREATEST]):
            self._keep_one(self._made(Level(sizes, sizes), how))
        if not self._kept or any(map(self._lacking, numbers_in(self._kept))):
            self._keep_the_usual_inputs()
        return self._kept

    def _keep_the_ends(self, level: Level) -> None:
        for how in _LEAST, _GREATEST:
            self._keep_one(self._made(level, how))

    def _climb_together(self) -> None:
        """Raise all the numbers, an order at a time."""
        ends = (made for how in (_LEAST, _GREATEST) for made in self._made(Level(0), how))
        any_valid = (made for how in _AT_RANDOM for made in self._made(Level(_FEW), how))
        seen = [*self._kept, *ends, *islice(any_valid, 1)]
        orders = {abs(order) for key in numbers_in(seen) for order in orders_of(key, seen)}
        for order in sorted(orders - {0, 1}):
            for seed in range(_FOR_A_LOW_ORDER if order in _LOW_ORDERS else _FOR_AN_ORDER):
                how = Steering(100 * order + seed, most=_MOST_DRAWS)
                self._keep_one(self._made(Level(_FEW, 10**order - 1), how))

    def _fill_in_the_orders(self, key: Hashable) -> None:
        """Take one name to each order that it lacks."""
        missed = 0
        for order in sorted(self._lacking(key), key=lambda order: (abs(order), order)):
            if order in self._lacking(key) and missed < _MISSED_ORDERS:
                made = self._made_for(key, 10 ** abs(order) - 1, _AT_RANDOM)
                fitting = (e for e in made if order in map(order_of, values_of(key, [e])))
                missed += not self._keep_one(fitting)

    def _reach_the_ends(self, key: Hashable) -> None:
        """Take one name to its ends, which another name's greatest value may keep it from."""
        stated = numbers_in(self._kept)[key].bounds
        for made in self._made_for(key, ANY, _AT_BOTH_ENDS):
            known = values_of(key, self._answered)
            new = values_of(key, [made])
            if stated and {*stated} <= {*known}:
                return
            if new and (not known or min(new) < min(known) or max(new) > max(known)):
                self._keep_one([made])

    def _keep_the_usual_inputs(self) -> None:
        """Add the samples and the generators' first inputs, which may have what we cannot make."""
        has_none = not self._kept
        extremes = inputs_of(self.usual.sources, lambda source: source.extremes())
        for given in islice(chain(self.usual.samples, extremes, self.usual.plain()), _USUAL_INPUTS):
            if readings := self._read(given.text):
                self._kept.append(Try(given, readings, sets_the_ranges=has_none))

    def _lacking(self, key: Hashable) -> set[int]:
        return orders_of(key, self._kept) - set(map(order_of, values_of(key, self._answered)))

    @property
    def _answered(self) -> list[Try]:
        return [each for each in self._kept if each.reply is Reaction.ANSWERS]

    def _made_for(self, key: Hashable, reach: int, more: list[Steering]) -> Iterator[Try]:
        """Inputs in which one name goes so far from zero: with the others, and without them."""
        levels = Level(_FEW, reach), Level(_FEW, reach, key), Level(0, reach, key)
        for how, level in product([_GREATEST, _LEAST, *more], levels):
            if not self._is_too_slow(level):
                yield from self._made(level, how)

    def _made(self, level: Level, how: Steering) -> Iterator[Try]:
        """The valid inputs that the level's generators make with these draws."""
        for index, generator in enumerate(self.names.generators(level)):
            made = generator.attempt(how)
            if made and (readings := self._read(made.text)):
                given = make_input(made.text, AtALevel(level, index, how))
                yield Try(given, readings, sets_the_ranges=level.sizes <= _FEW)

    def _read(self, text: str) -> Mapping[Hashable, Reading] | None:
        if len(text) > _LONGEST_INPUT or (self.validator and self.validator.run(text).fault):
            return None
        return self.names.read(text)

    def _keep_one(self, candidates: Iterable[Try]) -> bool:
        """Keep candidates until the reference answers one, and return whether it did."""
        for candidate in candidates:
            same = (each for each in self._kept if each.given.key == candidate.given.key)
            if not (kept := next(same, None)):
                kept = candidate._replace(reply=self._reply(candidate.given))
                self._kept.append(kept)
            if kept.reply is Reaction.ANSWERS:
                return True
        return False

    @property
    def _patience(self) -> float:
        """The seconds for which the reference is waited for."""
        if self._is_slow_to_start:
            return self.tuning.spread_slow_start_seconds
        return self.tuning.spread_seconds

    def _reply(self, given: Input) -> Reaction:
        level: Level = given.origin.level
        if self._is_too_slow(level):
            return Reaction.IS_TOO_SLOW
        if not self.reference:
            return Reaction.ANSWERS
        tuning = self.tuning
        if not self._kept:
            first = self.reference.recalled(given.text, tuning.spread_slow_start_seconds)
            self._is_slow_to_start = (first.seconds or 0) > tuning.spread_warm_seconds
        run = self.reference.run(given.text, tuning.spread_warm_seconds)
        timeouts = sum(each.reply is Reaction.IS_TOO_SLOW for each in self._kept)
        if has_run_out(run) and (timeouts < _PATIENT_TIMEOUTS or self._is_slow_to_start):
            run = self.reference.recalled(given.text, self._patience)  # It is cached.
        if not has_run_out(run):
            return Reaction.CRASHES if run.fault else Reaction.ANSWERS
        if max(level.sizes, level.values) > _FEW:  # On a tiny input, its size is not the cause.
            self._too_slow.append(level)
        return Reaction.IS_TOO_SLOW

    def _is_too_slow(self, level: Level) -> bool:
        """Whether the reference was too slow at this level or a lower one."""
        alike: Sequence[Level] = [e for e in self._too_slow if level.only in (None, e.only)]
        return any(each.sizes <= level.sizes and each.values <= level.values for each in alike)
