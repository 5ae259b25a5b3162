"""What a user points at: a program and its problem, neither of them loaded yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from stress.model.case import Case, Input
from stress.model.figures import Steps
from stress.model.limits import Limits
from stress.model.options import Options
from stress.model.problem import Problem
from stress.model.result import Declared
from stress.programs import loading
from stress.programs.program import Program
from stress.programs.solution import Function, Solution


@dataclass(frozen=True, kw_only=True)
class Target:
    name: str
    problem_name: str
    options: Options
    load: Callable[[int], tuple[Problem, Program]]  # Takes the seed.
    path: Path | None = None
    also_watched: tuple[Path, ...] = ()
    first: tuple[Case, ...] = ()  # These run before all others, whatever the budget.
    replay: tuple[str, ...] = ()  # The command's arguments for it. A function has none.
    declared: Declared | None = None
    must_fail: bool = False  # Whether the declared failure is in play.
    with_options: "Callable[[Options], Target] | None" = None
    steps: Callable[[Input | None], Sequence[Steps]] | None = None  # For --explain.


def program_of(
    path: Path | None, stated: Limits, options: Options, function: Function | None = None
) -> Program:
    names = "run", "language", "time_limit", "memory_limit", "sanitize", "stdin_for_files", "edited"
    solution = Solution(path=path, function=function, **{n: getattr(options, n) for n in names})
    program = loading.load(solution, stated)
    return program if options.allows_fast_engines else program.without_fast_engine()


def as_argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


def program_arguments(options: Options) -> list[str]:
    """The options that change how a program runs, as the command takes them."""
    words: list[str] = []
    for name in "language", "run", "time_limit", "memory_limit":
        if value := getattr(options, name):
            words += f"--{name.replace('_', '-')}", str(value)
    return [*words, "--sanitize"] if options.sanitize else words
