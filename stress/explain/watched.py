"""Find where a Python program spends its time or memory, by watching it run."""

import json
import re
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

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
_MANY_ITEMS, _VERY_MANY_ITEMS = 1000, 1_000_000


def _watched(source: SourceCode, limits: Limits, stdin: str) -> str:
    """Run it under the shim, and return what that wrote."""
    command = source.command(source.language.run, limits)
    command.insert(-2 if source.entry else -1, str(_SHIM))
    with closing(Fresh(source.launch(command), limits, str, {})) as engine:
        return engine.run(stdin).errors


def busiest_line(source: SourceCode, limits: Limits, failure: Counterexample) -> Place | None:
    told = _watched(source, replace(limits, seconds=_WATCHED_SECONDS), failure.input)
    dumps = (re.search(r'main\.py", line (\d+)', dump) for dump in told.split("Timeout (")[1:])
    lines = [int(found[1]) for found in dumps if found]
    looks = [json.loads(each) for each in re.findall(r"^sullae-state (.*\])$", told, re.MULTILINE)]
    if source.language is PYPY:  # Its faulthandler gives only a function's first line.
        lines = [line for line, _, _ in looks if line]
    if not lines:
        return None
    lines = lines[len(lines) // 2 :]  # The first half may be reading and setting up.
    [(line, count)] = Counter(lines).most_common(1)
    states = [state for _, state, _ in looks]
    repeats = [state is not None and state in states[:at] for at, state in enumerate(states)]
    is_a_circle = sum(repeats[-_LOOKS:]) > _LOOKS / 2
    is_a_circle &= not source.find(HIDDEN_STATE)
    if (
        is_a_circle
        and failure.run.cause is Cause.CPU_TIME
        and (loop := _loop_around(source.text, lines))
    ):
        about = Message("this loop never ends: its variables keep coming back to the same values")
        return Place(loop, source.line(loop), about, is_endless=True)
    about = (
        Message("it was running this line")
        if count == len(lines) and failure.run.fault
        else Message("{share:.0%} of the time goes here", share=count / len(lines))
    )
    is_of_memory = failure.verdict is Verdict.MEMORY_LIMIT
    held = _container([sizes for _, _, sizes in looks], is_of_memory)
    if is_of_memory and not held:
        filled = containers.filled(source, syntax.parse(source.text, "python"), line)
        held = filled.about if filled else ""
    return Place(line, source.line(line), clauses([about, held]))


def _loop_around(text: str, lines: list[int]) -> int | None:
    """The innermost `while` that holds most of the lines."""
    loops = [node for node in syntax.parse(text, "python").walk() if node.kind == "while_statement"]
    for loop in reversed(loops):
        own = range(loop.line, loop.line + loop.text.count("\n") + 1)
        if sum(line in own for line in lines) > len(lines) * 0.9:
            return loop.line
    return None


def _container(looks: list[dict[str, int]], is_of_memory: bool) -> str:
    """Name the container that grows most or, for a memory limit, the largest."""
    middle, last = (looks[len(looks) // 2], looks[-1]) if looks else ({}, {})
    grown = {name: size - middle.get(name, 0) for name, size in last.items() if size >= _MANY_ITEMS}
    name = max(grown, key=(last if is_of_memory else grown).__getitem__, default="")
    if name and grown[name] > 0:
        return Message(
            "`{name}` had grown to {items:,} items, and was still growing",
            name=name,
            items=last[name],
        )
    if is_of_memory and last.get(name, 0) >= _VERY_MANY_ITEMS:
        return Message("`{name}` holds {items:,} items", name=name, items=last[name])
    return ""
