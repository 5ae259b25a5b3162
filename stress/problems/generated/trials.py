"""Try a reference and a checker before the search, for slips that would let every solution pass."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from stress.model.case import Input
from stress.model.message import Message, joined, one_line
from stress.model.run import Request
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.problems.generated import checker
from stress.problems.generated.jury import Jury
from stress.problems.generated.supply import Supply

_CHECKER_TRIALS = 8
_NONSENSE = "", "-987654321 nonsense"


def require_output(jury: Jury, supply: Supply) -> None:
    """The reference must print something for some input of the opening."""
    reference, last = jury.references[0], None
    for case in supply.opening([]):
        [text] = supply.texts([case])
        if isinstance(text, str):
            outcome, last = reference.run(text), text
            if outcome.fault or outcome.output.strip():
                return
    if last is None:
        return
    if files := reference.run_fresh(Request(last)).files:
        cause = Message("it writes to {name}, but the judge reads stdout", name=one_line(files[0]))
    else:
        cause = Message("it may have a function that nobody calls, or write to a file")
    raise CheckError(
        Message("{tool} prints nothing on any input: {cause}", tool=reference, cause=cause)
    )


def of_the_checker(jury: Jury, inputs: Callable[[], Iterable[Input]]) -> Thin | None:
    """It must accept an output of the reference's. Later it is asked only where outputs differ."""
    if not jury.checker:
        return None
    refusal, is_lenient = None, False
    for given in islice(inputs(), _CHECKER_TRIALS):
        if refusal := jury.checkers_refusal(given):
            continue
        with suppress(CheckError):
            asked = (
                checker.complaint(jury.checker, given.text, o, given.expected) for o in _NONSENSE
            )
            if is_lenient := not any(asked):
                continue
        return None
    if is_lenient:
        return Thin.LENIENT_CHECKER
    if refusal:
        raise CheckError(joined("", [refusal]))
    return None
