"""Failures that come from where a program writes or how it ends, and not from its logic."""

import re
from contextlib import suppress
from dataclasses import replace

from stress.judges.judge import Judge
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Place
from stress.model.ruling import Ruling
from stress.model.verdict import CompileError, Verdict
from stress.programs.builds import local_file
from stress.programs.builds.build import SourceCode
from stress.programs.engine import OneByOne, as_it_ran
from stress.programs.engines import fresh
from stress.programs.program import Program
from stress.storage import text


def with_a_local_file(judge: Judge, program: Program, failure: Ruling) -> Ruling:
    """Blame a local file in C or C++, if the program passes once it reads stdin instead.

    A failed `freopen` does not crash, so this is the only way to tell.
    """
    source = program.source
    if source and not source.wiring and program.is_c_or_cpp and local_file.is_named_in_c(source):
        mended = replace(source, text=local_file.with_stdin_for_files(source.text))
        again = OneByOne(lambda request: fresh.once(mended, program.limits, request.stdin))
        with suppress(CompileError):
            if not judge.rule_again(again, failure.given).failed:
                fault = local_file.LOCAL_FILE
                run = replace(failure.run, fault=fault)
                return failure._replace(run=run, verdict=fault.cause.verdict, reason=fault.words)
    return failure


def find_place(judge: Judge, source: SourceCode, failure: Counterexample) -> Place | None:
    """The line that writes the output to a file, or that declares `void main`."""
    if failure.verdict is Verdict.WRONG_ANSWER and not (failure.actual or failure.run.fault):
        return _find_output_file(source, failure)
    if failure.verdict is Verdict.RUNTIME_ERROR and failure.run.status > 0:
        return _find_void_main(judge, source, failure)
    return None


def _find_output_file(source: SourceCode, failure: Counterexample) -> Place | None:
    for name in failure.run.files:
        about = Message(
            "it writes to {name}, but the judge reads stdout, unless you give --files", name=name
        )
        if found := _line_with(source, re.escape(name), about):
            return found
    return None


def _find_void_main(judge: Judge, source: SourceCode, failure: Counterexample) -> Place | None:
    about = Message("the output was right, but `main` returns no value; write `int main`")
    found = _line_with(source, r"(?m)^[ \t]*void\s+main\s*\(", about)
    if not found or not source.language.is_c_or_cpp:
        return None
    had_it_ended_well = as_it_ran(replace(failure.run, fault=None))
    return None if judge.rule_again(had_it_ended_well, failure.given).failed else found


def _line_with(source: SourceCode, pattern: str, about: str) -> Place | None:
    found = source.find(pattern, in_strings_too=True)
    if not found:
        return None
    line = text.line_at(source.text, found.start())
    return Place(line, source.line(line), about)
