"""How far a check has come."""

from collections.abc import Callable
from typing import NamedTuple

from stress.model.counterexample import Counterexample
from stress.model.message import Message
from stress.model.problem import Problem

SEARCHING, CONFIRMING = Message("searching"), Message("confirming")


class Progress(NamedTuple):
    problem: Problem
    cases: int
    resumed: int  # How many of them came from a checkpoint.
    seconds: float
    fast: bool  # Whether the program has a fast engine.
    phase: str = SEARCHING
    failure: Counterexample | None = None  # The smallest so far. It has yet to be confirmed.


Listener = Callable[[Progress], None]
