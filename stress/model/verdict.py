"""How a check can end."""

from enum import StrEnum

INTERRUPTED = 130  # The exit status after Ctrl-C.


class Verdict(StrEnum):
    PASS = "pass"
    WRONG_ANSWER = "wrong-answer"
    RUNTIME_ERROR = "runtime-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    COMPILE_ERROR = "compile-error"
    ERROR = "error"

    @property
    def words(self) -> str:
        return self.replace("-", " ")


ANY_VERDICT = frozenset(Verdict)
LIMITS = frozenset([Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT])


class CheckError(Exception):
    """The check could not be made. This says nothing about whether the candidate is right."""


class CompileError(Exception):
    """The compiler rejected the candidate. The message is the compiler's own."""
