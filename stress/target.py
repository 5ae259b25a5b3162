"""What a user points at: a file, a function, a bundled solver or a command, with its variant."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from oracle import variant_files
from oracle.variant import Variant
from solvers import registry
from solvers.solver import Solver
from stress import recognise, text
from stress.candidates import source
from stress.candidates.interface import Candidate
from stress.options import DEFAULT_BUDGET, Options
from stress.search.families import Space
from stress.verdict import CheckError

Function = Callable[[int, int], object]
VariantName = str | int | PathLike[str]
_UNKNOWN = Variant(name="", range=(0, 1), moves=())


@dataclass(frozen=True)
class Target:
    what: Path | Solver | Function | None  # None stands for the command of --run by itself.
    variant: Variant
    variant_argument: str
    obstacle: str = ""  # Why it cannot be checked. One such file must not stop a whole folder.
    default_budget: float = DEFAULT_BUDGET

    @classmethod
    def of(cls, what: Path | Solver | Function | None, variant: VariantName | None) -> Self:
        """With no variant, a solver's own is taken, or the one that a file's path names."""
        if variant is None and isinstance(what, Path):
            try:
                variant = recognise.problem_of(what)
            except CheckError as error:
                return cls(what, _UNKNOWN, "", str(error))
        if variant is None and isinstance(what, Solver):
            variant = what.variant
        if variant is None:
            raise CheckError("a function needs a variant, such as variant=13549")
        return cls(what, variant_of(variant), str(variant))

    def name(self, options: Options) -> str:
        if isinstance(self.what, Solver):
            return self.what.name
        if callable(self.what):
            return str(getattr(self.what, "__name__", type(self.what).__name__))
        return str(self.what or options.run)

    def space(self, options: Options) -> Space:
        """The pairs that these options put in play."""
        if self.obstacle:
            raise CheckError(self.obstacle)
        variant = self.variant
        valid = (
            f"{variant.name} takes {variant.low} to {variant.high}" + ", N ≠ K" * variant.distinct
        )
        if options.case and not variant.allows(*options.case):
            raise CheckError(f"--case {options.case[0]} {options.case[1]} is not valid: {valid}")
        if options.max is not None and not variant.pairs_up_to(options.max):
            raise CheckError(f"--max {options.max} leaves no pair to check: {valid}")
        reach = self.what.reach if isinstance(self.what, Solver) else None
        if options.case and reach and max(options.case) > reach:
            raise CheckError(f"{self.name(options)} can answer only N and K up to {reach}")
        bounds = (variant.high,) if options.case else (variant.high, options.max, reach)
        return Space(variant, min(bound for bound in bounds if bound is not None))

    def load(self, options: Options) -> Candidate:
        if self.what is None or isinstance(self.what, Path):
            if options.run is None and self.what:
                return source.of_file(self.what, self.variant, options)
            return source.of_command(options.run or "", self.what, self.variant, options)
        from stress.candidates import function  # Files need not wait for cloudpickle.

        if isinstance(self.what, Solver):
            return function.of_solver(self.what, self.variant, options)
        return function.of_function(self.what, self.variant, options)

    def replay(self, options: Options) -> tuple[str, ...]:
        """The command's arguments for this target; none for a function, which has no command."""
        if callable(self.what):
            return ()
        words = ["--solver", self.what.name] if isinstance(self.what, Solver) else []
        if isinstance(self.what, Path):
            words = [f"./{self.what}" if str(self.what).startswith("-") else str(self.what)]
        words += "--variant", self.variant_argument
        for name in "language", "run", "time_limit", "memory_limit":
            if value := getattr(options, name):
                words += f"--{name.replace('_', '-')}", str(value)
        return *words, *["--sanitize"] * options.sanitize


def variant_of(argument: VariantName) -> Variant:
    """A built-in variant by its name, or a user's own by its file."""
    path = Path(str(argument))
    try:
        if path.suffix.lower() == ".toml":
            return variant_files.parse(text.read(path), path)
        return variant_files.named(str(argument))
    except variant_files.VariantError as error:
        raise CheckError(str(error)) from None


def is_for(solver: Solver, variant: Variant) -> bool:
    return variant_files.named(solver.variant).rules == variant.rules


def solvers_named(name: str, variant: Variant | None) -> list[Solver]:
    """The bundled solver of this name; with no variant, that of each variant which has one."""
    named = [solver for solver in registry.ALL if solver.name == name]
    if not named:
        raise CheckError(f"unknown solver '{name}': see --list")
    if variant is None:
        return named
    fitting = [solver for solver in named if is_for(solver, variant)]
    if not fitting:
        theirs = " and ".join(solver.variant for solver in named)
        raise CheckError(f"the solver '{name}' is for {theirs}, not {variant.name}")
    return fitting[:1]


def main_solvers(variant: Variant) -> list[Solver]:
    fitting = [solver for solver in registry.MAIN if is_for(solver, variant)]
    if not fitting:
        raise CheckError(f"no bundled solver is for {variant.name}; give a file to check")
    return fitting
