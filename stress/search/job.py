"""What one search is asked to do, and how it ended."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from stress.inputs.constants import constants_in
from stress.inputs.source import Terms
from stress.model.input import Given, Input
from stress.model.progress import Listener
from stress.model.results.what_ran import Covered, Stop
from stress.model.ruling import Ruling
from stress.model.run import Run
from stress.model.settings.effort import Effort
from stress.model.tally import AnyTally
from stress.model.verdict import ANY_VERDICT, Verdict
from stress.problems.problem import Problem
from stress.programs.program import Program
from stress.programs.tool import Role
from stress.storage.checkpoint import Checkpoint
from stress.storage.history import History


@dataclass(frozen=True)
class Job:
    problem: Problem
    effort: Effort
    seed: int
    listener: Listener
    history: History = field(default_factory=lambda: History(None, ""))
    checkpoint: Checkpoint | None = None
    only: Input | None = None  # The one input that the user asked for.

    def terms(self, program: Program) -> Terms:
        references = (tool.program for tool in self.problem.tools if tool.role is Role.REFERENCE)
        codes = (each.source.text for each in (program, *references) if each.source)
        effort = self.effort
        return Terms(
            effort.mode,
            self.seed,
            program.batch_cost,
            counts_inputs=bool(effort.cases),
            may_end_early=effort.ends_when_it_has_enough,
            constants=constants_in(codes),
        )

    def summarise_coverage(self, program: Program, tally: AnyTally) -> Covered:
        terms = None if self.only else self.terms(program)
        return self.problem.domain.covered(tally, terms)

    def sought(self, tally: AnyTally) -> frozenset[Verdict]:
        """The verdicts among which the smallest failure is wanted."""
        first_met = frozenset(list(tally.smallest)[:1])
        return first_met if self.problem.domain.keeps_the_verdict else ANY_VERDICT

    def remembered(self) -> Iterator[Input | None]:
        """The inputs that failed in earlier runs, the latest first. With --seed there are none."""
        texts = self.history.texts() if self.effort.seed is None else ()
        parse = self.problem.domain.parse
        return (None if text is None else parse(text, Given.BY_AN_EARLIER_RUN) for text in texts)


class Ending(NamedTuple):
    stop: Stop
    error: str = ""
    transcript: Run | None = None  # The run of the one input that the user asked for.
    # For each verdict, the failing input that shrinking began with.
    starts: Mapping[Verdict, Input] = {}
    fails_the_sample: bool = False  # True only if the file may also be for another problem.
    failures: tuple[Ruling, ...] = ()  # The confirmed failures, for the report.

    @property
    def was_cut_short(self) -> bool:
        return self.stop in (Stop.INTERRUPTED, Stop.ERROR)
