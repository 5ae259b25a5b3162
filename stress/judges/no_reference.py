"""The judge for a problem with no reference. It still finds crashes and limits.

An output is judged by its stored answer, or else by a checker or an interactor, or else not at all.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stress.judges import checker
from stress.judges.compare import Comparison
from stress.judges.judge import Judge
from stress.model import gaps
from stress.model.input import Input
from stress.model.message import Message
from stress.model.ruling import Ruling, dropped, rule_on_a_fault
from stress.model.run import Request, Run
from stress.model.verdict import CheckError, Verdict
from stress.programs.engine import Running
from stress.programs.tool import Tool


@dataclass(frozen=True)
class NoReference(Judge):
    comparison: Comparison

    def rule_on(self, program: Running, inputs: Iterable[Input]) -> Iterator[Ruling]:
        for given, run in program.run_each(inputs, lambda given: Request(given.text)):
            if run.dialogue and run.dialogue.deal:
                given = run.dialogue.deal
            yield self._ruling(given, run)

    def _ruling(self, given: Input, run: Run) -> Ruling:
        stored = given.answer
        comparison = self.comparison
        ruling = rule_on_a_fault(given, run) or Ruling(given, run)
        ruling = ruling._replace(expected=stored or "", has_an_answer=stored is not None)
        if run.fault or (run.dialogue and not run.output.strip() and not comparison.checker):
            return ruling
        if stored is not None:
            reason = comparison.complaint(given.text, stored, run.output)
            if reason is None:
                return ruling
            at = comparison.difference(stored, run.output)
            return ruling._replace(verdict=Verdict.WRONG_ANSWER, reason=reason, difference=at)
        if comparison.checker:
            return _by_a_checker(comparison.checker, ruling)
        return ruling._replace(unchecked=gaps.UNCHECKED_RESULT if run.dialogue else gaps.NO_JUDGE)


def _by_a_checker(tool: Tool, ruling: Ruling) -> Ruling:
    """Judge an output with a checker, but with no expected output.

    The checker first gets an empty expected output. Unless it accepts, it then gets the output as
    the expected one too. If it still refuses, the output is wrong. If not, the output is unchecked.
    """
    given = ruling.given
    output = ruling.run.output
    alone = checker.asked(tool, given.text, output, "")
    if checker.accepts(tool, alone):
        return ruling
    itself = checker.asked(tool, given.text, output, output)
    if checker.is_a_score(itself) and not checker.is_a_score(alone):
        # The score may be the distance from the expected output.
        return ruling._replace(unchecked=gaps.CHECKER_NEEDS_AN_ANSWER)
    try:
        reason = checker.complaint_in(itself, tool, given.text, output, output)
    except CheckError as error:  # Either it cannot read the output, or it has a bug.
        doubt = dropped(Message("{tool} fails on it", tool=tool), given, str(error))
        return ruling._replace(verdict=Verdict.WRONG_ANSWER, doubt=doubt)
    if reason is None:
        return ruling._replace(unchecked=gaps.CHECKER_NEEDS_AN_ANSWER)
    return ruling._replace(verdict=Verdict.WRONG_ANSWER, reason=reason)
