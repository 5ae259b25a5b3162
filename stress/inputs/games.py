"""The source of games for an interactor that has no generator and draws its own numbers.

Such an input is called a deal. Its first line is a seed and a way to answer the draws, such as
`seed 5 biased`. The draws are known only after the game is played. The input then becomes `seed 5
draws 0 3`, followed by the dialogue.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, cycle, islice

from stress.inputs.generators import steering
from stress.inputs.generators.generator import Made
from stress.inputs.generators.shrink import Answers, DrawShrinker, shrink
from stress.inputs.generators.steering import Steering
from stress.inputs.shrink_loop import repeat_while_shrinking
from stress.inputs.source import Attempts, Reach, Source, Terms, while_new
from stress.model.input import Given, Input, Plan, digest_of, make_input
from stress.model.message import Message
from stress.model.run import Dialogue
from stress.model.settings.tuning import SourceTuning
from stress.model.tally import AnyTally

_DEAL = re.compile(r"seed (\d{1,10}) (uniform|biased|small|greatest|draws)((?: \d{1,99})*)\n")
_KEPT_LINES = 2000  # Of a dialogue.


def is_a_deal(text: str) -> bool:
    return bool(_DEAL.match(text))


def steering_of(text: str) -> Steering:
    found = _DEAL.match(text)
    assert found
    seed, way = int(found[1]), found[2]
    draws = steering.BIASED_DRAWS
    if way == "draws":
        tape = tuple(map(int, found[3].split()))
        return steering.replayed(tape, seed)._replace(most=steering.MOST_DRAWS)
    if way == "greatest":
        return steering.greatest(draws)
    return Steering(seed) if way == "uniform" else steering.biased(seed, draws, way == "small")


def as_played(text: str, record: str, only_draws: bool, dialogue: Dialogue) -> Input:
    """The input for a game that has been played.

    `record` is the interactor's record of its draws, or "". With `only_draws`, the seed does not
    affect the game.
    """
    how = steering_of(text)
    numbers = tuple(map(int, record.strip("\0").split()[3:]))
    bounds, answers = numbers[::2], numbers[1::2]
    seed = 1 if only_draws and record else how.seed
    first = _tape(seed, answers) if record else text[: text.index("\n") + 1]
    lines = islice(dialogue.lines(), _KEPT_LINES)
    text = first + "".join(f"{'>' if is_said else '<'} {line}\n" for is_said, line in lines)
    made = Made(text, seed, bounds, answers, len(answers))
    return make_input(text, made, None, bool(record and how.steered))._replace(key=digest_of(first))


@dataclass(frozen=True)
class Deals(Source):
    name: str  # The interactor's name.
    is_steered: bool
    tuning: SourceTuning

    def opening(self, terms: Terms) -> Iterable[Plan]:
        if terms.mode == "random":
            return [islice(self._drawn(terms.seed + 1, "uniform"), self.tuning.opening_games)]
        mixed = islice(self._drawn(0, "small", "biased", "uniform"), self.tuning.opening_games)
        return [chain([_tape(1, ())], mixed, self.extremes())]

    def make(self, origins: Sequence[str]) -> Iterator[Input]:
        return (make_input(origin, None) for origin in origins)

    def further(self, terms: Terms, tally: AnyTally) -> Iterable[Plan]:
        # A game has few draws, so biased ones soon repeat.
        ways = ["uniform"] * 9
        if terms.mode != "random":
            ways.append("biased")
        return [while_new(self._drawn(terms.seed + 2, *ways), tally, self.tuning.stale_origins)]

    def usual(self) -> Plan:
        return islice(self._drawn(0, "uniform"), self.tuning.usual_games)

    def extremes(self) -> Plan:
        return iter(["seed 1 greatest\n"])

    def shrink(self, start: Input, attempts: Attempts) -> None:
        def play(text: str) -> Made | None:
            """Play one game. Returns its draws if it is the smallest failure so far."""
            is_smaller = attempts.consider([make_input(text, Given.BY_SHRINKING)])
            return attempts.smallest.origin if is_smaller else None

        def replay(answers: Answers) -> Made | None:
            return play(_tape(attempts.smallest.origin.seed, answers))

        def shrink_the_draws() -> None:
            played = attempts.smallest.origin
            if played.answers:
                shrink(DrawShrinker(played, replay, fails=lambda _: True, tuning=self.tuning))

        for text in islice(self._drawn(0, "small"), self.tuning.shrinking_games):
            play(text)
        repeat_while_shrinking(lambda: attempts.smallest.key, shrink_the_draws)

    def reach(self) -> Reach:
        why = Message("the draws of {name} cannot be steered", name=self.name)
        return Reach(None, "" if self.is_steered else why)

    def _drawn(self, run_seed: int, *ways: str) -> Iterator[str]:
        for number, way in zip(count(1), cycle(ways if self.is_steered else ["uniform"])):
            yield f"seed {steering.seed_of(run_seed, number)} {way}\n"


def _tape(seed: int, answers: Answers) -> str:
    return " ".join(map(str, ("seed", seed, "draws", *answers))) + "\n"
