"""Each catalogued mistake gets the verdict and the pair that it declares."""

from dataclasses import replace

import pytest

import stress
from oracle.variant_files import named
from solvers.mistakes import CATALOGUE
from solvers.mistakes.order import PLUS_FIRST
from stress.checks.examine import examine
from stress.hide_and_seek.diagnosis import imitate
from stress.hide_and_seek.grading import grade
from stress.hide_and_seek.space import as_input
from stress.model.settings.options import Options
from stress.problems.resolving.hide_and_seek import resolve


def check(solver, **options):
    return examine(resolve(solver, solver.variant, Options(**options)))


def each(solvers):
    return pytest.mark.parametrize("solver", solvers, ids=lambda solver: solver.name)


@each([solver for solver in CATALOGUE if solver.mistake.proved])
def test_a_proved_pair_is_the_smallest(solver):
    mistake, hangs = solver.mistake, solver.mistake.verdict == "time-limit"
    limit = 0.3 if hangs else None
    result = check(solver, mode="exhaustive", max=max(mistake.pair), time_limit=limit)
    found = result.counterexample
    assert (found.verdict, found.pair, found.minimal) == (mistake.verdict, mistake.pair, "proved")
    assert result.exit_status == 0
    like = next((each for each in CATALOGUE if each.name == result.explanation.behaves_like), None)
    assert (like and like.mistake) == (None if hangs or "file" in solver.name else mistake)


@each([solver for solver in CATALOGUE if not solver.mistake.proved])
def test_a_far_mistake_fails_on_its_pair(solver):
    pair = solver.mistake.pair
    failure = grade(named(solver.variant), as_input(*pair), imitate(solver, pair))
    assert failure.verdict == solver.mistake.verdict


@pytest.mark.parametrize(
    "claim", [{"pair": (3, 5)}, {"pair": (7, 10)}, {"verdict": "runtime-error"}], ids=str
)
@pytest.mark.without("hints")
def test_failing_otherwise_than_declared_is_a_failure(claim):
    solver = replace(PLUS_FIRST, mistake=replace(PLUS_FIRST.mistake, **claim))
    result = check(solver, max=10)
    assert (result.counterexample.pair, result.exit_status) == ((4, 6), 1)


def test_not_failing_is_a_failure_only_where_the_pair_could_be_met():
    cured = replace(PLUS_FIRST, solve=lambda n, k: stress.answer(n, k, 13549))
    assert check(cured, max=6).exit_status == 1
    assert check(cured, max=5).exit_status == 0
