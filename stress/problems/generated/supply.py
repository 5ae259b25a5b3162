"""Where a generated problem's inputs come from, and in which order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, cycle, islice, zip_longest
from math import inf
from typing import NamedTuple

from stress.model.case import Case, Size
from stress.model.message import Message
from stress.model.options import Mode
from stress.model.tally import Tally
from stress.model.verdict import CheckError
from stress.problems.generated import cases, steering
from stress.problems.generated.cases import Kind
from stress.problems.generated.generator import Generator, GeneratorFailed, Made
from stress.problems.generated.steering import Steering
from stress.problems.generated.walk import Walk
from stress.programs.tool import Tool, failure_of
from stress.storage import inputs

_OPENING, _SMALLEST, _UNIFORM = 150, 30, 40  # The rest of the opening is biased.
# A generator with about so few sequences of draws is walked to its end, if that takes so few runs.
_FEW, _WALK_RUNS = 3000, 10_000
_DRAWN_TO_WALKED = 3
# After so many runs with no new input, the generator has no more.
_PATIENCE = 2000
_USUAL = 5


class FixedInput(NamedTuple):
    name: str
    content: str | Tool  # Its text, or the program that prints it.
    answer: str | None = None
    is_a_sample: bool = False


class Usual(NamedTuple):
    """Inputs that show what the problem's inputs look like."""

    samples: list[str]
    drawn: list[str]  # With uniform draws.


