"""What a comparison of several solutions found, and how that goes into their Results."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from stress.checks import guesses
from stress.judges.compare import Comparison
from stress.model import gaps
from stress.model.evidence import SHOWN, Finding, Need
from stress.model.input import Input
from stress.model.results.counterexample import Counterexample
from stress.model.results.outcome import Disagreed, Passed
from stress.model.results.result import Result
from stress.model.results.statement import AsRead
from stress.model.results.what_ran import Covered, HowItRan, Stop, WhatRan
from stress.model.run import Run
from stress.model.tally import AnyTally
from stress.problems.target import Target
from stress.programs.engines.group import Member


@dataclass
class Findings:
    """The search of a cross-check fills this in."""

    members: list[Member]  # The solutions that have not failed by themselves.
    tally: AnyTally  # The latest search's tally.
    statement: AsRead | None
    comparison: Comparison
    ways: list[Counterexample] = field(default_factory=list)
    own_failures: dict[str, Input] = field(default_factory=dict)
    covered: Covered | None = None  # Set once a search has run to its end.
    compared_at_the_limits: set[str] = field(default_factory=set)
    is_interrupted: bool = False
    has_counted: bool = False  # For --keep-going. If so, `tally` has the count.

    def summarise(self, everyone: Sequence[Target], seed: int, seconds: float) -> Result | None:
        """One Result with all the ways in which they disagree, if there is any."""
        if not self.ways:
            return None
        names = {name for way in self.ways for side in way.sides for name in side.names}
        targets = [each for each in everyone if each.name in names]
        covered = self.covered or Covered(cases=self.tally.coverage.cases)
        ran = WhatRan(covered=covered, compared=tuple(each.name for each in targets))
        if self.has_counted:
            disagreements = sum(bool(each.outvoted) for each in self.tally.dissents.values())
            ran = _with_a_count(ran, disagreements, self.tally.coverage.cases)
        whole = Result(
            candidate=name_of(targets),
            problem=everyone[0].setup.name,
            replay=_arguments_to_repeat(targets),
            seed=seed,
            signature=everyone[0].setup.signature,
            statement=self.statement,
            outcome=self._disagree(sorted(self.ways, key=lambda each: each.given.rank)),
            ran=ran,
            how=HowItRan(stop=Stop.INTERRUPTED if self.is_interrupted else Stop.FAILURE),
            seconds=seconds,
        )
        return guesses.with_a_skeleton(whole, self.comparison)

    def _disagree(self, ways: Sequence[Counterexample]) -> Disagreed:
        """It is confirmed if any of the ways assumes nothing."""
        each_assumes = [guesses.assumptions(way, self.statement, self.comparison) for way in ways]
        fewest = min(each_assumes, key=len)
        return Disagreed(ways=tuple(ways), assumes=tuple(fewest))

    def with_its_ways(self, result: Result, whole: Result | None) -> Result:
        """Add the comparison to one solution's Result. A failure of its own takes priority."""
        was_stopped_first = result.interrupted and not result.counterexample
        if not (result.passed or was_stopped_first):
            return result
        if whole and (ways := _ways_against(result.candidate, whole)):
            return replace(
                result,
                outcome=self._disagree(ways),
                replay=whole.replay,
                ran=replace(result.ran, compared=whole.compared, now_passes=None),
                how=replace(result.how, later_error=""),
            )
        names = tuple(each.name for each in self.members)
        if not self.covered or result.candidate not in names:
            return result

        finding = gaps.MAJORITY if whole else self._weigh_the_agreement(self.covered)
        result = result.with_finding(Need.SMALL_INPUTS, finding)
        result = self._with_large_answers(result)
        covered = result.ran.covered
        if not result.costs.largest:
            covered = replace(covered, words=self.covered.words)
        return replace(result, ran=replace(result.ran, covered=covered, compared=names))

    def with_its_count(self, result: Result) -> Result:
        """With --keep-going, count the inputs on which it failed or was outvoted."""
        name = result.candidate
        dissents = self.tally.dissents.values()
        failures = sum(name in each.failed or name in each.outvoted for each in dissents)
        if not (self.has_counted and failures) or result.failures is None:
            return result
        cases = self.tally.coverage.cases
        if self.covered and name not in self.own_failures:
            # Its own check skipped the compared inputs, so any failure of that is another input.
            failures += result.failures
            cases += result.failures
        return replace(result, ran=_with_a_count(result.ran, failures, cases))

    def _weigh_the_agreement(self, covered: Covered) -> Finding:
        """What it shows that all agree on the small inputs."""
        are_all_the_same = len({each.program.identity for each in self.members}) == 1
        if are_all_the_same and covered.finding is SHOWN:
            return gaps.SAME_SOLUTIONS
        return covered.finding

    def _with_large_answers(self, result: Result) -> Result:
        """If its own check could not judge the answers at the limits, the comparison may have."""
        need = Need.LARGE_ANSWERS
        if not isinstance(result.outcome, Passed):
            return result
        if result.outcome.evidence.findings.get(need) in (SHOWN, None):
            return result
        if result.candidate in self.compared_at_the_limits:
            return result.with_finding(need, SHOWN)
        return result.with_finding(need, need.value if self.is_interrupted else gaps.NOT_COMPARED)


def _arguments_to_repeat(targets: Sequence[Target]) -> tuple[str, ...]:
    """Each file, and then the options that they share. Empty if one of them is not a file."""
    if not all(each.path and each.replay for each in targets):
        return ()
    files = [each.replay[0] for each in targets]
    return *files, *targets[0].replay[1:]


def _with_a_count(ran: WhatRan, failures: int, cases: int) -> WhatRan:
    """A report says "5 of 10 inputs", so both numbers must be about the same inputs."""
    return replace(ran, failures=failures, covered=replace(ran.covered, cases=cases))


def _ways_against(name: str, whole: Result) -> tuple[Counterexample, ...]:
    """The group's disagreements as one solution's, except where it is in the one largest group."""
    ways = []
    for way in whole.counterexamples:
        largest, second, *_ = way.sides
        is_a_tie = len(largest.names) == len(second.names)
        own = next((side for side in way.sides if name in side.names), None)
        if own and (own is not largest or is_a_tie):
            ways.append(replace(way, ruling=way.ruling._replace(run=Run(own.output))))
    return tuple(ways)


def name_of(targets: Sequence[Target]) -> str:
    """The name of a group: the folder that holds its files, or else its members' names."""
    paths = [each.path.parent for each in targets if each.path and len(targets) > 1]
    with suppress(ValueError):  # There are no paths, or only some are absolute.
        return f"{Path(os.path.commonpath(paths))}{os.sep}"
    return ", ".join(each.name for each in targets)
