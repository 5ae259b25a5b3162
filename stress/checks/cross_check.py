"""Compare several solutions of a problem that has no reference (docs/any-problem.md).

First they run the small inputs together. Then each is examined by itself, for its own crashes and
at the limits. Last, their outputs on large inputs are compared.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from stress.checks import conclusion
from stress.checks.check import Check, opened_together
from stress.checks.disagreement import Findings
from stress.checks.examine import examine
from stress.judges.agreement import Agreement
from stress.judges.judge import Judge
from stress.limits import counterexamples, shrinking
from stress.limits.workbench import Workbench
from stress.model.input import Input
from stress.model.progress import Listener
from stress.model.results.counterexample import Counterexample, Side
from stress.model.results.result import Result
from stress.model.results.what_ran import Stop
from stress.model.ruling import Ruling
from stress.model.run import trimmed
from stress.model.settings.effort import NO_TIME
from stress.model.tally import AnyTally, Tally
from stress.model.verdict import ANY_VERDICT, CheckError, Verdict
from stress.problems.target import Earlier, Target
from stress.programs.engines import group, session
from stress.programs.engines.group import Member
from stress.programs.processes.watchdog import Cancelled
from stress.programs.program import Program
from stress.search.job import Job
from stress.storage.cache import digest
from stress.storage.history import History
from stress.storage.memo import Memo


class Compared(NamedTuple):
    results: list[Result]  # In the order of the targets.
    disagreement: Result | None  # One report with all the ways in which they disagree.


def groups(targets: Iterable[Target]) -> list[list[Target]]:
    """Group the targets that can be compared with each other. Any other is a group by itself."""
    found: defaultdict[object, list[Target]] = defaultdict(list)
    for index, target in enumerate(targets):
        setup = target.setup
        if setup.invites_a_cross_check:
            found[setup.arguments, bool(setup.signature)].append(target)
        else:
            found[index].append(target)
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
    started = time.monotonic()
    if seed is None:
        seed = targets[0].effort.chosen_seed()
    try:
        with opened_together(targets, seed, targets[0].only is None, listener) as checks:
            if not checks:  # Each solution's own check says why it could not be built.
                return Compared([examine(each, listener, seed) for each in targets], None)
            cross_check = _start(targets, checks)
            results = cross_check.run()
    except (Exception, KeyboardInterrupt) as error:
        statement = targets[0].setup.statement
        if isinstance(error, CheckError) and statement and not statement.is_named:
            # By itself, each can go on without the inputs of a statement that was only found.
            return Compared([examine(each, listener, seed) for each in targets], None)
        blanks = [each.blank_result(seed) for each in targets]
        return Compared([conclusion.prevented(each, error) for each in blanks], None)
    found = cross_check.found
    whole = found.summarise(targets, seed, time.monotonic() - started)
    results = [found.with_its_count(found.with_its_ways(each, whole)) for each in results]
    return Compared(results, whole)


def _with_distinct_names(targets: Sequence[Target]) -> list[Target]:
    """Number the targets that share a name, such as two functions called `solve`."""
    names = [each.name for each in targets]
    return [
        replace(each, alias=f"{each.name} #{number}") if names.count(each.name) > 1 else each
        for number, each in enumerate(targets, 1)
    ]


def _start(targets: Sequence[Target], checks: list[Check]) -> "_CrossCheck":
    first = checks[0]
    # Released histories have this name.
    history_name = digest((first.problem.history_names.current,), "compared")
    effort = replace(first.job.effort, keep_going=False, unshrunk=ANY_VERDICT - {Verdict.DISAGREES})
    job = replace(first.job, effort=effort, history=History(targets[0].path, history_name))
    members = [Member(each.target.name, each.program, Memo()) for each in checks]
    tally = Tally.like(first.problem.domain.coverage())
    found = Findings(members, tally, targets[0].setup.statement, first.problem.key.comparison)
    return _CrossCheck(targets, first, job, found)


@dataclass
class _CrossCheck:
    targets: Sequence[Target]
    first: Check  # Any of the solutions' checks, since they share the problem.
    job: Job
    found: Findings
    too_slow: set[str] = field(default_factory=set)

    @property
    def keeps_going(self) -> bool:
        return self.targets[0].effort.keep_going

    @property
    def has_room_for_a_way(self) -> bool:
        return len(self.found.ways) < self.job.effort.tuning.search.most_ways

    def run(self) -> list[Result]:
        self._search()
        results = self._examine_each()
        try:
            with suppress(CheckError, OSError):  # Earlier findings still stand.
                self._compare_at_the_limits(results)
        except (KeyboardInterrupt, Cancelled):
            self.found.is_interrupted = True
            return [each.with_stop(Stop.INTERRUPTED) if each.passed else each for each in results]
        return results

    def _search(self) -> None:
        """Search again after each failure, until a search finds nothing new.

        With --keep-going, that last search does the counting, so a member that failed stays in it,
        unless it is too slow.
        """
        found = self.found
        everyone = list(found.members)
        while self.keeps_going or self.has_room_for_a_way:
            running = found.members
            if self.keeps_going:
                running = [each for each in everyone if each.name not in self.too_slow]
            if len(running) < 2:
                return
            job, agreement = self._make_job(running)
            program = group.combine(running)
            found.tally = Tally.like(job.problem.domain.coverage())
            with self.first.with_program(program, job) as check:
                found.tally, ending = check.search(found.tally)
            found.is_interrupted = ending.stop is Stop.INTERRUPTED
            if ending.stop is Stop.ERROR:
                raise CheckError(ending.error)
            for failure in ending.failures:
                self._learn(agreement, failure, conclusion.find_start(failure, job, ending))
            if found.is_interrupted or not ending.failures:
                self._finish_the_search(job, program)
                return

    def _finish_the_search(self, job: Job, program: Program) -> None:
        if self.keeps_going:
            self.found.has_counted = True
            if len(self.found.members) < 2:  # On some inputs, it had nobody to be compared with.
                return
        self.found.covered = job.summarise_coverage(program, self.found.tally)

    def _make_job(self, members: Sequence[Member]) -> tuple[Job, Agreement]:
        """The job of finding a way to disagree that is not known yet, and its judge."""
        problem = self.job.problem
        ways = self.found.ways
        made: list[Agreement] = []

        def compare_within(judge: Judge) -> Judge:
            agreement = Agreement(
                judge,
                problem.key.comparison,
                [each.name for each in members],
                [tuple(side.names for side in way.sides) for way in ways],
                is_counting=self.keeps_going,
                excused=frozenset(self.found.own_failures),
                seeks_new_ways=not self.keeps_going or self.has_room_for_a_way,
            )
            made.append(agreement)
            return agreement

        tests = problem.tests._replace(may_be_anothers=False)
        compared = replace(problem, judge=problem.judge.within(compare_within), tests=tests)
        return replace(self.job, problem=compared), made[0]

    def _learn(self, agreement: Agreement, failure: Ruling, start: Input | None) -> None:
        """Record a new way to disagree, or else remove the members that failed by themselves."""
        if failure.verdict is Verdict.DISAGREES:
            way = self.job.problem.domain.describe(failure, self.found.tally, start)
            self._keep(agreement, way)
            self.job.history.failed_on(way.input)
            self.job.history.save()
            return
        rulings = agreement.rule_on_each(failure.given, failure.run)
        by_name = dict(zip(agreement.names, rulings, strict=True))
        self.too_slow |= {name for name in by_name if by_name[name].verdict is Verdict.TIME_LIMIT}
        for member in list(self.found.members):
            if not by_name[member.name].passed:
                self.found.members.remove(member)
                self.found.own_failures[member.name] = failure.given

    def _keep(self, agreement: Agreement, way: Counterexample) -> None:
        """Record a way to disagree, with each output and those who gave it."""
        runs = dict(zip(agreement.names, way.run.parts, strict=True))
        dissent = way.ruling.dissent
        split = agreement.split(way.given, way.run, without=dissent.failed if dissent else ())
        outputs = [trimmed(runs[names[0]].output) for names in split]
        sides: list[Side] = []
        for output, names in zip(outputs, split, strict=True):
            other = outputs[0] if sides else outputs[1]
            difference = agreement.comparison.difference(output, other)
            sides.append(Side(output, names, difference[0] if difference else 0))
        hint = ""
        if not agreement.comparison.checker:
            hint = agreement.comparison.complaint(way.input, outputs[0], outputs[1]) or ""
        way = replace(way, ruling=way.ruling._replace(reason=hint), sides=tuple(sides))
        self.found.ways.append(conclusion.kept(way))

    def _examine_each(self) -> list[Result]:
        results = []
        for target in self.targets:
            if self.found.is_interrupted:
                blank = Result(candidate=target.name, problem=target.setup.name)
                results.append(conclusion.prevented(blank, KeyboardInterrupt()))
                continue
            results.append(examine(self._by_itself(target), self.job.listener, self.job.seed))
            self.found.is_interrupted = results[-1].interrupted
        return results

    def _by_itself(self, target: Target) -> Target:
        """The target for its own check, which skips passed inputs and keeps its large runs."""
        found = self.found
        tally = Tally.like(found.tally.coverage)
        if failing := found.own_failures.get(target.name):
            tally.once_smallest = [failing]
        member = next((each for each in found.members if each.name == target.name), None)
        if not (member and found.covered) or target.only is not None:
            return replace(target, earlier=Earlier(tally=tally))
        tally.add(replace(found.tally, smallest={}, fresh=None))
        self._add_its_own_times(tally, member)
        effort = target.effort
        is_bounded = effort.budget is not None or effort.cases is not None
        no_search = replace(
            effort,
            mode="auto",
            large=effort.large_seconds,
            default_budget=NO_TIME,
            budget=NO_TIME if is_bounded else None,
        )
        return replace(target, earlier=Earlier(tally=tally, runs=member.runs), effort=no_search)

    def _add_its_own_times(self, tally: AnyTally, member: Member) -> None:
        for given in self.job.problem.tests.listed:
            run = member.runs.get(given)
            sample = tally.samples.get(given.key)
            if run and sample:
                is_checked = given.answer is not None
                tally.samples[given.key] = sample._replace(
                    seconds=run.seconds, is_checked=is_checked
                )

    def _compare_at_the_limits(self, results: list[Result]) -> None:
        passed = {each.candidate for each in results if each.passed and each.costs.largest}
        members = [each for each in self.found.members if each.name in passed]
        if len(members) < 2 or self.found.is_interrupted:
            return
        job, _ = self._make_job(members)
        with (
            self.first.with_program(group.combine(members), job) as check,
            check.open_workbench() as bench,
        ):
            has_compared = False
            for origin in bench.inputs.standard():
                given = bench.do(bench.inputs.make, origin)
                if given and all(each.runs.get(given) for each in members):
                    ruling = self._compare_on(given, members, bench)
                    has_compared |= not ruling.doubt
        if has_compared:
            self.found.compared_at_the_limits = {each.name for each in members}

    def _compare_on(self, given: Input, members: list[Member], bench: Workbench) -> Ruling:
        bench.job, agreement = self._make_job(members)
        bench.job.problem.judge.prepare(given)
        ruling = bench.do(_rule, bench, given, True)
        if self.found.has_counted:
            self.found.tally.count(ruling)
        if ruling.failed and ruling.verdict is Verdict.DISAGREES:
            least, _ = shrinking.shrunk(bench, ruling, partial(_rule, bench))
            self._keep(agreement, counterexamples.described(bench, least, None, given))
        return ruling


def _rule(bench: Workbench, given: Input, may_be_fast: bool) -> Ruling:
    with session.borrow(bench.program) as running:
        return bench.job.problem.judge.rule_again(running if may_be_fast else running.fresh, given)
