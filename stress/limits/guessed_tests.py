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
    runner = FairRunner(bench.job.problem.judge, bench.program)
    most_tests = 0
    for origin in bench.inputs.with_many_tests(is_guessed=True):
        if judged := bench.do(_within_reach, bench, runner, origin):
            if judged.ruling.failed:
                return ManyTestRuns(most_tests, judged)
            most_tests = max(most_tests, judged.ruling.given.origin.shape.tests)
    return ManyTestRuns(most_tests)


def _within_reach(bench: Workbench, runner: FairRunner, origin: Shaped) -> JudgedRun | None:
    for share in _SHARES:
        given = bench.inputs.make(origin.with_tests(max(1, int(origin.shape.tests * share))))
        if not given:
            continue
        judged = runner.run(given)
        if not judged.ruling.doubt:
            return judged
    return None
