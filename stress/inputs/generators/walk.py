"""List every sequence of draws that a generator can make, the smallest first."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import log2

from stress.inputs.generators import steering
from stress.inputs.generators.generator import Generator, Made
from stress.inputs.generators.shims.steer import FLOAT
from stress.model.input import Rank, digest_of, rank_of

Tape = tuple[int, ...]  # The answers to a run's first draws.

# A rank keeps this much text. A longer input then ranks a little low, which at worst costs a run.
_KEPT_TEXT = 200
_TOGETHER = 64  # The most runs in one step.
_FLOAT_STEPS = 4  # Close floats print the same, so only this many values are tried.


class Walk:
    """Lists a generator's tapes, and remembers them so that none is run twice.

    Two tapes may give the same input. Both are listed, so the search never waits long for one.
    """

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        # A heap with the next tapes of each run. The run with the smallest answers is first.
        self._waiting: list[tuple[float, int, Iterator[Tape]]] = [(0, 0, iter([()]))]
        self._missed_some = not generator.only_draws
        self._found: list[tuple[Tape, Rank]] = []
        self._runs = 0
        self._is_between_steps = True  # False after Ctrl-C in a step, which loses some tapes.
        self.ranks: dict[int, Rank] = {}  # By the input's key.

    @property
    def is_complete(self) -> bool:
        """Whether `ranks` holds every input that the generator can make."""
        return self._is_between_steps and not self._waiting and not self._missed_some

    def tapes(self, runs: float, below: Rank | None = None) -> Iterator[tuple[Tape, Made | None]]:
        """The tapes found within `runs` runs of the generator, each with its input if short."""
        for index in count():
            while index == len(self._found):
                if not self._waiting or self._runs >= runs:
                    return
                self._step(runs)
            tape, rank = self._found[index]
            if below is None or rank < below:
                yield tape, Made(rank[2], seed=1) if rank[0] <= _KEPT_TEXT else None

    def _step(self, runs: float) -> None:
        """Run the next tapes: one at a time at first, and later several at once for speed."""
        wanted = min(runs - self._runs, max(1, min(self._runs // 32, _TOGETHER)))
        tapes: list[Tape] = []
        self._is_between_steps = False
        while self._waiting and len(tapes) < wanted:
            if (tape := next(self._waiting[0][2], None)) is None:
                heappop(self._waiting)
            else:
                tapes.append(tape)
        reach = max(map(len, tapes), default=0) + steering.ZEROS_AFTER_A_TAPE
        runs_made = self._generator.make_each((steering.replayed(t, seed=1) for t in tapes), reach)
        for tape, made in zip(tapes, runs_made, strict=True):
            self._runs += 1
            if isinstance(made, Made):
                self._keep(tape, made)
            else:
                self._missed_some = True
        self._is_between_steps = True

    def _keep(self, tape: Tape, made: Made) -> None:
        # Floats are only sampled, and the draws after the zeros are random, so neither is complete.
        if FLOAT in made.bounds or made.draws > len(tape) + steering.ZEROS_AFTER_A_TAPE:
            self._missed_some = True
        heappush(self._waiting, (_bits(made), self._runs, _next_tapes(tape, made)))
        length, numbers, text = rank_of(made.text)
        rank = self.ranks[digest_of(made.text)] = length, int(numbers), text[:_KEPT_TEXT]
        self._found.append((tape, rank))


def _bits(made: Made) -> float:
    """Roughly how many bits the answers take. More and larger answers take more."""
    draws = zip(made.answers, made.bounds, strict=True)
    unrecorded = made.draws - len(made.answers)
    return unrecorded + sum(min(1 + 2 * log2(answer + 1), log2(bound)) for answer, bound in draws)


def _next_tapes(tape: Tape, made: Made) -> Iterator[Tape]:
    """The tapes that raise the last answer, or a later one, by a step. Each tape has one parent."""
    reach = min(len(made.answers), len(tape) + steering.ZEROS_AFTER_A_TAPE)
    for index in range(max(0, len(tape) - 1), reach):
        step = FLOAT // _FLOAT_STEPS if made.bounds[index] == FLOAT else 1
        if made.answers[index] + step < made.bounds[index]:
            yield *made.answers[:index], made.answers[index] + step
