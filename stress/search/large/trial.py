"""Run the program on one large input, and judge it fairly.

We chose the input, and this machine is not the judge's. So only twice the time limit is a failure,
and a run that decides a verdict is repeated while our other jobs wait.
"""

from dataclasses import dataclass
from typing import NamedTuple

from stress.judges.judge import Judge, Prepared
from stress.model.input import Input
from stress.model.message import Message
from stress.model.ruling import Ruling, of_a_fault
from stress.model.run import Cause, Request, Run
from stress.model.verdict import LIMITS
from stress.model.words import clauses
from stress.programs import session
from stress.programs.engine import as_it_ran
from stress.programs.processes import watchdog
from stress.programs.processes.run import measured
from stress.programs.program import Program

PATIENCE = 2  # Time limits.


class Trial(NamedTuple):
    ruling: Ruling
    prepared: Prepared

    @property
    def seconds(self) -> float:
        return self.ruling.run.seconds or 0


@dataclass
class Trials:
    judge: Judge
    program: Program  # With PATIENCE times its time limit.
    is_over_the_limit: bool = False  # Once that is known, only a failure needs a second run.

    @property
    def limit(self) -> float:
        return self.program.limits.seconds / PATIENCE

    def first(self, given: Input, wants_an_answer: bool = True) -> Trial:
        """Several may run at once. Each must then be `settled`."""
        prepared = self.judge.prepare(given) if wants_an_answer else Prepared(has_an_answer=False)
        if prepared.doubt:
            return Trial(Ruling(given, Run(), doubt=prepared.doubt), prepared)
        ceiling = self.limit * (PATIENCE if self.is_over_the_limit else 1)
        return self._judged(given, self._run(given, ceiling), prepared)

    def settled(self, trial: Trial) -> Trial:
        ruling, prepared = trial
        if not (ruling.failed and ruling.verdict in LIMITS):
            return trial
        with watchdog.alone():  # Not for the judging, which may need a build that is held up.
            run = self._run(ruling.given, self.program.limits.seconds)
        trial = self._judged(ruling.given, run, prepared)
        self.is_over_the_limit |= trial.seconds > self.limit
        if run.cause is not Cause.CPU_TIME:
            return trial
        return trial._replace(ruling=trial.ruling._replace(reason=self._too_slow(prepared)))

    def _run(self, given: Input, ceiling: float) -> Run:
        with session.borrow(self.program, ceiling) as running, measured():
            return running.run_fresh(Request(given.text))

    def _judged(self, given: Input, run: Run, prepared: Prepared) -> Trial:
        if prepared.has_an_answer:
            return Trial(self.judge.rule_again(as_it_ran(run), given), prepared)
        return Trial(of_a_fault(given, run) or Ruling(given, run), prepared)

    def _too_slow(self, prepared: Prepared) -> Message:
        over = Message(
            "over {seconds:g} s, with a limit of {limit:g} s",
            seconds=self.program.limits.seconds,
            limit=self.limit,
        )
        if prepared.seconds is None:
            return over
        theirs = Message("the reference takes {seconds:.2f} s", seconds=max(prepared.seconds, 0.01))
        return clauses([over, theirs])
