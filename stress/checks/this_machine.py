"""Failures that may come from this machine's compiler, processor or Python, and not the file."""

import platform
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from stress.explain import second_file
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.ruling import Ruling
from stress.model.verdict import CheckError, Verdict
from stress.programs.builds.build import SourceCode
from stress.programs.languages.code_search import code_of
from stress.programs.program import Program

_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'", re.MULTILINE)
# Names that the standard library has gained since Python 3.9, which is Debian's PyPy.
_NEWER_NAME = re.compile(
    r"^(?:ImportError: cannot import name|AttributeError: (?:module '\w+'|'int' object) has no "
    r"attribute) '(batched|pairwise|sumprod|fma|cbrt|exp2|bit_count|is_integer|heap\w+_max)'",
    re.MULTILINE,
)
_TOO_DEEP = re.compile(r"RecursionError|stack overflow")
_ALIAS = re.compile(r"typedef\s+long\s+double\s+(\w+)|(?:using|define)\s+(\w+)[\s=]+long\s+double")


def require_what_it_imports(
    path: Path | None, program: Program, failures: Iterable[Ruling]
) -> None:
    """Raise an error if a Python file crashed on something that is not installed here."""
    if not (program.source and program.source.language.grammar == "python"):
        return
    python = program.source.language.version[0]
    for errors in (each.run.errors for each in failures if each.verdict is Verdict.RUNTIME_ERROR):
        if newer := _NEWER_NAME.search(errors):
            raise CheckError(
                "this Python is too old for {name}; install a newer one", name=newer[1]
            )
        missing = _NO_MODULE.search(errors)
        if missing and program.limits.has_packages and not second_file.advice(path, errors):
            raise CheckError(
                "it imports {package}, which is not installed; if that is spelt right, run "
                "`{python} -m pip install {package}`",
                package=missing[1],
                python=python,
            )


def assumptions(source: SourceCode | None, failure: Counterexample) -> Iterator[Message]:
    """The ways in which this machine differs from a judge's that could explain the failure."""
    if not source:
        return
    if sys.platform == "win32" and _needs_a_deep_stack(source, failure):
        yield Message("the judge's stack is as small as Python's on Windows")
    if (difference := _difference_on_arm(source, failure)) and not _is_x86():
        yield difference


def _is_x86() -> bool:
    """Ask this last, since Windows starts a slow query for it."""
    return platform.machine().lower() in ("x86_64", "amd64")


def _difference_on_arm(source: SourceCode, failure: Counterexample) -> Message | None:
    is_wrong = failure.verdict is Verdict.WRONG_ANSWER
    if is_wrong and source.language_name == "go" and source.find(r"\bfloat(?:32|64)\b"):
        return Message("it does not matter that Go fuses a multiply and an add on this processor")
    # On ARM, Apple's `long double` has fewer digits than x86's, and Linux's is far slower.
    is_affected = is_wrong if sys.platform == "darwin" else failure.verdict is Verdict.TIME_LIMIT
    if is_affected and source.language.is_c_or_cpp and _uses_long_double(source):
        return Message("it does not matter that this processor's long double is not the judge's")
    return None


def _needs_a_deep_stack(source: SourceCode, failure: Counterexample) -> bool:
    """Whether a Python program raised its recursion limit, and still ran out of stack."""
    if source.language.grammar != "python" or not failure.is_large:
        return False
    prelude = source.entry.prelude if source.entry else ""
    is_too_deep = _TOO_DEEP.search(f"{failure.errors} {failure.reason}")
    return bool(is_too_deep) and "setrecursionlimit" in prelude + source.text


def _uses_long_double(source: SourceCode) -> bool:
    """Many templates give it a short name, and never use that."""
    code = code_of(source.text, source.language.grammar)
    names = [r"long\s+double", *("".join(each) for each in _ALIAS.findall(code))]
    return bool(re.search(rf"\b(?:{'|'.join(names)})\b", _ALIAS.sub("", code)))
