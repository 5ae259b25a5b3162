"""Look for undefined behaviour that happens to print the right answer."""

import re
import time
from contextlib import closing
from itertools import islice

from stress.candidates import sanitizer
from stress.candidates.build import Source
from stress.candidates.fresh import Fresh
from stress.candidates.session import single
from stress.options import Options
from stress.result import Finding
from stress.search import plan
from stress.search.families import Space

# The ends of the range and their neighbours, paired each with each, and the deepest pair.
_PAIRS = 37
_SECONDS, _PAIR_SECONDS = 1.0, 3.0


def finding(source: Source, space: Space) -> Finding | None:
    checked, limits = sanitizer.instrumented(
        source, space.variant, Options(time_limit=_PAIR_SECONDS)
    )
    deadline = time.monotonic() + _SECONDS
    with closing(Fresh.of_source(checked, space.variant, limits)) as engine:
        for index, pair in enumerate(islice(plan.edges(space, seed=0), _PAIRS)):
            outcome, _ = single(engine, *pair)
            if re.search(r"runtime error: |ERROR: AddressSanitizer", outcome.errors):
                return Finding(pair, outcome.detail, _line(source, outcome.detail))
            # The four corners are tried however slow the machine is.
            if outcome.fault or (index >= 3 and time.monotonic() > deadline):
                break
    return None


def _line(source: Source, detail: str) -> str:
    number = re.match(r"[^/]*?:(\d+): ", detail)
    lines = source.text.split("\n")
    return "".join(lines[int(number[1]) - 1 : int(number[1])]).strip() if number else ""
