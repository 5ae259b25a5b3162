"""What stays the same through one check, and how its search ends."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from stress.model.counterexample import Counterexample
from stress.model.options import Options
from stress.model.problem import Problem
from stress.model.progress import Listener
from stress.model.result import Stop
from stress.model.run import Run
from stress.model.tally import Tally
from stress.model.verdict import ANY_VERDICT, Verdict
from stress.programs.program import Program
from stress.storage.checkpoint import Checkpoint
from stress.storage.history import History


@dataclass(frozen=True)
class Job:
    problem: Problem
    options: Options
    history: History
    checkpoint: Checkpoint | None
    listener: Listener

    def sought(self, tally: Tally) -> frozenset[Verdict]:
        """The verdicts among which the smallest failure is wanted."""
        first_met = frozenset(list(tally.smallest)[:1])
        return first_met if self.problem.keeps_the_verdict else ANY_VERDICT

    @classmethod
    def of(
        cls,
        problem: Problem,
        program: Program,
        file: Path | None,
        options: Options,
        listener: Listener,
    ) -> Self:
        checkpoint = None
        if options.checkpoint:
            checkpoint = Checkpoint(Path(options.checkpoint), problem, program.identity)
        return cls(problem, options, History(file, problem.history_name), checkpoint, listener)


class Ending(NamedTuple):
    stop: Stop
    error: str = ""
    transcript: Run | None = None
    failures: tuple[Counterexample, ...] = ()  # Those to show, once they are confirmed.

    @property
    def was_cut_short(self) -> bool:
        return self.stop in (Stop.INTERRUPTED, Stop.ERROR)