@dataclass
class Supply:
    generators: Sequence[Generator]
    fixed: Sequence[FixedInput]
    mode: Mode
    seed: int
    _walks: dict[int, Walk] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, object]:
        """Workers only make inputs, and a walk cannot travel."""
        return vars(self) | {"_walks": {}}

    @property
    def tools(self) -> list[Tool]:
        printers = (each.content for each in self.fixed if isinstance(each.content, Tool))
        return [*(generator.tool for generator in self.generators), *printers]

    @property
    def stored_answers(self) -> dict[Case, str]:
        return {
            cases.key_of(content) if isinstance(content, str) else (Kind.FIXED, index): answer
            for index, (_, content, answer, _) in enumerate(self.fixed)
            if answer is not None
        }

    @cached_property
    def usual(self) -> Usual:
        samples = [each.content for each in self.fixed if each.is_a_sample]
        drawn = self.texts(self.uniform()[:_USUAL])
        return Usual(*([t for t in texts if isinstance(t, str)] for texts in (samples, drawn)))

    @property
    def samples(self) -> list[Case]:
        return [(Kind.FIXED, index) for index, each in enumerate(self.fixed) if each.is_a_sample]

    def uniform(self) -> list[Case]:
        """Those of the opening."""
        return list(islice(self._drawn(Kind.UNIFORM, 0), _UNIFORM))

    def text(self, case: Case) -> str | None:
        """None if there is no such input. Raises GeneratorFailed."""
        match case:
            case Kind.SAVED, _, _:
                saved = inputs.load(digest := cases.digest_in(case))
                is_whole = saved is not None and cases.digest_in(cases.key_of(saved)) == digest
                return saved if is_whole else None
            case Kind.TEXT, number, _:
                return cases.text_in(number)
            case Kind.FIXED, index:
                return _printed(self.fixed[index].content)
        made = self.made(case)
        return made.text if made else None

    def texts(self, wanted: list[Case]) -> Iterator[str | GeneratorFailed | None]:
        """As `text`, with many runs of a generator at a time."""

        def made_by(index: int) -> Iterator[Made | GeneratorFailed | None]:
            own = (case for case in wanted if case[0] >= Kind.UNIFORM and case[1] == index)
            return self.generators[index].make_each(map(self._steering, own), recorded=0)

        streams = list(map(made_by, range(len(self.generators))))
        for case in wanted:
            made = next(streams[case[1]]) if case[0] >= Kind.UNIFORM else self.text(case)
            yield made.text if isinstance(made, Made) else made

    def made(self, case: Case) -> Made | None:
        return self.generators[case[1]].make(self._steering(case))

    def _steering(self, case: Case) -> Steering:
        draws = self.generators[case[1]].biased_draws
        match case:
            case Kind.TAPE, _, *tape, _:
                return steering.replayed(tape, seed=1)
            case Kind.GREATEST, *_:
                return steering.greatest(draws)
        return steering.biased(case[2], draws) if case[0] == Kind.BIASED else Steering(case[2])

    @property
    def greatest(self) -> list[Case]:
        steered = (index for index, each in enumerate(self.generators) if each.is_steered)
        return [(Kind.GREATEST, index, 0) for index in steered]

    def opening(self, remembered: list[Case]) -> Iterator[Case]:
        """The same for every seed, except in random mode. Other fixed inputs can be large."""
        fixed = [(Kind.FIXED, index) for index in range(len(self.fixed))]
        samples = self.samples
        # A stored answer tests the reference, which should come before anyone is blamed.
        samples += (c for c in fixed if c not in samples and self.fixed[c[1]].answer is not None)
        if self.mode == "random" and self.generators:
            yield from islice(self._drawn(Kind.UNIFORM, self.seed + 1), _OPENING)
            return
        yield from samples
        yield from remembered
        if self.mode == "exhaustive":
            yield from self._walked(_OPENING)
        else:
            yield from self._walked(_SMALLEST)
            biased = islice(
                self._drawn(Kind.BIASED, 0, first=_UNIFORM + 1), _OPENING - _SMALLEST - _UNIFORM
            )
            yield from _in_turn([biased, iter(self.uniform())])
            yield from self.greatest
        yield from (case for case in fixed if case not in samples)

    def after_the_opening(self, tally: Tally) -> Iterator[Case]:
        if self.mode == "exhaustive":
            yield from self._walked(inf)
            return
        kinds = [Kind.UNIFORM] if self.mode == "random" else [Kind.BIASED, Kind.UNIFORM]
        drawn = (
            self._drawn(kind, self.seed + 1, 1000 + 10**6 * turn) for turn, kind in enumerate(kinds)
        )
        at_random = _in_turn(drawn)
        if self.mode == "auto":
            for case in self._walked(_WALK_RUNS):
                yield case
                yield from islice(at_random, 1 if self._has_few_inputs else _DRAWN_TO_WALKED)
        if self.is_all_known:
            return
        stale, known = 0, 0
        for case in at_random:
            met = tally.coverage.cases + len(tally.dropped)
            stale, known = (stale + 1 if met == known else 0), met
            if stale > _PATIENCE:
                return
            yield case

    def smaller_than(self, size: Size) -> Iterator[Case]:
        """All of them, if the generators have few inputs, and otherwise none."""
        return self._walked(_WALK_RUNS, size) if self._has_few_inputs else iter(())

    def small_samples(self) -> Iterator[tuple[Generator, Made | None]]:
        """Without end: the smallest inputs, and then ones with low sizes."""
        for case in self._walked(_SMALLEST):
            generator = self.generators[case[1]]
            yield generator, generator.attempt(steering.replayed(case[2:], seed=1))
        for seed, generator in enumerate(cycle(self.generators), 1):
            yield (
                generator,
                generator.attempt(steering.biased(seed, steering.BIASED_DRAWS, small=True)),
            )

    @property
    def is_all_known(self) -> bool:
        """Whether the walks have met every input that the generators can make."""
        walks = self._walks.values()
        return len(walks) == len(self.generators) and all(walk.is_complete for walk in walks)

    def known(self) -> dict[Case, Size]:
        """The key and the size of each input that the walks have met."""
        return {key: size for walk in self._walks.values() for key, size in walk.sizes.items()}

    @property
    def _has_few_inputs(self) -> bool:
        return all(each.only_draws and each.ways <= _FEW for each in self.generators)

    def _walked(self, runs: float, below: Size | None = None) -> Iterator[Case]:
        def of_one(index: int) -> Iterator[Case]:
            walk = self._walks.setdefault(index, Walk(self.generators[index]))
            return ((Kind.TAPE, index, *tape, 0) for tape in walk.tapes(runs / len(steered), below))

        steered = [index for index, each in enumerate(self.generators) if each.is_steered]
        return _in_turn(map(of_one, steered))

    def _drawn(self, kind: Kind, run_seed: int, first: int = 1) -> Iterator[Case]:
        """Each generator in turn. Seeds fit in an `int`, which is how generators read them."""
        for number, (index, generator) in zip(count(first), cycle(enumerate(self.generators))):
            seed = (run_seed * 1_000_003 + number) % 2**31
            yield kind if generator.is_steered else Kind.UNIFORM, index, seed


def _in_turn(streams: Iterable[Iterator[Case]]) -> Iterator[Case]:
    return filter(None, chain.from_iterable(zip_longest(*streams)))


def _printed(content: str | Tool) -> str:
    if isinstance(content, str):
        return content
    if (outcome := content.run("")).fault:
        raise CheckError(Message("{tool} failed: {how}", tool=content, how=failure_of(outcome)))
    return outcome.output.replace("\r\n", "\n")
