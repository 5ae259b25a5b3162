"""The Python interface (docs/python.md)."""

from dataclasses import fields
from operator import index
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import msgspec

from oracle import bulk
from solvers import registry
from solvers.solver import Solver
from stress.examine import examine
from stress.options import Options
from stress.result import Result
from stress.target import Function, Target, VariantName, solvers_named, variant_of
from stress.verdict import CheckError, Verdict

__all__ = ["CheckError", "Result", "Verdict", "answer", "assert_correct", "check"]

Checkable = str | PathLike[str] | Function | Solver


def check(candidate: Checkable, variant: VariantName | None = None, **options: Any) -> Result:
    """Check a source file, a function `f(n, k)` or a bundled solver, and return what was found.

    The options are those of the command, such as `budget=1` or `mode="exhaustive", max=100`.
    A file whose path names its problem needs no variant.
    """
    result = examine(_target(candidate, variant), _options(options))
    if result.interrupted:
        raise KeyboardInterrupt
    return result


def assert_correct(
    candidate: Checkable, variant: VariantName | None = None, **options: Any
) -> Result:
    """Like `check`, but raises AssertionError with the report if the candidate fails.

    If it could not be checked, that is a CheckError.
    """
    __tracebackhide__ = True
    result = check(candidate, variant, **options)
    if result.verdict is Verdict.ERROR:
        raise CheckError(result.message)
    if not result.passed:
        raise AssertionError(str(result))
    return result


def answer(n: int, k: int, variant: VariantName) -> int | tuple[int, ...]:
    """The least time, or −1 if there is no way. For 12851, the time and the number of ways."""
    problem, n, k = variant_of(variant), index(n), index(k)
    if not problem.allows(n, k):
        raise CheckError(f"{n} {k} is not a valid pair of {problem.name}")
    right = bulk.answer(problem, n, k)
    return right if len(right) > 1 else right[0]


def _options(given: dict[str, Any]) -> Options:
    known = [field.name for field in fields(Options)]
    if unknown := given.keys() - known:
        raise CheckError(f"unknown option '{min(unknown)}': use {', '.join(known)}")
    plain = {name: fspath(v) if isinstance(v, PathLike) else v for name, v in given.items()}
    try:
        return msgspec.convert(plain, Options)
    except msgspec.ValidationError as error:
        raise CheckError(str(error).replace("`$.", "`")) from None


def _target(candidate: Checkable, variant: VariantName | None) -> Target:
    what: Path | Solver | Function
    if isinstance(candidate, str) and any(solver.name == candidate for solver in registry.ALL):
        [what, *_] = solvers_named(candidate, None if variant is None else variant_of(variant))
    elif isinstance(candidate, str | PathLike):
        what = Path(candidate)
    elif isinstance(candidate, Solver) or callable(candidate):
        what = candidate
    else:
        raise CheckError(f"{candidate!r} is not a path, a function or a bundled solver")
    return Target.of(what, variant)
