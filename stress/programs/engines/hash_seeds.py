"""Give several hash seeds to a Python program that may depend on the order of a set.

A set of strings has a different order in each process, so a single warm process could hide a bug.
An input gets the same seed in every engine, so a failure can be repeated.
"""

import dis
import random
import warnings
from contextlib import suppress
from dataclasses import replace
from types import CodeType

from stress.programs.program import Program

_NAMES = {"set", "frozenset", "hash"}
_FILE = "a solution"


def varied(program: Program, seed: int, count: int) -> Program:
    """The program with `count` hash seeds drawn from `seed`, if it may use sets."""
    draw = random.Random(seed).randrange
    seeds = tuple(draw(1, 2**32) for _ in range(count))
    return replace(program, hash_seeds=seeds) if program.may_use_sets else program


def text_may_use_sets(text: str) -> bool:
    """`may_use_sets` for a source text.

    >>> texts = ["{a, b}", "a.keys() - b", "k = a.keys()", "{a: b}", "a.keys()"]
    >>> list(map(text_may_use_sets, texts))
    [True, True, True, False, False]
    """
    warnings.filterwarnings("ignore", module=_FILE)
    with suppress(SyntaxError, RecursionError, MemoryError):
        return may_use_sets(compile(text, _FILE, "exec", dont_inherit=True))
    return False


def may_use_sets(code: CodeType) -> bool:
    """Whether the code may make a set, or calls `hash`."""
    if _NAMES.intersection(code.co_names):
        return True
    # `a.keys() - b` is a set too. Look for an operator on the line of a dict's view, or for a view
    # that is stored in a variable.
    line_of_a_view = None
    is_on_top = False
    for step in dis.get_instructions(code):
        line = step.positions and step.positions.lineno
        if step.opname == "BUILD_SET" or isinstance(step.argval, frozenset):
            return True
        if step.argrepr in ("&", "|", "-", "^") and line == line_of_a_view:
            return True
        if is_on_top and step.opname.startswith("STORE"):
            return True
        is_on_top &= step.opname.endswith("CALL") and not step.arg
        if step.argval in ("keys", "items"):
            line_of_a_view = line
            is_on_top = True
    return any(may_use_sets(inner) for inner in code.co_consts if isinstance(inner, CodeType))
