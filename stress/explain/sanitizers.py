"""C and C++ under the address and undefined-behaviour sanitizers."""

import re
import time
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from stress.explain import checks
from stress.model.case import Input
from stress.model.limits import Limits
from stress.model.message import Message, joined
from stress.model.options import Options
from stress.model.outcome import Counterexample, Outcome
from stress.model.result import UndefinedBehaviour
from stress.model.verdict import CheckError, CompileError, Verdict
from stress.programs import fresh, loading
from stress.programs.build import Source, build, discard
from stress.programs.fresh import Fresh
from stress.programs.languages.definition import scaled
from stress.programs.program import Program, Recipe

# Unoptimised, checked code is slower and larger, and that is not the program's fault.
_TIME, _MEMORY = (20, 0), (2, 1024)
# The first edge cases are tried however slow the machine is, and the others for a second.
_ALWAYS, _SECONDS, _SECONDS_AN_INPUT = 4, 1.0, 3.0


# Contest programs never free, and the leak check costs more than most of them do.
_HALTING = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "halt_on_error=1"}
_GOING_ON = {"ASAN_OPTIONS": "detect_leaks=0:halt_on_error=0:symbolize=0"}
_OVERFLOW = r"signed integer overflow|negation of|division|shift exponent|left shift of \d"


class _Sanitized:
    """A fresh process, with a sanitizer's report as the cause of a crash.

    If it `goes_on`, only an overflow is taken for a crash.
    """

    def __init__(self, source: Source, limits: Limits, goes_on: bool = False) -> None:
        self._fresh = Fresh.of_source(source, limits, **_GOING_ON if goes_on else _HALTING)
        self.start, self.close, self._goes_on = self._fresh.start, self._fresh.close, goes_on
        theirs = rf"{re.escape(Path(source.name).name)}:\d+"
        self._report = re.compile(
            rf"^(?P<where>{theirs}|\S+:\d+):\d+: runtime error: (?P<what>.*)"
            r"|(?P<assertion>Assertion '__.*' failed)"
            rf"|ERROR: AddressSanitizer:? (?P<access>[\w-]+)(?:(?s:.*?)(?P<frame>{theirs}))?",
            re.MULTILINE,
        )

    def run(self, stdin: str, *arguments: str) -> Outcome:
        outcome = self._fresh.run(stdin, *arguments)
        errors = outcome.errors
        if not outcome.status:
            overflow = self._goes_on and re.search(rf".*runtime error: ({_OVERFLOW}).*", errors)
            errors = overflow[0] if overflow else ""
        if not (found := self._report.search(errors)):
            return outcome
        where, what = found["where"] or found["frame"], found["what"] or found["access"]
        what = what or Message("a container was misused: {assertion}", assertion=found["assertion"])
        detail = joined(": ", [where or "", what])
        return replace(outcome, fault=Verdict.RUNTIME_ERROR, detail=detail)


def suit(program: Program) -> bool:
    return bool(program.source and program.source.language.fails_silently)


def are_on(program: Program) -> bool:
    return bool(program.source and checks.are_in(program.source))


def unbuilt(program: Program, limits: Limits, goes_on: bool = False) -> Program:
    assert program.source
    source = checks.added(program.source, goes_on)
    engine = Recipe(fresh.NAME, partial(_Sanitized, source, limits, goes_on))
    return replace(loading.unbuilt(source, limits), fast=None, fresh=engine)


def roomy(stated: Limits) -> Limits:
    return scaled(stated, Options(time_limit=_SECONDS_AN_INPUT), _TIME, _MEMORY)


def stack(program: Program, stdin: str) -> str:
    """What they print for a crash that is no undefined behaviour, such as a failed assertion."""
    checked = unbuilt(program, roomy(program.limits))
    assert checked.source
    settings = _HALTING | {"ASAN_OPTIONS": "detect_leaks=0:handle_abort=1"}
    with closing(Fresh.of_source(checked.source, checked.limits, **settings)) as engine:
        return engine.run(stdin).errors


def sanitized(program: Program, stated: Limits, options: Options) -> Program:
    checked = unbuilt(
        program, scaled(replace(stated, has_extra_time=True), options, _TIME, _MEMORY)
    )
    assert checked.source
    try:
        build(checked.source)
    except CompileError:
        raise CheckError(Message("the compiler cannot build with sanitizers")) from None
    return checked


def reported(outcome: Outcome) -> bool:
    return bool(re.search(r"runtime error: |ERROR: AddressSanitizer|Assertion '__", outcome.errors))


def look(
    program: Program, stated: Limits, failure: Counterexample | None, edge_cases: Iterable[Input]
) -> tuple[UndefinedBehaviour | None, bool]:
    """What the sanitizers see, and whether undefined behaviour explains the failure."""
    checked, explained = sanitized(program, stated, Options(time_limit=_SECONDS_AN_INPUT)), False
    assert checked.source
    with ExitStack() as cleanup:
        if checked.source.is_edited:
            cleanup.callback(discard, checked.source)
        engine = cleanup.enter_context(closing(_Sanitized(checked.source, checked.limits)))
        if failure:
            outcome = engine.run(failure.input)
            if reported(outcome):
                return _seen(checked.source, failure.given, outcome), True
            # Only undefined behaviour lets two builds of one program print different things.
            explained = not outcome.fault and outcome.output != failure.outcome.output
        deadline = time.monotonic() + _SECONDS
        for count, given in enumerate(edge_cases, 1):
            outcome = engine.run(given.text)
            if reported(outcome):
                return _seen(checked.source, given, outcome), explained
            if outcome.fault or (count >= _ALWAYS and time.monotonic() > deadline):
                break
    return None, explained


def _seen(source: Source, given: Input, outcome: Outcome) -> UndefinedBehaviour:
    found = re.match(rf"{re.escape(Path(source.name).name)}:(\d+): ", outcome.detail)
    line = int(found[1]) if found else None
    return UndefinedBehaviour(given, outcome.detail, line, source.line(line) if line else "")
