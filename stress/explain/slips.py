"""Failures that come from where a program writes or how it ends, and not from its logic."""

import re
from dataclasses import replace

from stress.model.message import Message
from stress.model.outcome import Counterexample
from stress.model.problem import Problem
from stress.model.result import Place
from stress.model.verdict import Verdict
from stress.programs.build import Source
from stress.storage import text


def place(problem: Problem, source: Source, failure: Counterexample) -> Place | None:
    outcome = failure.outcome
    if failure.verdict is Verdict.WRONG_ANSWER and not failure.actual:
        for name in outcome.files:
            about = Message("it writes to {name}, but the judge reads stdout", name=name)
            if found := _line_with(source, re.escape(name), about):
                return found
    if outcome.status <= 0 or failure.verdict is not Verdict.RUNTIME_ERROR:
        return None
    about = Message("the output was right, but `main` returns no value; write `int main`")
    found = _line_with(source, r"(?m)^[ \t]*void\s+main\s*\(", about)
    if not found or not source.language.fails_silently:
        return None
    return None if problem.grade(failure.given, replace(outcome, fault=None)) else found


def _line_with(source: Source, pattern: str, about: str) -> Place | None:
    found = re.search(pattern, source.text)
    line = found and text.line_at(source.text, found.start())
    return Place(line, source.line(line), about) if line else None
