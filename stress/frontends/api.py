"""The Python interface (docs/usage.md)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from os import PathLike, environ, fspath
from pathlib import Path
from typing import Any, Self

import msgspec

from stress.checks import cross_check, saving
from stress.hide_and_seek import bundled
from stress.model.message import Message, plain
from stress.model.results.result import Result
from stress.model.settings.options import COLLECTION_VARIABLE, NAMES, Options
from stress.model.verdict import CheckError, Verdict
from stress.problems.resolving import hide_and_seek, targets
from stress.problems.target import Target

__all__ = ["CheckError", "PrintableResult", "Verdict", "assert_correct", "check", "compare"]

Named = str | int | PathLike[str] | None  # A problem.
Checkable = str | PathLike[str] | Callable[..., object]


@dataclass(frozen=True, kw_only=True)
class PrintableResult(Result):
    """What a check found. Printing it shows the report. Users know it as `stress.Result`."""

    _translatable: Result = field(compare=False)

    @classmethod
    def _copy(cls, found: Result) -> Self:
        """Copy a result, with each Message as a plain `str`. Some libraries refuse a subclass."""
        values: dict[str, Any] = {
            name: plain(value) if isinstance(value, Message) else value
            for name, value in vars(found).items()
        }
        return cls(**values, _translatable=found)

    @property
    def message(self) -> str:
        return plain(super().message)

    def __bool__(self) -> bool:
        """True if it passed, so that `assert stress.check(…)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        return repr(self._translatable)

    def __str__(self) -> str:
        from stress.reports import terminal

        return terminal.plain(self._translatable)


def check(candidate: Checkable, variant: Named = None, **options: Any) -> PrintableResult:
    """Check a source file, a function or a bundled solver, and return what was found.

    The options are those of the command, such as `budget=1` or `mode="exhaustive", max=100`.
    A file whose path names its problem needs no variant.
    """
    variant, known = _parsed(variant, options)
    return _checked([_target(candidate, variant, known)], known)[0]


def compare(
    candidates: Iterable[Checkable], variant: Named = None, **options: Any
) -> list[PrintableResult]:
    """Check several solutions of one problem, and return a result for each.

    If the problem has no reference, they are compared with each other.
    """
    if isinstance(candidates, str | PathLike):
        raise CheckError("give a list of the solutions to compare")
    variant, known = _parsed(variant, options)
    return _checked([_target(each, variant, known) for each in candidates], known)


def _checked(resolved: list[Target], options: Options) -> list[PrintableResult]:
    chosen = targets.join_in_one_run(resolved, options)
    by_target: dict[int, Result] = {}
    for group in cross_check.groups(chosen):
        found = cross_check.checked(group).results
        if any(each.interrupted for each in found):
            raise KeyboardInterrupt
        by_target |= zip(map(id, group), found, strict=True)
    results = [by_target[id(each)] for each in chosen]
    suite = None
    if options.save and any(each.cases for each in results):
        suite = saving.saved(chosen, results, Path(options.save))
    return [PrintableResult._copy(replace(each, suite=suite)) for each in results]


def assert_correct(candidate: Checkable, variant: Named = None, **options: Any) -> PrintableResult:
    """Like `check`, but raises AssertionError with the report if the candidate fails.

    If it could not be checked, that is a CheckError.
    """
    __tracebackhide__ = True
    return required_to_pass(check(candidate, variant, **options))


def required_to_pass(found: PrintableResult) -> PrintableResult:
    __tracebackhide__ = True
    if found.verdict is Verdict.ERROR:
        raise CheckError(found.message)
    if not found.passed:
        raise AssertionError(str(found))
    return found


def _parsed(variant: Named, options: dict[str, Any]) -> tuple[Named, Options]:
    if variant is not None and "problem" in options:
        raise CheckError("`problem` is another name for `variant`: give one of them")
    return options.pop("problem", variant), _options(options)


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
    if isinstance(candidate, str) and bundled.has(candidate):
        return hide_and_seek.resolve_named_solvers(candidate, variant, options)[0]
    if isinstance(candidate, str | PathLike):
        return targets.resolve(Path(candidate), variant, options)
    if not callable(candidate):
        raise CheckError(
            "{candidate} is not a path, a function or a bundled solver", candidate=repr(candidate)
        )
    return targets.resolve(candidate, variant, options)
