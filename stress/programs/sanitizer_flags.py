"""Which checks for undefined behaviour this machine's C or C++ compiler has."""

from dataclasses import replace
from datetime import date
from functools import cache as once

from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.verdict import CompileError, Verdict
from stress.programs import languages
from stress.programs.builds.build import SourceCode
from stress.programs.engines import fresh
from stress.programs.languages.definition import SHIMS
from stress.storage import cache
from stress.storage.shelf import Shelf

# An environment variable, and not a flag, says whether a finding ends the run. So one precompiled
# header serves both cases.
_ALL = "-O0", "-g1", "-fsanitize=address,undefined", "-fsanitize-recover=address"
_OVERFLOWS = (
    *("-O0", "-g1", "-fno-sanitize-recover=all", "-L.", "-B.", "checks.c"),
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,return",
)
_BOUNDS = "-fsanitize=bounds", "-D_GLIBCXX_ASSERTIONS"
# GCC always links libubsan, so we give it an empty one that needs no other library.
_NO_LIBRARY = ("libubsan.a", "!<arch>\n"), ("libsanitizer.spec", "*link_libubsan:\n-lm\n\n")
_STARTING = Limits(seconds=3, megabytes=2048)
_KEPT_FINDINGS = 20
_SHELF = Shelf("sanitizers-3", Verdict, _KEPT_FINDINGS)


def added(source: SourceCode, goes_on: bool = False) -> SourceCode:
    """The source with the sanitizers' flags. With `goes_on`, a bad index need not end the run."""
    if not lack(source.language_name):
        return replace(source, flags=(*source.flags, *_ALL))
    # This file's text goes into a stored identity, so it must not change.
    ours = "checks.c", (SHIMS / "checks.c").read_text("utf-8")
    flags = *source.flags, *_OVERFLOWS, *(() if goes_on else _BOUNDS)
    return replace(source, flags=flags, files=(*source.files, ours, *_NO_LIBRARY))


@once
def lack(language_name: str) -> str:
    """Why the address sanitizer cannot be used, or "" if it can. A reason is cached for a week."""
    version = languages.ALL[language_name].installed_version()
    week = date.today().isocalendar()[:2]  # The library may be installed in the meantime.
    key = cache.digest(language_name, version, week)
    if known := _SHELF.load(key):
        return _in_words(known)
    fault = _verdict_of(SourceCode("empty", "int main() { return 0; }", language_name, _ALL))
    if not fault:
        return ""
    _SHELF.save(key, fault)
    return _in_words(fault)


def _verdict_of(empty: SourceCode) -> Verdict | None:
    try:
        return fresh.once(empty, _STARTING, "", ASAN_OPTIONS="detect_leaks=0").verdict
    except CompileError:
        return Verdict.COMPILE_ERROR


def _in_words(fault: Verdict) -> Message:
    if fault is Verdict.COMPILE_ERROR:
        return Message("the compiler has no address sanitizer")
    return Message("the address sanitizer does not start ({verdict})", verdict=fault.words)
