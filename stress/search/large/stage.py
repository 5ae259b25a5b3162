"""Run the standard large inputs, then any worse ones that a search finds, and sum up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, TypeVar

from stress.inputs.shapes.large import LargeInputs, Shaped
from stress.model.input import Input
from stress.model.large import Large, Shortfall
from stress.model.limits import MB
from stress.model.progress import Phase, Progress
from stress.model.ruling import Dropped, Ruling
from stress.problems.target import Target
from stress.programs import loading, session
from stress.programs.processes import system, threads
from stress.programs.program import Program
from stress.search.job import Job
from stress.search.large import worst_case
from stress.search.large.trial import PATIENCE, Trial, Trials

_HEARTBEAT = 0.2
_RUNG = 4  # On the way up to the largest size that a slow reference can do.
_LOWEST_RUNG = 10

Item = TypeVar("Item")
Value = TypeVar("Value")


class Outcome(NamedTuple):
    large: Large | None = None  # What ran, even if it fell short.
    shortfall: Shortfall | None = None
    dropped: tuple[Dropped, ...] = ()
    failure: Ruling | None = None
    about_failure: str = ""  # Its input, in a line.


def run(job: Job, target: Target, program: Program) -> Outcome:
    """`program` is the target's solution, as the small inputs had it."""
    problem, jobs = job.problem, job.effort.jobs or system.cores()
    assert problem.planner
    solution = replace(target.solution, time_limit=PATIENCE * program.limits.seconds)
    patient = loading.load(solution, replace(problem.limits, is_measured=True))
    patient = target.fit(problem, patient, job.seed, is_searched=False)
    with ExitStack() as cleanup:
        cleanup.callback(session.release, patient.key)
        waiting = _Waiting(job, cleanup.enter_context(threads.pool(jobs)))
        [inputs] = waiting.map(LargeInputs, [problem.planner])
        stage = _Stage(inputs, Trials(problem.judge, patient), waiting, jobs)
        stage.check(inputs.standard())
        if stage.passed and not stage.failure:
            starts = [each.origin for each in sorted(stage.passed, key=lambda each: -each.seconds)]
            search = job.effort.large_seconds, waiting.map, jobs, job.seed
            stage.check(worst_case.worse(inputs, program, starts, *search))
        return stage.outcome()


@dataclass(frozen=True)
class _Waiting:
    """Work in other threads, so that this one can show progress and notice Ctrl-C."""

    job: Job
    pool: Executor

    def map(self, work: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
        futures = [self.pool.submit(work, item) for item in items]
        self.job.listener(Progress(Phase.LARGE))
        while wait(futures, _HEARTBEAT).not_done:
            self.job.listener(Progress(Phase.LARGE))
        return [each.result() for each in futures]


class _Passed(NamedTuple):
    """A trial without its texts, which can be long."""

    origin: Shaped
    length: int
    seconds: float
    memory: int
    has_an_answer: bool


@dataclass
class _Stage:
    inputs: LargeInputs
    trials: Trials
    waiting: _Waiting
    jobs: int
    passed: list[_Passed] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    failure: Ruling | None = None
    _answered_share: float = 1  # Of the sizes. It falls if the reference cannot do them all.
    _met: set[object] = field(default_factory=set)

    def check(self, origins: Iterable[Shaped]) -> None:
        """In order, up to the first failure. As many run at once as there are jobs."""
        origins = iter(origins)
        while not self.failure and (wave := list(islice(origins, self.jobs))):
            unanswered = [each.origin for each in self._tried(wave) if not each.has_an_answer]
            if unanswered and self._answered_share == 1 and not self.failure:
                [self._answered_share] = self.waiting.map(self._answerable, unanswered[:1])
            if self._answered_share and not self.failure:
                smaller = [self.inputs.scaled(each, self._answered_share) for each in unanswered]
                self._tried(smaller, is_scaled=True)

    def _tried(self, wave: list[Shaped], is_scaled: bool = False) -> list[_Passed]:
        def first(origin: Shaped) -> Trial | None:
            given = self.inputs.make(origin)
            if not given or given.key in self._met:
                return None
            return self.trials.first(given, is_scaled or self._answered_share == 1)

        count = len(self.passed)
        for trial in filter(None, self.waiting.map(first, wave)):
            if not self.failure:
                self._count(*self.waiting.map(self.trials.settled, [trial]))
        return self.passed[count:]

    def _count(self, trial: Trial) -> None:
        ruling, given = trial.ruling, trial.ruling.given
        self._met.add(given.key)
        if ruling.doubt:
            self.dropped.append(ruling.doubt)
        elif ruling.failed:
            self.failure = ruling
            self.inputs.remember(given.origin)
        else:
            cost = trial.seconds, ruling.run.memory or 0
            self.passed.append(
                _Passed(given.origin, len(given.text), *cost, trial.prepared.has_an_answer)
            )

    def _answerable(self, origin: Shaped) -> float:
        """The greatest share of the sizes at which the reference answers, or 0."""
        answered = 0.0
        for share, given in self._rungs(origin):
            if not self.trials.judge.prepare(given).has_an_answer:
                break
            answered = share
        return answered

    def _rungs(self, origin: Shaped) -> Iterator[tuple[float, Input]]:
        for share in (_RUNG**-power for power in range(_LOWEST_RUNG, 0, -1)):
            if given := self.inputs.make(self.inputs.scaled(origin, share)):
                yield share, given

    def outcome(self) -> Outcome:
        families, dropped = self.inputs.families, tuple(self.dropped)
        shortfall = None if families and families[0].is_at_the_limits else Shortfall.NO_SHAPE
        ran, failure, about = self.passed.copy(), self.failure, ""
        if failure:
            sizes, about = self.inputs.described(failure.given)
            given, run = failure.given._replace(sizes=sizes), failure.run
            ran.append(
                _Passed(given.origin, len(given.text), run.seconds or 0, run.memory or 0, True)
            )
            failure = failure._replace(given=given)
        if not ran:
            return Outcome(None, Shortfall.ALL_DROPPED if dropped else Shortfall.NO_SHAPE, dropped)
        large = Large(
            inputs=len(ran),
            bytes=max(each.length for each in ran),
            seconds=max(each.seconds for each in ran),
            megabytes=max(each.memory for each in ran) / MB or None,
            sizes=families[0].sizes,
            unanswered=sum(not each.has_an_answer for each in ran),
            answered_bytes=max(each.length * each.has_an_answer for each in ran),
        )
        return Outcome(large, shortfall, dropped, failure, about)
