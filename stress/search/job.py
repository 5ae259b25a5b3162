"""What stays the same through one check."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from stress.model.options import Options
from stress.model.problem import Problem
from stress.model.progress import Listener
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
        return cls(problem, options, History(file, problem.name), checkpoint, listener)
