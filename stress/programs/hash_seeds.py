"""A set of strings has another order in each Python process, so one warm process would hide a bug.

A program that may depend on that order gets several hash seeds. Each input has one of them, in
every engine, so a failure can be repeated.
"""

import dis
import random
import warnings
from contextlib import suppress
from dataclasses import replace
from types import CodeType

from stress.programs.languages.python import PYTHON
from stress.programs.program import Program

# Each costs a process. With so many, one tie goes the right way in all of them once in 4,096 runs.
_SEEDS = 12
_NAMES = {"set", "frozenset", "hash"}
_FILE = "a solution"


def varied(program: Program, seed: int) -> Program:
    draw = random.Random(seed).randrange
    return replace(program, hash_seeds=tuple(draw(1, 2**32) for _ in range(_SEEDS)))


def matter_to_a_file(program: Program) -> bool:
    """PyPy's sets keep their order."""
    if program.source and program.source.language is PYTHON:
        warnings.filterwarnings("ignore", module=_FILE)
        with suppress(SyntaxError, RecursionError, MemoryError):
            return matter_to(compile(program.source.text, _FILE, "exec", dont_inherit=True))
    return False


def matter_to(code: CodeType) -> bool:
    """Whether it can make a set, or asks for a hash.

    >>> [matter_to(compile(code, "", "exec")) for code in ("{a, b}", "a.keys() - b", "{a: b}")]
    [True, True, False]
    """
    if _NAMES.intersection(code.co_names):
        return True
    line_of_a_view = 0
    for step in dis.get_instructions(code):
        line = step.positions and step.positions.lineno
        if step.argval in ("keys", "items"):
            line_of_a_view = line or 0
        is_on_a_view = step.argrepr in ("&", "|", "-", "^") and line == line_of_a_view
        if step.opname == "BUILD_SET" or isinstance(step.argval, frozenset) or is_on_a_view:
            return True
    return any(matter_to(inner) for inner in code.co_consts if isinstance(inner, CodeType))
