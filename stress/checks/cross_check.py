"""Compare several solutions of a problem that has no reference (docs/any-problem.md).

First they run the small inputs together. Then each is examined by itself, for its own crashes and
at the limits. Last, their outputs on large inputs are compared.
"""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from stress.checks import conclusion
from stress.checks.examine import examine, searched
from stress.judges.agreement import Agreement
from stress.judges.judge import Judge, Prepared
from stress.limits import counterexamples, shrinking, workbench
from stress.model import gaps
from stress.model.evidence import SHOWN, Finding, Need
from stress.model.input import Given, Input
from stress.model.progress import Listener
from stress.model.results.counterexample import Counterexample, Side
from stress.model.results.outcome import Disagreed, Passed
from stress.model.results.result import Result
from stress.model.results.what_ran import Covered, HowItRan, Stop, WhatRan
from stress.model.ruling import Ruling
from stress.model.run import Run, trimmed
from stress.model.tally import AnyTally, Tally
from stress.model.verdict import ANY_VERDICT, CheckError, CompileError, Verdict
from stress.problems.problem import Problem
from stress.problems.target import Target
from stress.programs import loading
from stress.programs.engine import Running
from stress.programs.engines import group, session
from stress.programs.engines.group import Member
from stress.programs.processes import threads
from stress.programs.processes.watchdog import Cancelled
from stress.programs.program import Program
from stress.search.job import Job
from stress.storage.cache import digest
from stress.storage.history import History
from stress.storage.memo import Memo

MOST_WAYS = 20  # Twenty solutions that each have their own bug disagree in twenty ways.
_NO_TIME = 1e-9


class Compared(NamedTuple):
    results: list[Result]  # In the order of the targets.
    disagreement: Result | None  # One report with all the ways in which they disagree.


def groups(targets: Iterable[Target]) -> list[list[Target]]:
    """Group the targets that can be compared with each other. Any other is a group by itself."""
    found = defaultdict(list)
    for index, target in enumerate(targets):
        statement = target.statement
        kind = statement.arguments, bool(statement.signature)
        found[kind if statement.invites_a_cross_check else index].append(target)
    return list(found.values())


def checked(
    targets: Sequence[Target],
    listener: Listener = lambda _: None,
    seed: int | None = None,
    settled: Callable[[Result], None] = lambda _: None,
) -> Compared:
    """Check one group, as `examine` checks one target. Any error is reported in the Results."""
    if len(targets) == 1:
        return Compared([examine(targets[0], listener, seed, settled)], None)
    targets = _with_distinct_names(targets)
    started, seed = time.monotonic(), targets[0].effort.chosen_seed() if seed is None else seed
    blanks = [each.blank_result(seed) for each in targets]
    try:
        with ExitStack() as cleanup:
            check = _loaded(targets, listener, seed, cleanup)
            check.search()
            results = check.examine_each()
            try:
                with suppress(CheckError, OSError):  # Earlier findings still stand.
                    check.compare_at_the_limits(results)
            except (KeyboardInterrupt, Cancelled):
                check.is_interrupted = True
                results = [r.with_stop(Stop.INTERRUPTED) if r.passed else r for r in results]
    except (Exception, KeyboardInterrupt) as error:
        return Compared([conclusion.prevented(each, error) for each in blanks], None)
    seconds = time.monotonic() - started
    whole = check.summary(results, seconds)
    results = [check.with_its_count(check.with_its_ways(each, whole)) for each in results]
    return Compared(results, whole)


def _with_distinct_names(targets: Sequence[Target]) -> list[Target]:
    """Number the targets that share a name, such as two functions called `solve`."""
    names = [each.name for each in targets]
    return [
        replace(each, alias=f"{each.name} #{number}") if names.count(each.name) > 1 else each
        for number, each in enumerate(targets, 1)
    ]


def _loaded(
    targets: Sequence[Target], listener: Listener, seed: int, cleanup: ExitStack
) -> "_CrossCheck":
    """Build the problem and the solutions. One that fails is left out, and is reported later."""
    first, members = targets[0], []
    with threads.pool(first.effort.jobs) as meanwhile:
        builds = [meanwhile.submit(loading.load, e.solution, e.statement.limits) for e in targets]
        problem = first.statement.load(meanwhile)
        cleanup.callback(problem.close)
        for target, build in zip(targets, builds, strict=True):
            with suppress(CheckError, CompileError):
                program = target.fit(problem, build.result(), seed, first.only is None)
                members.append(Member(target.name, program, Memo()))
    history = History(first.path, digest((problem.history_name,), "compared"))
    only = None if first.only is None else problem.domain.parse(first.only, Given.BY_THE_USER)
    effort = replace(first.effort, keep_going=False, unshrunk=ANY_VERDICT - {Verdict.DISAGREES})
    job = Job(problem, effort, seed, listener, history, None, only)
    return _CrossCheck(targets, job, members, Tally.like(problem.domain.coverage()))


