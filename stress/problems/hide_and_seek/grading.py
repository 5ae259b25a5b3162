"""Tell right outputs from wrong ones."""

from oracle import checker
from oracle.variant import Variant
from stress.model.case import Input
from stress.model.outcome import Counterexample, Outcome
from stress.model.verdict import Verdict
from stress.problems.hide_and_seek import grid
from stress.problems.hide_and_seek.space import pair_of


def grade(variant: Variant, given: Input, outcome: Outcome) -> Counterexample | None:
    pair = pair_of(given)
    reason = outcome.detail if outcome.fault else checker.why_wrong(variant, *pair, outcome.output)
    if reason is None:
        return None
    cell = tuple(grid.cell(variant, position) for position in pair)
    return Counterexample(given, outcome, outcome.fault or Verdict.WRONG_ANSWER, reason, cell)
