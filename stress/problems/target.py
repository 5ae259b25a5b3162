"""A Target is a solution and its problem as the user named them, before anything is built."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from stress.inputs.shapes.shape import Shaped
from stress.model.input import Input
from stress.model.results.figures import Steps
from stress.model.results.result import Declared, Result
from stress.model.run import Run
from stress.model.settings.effort import Effort
from stress.model.settings.options import Options
from stress.model.tally import AnyTally
from stress.problems.problem import Problem
from stress.problems.setups.calling import entry_of, wiring_of
from stress.problems.setups.setup import Setup
from stress.programs import languages
from stress.programs.program import Program
from stress.programs.solution import Function, Solution
from stress.storage.memo import Memo


class Bundled(NamedTuple):
    """What we know of a solver that comes with sullae."""

    steps: Callable[[Input | None], Sequence[Steps]] | None = None
    declared: Declared | None = None  # Its failure, if it is a wrong one.
    must_fail: bool = False  # Whether the declared failing pair is within this check's range.


class Earlier(NamedTuple):
    """What is known of a solution before its check: from samples, a first try or a cross-check."""

    texts: tuple[str, ...] = ()  # These inputs run before all others, whatever the budget.
    shapes: tuple[Shaped, ...] = ()  # These run before the other large inputs.
    tally: AnyTally | None = None  # The inputs that it has run already.
    runs: Memo[Run] | None = None  # Its runs of large inputs are added here, to be compared later.


@dataclass(frozen=True, kw_only=True)
class Target:
    solution: Solution
    setup: Setup
    effort: Effort
    only: str | None = None  # The one input that the user asked for.
    earlier: Earlier = Earlier()  # noqa: RUF009 (it is frozen)
    alias: str = ""  # Its name in a cross-check, if another solution has the same name.
    peers: tuple[Path, ...] = ()  # The files of this run that are for the same problem.
    is_a_second_try: bool = False
    is_narrowed: bool = False  # Whether it looks for a surer failure than one that is known.
    bundled: Bundled = Bundled()  # noqa: RUF009 (it is frozen)

    @classmethod
    def from_options(
        cls, what: Path | Function | None, setup: Setup, options: Options, only: str | None
    ) -> Self:
        """The Target for a file or a function. `what` is None if --run alone gives the program."""
        path = what if isinstance(what, Path) else None
        function = what if isinstance(what, Function) else None
        solution = Solution(
            path=path,
            function=function,
            run=None if function else options.run,
            language=None if function else options.language,
            time_limit=options.time_limit,
            memory_limit=options.memory_limit,
            sanitize=options.sanitize and _can_be_sanitized(path, options),
            wiring=wiring_of(setup.calling),
            entry=entry_of(setup.calling),
        )
        return cls(solution=solution, setup=setup, effort=Effort.from_options(options), only=only)

    @property
    def name(self) -> str:
        return self.alias or self.solution.name

    @property
    def path(self) -> Path | None:
        return self.solution.path

    @property
    def tuned_setup(self) -> Setup:
        """The setup to build. Its limits take this check's tuning to every program."""
        limits = replace(self.setup.limits, tuning=self.effort.tuning.processes)
        return replace(self.setup, limits=limits)

    def blank_result(self, seed: int) -> Result:
        return Result(
            candidate=self.name,
            problem=self.setup.name,
            replay=self.replay,
            seed=seed,
            signature=self.setup.signature,
            statement=self.setup.statement,
        )

    @property
    def is_a_tool(self) -> bool:
        """Whether its file is also its problem's generator, reference or the like."""
        paths = (each.resolve() for each in self.setup.paths)
        return bool(self.path and self.path.resolve() in paths)

    @property
    def replay(self) -> tuple[str, ...]:
        """The command-line arguments that repeat this check. Empty for a user's function."""
        solution = self.solution
        problem = self.setup.arguments
        if problem is None or (solution.function and not solution.function.bundled_name):
            return ()
        if solution.function:
            return "--solver", self.name, *problem, *solution.arguments
        if not self.path:
            return *problem, *solution.arguments
        file = f"./{self.path}" if self.name.startswith("-") else self.name
        return file, *problem, *solution.arguments

    def fit(self, problem: Problem, program: Program, seed: int, is_searched: bool) -> Program:
        """The program with the engines that this check may use."""
        may_be_fast = self.effort.allows_fast_engines and is_searched
        program = problem.domain.fit(program, seed, may_be_fast)
        return program if may_be_fast else program.without_fast_engine()


def _can_be_sanitized(path: Path | None, options: Options) -> bool:
    if not path or options.run is not None:
        return False
    language = languages.find(path, options.language)
    return not language or language.is_c_or_cpp  # Building a file of no language reports that.
