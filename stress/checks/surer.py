"""Search again for a failure that assumes less than the one in hand."""

from dataclasses import replace
from typing import NamedTuple

from stress.checks import guesses
from stress.judges.compare import Comparison
from stress.model.input import Stored
from stress.model.message import Message
from stress.model.results.result import Result
from stress.problems.setups import narrowing
from stress.problems.setups.any_problem import AnyProblem
from stress.problems.target import Earlier, Target

_BRIEF_SECONDS = 1.0  # To search among inputs that are like the samples, after the opening.


class Narrower(NamedTuple):
    """A check in which fewer failures count, and what to note after it."""

    target: Target
    if_it_fails: str = ""
    if_it_passes: str = ""


def narrow(target: Target, result: Result, comparison: Comparison) -> Narrower | None:
    """The check to make next, or None if no failure would be surer than this result's."""
    failure = result.counterexample
    setup = target.setup
    if not (failure and isinstance(setup, AnyProblem)):
        return None
    if target.only is not None or result.interrupted or result.message:
        return None
    again = replace(target, is_narrowed=True, earlier=Earlier())
    if guesses.may_be_right_too(failure, comparison):
        note = Message("a further search found no crash, limit or output that is surely wrong")
        lenient = narrowing.accept_other_answers(setup)
        return Narrower(replace(again, setup=lenient), if_it_passes=note)

    statement = setup.statement
    if not (statement and statement.unread and statement.assumes):
        return None
    if target.effort.keep_going or isinstance(failure.given.origin, Stored):
        return None
    like_the_samples = narrowing.keep_to_the_samples(setup, failure.input)
    if not like_the_samples:
        return None
    narrowed, broken = like_the_samples
    effort = replace(
        target.effort, default_budget=min(target.effort.default_budget, _BRIEF_SECONDS)
    )
    if not failure.is_large:
        effort = replace(effort, large=0)
    lines = "; ".join(broken)
    return Narrower(
        replace(again, setup=narrowed, effort=effort),
        if_it_fails=Message("this input has what all the samples have: {lines}", lines=lines),
        if_it_passes=Message(
            "it failed only on inputs that differ from all the samples, which have: {lines}",
            lines=lines,
        ),
    )
