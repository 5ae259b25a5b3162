"""A Target is a solution and its problem as the user named them, before anything is built."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from stress.inputs.shapes.shape import Shaped
from stress.model.input import Input
from stress.model.limits import Limits
from stress.model.results.figures import Steps
from stress.model.results.result import Declared, Result
from stress.model.settings.effort import Effort
from stress.model.settings.options import Options
from stress.model.signature import Signature
from stress.model.tally import AnyTally
from stress.problems.problem import Problem
from stress.programs import loading
from stress.programs.functions.entry import Entry
from stress.programs.processes import threads
from stress.programs.program import Program
from stress.programs.solution import Function, Solution
from stress.programs.wiring import Wiring


class Statement(NamedTuple):
    """All that is known of a problem before its programs are built."""

    name: str
    limits: Limits
    load: Callable[[Executor], Problem]  # It builds its tools in the given threads.
    arguments: tuple[str, ...] | None = None  # The command-line options that name it, if possible.
    paths: Sequence[Path] = ()  # Its own files.
    wiring: Wiring | None = None
    entry: Entry | None = None  # The solution's function, if it is not a whole program.
    signature: Signature | None = None
    invites_a_cross_check: bool = False  # True if some inputs have no reference and no answer.
    draft: Callable[[], str] = str  # Gives a draft of constraints, if nothing can make inputs.


@dataclass(frozen=True, kw_only=True)
class Target:
    solution: Solution
    statement: Statement
    effort: Effort
    only: str | None = None  # The one input that the user asked for.
    first: tuple[str, ...] = ()  # These inputs run before all others, whatever the budget.
    first_shapes: tuple[Shaped, ...] = ()  # These run before the other large inputs.
    alias: str = ""  # Its name in a cross-check, if another solution has the same name.
    so_far: AnyTally | None = None  # The results that a cross-check already has for it.
    allows_fast_engines: bool = True
    repair_seconds: float = 0
    may_repair_as_a_witness: bool = True  # False only with --repair 0.
    peers: tuple[Path, ...] = ()  # The files of this run that are for the same problem.
    is_a_second_try: bool = False
    # For a bundled solver.
    declared: Declared | None = None
    must_fail: bool = False  # Whether the declared failing pair is within this check's range.
    steps: Callable[[Input | None], Sequence[Steps]] | None = None

    @classmethod
    def of(
        cls, what: Path | Function | None, statement: Statement, options: Options, only: str | None
    ) -> Self:
        """The Target for a file or a function. `what` is None if --run alone gives the program."""
        names = "run", "language", "time_limit", "memory_limit", "sanitize"
        path, function = (None, what) if isinstance(what, Function) else (what, None)
        return cls(
            solution=Solution(
                path=path,
                function=function,
                wiring=statement.wiring,
                entry=statement.entry,
                **{n: getattr(options, n) for n in names},
            ),
            statement=statement,
            effort=Effort.of(options),
            only=only,
            allows_fast_engines=options.engine != "fresh",
            repair_seconds=options.repair or 0,
            may_repair_as_a_witness=options.repair != 0,
        )

    @property
    def name(self) -> str:
        return self.alias or self.solution.name

    @property
    def path(self) -> Path | None:
        return self.solution.path

    def blank_result(self, seed: int) -> Result:
        return Result(
            candidate=self.name,
            problem=self.statement.name,
            replay=self.replay,
            seed=seed,
            signature=self.statement.signature,
        )

    @property
    def is_a_tool(self) -> bool:
        """Whether its file is also its problem's generator, reference or the like."""
        paths = (each.resolve() for each in self.statement.paths)
        return bool(self.path and self.path.resolve() in paths)

    @property
    def replay(self) -> tuple[str, ...]:
        """The command-line arguments that repeat this check. Empty for a user's function."""
        solution, problem = self.solution, self.statement.arguments
        if problem is None or (solution.function and not solution.function.bundled_name):
            return ()
        if solution.function:
            return "--solver", self.name, *problem, *solution.arguments
        file = [f"./{self.path}" if self.name.startswith("-") else self.name] if self.path else []
        return *file, *problem, *solution.arguments

    def load(self, seed: int) -> tuple[Problem, Program]:
        """Build the problem and the solution in parallel. The problem's error is raised first."""
        with ExitStack() as on_failure, threads.pool(self.effort.jobs) as meanwhile:
            program = meanwhile.submit(loading.load, self.solution, self.statement.limits)
            problem = self.statement.load(meanwhile)
            on_failure.callback(problem.close)
            fitted = self.fit(problem, program.result(), seed, is_searched=self.only is None)
            on_failure.pop_all()
        return problem, fitted

    def fit(
        self, problem: Problem, program: Program, seed: int, is_searched: bool = True
    ) -> Program:
        """The program with the engines that this check may use."""
        may_be_fast = self.allows_fast_engines and is_searched
        program = problem.domain.fit(program, seed, may_be_fast)
        return program if may_be_fast else program.without_fast_engine()
