"""The Python interface (docs/python.md)."""

from collections.abc import Callable
from dataclasses import dataclass, field
from os import PathLike, environ, fspath
from pathlib import Path
from typing import Any, Self

import msgspec

from stress.examine import examine
from stress.model import result
from stress.model.message import Message, plain
from stress.model.options import COLLECTION_VARIABLE, NAMES, Options
from stress.model.verdict import CheckError, Verdict
from stress.problems import choosing
from stress.problems.target import Target

__all__ = ["CheckError", "Result", "Verdict", "assert_correct", "check"]

Named = str | int | PathLike[str] | None  # A problem.
Checkable = str | PathLike[str] | Callable[..., object]


@dataclass(frozen=True, kw_only=True)
class Result(result.Result):
    """What a check found. Printing it shows the report."""

    _translatable: result.Result = field(repr=False, compare=False)

    @classmethod
    def _of(cls, found: result.Result) -> Self:
        """Its texts are plain strings, since some libraries take no subclass."""
        values: dict[str, Any] = {
            name: plain(value) if isinstance(value, Message) else value
            for name, value in vars(found).items()
        }
        return cls(**values, _translatable=found)

    def __str__(self) -> str:
        from stress.reports import terminal

        return terminal.plain(self._translatable)


def check(candidate: Checkable, variant: Named = None, **options: Any) -> Result:
    """Check a source file, a function or a bundled solver, and return what was found.

    The options are those of the command, such as `budget=1` or `mode="exhaustive", max=100`.
    A file whose path names its problem needs no variant.
    """
    if variant is not None and "problem" in options:
        raise CheckError("`problem` is another name for `variant`: give one of them")
    variant = options.pop("problem", variant)
    found = examine(_target(candidate, variant, _options(options)))
    if found.interrupted:
        raise KeyboardInterrupt
    return Result._of(found)


def assert_correct(candidate: Checkable, variant: Named = None, **options: Any) -> Result:
    """Like `check`, but raises AssertionError with the report if the candidate fails.

    If it could not be checked, that is a CheckError.
    """
    __tracebackhide__ = True
    found = check(candidate, variant, **options)
    if found.verdict is Verdict.ERROR:
        raise CheckError(found.message)
    if not found.passed:
        raise AssertionError(str(found))
    return found


def _options(given: dict[str, Any]) -> Options:
    if unknown := given.keys() - NAMES:
        raise CheckError(
            "unknown option '{option}': use {known}", option=min(unknown), known=", ".join(NAMES)
        )
    values = {name: fspath(v) if isinstance(v, PathLike) else v for name, v in given.items()}
    values["collection"] = values.get("collection") or environ.get(COLLECTION_VARIABLE)
    for name in {"generator", "reference"} & values.keys():
        if not isinstance(values[name], list | tuple):
            values[name] = [] if values[name] is None else [values[name]]
    try:
        return msgspec.convert(values, Options)
    except msgspec.ValidationError as error:
        raise CheckError(
            "not a valid option: {cause}", cause=str(error).replace("`$.", "`")
        ) from None


def _target(candidate: Checkable, variant: Named, options: Options) -> Target:
    if isinstance(candidate, str) and choosing.is_a_solver(candidate):
        return choosing.of_solvers_named(candidate, variant, options)[0]
    if isinstance(candidate, str | PathLike):
        return choosing.of(Path(candidate), variant, options)
    if not callable(candidate):
        raise CheckError(
            "{candidate} is not a path, a function or a bundled solver", candidate=repr(candidate)
        )
    return choosing.of(candidate, variant, options)
