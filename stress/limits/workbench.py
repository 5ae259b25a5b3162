"""What every step at the limits works with: the large inputs, the program and some threads."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar, TypeVarTuple

from stress.limits.shapes.large_inputs import LargeInputs
from stress.limits.shapes.scales import Scale
from stress.model.input import Input
from stress.model.progress import Phase, Progress
from stress.model.verdict import CheckError
from stress.problems.target import Target
from stress.programs import allowance, loading, sanitizers
from stress.programs.builds import build
from stress.programs.engines import session
from stress.programs.processes import system, threads
from stress.programs.program import Program
from stress.search.job import Job

_HEARTBEAT = 0.2

Item = TypeVar("Item")
Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


@dataclass
class Workbench:
    job: Job
    target: Target
    program: Program  # The target's solution, as it ran on the small inputs.
    jobs: int
    _pool: Executor
    _cleanup: ExitStack
    phase: Phase = Phase.LARGE
    inputs: LargeInputs = field(init=False)

    def map(self, work: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
        """Do the work in other threads, so that this one can show progress and notice Ctrl-C."""
        futures = [self._pool.submit(work, item) for item in items]
        self.job.listener(Progress(self.phase))
        while wait(futures, _HEARTBEAT).not_done:
            self.job.listener(Progress(self.phase))
        return [each.result() for each in futures]

    def do(self, work: Callable[[*Arguments], Value], *arguments: *Arguments) -> Value:
        """Like `map`, for one call."""
        return self.map(lambda each: work(*each), [arguments])[0]

    def near(self, scale: Scale, size: int) -> tuple[int, Input] | None:
        """A valid input of about that size, and the size that it has."""
        made = ((each, self.inputs.make(scale.at(each), False)) for each in scale.near(size))
        return next(((each, given) for each, given in made if given), None)

    def with_limits(self, seconds: float, megabytes: int | None = None) -> Program:
        """The program with these limits, and with no fast engine."""
        problem, solution = self.job.problem, replace(self.target.solution, time_limit=seconds)
        solution = replace(solution, memory_limit=megabytes or solution.memory_limit)
        if source := self.program.source:
            solution = replace(solution, as_read=source.text, stdin_for_files=False)
        program = loading.load(solution, problem.limits)
        return self.released(self.target.fit(problem, program, self.job.seed, is_searched=False))

    def sanitized(self) -> Program | None:
        """The program built with the sanitizers. None unless it is C or C++ that had them off."""
        source, limits = self.program.source, allowance.of_a_sanitized_run(self.program.limits)
        if not (source and self.program.is_c_or_cpp) or sanitizers.are_on(self.program):
            return None
        try:
            program = self.do(sanitizers.built, source, limits)
        except CheckError:  # The report mentions that build error elsewhere.
            return None
        if program.source and source.is_edited:
            self._cleanup.callback(build.discard, program.source)
        return self.released(program)

    def released(self, program: Program) -> Program:
        """The program, whose processes will be ended when the workbench closes."""
        return self._cleanup.enter_context(session.opened(program))


@contextmanager
def opened(job: Job, target: Target, program: Program) -> Iterator[Workbench]:
    jobs = job.effort.jobs or system.cores()
    with ExitStack() as cleanup, threads.pool(jobs) as pool:
        bench = Workbench(job, target, program, jobs, pool, cleanup)
        assert job.problem.known_bounds
        bench.inputs = bench.do(LargeInputs, job.problem.known_bounds)
        yield bench
