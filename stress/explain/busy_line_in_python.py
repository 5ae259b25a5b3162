"""Find where a Python program spends its time or memory, by watching it run."""

import json
import re
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from stress.explain import containers
from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Place
from stress.model.run import Cause
from stress.model.verdict import Verdict
from stress.model.words import clauses
from stress.programs.builds.build import SourceCode
from stress.programs.engines.fresh import Fresh
from stress.programs.languages import syntax
from stress.programs.languages.python import HIDDEN_STATE, PYPY

_SHIM = Path(__file__).with_name("shims") / "watch.py"
_WATCHED_SECONDS = 1.2
# A loop is endless if most of the last few looks at its variables repeat an earlier look.
_LOOKS = 10
_MANY_ITEMS = 1000
_VERY_MANY_ITEMS = 1_000_000


class _Sighting(NamedTuple):
    """What the shim saw in one look at the running program."""

    line: int
    state: int | None  # A hash of all its variables, if one was taken.
    sizes: dict[str, int]  # The number of items in each variable.


def _watched(source: SourceCode, limits: Limits, stdin: str) -> str:
    """Run it under the shim, and return what that wrote."""
    command = source.command(source.language.run, limits)
    command.insert(-2 if source.entry else -1, str(_SHIM))
    with closing(Fresh(source.launch(command), limits, str, {})) as engine:
        return engine.run(stdin).errors


def busiest_line(source: SourceCode, limits: Limits, failure: Counterexample) -> Place | None:
    """The line on which the program is most often found, and what it does there."""
    told = _watched(source, replace(limits, seconds=_WATCHED_SECONDS), failure.input)
    snapshots = _read_snapshots(told)
    if source.language is PYPY:  # Its faulthandler gives only a function's first line.
        lines = [each.line for each in snapshots if each.line]
    else:
        lines = _read_lines(told)
    if not lines:
        return None
    lines = lines[len(lines) // 2 :]  # The first half may be reading and setting up.

    if failure.run.cause is Cause.CPU_TIME and _goes_in_circles(source, snapshots):
        loop = _loop_around(source.text, lines)
        if loop:
            why = Message("this loop never ends: its variables keep coming back to the same values")
            return Place(loop, source.line(loop), why, is_endless=True)

    [(line, count)] = Counter(lines).most_common(1)
    if count == len(lines) and failure.run.fault:
        about = Message("it was running this line")
    else:
        about = Message("{share:.0%} of the time goes here", share=count / len(lines))
    is_of_memory = failure.verdict is Verdict.MEMORY_LIMIT
    held = _describe_container(snapshots, is_of_memory)
    if is_of_memory and not held:
        filled = containers.filled(source, syntax.parse(source.text, "python"), line)
        held = filled.about if filled else ""
    return Place(line, source.line(line), clauses([about, held]))


def _read_snapshots(told: str) -> list[_Sighting]:
    records = re.findall(r"^sullae-state (.*\])$", told, re.MULTILINE)
    return [_Sighting(*json.loads(record)) for record in records]


def _read_lines(told: str) -> list[int]:
    """The program's current line in each traceback that faulthandler wrote."""
    lines = []
    for traceback in told.split("Timeout (")[1:]:
        if found := re.search(r'main\.py", line (\d+)', traceback):
            lines.append(int(found[1]))
    return lines


def _goes_in_circles(source: SourceCode, snapshots: list[_Sighting]) -> bool:
    """Whether its variables keep coming back to earlier values, and it has no other state."""
    states = [each.state for each in snapshots]
    are_repeats = [state is not None and state in states[:at] for at, state in enumerate(states)]
    return sum(are_repeats[-_LOOKS:]) > _LOOKS / 2 and not source.find(HIDDEN_STATE)


def _loop_around(text: str, lines: list[int]) -> int | None:
    """The innermost `while` that holds most of the lines."""
    loops = [node for node in syntax.parse(text, "python").walk() if node.kind == "while_statement"]
    for loop in reversed(loops):
        own = range(loop.line, loop.line + loop.text.count("\n") + 1)
        if sum(line in own for line in lines) > len(lines) * 0.9:
            return loop.line
    return None


def _describe_container(snapshots: list[_Sighting], is_of_memory: bool) -> str:
    """Name the container that grows most or, for a memory limit, the largest."""
    if not snapshots:
        return ""
    middle = snapshots[len(snapshots) // 2].sizes
    last = snapshots[-1].sizes
    grown = {name: size - middle.get(name, 0) for name, size in last.items() if size >= _MANY_ITEMS}
    scores = last if is_of_memory else grown
    name = max(grown, key=lambda name: scores[name], default="")
    if name and grown[name] > 0:
        return Message(
            "`{name}` had grown to {items:,} items, and was still growing",
            name=name,
            items=last[name],
        )
    if is_of_memory and last.get(name, 0) >= _VERY_MANY_ITEMS:
        return Message("`{name}` holds {items:,} items", name=name, items=last[name])
    return ""
