"""C and C++ under the address and undefined-behaviour sanitizers."""

from dataclasses import replace

from oracle.variant import Variant
from stress.candidates import languages
from stress.candidates.build import Source, build
from stress.candidates.processes.watchdog import Limits
from stress.options import Options
from stress.verdict import CheckError, CompileError

# Unoptimised, checked code is slower and larger, and that is not the program's fault.
_TIME, _MEMORY = (20, 0), (2, 1024)


def instrumented(source: Source, variant: Variant, options: Options) -> tuple[Source, Limits]:
    """The sanitized build of a program that is known to compile, and its limits."""
    checked = replace(source, sanitize=True)
    try:
        build(checked)
    except CompileError:
        raise CheckError("the compiler cannot build with sanitizers; install libasan") from None
    return checked, languages.limits(variant, options, _TIME, _MEMORY)
