"""Try a reference and a checker before the search, for slips that would let every solution pass."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from stress.inputs.source import Source, Terms, inputs_of, opening_inputs
from stress.judges.vote import Panel
from stress.model.input import Input
from stress.model.message import Message, one_line
from stress.model.run import Request
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.programs.tool import Tool

_CHECKER_TRIALS = 8
_NONSENSE = "", "-987654321 nonsense"


def before_a_search(panel: Panel, sources: Sequence[Source]) -> Thin | None:
    """Why no pass will say much, if there is a reason."""
    _require_output(panel.references[0], opening_inputs(sources, Terms()))
    extremes = inputs_of(sources, lambda source: source.extremes())
    return _of_the_checker(panel, extremes) if panel.comparison.checker else None


def _require_output(reference: Tool, inputs: Iterable[Input]) -> None:
    """The reference must print something for one of these."""
    last = None
    for last in inputs:
        if (run := reference.run(last.text)).fault or run.output.strip():
            return
    if not last:
        return
    if files := reference.run_fresh(Request(last.text)).files:
        cause = Message("it writes to {name}, but the judge reads stdout", name=one_line(files[0]))
    else:
        cause = Message("it may have a function that nobody calls, or write to a file")
    raise CheckError("{tool} prints nothing on any input: {cause}", tool=reference, cause=cause)


def _of_the_checker(panel: Panel, inputs: Iterable[Input]) -> Thin | None:
    """It must accept an output of the reference's. Later it is asked only where outputs differ."""
    reference, refusal, is_lenient = panel.references[0], None, False
    for given in islice(inputs, _CHECKER_TRIALS):
        if (run := reference.run(given.text)).fault:
            continue
        if refusal := panel.refusal(reference, given, run.output):
            continue
        with suppress(CheckError):
            asked = (panel.comparison.complaint(given.text, run.output, o) for o in _NONSENSE)
            if is_lenient := not any(asked):
                continue
        return None
    if refusal and not is_lenient:
        raise CheckError(str(refusal))
    return Thin.LENIENT_CHECKER if is_lenient else None
