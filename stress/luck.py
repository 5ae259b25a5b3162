"""Look for undefined behaviour that happens to print the right answer."""

import re
import time
from contextlib import closing

from oracle import checker
from oracle.variant import Pair
from stress.candidates import sanitizer
from stress.candidates.build import Source
from stress.candidates.fresh import Fresh
from stress.candidates.interface import Outcome
from stress.candidates.session import single
from stress.options import Options
from stress.result import Counterexample, Finding
from stress.search.families import Space

_SECONDS, _PAIR_SECONDS = 1.0, 3.0


def finding(
    source: Source, space: Space, edges: list[Pair], found: Counterexample | None
) -> tuple[Finding | None, bool]:
    """What the sanitizers see, and whether undefined behaviour explains the failure."""
    checked, limits = sanitizer.instrumented(
        source, space.variant, Options(time_limit=_PAIR_SECONDS)
    )
    explained = False
    with closing(Fresh.of_source(checked, space.variant, limits)) as engine:
        if found:
            outcome, _ = single(engine, *found.pair)
            if seen := _finding(source, found.pair, outcome):
                return seen, True
            # Only undefined behaviour lets two builds of one program print different things.
            explained = not outcome.fault and checker.lines(outcome.output) != found.actual.split(
                "\n"
            )
        deadline = time.monotonic() + _SECONDS
        for index, pair in enumerate(edges):
            outcome, _ = single(engine, *pair)
            if seen := _finding(source, pair, outcome):
                return seen, explained
            # The four corners are tried however slow the machine is.
            if outcome.fault or (index >= 3 and time.monotonic() > deadline):
                break
    return None, explained


def is_reported(errors: str) -> bool:
    return bool(re.search(r"runtime error: |ERROR: AddressSanitizer", errors))


def _finding(source: Source, pair: Pair, outcome: Outcome) -> Finding | None:
    if is_reported(outcome.errors):
        return Finding(pair, outcome.detail, _line(source, outcome.detail))
    return None


def _line(source: Source, detail: str) -> str:
    number = re.match(r"[^/]*?:(\d+): ", detail)
    lines = source.text.split("\n")
    return "".join(lines[int(number[1]) - 1 : int(number[1])]).strip() if number else ""
