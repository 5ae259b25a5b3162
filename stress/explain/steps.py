"""`--explain`: the steps of a Python file or a bundled solver on one input."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from stress.explain.instrumenting import RECORDER, instrumented
from stress.judges.compare import first_difference
from stress.model.limits import Limits
from stress.model.message import Message, joined
from stress.model.results.figures import Step, Steps
from stress.model.results.result import Result
from stress.model.run import Run, trimmed
from stress.model.verdict import CompileError, Verdict
from stress.model.words import brief, clauses
from stress.problems.target import Target
from stress.programs import languages, loading
from stress.programs.builds import build
from stress.programs.builds.build import SourceCode
from stress.programs.engines import fresh
from stress.programs.functions import drivers
from stress.programs.languages.python import PYPY, PYTHON

_SHIM = Path(__file__).with_name("shims") / "recorder.py"
_LIMITS = Limits(seconds=20, megabytes=3072, output_megabytes=64)  # The recorder stops before them.
_MOST_NOTES = 4
_LONGEST_CALL = 24  # Characters. A longer one is shown without its arguments.


def are_available(target: Target) -> bool:
    solution, path = target.solution, target.path
    if not path or solution.run is not None:
        return target.steps is not None
    return languages.find(path, solution.language) in (PYTHON, PYPY)


def of(target: Target, result: Result) -> Sequence[Steps]:
    if target.steps:
        return target.steps(result.given)
    assert target.path
    assert result.given
    source = loading.source_of(target.path, target.solution)
    title = Message(
        "{what} on {input}", what=Path(source.name).name, input=result.in_brief(result.given.text)
    )
    records = []
    with suppress(RecursionError, CompileError):  # The copy is nested more deeply than the file.
        names, run = _recorded(source, result.given.text, _where_it_fails(result))
        records = re.findall(r"(?m)^sullae-steps (.*\])$", run.errors)
    if not records:
        return [Steps(title, Message("its steps could not be recorded"), [])]
    is_finished, is_whole, count, steps = json.loads(records[-1])
    lines, before = [], 0
    for number, line, is_the_end, printed, notes in steps:
        gap, before = " " if is_whole or number == before + 1 else "…", number
        said = joined(", ", list(_in_words(printed, notes, names))[:_MOST_NOTES])
        is_wrong = is_the_end and not result.passed
        lines.append(Step(f"{gap}{line:3}  {source.line(line)}", said, is_wrong))
    legend = _legend(result, is_finished, is_whole, count)
    failure = result.counterexample
    if is_finished and failure and trimmed(run.output) != failure.actual:
        legend = clauses([legend, Message("this time it printed something else")])
    return [Steps(title, legend, lines)]


def _where_it_fails(result: Result) -> dict[str, str]:
    """Tell the recorder whether the run ends in a crash, or after how many right words."""
    failure = result.counterexample
    if not failure:
        return {}
    if failure.run.fault:
        return {"SULLAE_CRASHES": "1"}
    if result.signature or not failure.ruling.has_an_answer:
        return {}
    difference = failure.ruling.difference or first_difference(
        failure.expected, failure.actual, None
    )
    if not difference:
        return {}
    return {"SULLAE_RIGHT_WORDS": str(len(re.findall(r"\S\s", failure.actual[: difference[1]])))}


def _recorded(source: SourceCode, stdin: str, settings: dict[str, str]) -> tuple[list[str], Run]:
    """Run a copy of the program that records its steps. The names are the record's."""
    entry = source.entry
    text, names = instrumented(drivers.driven(entry, source.text).text if entry else source.text)
    files = ((f"{RECORDER}.py", _SHIM.read_text(encoding="utf-8")),)
    copy = replace(source, text=text, files=files, is_edited=True)
    copy = replace(copy, entry=entry and replace(entry, trials=()))
    try:
        return names, fresh.once(copy, _LIMITS, stdin, **settings)
    finally:
        build.discard(copy)


def _in_words(printed: str, notes: list[list[Any]], names: list[str]) -> Iterator[str]:
    """What a step did, and then the cells that it read."""
    outcomes = (value for kind, _, _, value in notes if kind == "tested")
    yield from (Message("true") if each else Message("false") for each in outcomes)
    if printed.strip():
        yield Message("prints {text}", text=brief(printed))
    changed = {(name, indexes) for kind, name, indexes, _ in notes if kind == "assigned"}
    notes = sorted(notes, key=lambda note: note[0] == "read")
    for kind, name, indexes, value in dict.fromkeys(map(tuple, notes)):
        place = names[name] + indexes if name is not None and names[name] else ""
        if kind == "assigned" and place and value:
            yield f"{place} = {value}"
        elif kind == "put" and place:
            yield f"{place} ← {value}"
        elif kind == "returned":
            yield Message(
                "{call} returns {value}",
                call=place if len(place) < _LONGEST_CALL else names[name],
                value=value,
            )
        elif kind == "read" and place and (name, indexes) not in changed:
            yield Message("{cell} is {value}", cell=place, value=value)


def _legend(result: Result, is_finished: bool, is_whole: bool, count: int) -> str:
    if not is_finished:
        return Message("it was stopped after {count:,} steps, and these are the last", count=count)
    if is_whole:
        return Message("each line that ran, and what it changed")
    if result.verdict is Verdict.RUNTIME_ERROR:
        return Message("of {count:,} steps, those that lead to the crash", count=count)
    return Message("of {count:,} steps, those that lead to the output", count=count)
