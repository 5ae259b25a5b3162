"""Tell right outputs from wrong ones."""

from oracle import checker
from oracle.variant import Variant
from stress.model.case import Input
from stress.model.counterexample import Counterexample
from stress.model.run import Run
from stress.model.verdict import Verdict
from stress.problems.hide_and_seek import grid, words
from stress.problems.hide_and_seek.space import pair_of


def grade(variant: Variant, given: Input, outcome: Run) -> Counterexample | None:
    pair = pair_of(given)
    if outcome.fault:
        reason = outcome.fault.words
    elif phrase := checker.why_wrong(variant, *pair, outcome.output):
        reason = words.of(phrase)
    else:
        return None
    cell = tuple(grid.cell(variant, position) for position in pair)
    return Counterexample(given, outcome, outcome.verdict or Verdict.WRONG_ANSWER, reason, cell)
