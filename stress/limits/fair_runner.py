"""Run the program on one large input, and judge it fairly.

We chose the input, and this machine is not the judge's. So a run fails only at twice the time
limit, and a run that exceeds a limit is repeated while our other jobs wait.
"""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from stress.judges.judge import Judge, Prepared
from stress.model.input import Input
from stress.model.message import Message
from stress.model.ruling import Ruling, rule_on_a_fault
from stress.model.run import Cause, Fault, Request, Run
from stress.model.verdict import LIMITS, Verdict
from stress.model.words import clauses
from stress.programs.engine import as_it_ran
from stress.programs.engines import session
from stress.programs.processes import watchdog
from stress.programs.processes.run import measured
from stress.programs.program import Program

LIMIT_FACTOR = 2  # A large input may take this many times the time limit.
_FIRST_SECONDS = 1  # A first run is stopped after this long, until some run has had to be repeated.


def fresh_run(program: Program, given: Input, ceiling: float = inf) -> Run:
    with session.borrow(program, ceiling) as running, measured():
        return running.run_fresh(Request(given.text))


class JudgedRun(NamedTuple):
    """The ruling on a run, and what the judge knew of its input beforehand."""

    ruling: Ruling
    prepared: Prepared

    @property
    def seconds(self) -> float:
        return self.ruling.run.seconds or 0


@dataclass
class FairRunner:
    judge: Judge
    program: Program  # With LIMIT_FACTOR times its time limit.
    slowest: float = 0  # The longest repeated run. Later runs that take as long are not repeated.

    @property
    def limit(self) -> float:
        return self.program.limits.seconds / LIMIT_FACTOR

    def first(
        self, given: Input, wants_an_answer: bool = True, expects_a_timeout: bool = False
    ) -> JudgedRun:
        """The first run, which may be cut short or share the cores. Call `settled` next."""
        ceiling = self.limit * (LIMIT_FACTOR if self.slowest > self.limit else 1)
        if not self.slowest:
            ceiling = min(ceiling, _FIRST_SECONDS)
        return self.run(given, 0 if expects_a_timeout else ceiling, wants_an_answer)

    def run(self, given: Input, ceiling: float = inf, wants_an_answer: bool = True) -> JudgedRun:
        """Run and judge one input. A ceiling of 0 gives a time limit without running it."""
        prepared = self.judge.prepare(given) if wants_an_answer else Prepared(has_an_answer=False)
        if prepared.doubt:
            return JudgedRun(Ruling(given, Run(), doubt=prepared.doubt), prepared)
        if not ceiling:
            untried = Run(fault=Fault(Cause.CPU_TIME, ""))
            return JudgedRun(Ruling(given, untried, Verdict.TIME_LIMIT), prepared)
        return self._judged(given, fresh_run(self.program, given, ceiling), prepared)

    def settled(self, judged: JudgedRun) -> JudgedRun:
        """The final result. A first run that hit a limit is repeated while our other jobs wait."""
        ruling, prepared = judged
        if not (ruling.failed and ruling.verdict in LIMITS):
            return judged
        with watchdog.alone():  # Only for the run: judging may need a build that this would block.
            run = fresh_run(self.program, ruling.given)
        judged = self._judged(ruling.given, run, prepared)
        self.slowest = max(self.slowest, judged.seconds)
        if run.cause is not Cause.CPU_TIME:
            return judged
        return judged._replace(ruling=judged.ruling._replace(reason=self._too_slow(prepared)))

    def _judged(self, given: Input, run: Run, prepared: Prepared) -> JudgedRun:
        if prepared.has_an_answer:
            return JudgedRun(self.judge.rule_again(as_it_ran(run), given), prepared)
        return JudgedRun(rule_on_a_fault(given, run) or Ruling(given, run), prepared)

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
