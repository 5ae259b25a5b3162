"""A Check owns a problem, a program and their clean-up. Every kind of check opens one."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from stress.checks import building_ahead
from stress.judges.keeping_runs import KeepingRuns
from stress.limits import at_the_limits, workbench
from stress.limits.workbench import Workbench
from stress.model.input import Given
from stress.model.progress import Listener
from stress.model.results.result import Result
from stress.model.tally import AnyTally
from stress.model.verdict import CheckError, CompileError
from stress.problems.problem import Problem
from stress.problems.target import Target
from stress.programs import loading
from stress.programs.builds import build
from stress.programs.engines import session
from stress.programs.processes import threads
from stress.programs.program import Program
from stress.programs.solution import Solution
from stress.search import trust
from stress.search.hunt import hunt
from stress.search.job import Ending, Job
from stress.storage.checkpoint import Checkpoint
from stress.storage.history import History


@dataclass
class Check:
    """A target that is loaded. All its processes end when it is closed."""

    target: Target
    job: Job
    program: Program  # It loses its fast engine if that turns out to be wrong.
    _cleanup: ExitStack

    def __post_init__(self) -> None:
        self._use(self.program)

    @property
    def problem(self) -> Problem:
        return self.job.problem

    def resume(self) -> AnyTally:
        """The tally to start from: a checkpoint's, with what is known of the target already."""
        program, tally = trust.resume(self.job, self.program)
        self._use(program)
        earlier = self.target.earlier
        if earlier.tally:
            tally.add(earlier.tally)
            tally.once_smallest += earlier.tally.once_smallest
        for text in earlier.texts:
            if given := self.problem.domain.parse(text, Given.BY_AN_EARLIER_RUN):
                tally.once_smallest.append(given)
        return tally

    def search(self, tally: AnyTally) -> tuple[AnyTally, Ending]:
        """Search the small inputs, shrink and confirm. If a fast engine was wrong, do it again."""
        meanwhile = self._cleanup.enter_context(building_ahead.spare_thread())
        job = building_ahead.for_a_pass(self.job, self.program, meanwhile)
        ending = hunt(job, self.program, tally)
        ending = trust.confirm(self.job, self.program, tally, ending)
        if not tally.disagreement:
            return tally, ending
        program, tally = trust.fall_back(self.job, self.program, tally)
        self._use(program)
        if not ending.was_cut_short:
            ending = hunt(self.job, self.program, tally)
        return tally, trust.confirm(self.job, self.program, tally, ending)

    def go_to_the_limits(self, result: Result) -> Result:
        """Run the large inputs. The judge may gain a tool there, to rule on a large failure."""
        result, job = at_the_limits.checked(result, self.target, self.job, self.program)
        if job.problem is not self.problem:
            self._cleanup.callback(job.problem.close)
        self.job = job
        return result

    def open_workbench(self) -> AbstractContextManager[Workbench]:
        return workbench.opened(self.job, self.target, self.program)

    @contextmanager
    def with_program(self, program: Program, job: Job) -> Iterator["Check"]:
        """A check of another program, such as a group. Closing it leaves the problem open."""
        with ExitStack() as cleanup:
            yield Check(self.target, job, program, cleanup)

    @contextmanager
    def with_solution(self, solution: Solution, job: Job, is_searched: bool) -> Iterator["Check"]:
        """A check of a changed solution, such as an edit. Closing it leaves the problem open."""
        target = replace(self.target, solution=solution)
        program = loading.load(solution, self.problem.limits)
        with ExitStack() as cleanup:
            if program.source and program.source.is_edited:
                cleanup.callback(build.discard, program.source)
            program = target.fit(self.problem, program, job.seed, is_searched)
            yield Check(target, job, program, cleanup)

    def _use(self, program: Program) -> None:
        self.program = self._cleanup.enter_context(session.opened(program))


@contextmanager
def opened(target: Target, seed: int, listener: Listener = lambda _: None) -> Iterator[Check]:
    """Build the problem and the solution side by side. The problem's error is raised first."""
    with ExitStack() as cleanup:
        problem, [loaded] = _build([target], cleanup)
        if target.earlier.runs is not None:
            problem = replace(problem, judge=KeepingRuns(problem.judge, target.earlier.runs))
        program = target.fit(problem, loaded.result(), seed, is_searched=target.only is None)
        has_a_history = not (target.is_a_second_try or target.is_narrowed)
        job = replace(
            _make_job(target, problem, seed, listener),
            history=History(target.path if has_a_history else None, *problem.history_names),
            checkpoint=_open_checkpoint(target, problem, program),
        )
        yield Check(target, job, program, cleanup)


@contextmanager
def opened_together(
    targets: Sequence[Target], seed: int, is_searched: bool, listener: Listener = lambda _: None
) -> Iterator[list[Check]]:
    """Checks that share one problem and keep no history, for the solutions that can be built."""
    with ExitStack() as cleanup:
        problem, loads = _build(targets, cleanup)
        checks = []
        for target, loaded in zip(targets, loads, strict=True):
            with suppress(CheckError, CompileError):
                program = target.fit(problem, loaded.result(), seed, is_searched)
                job = _make_job(target, problem, seed, listener)
                checks.append(Check(target, job, program, cleanup))
        yield checks


def _build(targets: Sequence[Target], cleanup: ExitStack) -> tuple[Problem, list[Future[Program]]]:
    first = targets[0]
    with threads.pool(first.effort.jobs) as meanwhile:
        loads = [meanwhile.submit(loading.load, e.solution, e.tuned_setup.limits) for e in targets]
        building_ahead.for_the_search(first, meanwhile)
        problem = first.tuned_setup.build(first.effort, meanwhile)
        cleanup.callback(problem.close)
    return problem, loads


def _make_job(target: Target, problem: Problem, seed: int, listener: Listener) -> Job:
    only = None
    if target.only is not None:
        only = problem.domain.parse(target.only, Given.BY_THE_USER)
    return Job(problem, target.effort, seed, listener, only=only)


def _open_checkpoint(target: Target, problem: Problem, program: Program) -> Checkpoint | None:
    if not (target.effort.checkpoint and problem.pairs):
        return None
    return Checkpoint(Path(target.effort.checkpoint), problem.pairs.checkpoints, program.identity)
