"""Run a generator. Its draws are steered if possible; otherwise it only gets a seed."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import inf, prod
from pathlib import Path
from typing import NamedTuple, Self

from stress.inputs.generators import seed_use, steering, usual_draws
from stress.inputs.generators.shims import steer
from stress.inputs.generators.steering import Steering
from stress.model.limits import MAX_MEGABYTES, MB, Limits
from stress.model.message import Message
from stress.model.run import Request, Run
from stress.model.verdict import CheckError, Verdict
from stress.model.words import clauses
from stress.programs import loading
from stress.programs.builds import testlib
from stress.programs.builds.build import SourceCode
from stress.programs.solution import Caller
from stress.programs.tool import Code, File, Role, Tool, failure_of, source_of

# Probes are trial runs. They stop early on an input of more than _LARGE_INPUT characters.
_PROBES, _FAILED_PROBES, _LARGE_INPUT, _PROBED_DRAWS = 12, 2, 100_000, 20_000
# Each hang costs a whole time limit, so after this many the generator gets only uniform draws.
_HANGS = 2
_SEEDED_BY_THE_CLOCK = r"\btime\s*\(\s*(0|NULL|nullptr)\s*\)"
_NO_DRAWS = Message("only the usual draws of Python, numpy, C, C++ and testlib can be steered")
_NO_HOOKS = Message("it does not compile with our hooks for its draws")
# numpy takes 0.1 s to load, so the warm engine loads it once.
_FOR_NUMPY = "SULLAE_PRELOAD", "numpy.random"
STEERING_NUMPY = "import steer_numpy; steer_numpy.install()\n"
SHIMS = Path(__file__).with_name("shims")
SEED = "{seed}"  # Stands for the seed in a generator's arguments.


class Made(NamedTuple):
    """What one run of a generator printed, and the bound and the answer of each draw."""

    text: str
    seed: int
    bounds: tuple[int, ...] = ()
    answers: tuple[int, ...] = ()
    draws: int = 0  # How many it made, which can be more than were recorded.
    # Only with a shape: how many of a validator's checks failed, the site of the last read before
    # the first of them, and the table of sites.
    failures: int = 0
    blamed: int = 0
    sites: str = ""


class GeneratorFailed(CheckError):
    def __init__(self, tool: str, how: Message, is_slow: bool = False) -> None:
        super().__init__(Message("{tool} {how}", tool=tool, how=how))
        self.tool, self.how, self.is_slow = tool, how, is_slow

    def __reduce__(self) -> tuple[object, ...]:
        return GeneratorFailed, (self.tool, self.how, self.is_slow)


@dataclass(frozen=True)
class Generator:
    tool: Tool
    is_hooked: bool  # Whether our code answers its draws.
    takes_arguments: bool
    only_draws: bool = False  # Whether its output depends on its draws alone, and not on the seed.
    why_unsteered: str = _NO_DRAWS  # "" if it can be steered.
    ignores_its_seed: bool = False
    # How many draws to steer: enough for its longest input.
    biased_draws: int = steering.BIASED_DRAWS
    ways: int = 0  # Roughly how many different sequences of draws it can make.
    rules: str = ""  # The shape, if it is a validator run backwards. Invalid inputs are left out.
    # Its steered runs that timed out.
    hangs: list[GeneratorFailed] = field(default_factory=list, compare=False)

    arguments: tuple[str, ...] | None = None  # The user's arguments. None means only the seed.
    # The same generator without our hooks, in case it does not compile with them.
    unchanged: "Generator | None" = None

    @classmethod
    def from_code(cls, code: Code, limits: Limits) -> Self:
        if not isinstance(code, File):
            return cls(Tool.from_code(Role.GENERATOR, code, limits, _caller_of(code)), True, False)
        source = source_of(code, Role.GENERATOR)
        arguments = code.arguments
        name = " ".join([source.name, *(arguments or ())])

        def tool(source: SourceCode) -> Tool:
            program = loading.unbuilt(_with_our_clock(source), limits)
            # Only Python's warm engine can pass arguments other than a seed.
            is_warm = code.arguments is None or source.language.source == "main.py"
            return Tool(Role.GENERATOR, name, program if is_warm else program.without_fast_engine())

        if source.language.source == "main.py":
            own = None if arguments is None else (steer.ARGUMENTS_FOLLOW, *arguments)
            only_draws = seed_use.only_draws_in_python(source.text)
            return cls(tool(_hooked_in_python(source)), True, False, only_draws, arguments=own)
        if testlib.is_used_by(source):
            steered = tool(testlib.in_mode(source, testlib.Mode.STEERING))
            takes_arguments = bool(source.find(seed_use.READS_ITS_ARGUMENTS))
            only_draws = seed_use.only_draws_in_cpp(source)
            return cls(steered, True, takes_arguments, only_draws, arguments=arguments)
        plain = cls(tool(source), False, True, arguments=arguments)
        hooked = usual_draws.hooked(source)
        if not hooked:
            return plain
        return replace(plain, tool=tool(hooked), is_hooked=True, unchanged=plain)

    def as_it_compiles(self) -> "Generator":
        """Build the generator, without our hooks if it does not compile with them."""
        try:
            self.tool.build()
        except CheckError:
            if self.unchanged:
                return replace(self.unchanged, why_unsteered=_NO_HOOKS)
            raise
        return self

    @property
    def is_steered(self) -> bool:
        return not self.why_unsteered

    def make_each(
        self, hows: Iterable[Steering], recorded: int = steering.MOST_DRAWS, ceiling: float = inf
    ) -> Iterator[Made | GeneratorFailed | None]:
        """Run the generator once for each steering, and record the first `recorded` draws.

        None stands for a run that made too many draws, or an invalid input.
        """
        waiting = deque(hows)

        def run(chosen: list[Steering]) -> Iterator[tuple[Steering, Run]]:
            return self.tool.run_each(
                chosen, lambda how: self._request(how, recorded), None, ceiling
            )

        runs = run(list(waiting)) if len(self.hangs) < _HANGS else ()
        for how, outcome in runs:
            waiting.popleft()
            made = self._read(how, outcome)
            if how.steered and isinstance(made, GeneratorFailed) and made.is_slow:
                self.hangs.append(made)
            yield made
            if len(self.hangs) >= _HANGS:
                break
        uniform = run([how for how in waiting if not how.steered])
        for how in waiting:
            yield self._given_up() if how.steered else self._read(*next(uniform))

    def _given_up(self) -> GeneratorFailed:
        first = self.hangs[0]
        return GeneratorFailed(first.tool, clauses([Message("it is no longer steered"), first.how]))

    def _request(self, how: Steering, recorded: int) -> Request:
        how = how._replace(rules=self.rules) if self.rules else how
        stdin = how.request(recorded) if self.is_hooked else ""
        if self.arguments is None:
            return Request(stdin, (str(how.seed),) if self.takes_arguments else ())
        return Request(stdin, tuple(word.replace(SEED, str(how.seed)) for word in self.arguments))

    def _read(self, how: Steering, outcome: Run) -> Made | GeneratorFailed | None:
        """Parse a run's output. A failure is returned, as only the caller knows if it matters."""
        text, *record = outcome.output.split("\0") if self.is_hooked else [outcome.output]
        text += "".join(record[1:])
        if outcome.fault or len(text) > MAX_MEGABYTES * MB:
            return self._failure(outcome)
        try:
            first, _, sites = record[0].partition("\n") if record else ("0 0 0", "", "")
            draws, failures, blamed, *numbers = map(int, first.split())
        except ValueError:
            return GeneratorFailed(
                str(self.tool), Message("printed a NUL, so its output is not text")
            )
        if failures and (self.rules or not how.is_shaped):
            return None
        if draws <= how.most:
            bounds, answers = (tuple(numbers[::2]), tuple(numbers[1::2])) if numbers else ((), ())
            text = text.replace("\r\n", "\n")
            return Made(text, how.seed, bounds, answers, draws, failures, blamed, sites)
        if how.most == steering.MOST_DRAWS and not how.steered:
            return GeneratorFailed(
                str(self.tool), Message("drew more than {most:,} random numbers", most=how.most)
            )
        return None

    def _failure(self, outcome: Run) -> GeneratorFailed | None:
        if outcome.verdict in (Verdict.OUTPUT_LIMIT, None):
            why = Message("printed more than the limit of {megabytes} MB", megabytes=MAX_MEGABYTES)
            return GeneratorFailed(str(self.tool), why)
        if self.rules and outcome.verdict is not Verdict.TIME_LIMIT:
            return None
        why = Message("failed: {how}", how=failure_of(outcome))
        return GeneratorFailed(str(self.tool), why, outcome.verdict is Verdict.TIME_LIMIT)

    def make_fresh(self, how: Steering, is_likely_again: bool) -> Made | GeneratorFailed | None:
        """Make a long input in a new process, since a warm engine would give up on it.

        Python is slow to draw one, so its output is cached if it is likely to be wanted again.
        """
        request = self._request(how, recorded=0)
        if is_likely_again and not (self.tool.program.is_c_or_cpp or request.arguments):
            return self._read(how, self.tool.recalled(request.stdin))
        return self._read(how, self.tool.run_fresh(request))

    def attempt(self, how: Steering) -> Made | None:
        """Make one input. None if the generator fails, which only rules out these draws."""
        [made] = self.make_each([how])
        return made if isinstance(made, Made) else None

    def _varies_only_when_fresh(self) -> bool:
        """Whether its output varies between new processes, but not in a warm engine.

        For example, `srand((long) new char)` gives every run of a restored process the same seed.
        """
        source = self.tool.program.source
        if not (self.tool.program.fast and source and source.language.is_c_or_cpp):
            return False
        request = self._request(Steering(1), recorded=0)
        first = self.tool.run_fresh(request)
        if first.fault or len(first.output) > _LARGE_INPUT:
            return False
        if all(self.tool.run_fresh(request) == first for _ in range(3)):
            return False
        return len(set(self.make_each([Steering(1)] * 4))) == 1

    def _probes(self) -> list[Made]:
        probes: list[Made] = []
        for seed in range(1, _PROBES + 1):
            [made] = self.make_each([Steering(seed)], _PROBED_DRAWS)
            if isinstance(made, Made):
                probes.append(made)
                # Without our hooks, all there is to learn is whether its output varies.
                is_known = not self.is_hooked and made.text != probes[0].text
                if is_known or len(made.text) > _LARGE_INPUT:
                    break
            elif made and (made.is_slow or seed >= _FAILED_PROBES) and not probes:
                raise made
            elif made and made.is_slow:
                break
        return probes

    def probed(self) -> Self:
        """Run the generator a few times, to learn whether it can be steered."""
        probes = self._probes()
        if self._varies_only_when_fresh():
            self.tool.close()
            return replace(self, tool=self.tool.without_fast_engine()).probed()
        texts = {made.text for made in probes}
        if not any(map(str.strip, texts)):
            raise CheckError(
                "{tool} printed nothing; it must print one input to stdout", tool=self.tool
            )
        if not any(made.draws for made in probes):
            return replace(self, ignores_its_seed=len(texts) == 1)
        return self._steered_if_it_replays(probes)

    def _steered_if_it_replays(self, probes: list[Made]) -> Self:
        """The generator marked as steered, if the same draws give the same input again."""

        def repeats(made: Made, seed: int) -> bool:
            again = self.attempt(steering.replayed(made.answers, seed))
            return again is not None and again.text == made.text

        recorded = [made for made in probes if made.draws == len(made.answers)]
        if not all(repeats(made, made.seed) for made in recorded[:3]):
            return replace(self, why_unsteered=Message("it has randomness that we cannot reach"))
        return replace(
            self,
            why_unsteered="",
            only_draws=self.only_draws and all(repeats(made, seed=0) for made in recorded),
            ways=max(prod(made.bounds[:64]) for made in probes),
            biased_draws=max(self.biased_draws, 2 * self._most_draws(probes)),
        )

    def _most_draws(self, probes: list[Made]) -> int:
        """Roughly how many draws its longest input takes.

        Sizes are drawn first, so the greatest answers to the first draws give a long input.
        """
        [longest] = self.make_each([steering.greatest(self.biased_draws)], recorded=0)
        after_those = longest.draws - self.biased_draws if isinstance(longest, Made) else 0
        return max(after_those, *(made.draws for made in probes))


def _hooked_in_python(source: SourceCode) -> SourceCode:
    ours = _text_of("steer.py")
    files = [("generator.py", source.text)]
    if source.find(r"\bnumpy\b"):
        ours = STEERING_NUMPY + ours
        files.append(("steer_numpy.py", _text_of("steer_numpy.py")))
        source = replace(source, environment=(*source.environment, _FOR_NUMPY))
    return replace(source, text=ours, files=tuple(files))


def _caller_of(function: object) -> Caller:
    numpy = sys.modules.get("numpy")
    names = getattr(function, "__globals__", {})
    if not (numpy and any(each is numpy for each in names.values())):
        return steer.call
    from stress.inputs.generators.shims import steer_numpy

    return steer_numpy.call


def _with_our_clock(source: SourceCode) -> SourceCode:
    if not (source.language.is_c_or_cpp and source.find(_SEEDED_BY_THE_CLOCK)):
        return source
    files = *source.files, ("clock.c", _text_of("clock.c"))
    return replace(source, files=files, flags=(*source.flags, "clock.c"))


def _text_of(shim: str) -> str:
    return (SHIMS / shim).read_text(encoding="utf-8")
