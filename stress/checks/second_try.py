"""Check a program again if it opened a local file, or was too slow in CPython.

Neither failure says whether its logic is right.
"""

from dataclasses import replace

from stress.checks import witnesses
from stress.model.message import Message
from stress.model.results.result import Result
from stress.model.run import Cause
from stress.model.verdict import Verdict
from stress.problems.target import Target
from stress.programs import languages
from stress.programs.languages.python import PYPY, PYTHON

_MOST_GAIN = 100  # PyPy is seldom more than 100 times as fast as CPython.


def after(target: Target, result: Result) -> tuple[str, Target | None] | None:
    """What to change, in words, and the changed target if it can run. None for no second try."""
    failure, solution, effort = result.counterexample, target.solution, target.effort
    if not failure or not solution.path or target.is_a_second_try or result.interrupted:
        return None
    if effort.checkpoint or solution.run is not None:
        return None
    is_plain_python = languages.find(solution.path, solution.language, result.source) is PYTHON
    is_owed = witnesses.SENT_AS_CPYTHON in result.evidence.assumes  # Its verdict waits for this.
    is_slow = failure.verdict is Verdict.TIME_LIMIT and not result.repair
    is_slow &= failure.run.cause is not Cause.STALLED
    is_slow &= not (result.explanation.place and result.explanation.place.is_endless)
    if failure.is_large and result.growth and result.growth.estimate:
        is_slow &= result.growth.estimate < _MOST_GAIN * result.time_limit
    if failure.run.cause is Cause.LOCAL_FILE:
        change = Message("with the input in that file")
        solution = replace(solution, stdin_for_files=True)
    elif is_owed or (
        is_slow and is_plain_python and not (solution.language or solution.time_limit)
    ):
        if not PYPY.is_installed():
            return Message(
                "it may have been meant for PyPy; install that, and give --language pypy"
            ), None
        change = Message("it may have been meant for PyPy; with that")
        solution = replace(solution, language=PYPY.name)
        effort = replace(effort, unshrunk=frozenset([Verdict.TIME_LIMIT]))
        if not is_owed:  # With no budget, each input of the opening could take a whole time limit.
            effort = replace(effort, budget=effort.seconds)
    else:
        return None
    solution = replace(solution, as_read=result.source or None)
    second = replace(target, solution=solution, effort=effort, first=(failure.input,))
    if failure.is_large:
        second = replace(second, first=(), first_shapes=(failure.given.origin,))
    second = replace(second, repair_seconds=0, may_repair_as_a_witness=False, so_far=None)
    return change, replace(second, is_a_second_try=True)
