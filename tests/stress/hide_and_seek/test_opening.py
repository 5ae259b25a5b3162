"""A default verdict depends on the program, and never on the clock."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

import stress
from oracle.questions import question
from oracle.variant_files import built_in, named
from solvers import dp
from solvers.mistakes import CATALOGUE
from stress.checks.examine import examine
from stress.hide_and_seek import opening, variants
from stress.hide_and_seek.diagnosis import imitate
from stress.hide_and_seek.grading import grade
from stress.hide_and_seek.rows.engine import Rows
from stress.hide_and_seek.space import Space, as_input
from stress.model.settings.options import Options
from stress.problems.resolving import hide_and_seek

pytestmark = pytest.mark.without("hints", "a second try")


def pairs(name):
    return opening.pairs(Space(named(name), named(name).high))


def with_no_time(candidate, variant, **options):
    """A default run on a machine so slow that the budget is gone at once."""
    target = hide_and_seek.resolve(candidate, variant, Options(**options))
    return examine(replace(target, effort=replace(target.effort, default_budget=1e-9)))


@pytest.mark.parametrize("name", built_in())
def test_it_is_about_150_valid_pairs_over_many_ns(name):
    assert 130 <= len(set(pairs(name))) <= 160
    assert len({n for n, _ in pairs(name)}) >= 25
    assert all(named(name).allows(*pair) for pair in pairs(name))


@pytest.mark.parametrize(
    "solver", [s for s in CATALOGUE if s.mistake.verdict != "time-limit"], ids=lambda s: s.name
)
def test_every_catalogued_mistake_fails_inside_it(solver):
    variant = named(solver.variant)
    assert any(
        grade(variant, as_input(*p), imitate(solver, p)).failed for p in pairs(solver.variant)
    )


def test_a_chase_is_won_at_the_last_position_by_each_move():
    asked = question(named(17071))
    routes = [asked.truth(n, k)[0] for n, k in pairs(17071) if k > 499_990]
    last_moves = {str(r.moves[-1]) for r in routes if r and r.moves and r.path[-1] == 500_000}
    assert last_moves == {"+1", "×2"}


@pytest.mark.parametrize(
    ("engine", "mode"), [("fresh", "auto"), ("auto", "auto"), ("auto", "random")]
)
def test_it_finishes_however_slow_the_machine_is(engine, mode, save, programs):
    result = with_no_time(save("a.py", programs["right.py"]), 13549, engine=engine, mode=mode)
    assert (result.verdict, result.thin) == ("pass", False)
    assert result.cases >= 130


@pytest.mark.without("hints", "shrinking", "the line")
def test_its_last_pair_is_met():
    last = pairs(1697)[-1]
    result = with_no_time(lambda n, k: dp.solve(n, k) + ((n, k) == last), 1697)
    assert result.counterexample.pair == last


@pytest.mark.without("hints", "shrinking", "the line")
def test_rows_never_replace_its_pairs(save, programs, monkeypatch):
    answer = Rows.row

    def small_ks_only(self, n, ks, *seconds):
        return answer(self, n, ks[ks < 100], *seconds) if ks[0] < 100 else []

    monkeypatch.setattr(Rows, "row", small_ks_only)
    line = save("short.toml", "range = [0, 400]\nmoves = [{b = -1}, {b = 1}, {a = 2, cost = 0}]")
    pair = next(p for p in opening.pairs(Space(variants.named(line), 400)) if 100 < p[1] < 199)
    source = programs["short distance_table.py"].replace(
        "times[k])", f"times[k] + (n == {pair[0]} and k == {pair[1]}))"
    )
    result = with_no_time(save("a.py", source), line)
    assert (result.how.engine, result.verdict) == ("whole rows", "wrong-answer")


@pytest.mark.without("hints", "shrinking", "the line")
def test_a_search_with_no_bound_passes_the_memory_limit(trust):
    result = with_no_time(trust / "1697_no_bound.py", 1697, memory_limit=40)
    assert result.verdict == "memory-limit"


def test_a_pass_that_ends_early_is_thin_in_every_report(sullae):
    arguments = "--solver=dp", "--variant=1697", "--cases=20"
    ended = sullae(*arguments, "--junit=a.xml", "--html=a.html")
    assert (ended.returncode, ended.stdout[:21]) == (0, "~ dp  1697  thin pass")
    assert "run it without --budget and --cases" in ended.stdout
    assert ElementTree.parse(sullae.folder / "a.xml").find(".//skipped") is not None
    assert "thin pass" in (sullae.folder / "a.html").read_text("utf-8")
    assert "✓" not in sullae("--variant=13549", "--cases=3").stdout
    assert sullae.json(*arguments)[1][0]["thin"] is True


@pytest.mark.parametrize("options", [{"cases": 200}, {"max": 3}, {"case": (5, 17)}], ids=str)
@pytest.mark.parametrize("name", ["dp", "bfs"])
def test_a_pass_with_its_whole_opening_is_not_thin(name, options):
    result = stress.check(name, 1697, **options)
    assert (result.verdict, result.thin) == ("pass", False)


def test_starting_an_engine_is_outside_the_budget():
    class SlowToLoad:
        def __reduce__(self):
            code = "'started' in dir(os := __import__('os')) or __import__('time').sleep(3)"
            return eval, (f"({code}, setattr(os, 'started', 1))",)

    loaded = SlowToLoad()
    result = stress.check(lambda n, k: loaded and dp.solve(n, k), 1697, budget=2, max=1)
    assert (result.cases, result.thin) == (4, False)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("dp", {"cases": 5}, "5 pairs over 3 values of N"),
        ("dp", {"cases": 151}, "all pairs up to 6, and 102 more pairs over 25 values of N"),
        ("bfs", {"max": 9}, "all pairs up to 9"),
        (
            "bfs",
            {"mode": "exhaustive", "cases": 200_003},
            "every K for 2 values of N, all pairs up",
        ),
        ("bfs", {"mode": "exhaustive", "cases": 10, "max": 9}, "every K up to 9 for 1 value of N"),
    ],
)
def test_coverage_is_told_by_values_of_n(name, options, words):
    assert f"covered    {words}" in str(stress.check(name, 1697, **options))
