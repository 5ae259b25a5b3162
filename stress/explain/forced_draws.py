"""Warn that a failing input may be invalid, because we forced the generator's draws.

A generator may rely on luck, such as random numbers that all differ.
"""

from itertools import islice
from math import inf

from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.verdict import LIMITS
from stress.model.words import counted
from stress.problems.problem import Problem
from stress.programs.engines import session
from stress.programs.program import Program

_PLAIN = 12  # Inputs. They show a bug that fails one input in four, 97 times in 100.
_CEILING = 0.2  # Seconds, so that a program which is slow on all inputs costs no time limit.


def note(problem: Problem, program: Program, failure: Counterexample) -> str:
    """The warning, if there is no validator and inputs from plain random draws all pass."""
    if problem.has_a_validator or not failure.was_forced:
        return ""
    passed = set()
    with session.borrow(program, _CEILING if failure.verdict in LIMITS else inf) as running:
        for given in islice(problem.usual.plain(), _PLAIN):
            ruling = problem.judge.rule_again(running, given)
            if ruling.failed:
                return ""
            if ruling.passed:
                passed.add(given.key)
    words = Message(
        "its generator's draws were forced, and {inputs} with plain random ones passed. If the "
        "statement rules this input out, give --constraints or a --validator",
        inputs=counted(len(passed), problem.domain.noun),
    )
    return words if passed else ""
