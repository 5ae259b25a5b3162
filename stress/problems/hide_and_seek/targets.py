"""A file, a command, a function or a bundled solver, with its variant, as a Target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from oracle.questions import question
from oracle.variant import Variant
from solvers.solver import Reader, Solver
from stress.model.case import Input
from stress.model.figures import Steps
from stress.model.message import Message, joined
from stress.model.options import Options
from stress.model.problem import Problem
from stress.model.result import Declared
from stress.model.verdict import CheckError
from stress.problems.hide_and_seek import bundled, callers, trace, variants
from stress.problems.hide_and_seek.problem import HideAndSeek
from stress.problems.hide_and_seek.rows.engine import with_rows
from stress.problems.hide_and_seek.space import Space, as_input, pair_of
from stress.problems.hide_and_seek.variants import VariantName
from stress.problems.target import Target, as_argument, program_arguments, program_of
from stress.programs.engine import BatchCost
from stress.programs.function_server import name_of
from stress.programs.languages.python import PYTHON
from stress.programs.program import Program
from stress.programs.solution import Function

# For all of a variant's bundled solvers together. Their openings may take longer.
_BUNDLED_BUDGET = 2.0


def of_file(path: Path | None, name: VariantName, options: Options) -> Target:
    """With no path, it is the command of --run by itself."""
    variant = variants.named(name)

    def load(seed: int) -> tuple[Problem, Program]:
        problem = HideAndSeek(space(variant, options), options, seed)
        program = program_of(path, problem.limits, options)
        is_python = program.source and program.source.language is PYTHON
        # A row of paths is too large to hold.
        if is_python and options.allows_fast_engines and not question(variant).prints_a_path:
            program = with_rows(program, variant)
            if not program.fallback:
                problem = replace(problem, cost=BatchCost.UP_TO_ONE_RUN)
        return problem, program

    file = [as_argument(path)] if path else []
    return Target(
        name=str(path or options.run),
        problem_name=variant.name,
        options=options,
        load=load,
        path=path,
        replay=(*file, "--variant", str(name), *program_arguments(options)),
    )


def of_function(solve: Callable[..., object], name: VariantName, options: Options) -> Target:
    variant = variants.named(name)

    def load(seed: int) -> tuple[Problem, Program]:
        problem = HideAndSeek(space(variant, options), options, seed)
        return problem, program_of(None, problem.limits, options, Function(solve, callers.one_pair))

    return Target(name=name_of(solve), problem_name=variant.name, options=options, load=load)


def of_solver(solver: Solver, name: VariantName | None, options: Options) -> Target:
    name, mistake = name or solver.variant, solver.mistake
    variant = variants.named(name)

    def load(seed: int) -> tuple[Problem, Program]:
        pairs, limits = space(variant, options, solver), variants.limits(variant)
        function = Function(solver.solve, callers.one_pair, solver.name)
        program = program_of(None, limits, options, function)
        program = bundled.with_rows(program, solver) if options.allows_fast_engines else program
        return HideAndSeek(pairs, options, seed, program.batch_cost), program

    target = Target(
        name=solver.name,
        problem_name=variant.name,
        options=options,
        load=load,
        replay=("--solver", solver.name, "--variant", str(name), *program_arguments(options)),
        steps=partial(_steps, solver, variant) if isinstance(solver.solve, Reader) else None,
    )
    if not mistake:
        return target
    # Expect the declared failure only if its pair is in play.
    in_range = options.max is None or max(mistake.pair) <= options.max
    must_fail = options.case == mistake.pair if options.case else in_range
    declared = Declared(mistake.verdict, as_input(*mistake.pair), mistake.proved)
    return replace(target, declared=declared, must_fail=must_fail)


def of_solvers_named(solver: str, name: VariantName | None, options: Options) -> list[Target]:
    found = bundled.named(solver, variants.named(name) if name else None)
    return [of_solver(each, name, options) for each in found]


def of_main_solvers(name: VariantName, options: Options) -> list[Target]:
    """They share one budget. A wrong one soon fails, so it takes no share."""
    largest = max(options.case or (0,))
    solvers = bundled.main_ones(variants.named(name))
    able = [solver for solver in solvers if largest <= (solver.reach or largest)]
    shared = replace(options, default_budget=_BUNDLED_BUDGET / len(able))
    if options.budget:
        shared = replace(shared, budget=options.budget / sum(not each.mistake for each in able))
    return [of_solver(each, name, options if each.mistake else shared) for each in able]


def space(variant: Variant, options: Options, solver: Solver | None = None) -> Space:
    """The pairs that these options put in play."""
    valid = Message(
        "{variant} takes {low} to {high}", variant=variant.name, low=variant.low, high=variant.high
    )
    if variant.distinct:
        valid = joined(", ", [valid, "N ≠ K"])
    if options.case and not variant.allows(*options.case):
        raise CheckError(
            Message(
                "--case {n} {k} is not valid: {valid}",
                n=options.case[0],
                k=options.case[1],
                valid=valid,
            )
        )
    if options.max is not None and not variant.pairs_up_to(options.max):
        raise CheckError(
            Message("--max {max} leaves no pair to check: {valid}", max=options.max, valid=valid)
        )
    reach = solver.reach if solver else None
    if solver and options.case and reach and max(options.case) > reach:
        raise CheckError(
            Message("{solver} can answer only N and K up to {most}", solver=solver.name, most=reach)
        )
    bounds = (variant.high,) if options.case else (variant.high, options.max, reach)
    return Space(variant, min(bound for bound in bounds if bound is not None))


def _steps(solver: Solver, variant: Variant, given: Input | None) -> list[Steps]:
    pair = pair_of(given) if given else (*variant.samples, (4, 6))[0]
    return trace.steps(solver, pair)
