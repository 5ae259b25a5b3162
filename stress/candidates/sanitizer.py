"""C and C++ under the address and undefined-behaviour sanitizers."""

from dataclasses import replace

from oracle.variant import Variant
from stress.candidates.build import Source, build
from stress.candidates.processes.watchdog import Limits
from stress.options import Options
from stress.verdict import CheckError, CompileError

# Unoptimised, checked code is slower and larger, and that is not the program's fault.
_SLOWDOWN = 20
_SHADOW_MB = 1024


def instrumented(source: Source, variant: Variant, options: Options) -> tuple[Source, Limits]:
    """The sanitized build of a program that is known to compile, and its limits."""
    checked = replace(source, sanitize=True)
    try:
        build(checked)
    except CompileError:
        raise CheckError("the compiler cannot build with sanitizers; install libasan") from None
    return checked, Limits(
        options.time_limit or variant.time_limit * _SLOWDOWN,
        options.memory_limit or variant.memory_limit * 2 + _SHADOW_MB,
    )
