"""Many programs still open the file that their author kept the input in."""

import re
from contextlib import closing, suppress
from dataclasses import replace

from stress.model.outcome import Counterexample
from stress.model.problem import Problem
from stress.model.verdict import CompileError, Verdict
from stress.programs.build import build
from stress.programs.fresh import USE_STDIN, Fresh
from stress.programs.program import Program

_LOCAL_FILE = re.compile(
    r"""(["'])(?!(?:[^"'\n]*[/\\])?\w*(?:out|ans)[^"'/\\\n]*\1)"""  # Not a file to write.
    r"""([^"'\n]+\.(?:txt|in|inp)|(?<=open\(.)[^"'\n]*in(?:put)?\d*)\1"""
)


def mended(text: str) -> str:
    """The source with stdin in that file's place."""
    return _LOCAL_FILE.sub(r"\1/dev/stdin\1", text)


def recognised(problem: Problem, program: Program, failure: Counterexample) -> Counterexample:
    """The failure as a runtime error, if the mended program passes. C gives no other sign."""
    source = program.source
    if failure.reason == USE_STDIN or not source or not source.language.fails_silently:
        return failure
    # A name in a comment or behind #ifndef ONLINE_JUDGE is not in the binary.
    binary = (build(source) / "main.exe").read_bytes()
    names = (name.replace("\\\\", "\\") for _, name in _LOCAL_FILE.findall(source.text))
    if any(name.encode() in binary for name in names):
        fixed = replace(source, text=mended(source.text))
        with suppress(CompileError), closing(Fresh.of_source(fixed, program.limits)) as engine:
            if not problem.grade(failure.given, engine.run(failure.input)):
                return replace(failure, verdict=Verdict.RUNTIME_ERROR, reason=USE_STDIN)
    return failure
