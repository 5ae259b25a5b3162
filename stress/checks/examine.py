"""The check of one solution, stage by stage. The command, the API and pytest all come here."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from stress.checks import conclusion, second_try, this_machine, weighing, witnesses
from stress.checks.check import Check, opened
from stress.explain import place
from stress.explain.explanation import explain
from stress.model.progress import Listener
from stress.model.results.result import Result, SecondTry
from stress.model.tally import AnyTally
from stress.problems.target import Target
from stress.search import trust


def examine(
    target: Target,
    listener: Listener = lambda _: None,
    seed: int | None = None,
    settled: Callable[[Result], None] = lambda _: None,
) -> Result:
    """Check one target. It never raises: an error or Ctrl-C is recorded in the Result.

    `seed` lets several targets share one, if --seed is not given. `settled` is called with a
    failure before each slow step, such as the search for a repair, so that it can be shown early.
    """
    if seed is None:
        seed = target.effort.chosen_seed()
    stages = _Stages(target.blank_result(seed), settled)
    try:
        with opened(target, seed, listener) as check:
            tally = stages.search_small_inputs(check)
            stages.run_large_inputs(check, tally)
            stages.explain(check)
            stages.find_the_line(check)
            stages.find_a_repair(check, tally)
    except (Exception, KeyboardInterrupt) as error:
        stages.result = conclusion.prevented(stages.result, error, witnesses.was_accepted(target))
    stages.result = conclusion.with_advice(stages.result, target)
    stages.try_again(target, listener, seed)
    return stages.timed_result()


@dataclass
class _Stages:
    """Each stage adds to the result. What it has added stays if a later stage fails."""

    result: Result
    settled: Callable[[Result], None]
    started: float = field(default_factory=time.monotonic)

    def search_small_inputs(self, check: Check) -> AnyTally:
        tally, ending = check.search(check.resume())
        trust.require_a_sound_reference(tally, ending)
        this_machine.require_what_it_imports(check.target.path, check.program, ending.failures)
        self.result = conclusion.reached(self.result, check, tally, ending)
        return tally

    def run_large_inputs(self, check: Check, tally: AnyTally) -> None:
        judge = check.problem.judge  # A copy of the program may take the reference's place next.
        self.result = check.go_to_the_limits(self.result)
        self.result = conclusion.remembered(self.result, check.job, tally)
        self.result = witnesses.with_assumptions(self.result, check, judge)

    def explain(self, check: Check) -> None:
        if self.result.counterexample and check.program.is_c_or_cpp and not check.problem.pairs:
            self._show()  # The sanitizers need a build.
        tuning = check.job.effort.tuning.explaining
        explanation = explain(check.problem, check.program, self.result, tuning)
        self.result = weighing.with_the_sanitizers(replace(self.result, explanation=explanation))

    def find_the_line(self, check: Check) -> None:
        if self.result.trouble:
            self._show()
            located = place.located(check.problem, check.program, self.result)
            self.result = witnesses.with_what_explains_it(located)

    def find_a_repair(self, check: Check, tally: AnyTally) -> None:
        seconds = check.target.effort.repair
        if seconds is None and witnesses.wants_a_repair(self.result):
            seconds = check.target.effort.tuning.repair.unasked_seconds
        if not (self.result.trouble and seconds):
            return
        from stress.checks.edited import EditedCheck
        from stress.repair import attempt  # ast-grep is slow to import.

        self._show()
        check_until = partial(EditedCheck, check, self.result, list(tally.once_smallest))
        attempted = attempt.attempted(
            check.target.path, seconds, check.job, check.program, tally, self.result, check_until
        )
        self.result = witnesses.with_what_explains_it(attempted)

    def try_again(self, target: Target, listener: Listener, seed: int) -> None:
        second = second_try.after(target, self.result)
        if not second:
            return
        change, changed = second
        if not changed:
            self.result = replace(self.result, second_try=SecondTry(change, None))
            return
        self._show()
        found = examine(changed, listener, seed)
        self.result = replace(self.result, second_try=SecondTry(change, found))
        self.result = witnesses.after_pypy(self.result, found)

    def timed_result(self) -> Result:
        return replace(self.result, seconds=time.monotonic() - self.started)

    def _show(self) -> None:
        if not witnesses.may_be_confirmed(self.result):
            self.settled(self.timed_result())
