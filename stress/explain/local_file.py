"""C opens a missing file without a word, so its wrong answer may only mean that it read one."""

import re
from contextlib import closing, suppress
from dataclasses import replace

from stress.model.outcome import Counterexample
from stress.model.problem import Problem
from stress.model.verdict import CompileError, Verdict
from stress.programs.build import build
from stress.programs.fresh import USE_STDIN, Fresh
from stress.programs.program import Program

_LOCAL_FILE = re.compile(r'"(?![^"\n]*out)([^"\n]+\.(?:txt|in))"')


def recognised(problem: Problem, program: Program, failure: Counterexample) -> Counterexample:
    """The failure as a runtime error, if the program passes with stdin in the file's place."""
    source = program.source
    if failure.reason == USE_STDIN or not source or not source.language.fails_silently:
        return failure
    # A name in a comment or behind #ifndef ONLINE_JUDGE is not in the binary.
    binary = (build(source) / "main.exe").read_bytes()
    names = (name.replace("\\\\", "\\") for name in _LOCAL_FILE.findall(source.text))
    if any(name.encode() in binary for name in names):
        mended = replace(source, text=_LOCAL_FILE.sub('"/dev/stdin"', source.text))
        with suppress(CompileError), closing(Fresh.of_source(mended, program.limits)) as engine:
            if not problem.grade(failure.given, engine.run(failure.input)):
                return replace(failure, verdict=Verdict.RUNTIME_ERROR, reason=USE_STDIN)
    return failure
