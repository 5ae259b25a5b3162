"""Run inputs of many tests, where the statement may allow fewer than we make.

A failure on one is no verdict. It makes the pass thin.
"""

from typing import NamedTuple

from stress.inputs.shapes.shape import Shaped
from stress.limits.fair_runner import FairRunner, JudgedRun
from stress.limits.workbench import Workbench

_SHARES = 1, 0.1, 0.01, 0.001  # Of the tests, until the reference itself can do them.


class ManyTestRuns(NamedTuple):
    most_tests: int = 0  # In an input that passed.
    failure: JudgedRun | None = None


def run(bench: Workbench) -> ManyTestRuns:
    inputs, most_tests = bench.inputs, 0
    trials = FairRunner(bench.job.problem.judge, bench.program)
    for origin in inputs.with_many_tests(is_guessed=True):
        if trial := bench.do(_within_reach, bench, trials, origin):
            if trial.ruling.failed:
                return ManyTestRuns(most_tests, trial)
            most_tests = max(most_tests, trial.ruling.given.origin.shape.tests)
    return ManyTestRuns(most_tests)


def _within_reach(bench: Workbench, trials: FairRunner, origin: Shaped) -> JudgedRun | None:
    for share in _SHARES:
        given = bench.inputs.make(origin.with_tests(max(1, int(origin.shape.tests * share))))
        if given and not (trial := trials.run(given)).ruling.doubt:
            return trial
    return None
