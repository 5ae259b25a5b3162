"""Laws of growth. Costs come from a formula, so that no test depends on the machine's speed."""

import json
from dataclasses import replace
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stress.judges.references import References
from stress.limits import growth_laws, worst_case
from stress.model.limits import MB
from stress.model.results.growth import Point
from stress.model.run import Run
from stress.reports import html, json_report

pytestmark = pytest.mark.without("hints", "the line", "a second try")

START_UP = 0.02


@pytest.fixture
def costing(check, monkeypatch, tune):
    """A check whose large runs cost this. Each run's numbers and seconds go into `runs`."""
    tune("large", growth_seconds=600)

    def costing(seconds=lambda a: 0, megabytes=lambda a: 0, **options):
        def run(program, given, ceiling=600):
            _, *a = map(int, given.text.split())
            most = min(ceiling, program.limits.seconds)
            spent, memory = START_UP + seconds(a), int((10 + megabytes(a)) * MB)
            costing.runs.append((a, min(spent, most)))
            fault = replace(program.limits, seconds=most).breach(spent, memory, 0)
            return Run(f"{max(a)}\n", fault=fault, seconds=min(spent, most), memory=memory)

        def middling(bench, origin):
            made = bench.inputs.make(bench.inputs.middling(origin))
            return worst_case.Cost(origin, min(0.3, seconds([*map(int, made.text.split()[1:])])))

        monkeypatch.setattr("stress.limits.fair_runner.fresh_run", run)
        monkeypatch.setattr(worst_case, "measure_cost", middling)
        return check(**{"time_limit": 1} | options)

    costing.runs = []
    return costing


def words(result):
    return " ".join(str(result).split())


@given(st.integers(1, 4), st.lists(st.floats(0.93, 1.07), min_size=3, max_size=3))
def test_a_power_is_named_through_noise_or_not_at_all(power, noise):
    sizes = [round(1000 * 2.5 ** (step / power)) for step in range(3)]
    points = [Point(size, size**power * each) for size, each in zip(sizes, noise, strict=True)]
    law = growth_laws.fitted(points, 4000, 1)
    assert not law or law.power == power


@pytest.mark.parametrize("power", [1.5, 2.5])
def test_points_between_two_laws_get_neither(power):
    assert not growth_laws.fitted([Point(n, n**power) for n in (1000, 2000, 4000)], 10**5, 1)


@pytest.mark.parametrize(
    ("cost", "power", "said"),
    [
        (lambda n: n * log2(n) / 5000, 1, "like n or n log n:"),
        (lambda n: n**2 / 300_000, 2, "so about 30 s at 3,000"),
        (lambda n: n**3 / 10**7, 3, "like n³:"),
        (lambda n: 2 ** min(n, 99) / 10**7, None, "doubles with each step of n"),
    ],
)
def test_a_time_limit_says_how_it_grows(cost, power, said, costing):
    result = costing(lambda a: cost(len(a)))
    assert (result.verdict, result.large.growth) == ("time-limit", power)
    assert said in words(result)
    assert all(
        seconds == pytest.approx(cost(n), abs=1e-3) for n, seconds in result.costs.growth.points
    )
    assert sum(seconds for a, seconds in costing.runs if len(a) < 3000) < 3


def test_a_law_that_does_not_explain_the_full_size_is_not_claimed(costing):
    result = costing(lambda a: len(a) / 2900 + 60 * (len(a) == 3000))
    assert (result.verdict, result.costs.growth.law) == ("time-limit", None)
    assert "by no clear law" in words(result)


def test_a_slow_constant_is_told_from_a_slow_algorithm(costing, monkeypatch):
    prepare = References.prepare
    monkeypatch.setattr(
        References,
        "prepare",
        lambda self, given: prepare(self, given)._replace(
            seconds=0.01 + int(given.text.split()[0]) / 12_000
        ),
    )
    assert "like the reference, but 12× slower" in words(costing(lambda a: len(a) / 1000))
    assert "like the reference" not in words(costing(lambda a: (len(a) / 1000) ** 2))


def test_the_slowest_shape_is_the_first_to_get_two_limits(costing):
    result = costing(lambda a: (len(a) / 3000) ** 2 * (30 if a == sorted(a) else 1.9))
    assert result.verdict == "time-limit"
    assert [seconds for a, seconds in costing.runs if len(a) == 3000 and seconds > 1] == [2]


def test_memory_has_its_growth_in_each_report(costing):
    result = costing(megabytes=lambda a: len(a) ** 2 / 10_000, memory_limit=256)
    assert (result.verdict, result.large.growth) == ("memory-limit", None)
    assert "in memory, like n²:" in words(result)
    [found] = json.loads(json_report.render([result], [], 1))["results"]
    assert (found["growth"]["of"], found["growth"]["power"]) == ("megabytes", 2)
    assert found["growth"]["estimate"] == pytest.approx(900, rel=0.01)
    assert "How the memory grows" in html.render([result], [])


def test_a_pass_over_the_limit_is_a_near_miss(costing):
    result = costing(lambda a: len(a) / 2000)
    assert (result.verdict, result.thin, result.large.growth) == ("pass", True, 1)
    assert result.near_miss.given.sizes == (("n", 3000),)


def test_a_time_limit_on_a_small_input_gets_its_growth_too(costing):
    line = "while len(a) > 25: pass"
    result = costing(lambda a: len(a) ** 2 / 10**5, line=line, time_limit=0.2)
    assert len(result.counterexample.input.split()) < 40
    assert result.costs.growth.law.power == 2


def test_a_small_time_limit_stands_where_no_large_input_can_be_made(check):
    result = check("while True: pass", generator="print(1); print(5)", time_limit=0.2)
    assert (result.verdict, result.message, result.costs.growth) == ("time-limit", "", None)
