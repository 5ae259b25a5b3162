"""Make a hide-and-seek Target from a candidate: a file, a command, a function or a solver."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from oracle.variant import Pair, Variant
from solvers.solver import Reader, Solver
from stress.hide_and_seek import bundled, callers, trace, variants
from stress.hide_and_seek.domain import Plane
from stress.hide_and_seek.judge import Oracle
from stress.hide_and_seek.source import Pairs
from stress.hide_and_seek.space import Space, as_input, pair_of
from stress.hide_and_seek.stored_tally import StoredTally
from stress.hide_and_seek.variants import VariantName
from stress.model.input import Input
from stress.model.message import Message, joined
from stress.model.results.figures import Steps
from stress.model.results.result import Declared
from stress.model.settings.options import Options
from stress.model.verdict import CheckError
from stress.problems.problem import Problem
from stress.problems.target import Statement, Target
from stress.programs.solution import Function
from stress.storage import inputs

# Seconds for all of a variant's bundled solvers together. Their openings may take longer.
_BUNDLED_BUDGET = 2.0
_PAIR_BYTES = 2**20
_FOR_OTHER_PROBLEMS = "generator reference validator checker interactor tolerance ignore_case files"


def of(
    what: Path | Callable[..., object] | Solver | None, name: VariantName, options: Options
) -> Target:
    """The Target that checks `what` on a variant. `what` is None if --run gives the program."""
    solver, case = what if isinstance(what, Solver) else None, _case(options)
    variant, only = variants.named(name), case and as_input(*case).text
    statement = Statement(
        variant.name,
        variants.limits(variant),
        lambda _: _problem(space(variant, options.max, case, solver), solver),
        ("--variant", str(name)),
    )
    if not isinstance(what, Solver):
        program = Function(what, callers.one_pair) if callable(what) else what
        return Target.of(program, statement, options, only)
    target = Target.of(Function(what.solve, callers.one_pair, what.name), statement, options, only)
    if isinstance(what.solve, Reader):
        target = replace(target, steps=partial(_steps, what, variant))
    if not (mistake := what.mistake):
        return target
    # Expect the declared failure only if this check can run its pair.
    in_range = options.max is None or max(mistake.pair) <= options.max
    declared = Declared(mistake.verdict, as_input(*mistake.pair), mistake.proved)
    return replace(target, declared=declared, must_fail=case == mistake.pair if case else in_range)


def _problem(pairs: Space, solver: Solver | None) -> Problem:
    variant, plane = pairs.variant, Plane(pairs, solver)
    return Problem(
        name=variant.name,
        limits=variants.limits(variant),
        sources=[Pairs(pairs)],
        judge=Oracle(variant),
        domain=plane,
        history_name=variant.name,
        is_proved=True,
        hints=plane.hints,
        checkpoints=StoredTally(pairs),
        bound_for=plane.bound_for,
    )


def of_solvers_named(solver: str, name: VariantName | None, options: Options) -> list[Target]:
    found = bundled.named(solver, variants.named(name) if name else None)
    return [of(each, name or each.variant, options) for each in found]


def of_main_solvers(name: VariantName, options: Options) -> list[Target]:
    """A Target for each of the variant's main solvers.

    The right solvers share the budget. A wrong one soon fails, so it needs no share.
    """
    largest = max(_case(options) or (0,))
    solvers = bundled.main_ones(variants.named(name))
    able = [solver for solver in solvers if largest <= (solver.reach or largest)]
    budget = options.budget and options.budget / sum(not each.mistake for each in able)

    def with_its_share(solver: Solver) -> Target:
        target = of(solver, name, options)
        shared = replace(target.effort, budget=budget, default_budget=_BUNDLED_BUDGET / len(able))
        return target if solver.mistake else replace(target, effort=shared)

    return list(map(with_its_share, able))


def is_a_pair(text: str) -> bool:
    return bool(re.fullmatch(r"\s*-?[0-9]{1,18}\s+-?[0-9]{1,18}\s*", text))


def _case(options: Options) -> Pair | None:
    """The pair that --case or --input names, if any. It refuses options for other problems."""
    for name in _FOR_OTHER_PROBLEMS.split():
        if getattr(options, name) != getattr(Options, name):
            raise CheckError(
                "--{option} has no meaning for a hide-and-seek problem; for any other, "
                "give --generator and --reference, and no --problem",
                option=name.replace("_", "-"),
            )
    if not options.input:
        return options.case
    try:
        n, k = map(int, inputs.read(options.input, _PAIR_BYTES).split())
    except ValueError:
        raise CheckError(
            "--input {path}: this problem's input is N and K", path=options.input
        ) from None
    return n, k


def space(variant: Variant, most: int | None, case: Pair | None, solver: Solver | None) -> Space:
    """The pairs to check, given --max (`most`), --case and the largest pair the solver can do."""
    valid = Message(
        "{variant} takes {low} to {high}", variant=variant.name, low=variant.low, high=variant.high
    )
    if variant.distinct:
        valid = joined(", ", [valid, "N ≠ K"])
    if case and not variant.allows(*case):
        raise CheckError("--case {n} {k} is not valid: {valid}", n=case[0], k=case[1], valid=valid)
    if most is not None and not variant.pairs_up_to(most):
        raise CheckError("--max {max} leaves no pair to check: {valid}", max=most, valid=valid)
    reach = solver.reach if solver else None
    if solver and case and reach and max(case) > reach:
        raise CheckError(
            "{solver} can answer only N and K up to {most}", solver=solver.name, most=reach
        )
    bounds = (variant.high,) if case else (variant.high, most, reach)
    return Space(variant, min(bound for bound in bounds if bound is not None))


def _steps(solver: Solver, variant: Variant, given: Input | None) -> list[Steps]:
    pair = pair_of(given) if given else (*variant.samples, (4, 6))[0]
    return trace.steps(solver, pair)
