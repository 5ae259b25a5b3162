"""Check an edited file like any other solution, on small and large inputs."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, replace

from stress.explain import undefined_behaviour
from stress.inputs.shapes.shape import Shaped
from stress.limits import counterexamples, large_runs, workbench
from stress.model.input import Input
from stress.model.progress import Progress
from stress.model.results.result import Result
from stress.model.results.what_ran import Stop
from stress.model.ruling import Ruling
from stress.model.settings.effort import Effort
from stress.model.tally import Tally
from stress.model.verdict import ANY_VERDICT, CompileError, Verdict
from stress.problems.target import Target
from stress.programs import loading
from stress.programs.builds import build
from stress.programs.engines import session
from stress.programs.program import Program
from stress.repair.attempt import TooLate
from stress.search.hunt import hunt
from stress.search.job import Job

# After the opening, an edited program gets this many seconds of search with a new seed.
_FURTHER_SECONDS = 1.5
# A doubtful edit gets this many times that search, and this many extra sets of mid-size inputs.
_HARDER = 4


@dataclass(frozen=True)
class FullCheck:
    target: Target
    job: Job
    result: Result  # The result for the unedited file.
    failed: list[Input]  # Inputs that the file or an earlier edit failed. They run first.
    deadline: float

    def check_edit(self, edited: str, is_doubtful: bool) -> int | Ruling | None:
        """Check one edited text, and return the number of inputs if it passes them all.

        Otherwise return its failure, or None if it is rejected for another reason, such as a
        compile error or undefined behaviour.
        """
        problem, seed = self.job.problem, self.job.seed + 1
        target = replace(self.target, solution=replace(self.target.solution, edited=edited))
        job = Job(problem, self.job.effort, seed, self._watch_the_time)
        with ExitStack() as cleanup:
            try:
                program = loading.load(target.solution, problem.limits)
            except CompileError:
                return None
            assert program.source
            cleanup.callback(build.discard, program.source)
            program = target.fit(problem, program, seed)
            cleanup.callback(session.release, program.key)
            tally = Tally.like(problem.domain.coverage())
            tally.once_smallest = [
                each for each in self.failed if not isinstance(each.origin, Shaped)
            ]
            # The first round runs only the opening, which finishes whatever the budget.
            for seconds in 1e-6, _FURTHER_SECONDS * (_HARDER if is_doubtful else 1):
                effort = Effort(default_budget=seconds, jobs=job.effort.jobs, unshrunk=ANY_VERDICT)
                ending = hunt(replace(job, effort=effort), program, tally)
                if ending.stop is Stop.INTERRUPTED:
                    raise KeyboardInterrupt
                if ending.stop not in (Stop.BUDGET_SPENT, Stop.ALL_CASES_RAN):
                    return tally.least()
            if self._has_undefined_behaviour(program):
                return None
            large = self._at_the_limits(job, target, program, is_doubtful)
            return large if isinstance(large, Ruling) else int(tally.coverage.cases) + large

    def _has_undefined_behaviour(self, program: Program) -> bool:
        """Whether the sanitizers reject the edited program.

        They are not asked if the unedited file had undefined behaviour unrelated to its failure.
        """
        problem, result = self.job.problem, self.result
        may_stay = result.explanation.undefined_behaviour and not result.has_undefined_failure
        if not program.is_c_or_cpp or may_stay:
            return False
        failure = None if self._was_too_slow else result.trouble
        look = undefined_behaviour.look(problem.judge, program, failure, problem.extremes())
        return bool(look.seen)

    def _at_the_limits(
        self, job: Job, target: Target, program: Program, is_doubtful: bool
    ) -> int | Ruling:
        """Run the large inputs. Return a failure, or else how many of them pass."""
        if not (job.problem.planner and job.problem.may_be_larger) or job.effort.large == 0:
            return 0
        with workbench.opened(job, target, program) as bench:
            inputs = bench.inputs
            more = [each.origin for each in self.failed if isinstance(each.origin, Shaped)]
            for seed in range(2, 2 + _HARDER * is_doubtful):
                more += (
                    inputs.middling(Shaped(at, shape.with_seed(seed)))
                    for at, shape in inputs.standard()
                )
            outcome = large_runs.run(bench, more)
            if outcome.failure:
                return outcome.failure.ruling
            slowest = outcome.slowest
            if self._was_too_slow and slowest and slowest.seconds > program.limits.seconds:
                return slowest.ruling._replace(verdict=Verdict.TIME_LIMIT)
            seen = self.result.has_undefined_failure and counterexamples.find_undefined_behaviour(
                bench, outcome.passed
            )
            unanswered = outcome.large.unanswered if outcome.large else 0
            return seen or len(outcome.passed) - unanswered

    @property
    def _was_too_slow(self) -> bool:
        return bool(self.result.trouble and self.result.trouble.verdict is Verdict.TIME_LIMIT)

    def _watch_the_time(self, _: Progress) -> None:
        if time.monotonic() > self.deadline:
            raise TooLate
