"""Find where a C, C++, Java or JavaScript program spends its time.

A call to a timer is put before each statement of a copy, and that copy is run.
"""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from stress.explain import containers
from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Place
from stress.model.verdict import Verdict
from stress.programs.builds import build
from stress.programs.builds.build import SourceCode
from stress.programs.engines import fresh
from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Node

_FOLDER = Path(__file__).with_name("shims")
SHIMS = {"c": "tick.c", "cpp": "tick.c", "java": "tick.java", "javascript": "tick.js"}
# The program first runs for this long, and is then timed for as long again.
_SECONDS = 0.5
# An innermost loop that turns this often while it is timed is likely to be stuck.
_MANY_TURNS = 50_000
_BUSY_LINES = 5  # Allocating is slow, so the line that does it is among the slowest few.

Mark = tuple[Node, bool]  # A statement, and whether this is a turn of its loop or its start.


def busiest_line(source: SourceCode, limits: Limits, failure: Counterexample) -> Place | None:
    grammar = source.language.grammar
    root = syntax.parse(source.text, grammar)
    statements = [
        node
        for node in root.walk()
        if node.is_a_statement and (grammar == "javascript" or _is_run_later(node))
    ]
    marks: list[Mark] = [(node, False) for node in statements]
    marks += ((node, True) for node in statements if node.kind in syntax.LOOPS)
    seconds = min(_SECONDS, (failure.run.seconds or _SECONDS) / 3)  # End before memory runs out.
    is_of_memory = failure.verdict is Verdict.MEMORY_LIMIT  # Then time it from the start.
    micros = int(seconds * 1e6)
    settings = {
        "MARKS": len(marks),
        "MICROSECONDS": micros,
        "SKIPPED": 0 if is_of_memory else micros,
    }
    marked = _marked(replace(source, way=build.way_of(source)), root, marks, settings)
    try:
        told = fresh.once(marked, Limits(6 * _SECONDS, 2 * limits.megabytes), failure.input).errors
    finally:
        build.discard(marked)
    counts, spent = Counter[Mark](), Counter[int]()
    for index, count, time in re.findall(r"^sullae-tick (\d+) (\d+) (\d+)$", told, re.MULTILINE):
        counts[marks[int(index)]] = int(count)
        spent[marks[int(index)][0].line] += int(time)
    if not spent.total():
        return None
    busy = (line for line, _ in (+spent).most_common(_BUSY_LINES) if is_of_memory)
    if place := next(filter(None, (containers.filled(source, root, line) for line in busy)), None):
        return place
    [(line, micros)] = spent.most_common(1)
    turning = [loop for loop, is_a_turn in +counts if is_a_turn]
    if failure.run.fault and len(turning) == 1 and _is_stuck(turning[0], counts):
        turns = counts[turning[0], True]
        line, about = (
            turning[0].line,
            Message(
                "this loop may never end: it was still going after {turns:,} turns", turns=turns
            ),
        )
    else:
        about = Message("{share:.0%} of the time goes here", share=micros / spent.total())
    return Place(line, source.line(line), about)


def _is_run_later(statement: Node) -> bool:
    """False for a constexpr statement, which the compiler runs."""
    function = statement.within(syntax.FUNCTIONS)
    return bool(function and not re.match(r"[^(]*\bconst(expr|eval)\b", function.text))


def _is_stuck(loop: Node, counts: Counter[Mark]) -> bool:
    is_counted = loop.kind != "while_statement" and loop.kind != "do_statement"
    is_counted &= loop.kind != "for_statement" or bool(loop.part("condition"))
    return not is_counted and not counts[loop, False] and counts[loop, True] >= _MANY_TURNS


def _marked(
    source: SourceCode, root: Node, marks: list[Mark], settings: dict[str, int]
) -> SourceCode:
    grammar = source.language.grammar
    call = "SullaeTick.sullae_tick({}); " if grammar == "java" else "sullae_tick({}); "
    insertions = []  # At one position, closing braces sort first, and then outer statements.
    for index, (node, is_a_turn) in enumerate(marks):
        marked = (node.part("body") if is_a_turn else node) or node
        is_in_a_list = marked.parent.kind in syntax.BLOCKS | {"case_statement"} and not is_a_turn
        opening, closing = ("", "") if is_in_a_list else ("{ ", " }")
        insertions.append((marked.start, 1, not is_a_turn, opening + call.format(index)))
        insertions.append((marked.end, 0, False, closing))
    shim = (_FOLDER / SHIMS[grammar]).read_text("utf-8")
    shim = re.sub("|".join(settings), lambda found: str(settings[found[0]]), shim)
    if grammar in ("c", "cpp"):  # A separate file, so that its headers cause no clash.
        insertions.append((syntax.start_of_the_code(root), 0, False, "void sullae_tick(unsigned);"))
        source = replace(source, files=(("tick.c", shim),), flags=("tick.c",))
    else:
        insertions.append((len(source.text), 2, False, f"\n{shim}"))
    changes = (Change(at, at, text) for at, _, _, text in sorted(insertions))
    return replace(source, text=syntax.applied(source.text, changes), is_edited=True)
