"""The same problem with less that rests on its statement: fewer inputs, or fewer failures."""

from dataclasses import replace
from typing import NamedTuple

from stress.model.verdict import CheckError
from stress.problems.setups.answers import Tokens, Unjudged
from stress.problems.setups.any_problem import AnyProblem


class LikeTheSamples(NamedTuple):
    setup: AnyProblem
    broken: list[str]  # The added constraints that an input breaks.


def accept_other_answers(setup: AnyProblem) -> AnyProblem:
    """The problem in which an output passes unless it is surely wrong."""
    answers = setup.answers
    assert not isinstance(answers, Unjudged)
    assert isinstance(answers.comparing, Tokens)
    comparing = replace(answers.comparing, accepts_other_answers=True)
    return replace(setup, answers=replace(answers, comparing=comparing))


def keep_to_the_samples(setup: AnyProblem, given: str) -> LikeTheSamples | None:
    """The problem whose inputs have all that the samples share. None if `given` has that too."""
    from stress.problems.statements import habits  # lark is slow to import.

    described = setup.made.described
    assert described
    samples = [each.text for each in setup.stored.known_to_be_valid()]
    found = habits.find(described.description, described.signature, samples, given)
    broken = [each.line for each in found if each.is_broken]
    if not broken:
        return None
    try:
        narrowed = described.with_lines(each.line for each in found)
    except CheckError:
        return None
    return LikeTheSamples(replace(setup, made=replace(setup.made, described=narrowed)), broken)


def drop_the_reading(setup: AnyProblem, why: str) -> AnyProblem:
    """The problem with only its stored inputs, since the statement gives no others after all."""
    assert setup.statement
    made = replace(setup.made, described=None, are_any=False)
    statement = replace(setup.statement, why_unused=why, assumes=())
    return replace(setup, made=made, statement=statement)
