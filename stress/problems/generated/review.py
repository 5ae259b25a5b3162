"""The slow checks that a failure must pass before the program is blamed for it."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from stress.model.case import Input
from stress.model.counterexample import Counterexample
from stress.model.dropped import Dropped
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message, joined
from stress.model.run import Request, Run
from stress.model.verdict import CheckError, Verdict
from stress.problems.generated.jury import Jury, dropped
from stress.problems.generated.supply import Usual
from stress.programs.tool import Tool

_EMPTY_LINE = re.compile(r"^[ \t]*\n", re.MULTILINE)


def reviewed(
    jury: Jury, failure: Counterexample, usual: Callable[[], Usual] | None
) -> Counterexample | None:
    """The failure, with a doubt on its input if it does not stand. None if it is right after all.

    An input that the user gave has no `usual` ones to be compared with.
    """
    given = failure.given
    is_wrong = failure.verdict is Verdict.WRONG_ANSWER
    if jury.stored_answer(given) is not None:
        return failure if is_wrong else _with(failure, None)
    if doubt := _refusal(jury, failure, usual):
        return _with(failure, doubt)
    if not is_wrong:
        return _with(failure, _about_a_fault(jury, failure) or _misread(jury, given, usual))
    first = jury.references[0]
    doubt = (
        given.doubt
        or jury.dissent(first, given, first.run_fresh(Request(given.text)))
        or jury.checkers_refusal(given)
        or _misread(jury, given, usual)
    )
    return _with(failure, doubt) if doubt else jury.grade(_voted(jury, given), failure.run)


def _with(failure: Counterexample, doubt: Dropped | None) -> Counterexample:
    return replace(failure, given=failure.given._replace(doubt=doubt))


def _refusal(
    jury: Jury, failure: Counterexample, usual: Callable[[], Usual] | None
) -> Dropped | None:
    """That of a validator which is asked only about failures."""
    validator, given = jury.validator, failure.given
    if not validator or not jury.validates_only_failures:
        return None
    with ThreadPoolExecutor(1) as meanwhile:  # The first failure waits for two builds.
        second = jury.second_builds.get(jury.references[0].name)
        if second and failure.verdict is Verdict.WRONG_ANSWER:
            meanwhile.submit(second.build)
        refusal = jury.validated(given._replace(doubt=None), validator.run(given.text)).doubt
    others = [*usual().samples, *usual().drawn] if refusal and usual else []
    if others and all(validator.run(text).fault for text in others):
        raise CheckError(Message("no input is valid: {why}", why=refusal))
    return refusal


def _about_a_fault(jury: Jury, failure: Counterexample) -> Dropped | None:
    """A crash or a limit needs no answer. It needs a valid input, where the limit can be kept."""
    given, first = failure.given, jury.references[0]
    if given.doubt and not given.doubt.outputs:
        # A reference that fails suggests an input that the judge did not have.
        is_valid = jury.validator and jury.accepted_seconds is None
        return None if is_valid else given.doubt
    if failure.verdict is Verdict.OUTPUT_LIMIT and 2 * len(given.expected) > MAX_MEGABYTES * MB:
        return dropped(Message("{tool} prints nearly as much", tool=first), given, Run())
    if failure.verdict is Verdict.TIME_LIMIT and jury.accepted_seconds:
        seconds = first.run_fresh(Request(given.text)).seconds or 0
        if seconds > jury.accepted_seconds:
            reason = Message("{tool} passes the time limit too", tool=first)
            return dropped(reason, given, Run())
    return None


def _misread(jury: Jury, given: Input, usual: Callable[[], Usual] | None) -> Dropped | None:
    """A reference that reads words skips an empty line, which the judge's tests then never had."""
    if not usual or not _has_an_empty_line(given.text):
        return None
    samples, drawn = usual()
    if any(map(_has_an_empty_line, samples)) or (drawn and all(map(_has_an_empty_line, drawn))):
        return None
    first = jury.references[0]
    without = first.run(_EMPTY_LINE.sub("", given.text))
    if without.fault or without.output != given.expected:
        return None
    return dropped(Message("{tool} skips an empty line in it", tool=first), given, Run())


def _has_an_empty_line(text: str) -> bool:
    return bool(_EMPTY_LINE.search(text.rstrip()))


def _voted(jury: Jury, given: Input) -> Input:
    """With the answer of the references that have a vote: those that run, and are sound on it."""
    first, *others = *jury.references, *jury.spare_references
    unsound = jury.undefined_behaviour(first, given, given.expected)
    for other in others:
        if isinstance(output := _output(other, given), Dropped):
            note = Message("{why}; so it has no vote", why=output.reason)
            given = given._replace(notes=(*given.notes, joined("\n", [note, output.detail])))
            continue
        dissent = jury.dissent(other, given, Run(output))
        if (unsound or dissent) and not jury.undefined_behaviour(other, given, output):
            if not unsound:
                return given._replace(doubt=dissent)
            given, unsound = given._replace(expected=output), None
    return given._replace(doubt=unsound and unsound._replace(outputs=(given.expected,)))


def _output(reference: Tool, given: Input) -> str | Dropped:
    try:
        outcome = reference.run(given.text)
    except CheckError:
        return dropped(Message("{tool} cannot be built", tool=reference), given, Run())
    reason = Message("{tool} fails on it", tool=reference)
    cause = replace(outcome, errors=outcome.errors.strip().rpartition("\n")[2])
    return dropped(reason, given, cause) if outcome.fault else outcome.output
