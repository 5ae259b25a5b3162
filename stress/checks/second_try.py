"""Check a program again if it opened a local file, or was too slow in CPython.

Neither failure says whether its logic is right.
"""

from dataclasses import replace

from stress.checks import witnesses
from stress.model.message import Message
from stress.model.results.counterexample import Counterexample
from stress.model.results.result import Result
from stress.model.run import Cause
from stress.model.verdict import Verdict
from stress.problems.target import Earlier, Target
from stress.programs import languages
from stress.programs.languages.python import PYPY, PYTHON

_MOST_GAIN = 100  # PyPy is seldom more than 100 times as fast as CPython.


def after(target: Target, result: Result) -> tuple[str, Target | None] | None:
    """What to change, in words, and the changed target if it can run. None for no second try."""
    failure = result.counterexample
    if not failure or result.interrupted or not _may_be_tried_again(target):
        return None
    if failure.run.cause is Cause.LOCAL_FILE:
        changed = replace(target, solution=replace(target.solution, stdin_for_files=True))
        return Message("with the input in that file"), _as_a_second_try(changed, failure)

    is_owed = witnesses.SENT_AS_CPYTHON in result.assumes  # Its verdict waits for this.
    if not (is_owed or _may_be_meant_for_pypy(target, result, failure)):
        return None
    if not PYPY.is_installed():
        advice = Message("it may have been meant for PyPy; install that, and give --language pypy")
        return advice, None
    effort = replace(target.effort, unshrunk=frozenset([Verdict.TIME_LIMIT]))
    if failure.is_large:  # The same code has passed a whole search of small inputs.
        search = replace(effort.tuning.search, enough_inputs=0, enough_seconds=0)
        effort = replace(effort, tuning=replace(effort.tuning, search=search))
    if not is_owed:  # With no budget, each input of the opening could take a whole time limit.
        effort = replace(effort, budget=effort.seconds)
    changed = replace(target, solution=replace(target.solution, language=PYPY.name), effort=effort)
    return Message("it may have been meant for PyPy; with that"), _as_a_second_try(changed, failure)


def _may_be_tried_again(target: Target) -> bool:
    if target.is_a_second_try or target.effort.checkpoint:
        return False
    return bool(target.solution.path) and target.solution.run is None


def _may_be_meant_for_pypy(target: Target, result: Result, failure: Counterexample) -> bool:
    """Whether it is a Python file that is too slow, and PyPy could be fast enough."""
    solution = target.solution
    diagnosis = failure.diagnosis
    if not solution.path or solution.language or solution.time_limit:
        return False
    if languages.find(solution.path, solution.language, diagnosis.source) is not PYTHON:
        return False
    if failure.verdict is not Verdict.TIME_LIMIT or diagnosis.repair:
        return False
    if failure.run.cause is Cause.STALLED or (diagnosis.place and diagnosis.place.is_endless):
        return False
    growth = result.costs.growth
    if failure.is_large and growth and growth.estimate:
        return growth.estimate < _MOST_GAIN * result.costs.time_limit
    return True


def _as_a_second_try(target: Target, failure: Counterexample) -> Target:
    """The target for the text that was checked. It starts on the failure, and gets no repair."""
    second = replace(
        target,
        solution=replace(target.solution, as_read=failure.diagnosis.source or None),
        effort=replace(target.effort, repair=0),
        is_a_second_try=True,
    )
    if failure.is_large:
        return replace(second, earlier=Earlier(shapes=(failure.given.origin,)))
    return replace(second, earlier=Earlier(texts=(failure.input,)))