@dataclass
class _CrossCheck:
    targets: Sequence[Target]
    job: Job
    members: list[Member]  # The solutions that have not failed by themselves.
    tally: AnyTally  # The latest search's tally.
    ways: list[Counterexample] = field(default_factory=list)
    own_failures: dict[str, Input] = field(default_factory=dict)
    covered: Covered | None = None  # Set once a search has run to its end.
    compared_at_the_limits: set[str] = field(default_factory=set)
    is_interrupted: bool = False
    has_counted: bool = False  # For --keep-going. If so, `tally` has the count.

    @property
    def keeps_going(self) -> bool:
        return self.targets[0].effort.keep_going

    def search(self) -> None:
        """Search again after each failure, until a search finds nothing new.

        With --keep-going, that last search does the counting, so a member that failed stays in it.
        """
        everyone = list(self.members)
        while self.keeps_going or len(self.ways) < MOST_WAYS:
            running = everyone if self.keeps_going else self.members
            if len(running) < 2:
                return
            job, agreement, program = self._together(running)
            self.tally = Tally.like(job.problem.domain.coverage())
            try:
                _, self.tally, ending = searched(job, program, self.tally)
            finally:
                session.release(program.key)
            self.is_interrupted = ending.stop is Stop.INTERRUPTED
            if ending.stop is Stop.ERROR:
                raise CheckError(ending.error)
            for failure in ending.failures:
                start = None
                if not (job.only or ending.was_cut_short):
                    start = ending.starts.get(failure.verdict, failure.given)
                self._learn(agreement, failure, start)
            if self.is_interrupted or not ending.failures:
                self._finish_the_search(job, program)
                return

    def _finish_the_search(self, job: Job, program: Program) -> None:
        if self.keeps_going:
            self.has_counted = True
            if len(self.members) < 2:  # On some inputs, it had nobody to be compared with.
                return
        terms = None if job.only else job.terms(program)
        self.covered = job.problem.domain.covered(self.tally, terms)

    def _together(self, members: Sequence[Member]) -> tuple[Job, Agreement, Program]:
        problem, made = self.job.problem, list[Agreement]()

        def agreement(judge: Judge) -> Judge:
            names = [each.name for each in members]
            known = [tuple(side.names for side in way.sides) for way in self.ways]
            made.append(
                Agreement(
                    judge,
                    problem.comparison,
                    names,
                    known,
                    is_counting=self.keeps_going,
                    excused=frozenset(self.own_failures),
                    seeks_new_ways=not self.keeps_going or len(self.ways) < MOST_WAYS,
                )
            )
            return made[0]

        compared = replace(problem, judge=problem.judge.within(agreement), is_guessed=False)
        return replace(self.job, problem=compared), made[0], group.combine(members)

    def _learn(self, agreement: Agreement, failure: Ruling, start: Input | None) -> None:
        """Record a new way to disagree, or else remove the members that failed by themselves."""
        if failure.verdict is Verdict.DISAGREES:
            found = self.job.problem.domain.describe(failure, self.tally, start)
            self._keep(agreement, found)
            self.job.history.failed_on(found.input)
            self.job.history.save()
            return
        rulings = agreement.rule_on_each(failure.given, failure.run)
        by_name = dict(zip(agreement.names, rulings, strict=True))
        for member in list(self.members):
            if not by_name[member.name].passed:
                self.members.remove(member)
                self.own_failures[member.name] = failure.given

    def _keep(self, agreement: Agreement, found: Counterexample) -> None:
        runs = dict(zip(agreement.names, found.run.parts, strict=True))
        dissent = found.ruling.dissent
        split = agreement.split(found.given, found.run, without=dissent.failed if dissent else ())
        outputs, sides = [trimmed(runs[names[0]].output) for names in split], list[Side]()
        for output, names in zip(outputs, split, strict=True):
            at = agreement.comparison.difference(output, outputs[0 if sides else 1])
            sides.append(Side(output, names, at[0] if at else 0))
        hint = replace(agreement.comparison, checker=None).complaint(found.input, *outputs[:2])
        ruling = found.ruling._replace(reason="" if agreement.comparison.checker else hint or "")
        self.ways.append(conclusion.kept(replace(found, ruling=ruling, sides=tuple(sides))))

    def examine_each(self) -> list[Result]:
        results = []
        for target in self.targets:
            if self.is_interrupted:
                blank = Result(candidate=target.name, problem=target.statement.name)
                results.append(conclusion.prevented(blank, KeyboardInterrupt()))
                continue
            results.append(examine(self._by_itself(target), self.job.listener, self.job.seed))
            self.is_interrupted = results[-1].interrupted
        return results

    def _by_itself(self, target: Target) -> Target:
        """The target for its own check, which skips passed inputs and keeps its large runs."""
        so_far = Tally.like(self.tally.coverage)
        member = next((each for each in self.members if each.name == target.name), None)
        if failing := self.own_failures.get(target.name):
            so_far.once_smallest = [failing]
        if not (member and self.covered) or target.only is not None:
            return replace(target, so_far=so_far)
        so_far.add(replace(self.tally, smallest={}, fresh=None))
        for given in self.job.problem.listed:
            if (run := member.runs.get(given)) and (sample := so_far.samples.get(given.key)):
                is_checked = given.answer is not None
                so_far.samples[given.key] = sample._replace(
                    seconds=run.seconds, is_checked=is_checked
                )

        def load(meanwhile: Executor) -> Problem:
            problem = target.statement.load(meanwhile)
            return replace(problem, judge=_KeepingRuns(problem.judge, member.runs))

        effort = replace(target.effort, large=target.effort.large_seconds, mode="auto")
        is_default = effort.budget is None and effort.cases is None
        effort = replace(effort, default_budget=_NO_TIME, budget=None if is_default else _NO_TIME)
        statement = target.statement._replace(load=load)
        return replace(target, so_far=so_far, effort=effort, statement=statement)

    def compare_at_the_limits(self, results: list[Result]) -> None:
        passed = {each.candidate for each in results if each.passed and each.costs.largest}
        members = [each for each in self.members if each.name in passed]
        if len(members) < 2 or self.is_interrupted:
            return
        job, _, program = self._together(members)
        with ExitStack() as cleanup:
            cleanup.callback(session.release, program.key)
            bench = cleanup.enter_context(workbench.opened(job, self.targets[0], program))
            has_compared = False
            for origin in bench.inputs.standard():
                bench.job, agreement, _ = self._together(members)

                def rule(given: Input, may_be_fast: bool) -> Ruling:
                    with session.borrow(program) as running:
                        judge = bench.job.problem.judge
                        return judge.rule_again(running if may_be_fast else running.fresh, given)

                given = bench.do(bench.inputs.make, origin)
                if not (given and all(each.runs.get(given) for each in members)):
                    continue
                bench.job.problem.judge.prepare(given)
                ruling = bench.do(rule, given, True)
                has_compared |= not ruling.doubt
                if self.has_counted:
                    self.tally.count(ruling)
                if ruling.failed and ruling.verdict is Verdict.DISAGREES:
                    least, _ = shrinking.shrunk(bench, ruling, rule)
                    self._keep(agreement, counterexamples.described(bench, least, None, given))
        if has_compared:
            self.compared_at_the_limits = {each.name for each in members}

    def summary(self, results: list[Result], seconds: float) -> Result | None:
        if not self.ways:
            return None
        names = {name for way in self.ways for side in way.sides for name in side.names}
        targets = [each for each in self.targets if each.name in names]
        files = [each.replay[0] for each in targets if each.path and each.replay]
        covered = self.covered or Covered(cases=self.tally.coverage.cases)
        ran = WhatRan(covered=covered, compared=tuple(each.name for each in targets))
        if self.has_counted:
            disagreements = sum(bool(each.outvoted) for each in self.tally.dissents.values())
            ran = _with_a_count(ran, disagreements, self.tally.coverage.cases)
        return Result(
            candidate=name_of(targets),
            problem=self.job.problem.name,
            replay=(*files, *targets[0].replay[1:]) if len(files) == len(targets) else (),
            seed=self.job.seed,
            signature=results[0].signature,
            outcome=Disagreed(ways=tuple(sorted(self.ways, key=lambda each: each.given.rank))),
            ran=ran,
            how=HowItRan(stop=Stop.INTERRUPTED if self.is_interrupted else Stop.FAILURE),
            seconds=seconds,
        )

    def with_its_ways(self, result: Result, whole: Result | None) -> Result:
        """Add the comparison to one solution's Result. A failure of its own takes priority."""
        was_stopped_first = result.interrupted and not result.counterexample
        if not (result.passed or was_stopped_first):
            return result
        if whole and (ways := _ways_against(result.candidate, whole)):
            return replace(
                result,
                outcome=Disagreed(ways=ways),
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


@dataclass(frozen=True)
class _KeepingRuns(Judge):
    """A judge that keeps the passing runs of `rule_again`, to compare large outputs later."""

    judge: Judge
    runs: Memo[Run]

    def rule_on(self, program: Running, inputs: Iterable[Input]) -> Iterator[Ruling | AnyTally]:
        return self.judge.rule_on(program, inputs)

    def rule_again(self, program: Running, given: Input) -> Ruling:
        if (ruling := self.judge.rule_again(program, given)).passed:
            self.runs.keep(given, ruling.run, len(ruling.run.output))
        return ruling

    def prepare(self, given: Input) -> Prepared:
        return self.judge.prepare(given)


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
