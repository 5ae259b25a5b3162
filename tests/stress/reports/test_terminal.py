"""Reports on a terminal of a given size, in both languages."""

import re
import shlex
import sys
from dataclasses import replace

import pytest
from rich.cells import cell_len

import stress
from stress.frontends import help, listing
from stress.model.results.explanation import Diagnosis, Repair
from stress.reports import terminal
from stress.reports.folding import LOG, Screen

LONG_PATH = "알고리즘 스터디/2026 겨울/백준/Gold/13549. 숨바꼭질 3/" * 2 + "풀이.py"


@pytest.fixture(params=[(w, name) for w in (60, 80, 120) for name in ("en", "ko")], ids=str)
def screen(request, monkeypatch):
    width, name = request.param
    monkeypatch.setenv("SULLAE_LANG", name)
    return Screen(width, 24)


def without_its_transcript(result):
    return replace(result, ran=replace(result.ran, transcript=None))


@pytest.fixture(scope="module")
def results():
    wrong, line = stress.check("plus-first", case=(4, 24576)), "x = " + "100001 + " * 20
    repair = Repair(1, "", 1234567, f"{line}1")
    repaired = wrong.with_diagnosis(Diagnosis(source=f"{line}2", repair=repair))
    return [
        without_its_transcript(repaired),
        stress.check("dp", 1697, cases=100),
    ]


@pytest.fixture(scope="module")
def large():
    return stress.check(
        lambda text: text.replace("1200 ", "1201 "),
        generator=lambda _: "\n".join(" ".join([str(row)] * 50) for row in range(1000, 1400)),
        reference=lambda text: text,
        cases=1,
    )


def widest(text):
    return max(map(cell_len, text.plain.split("\n")))


def words(text):
    return sorted(word for word in text.plain.split() if word != "\\")


def test_lines_fit_and_are_broken_only_between_words(screen, results):
    for result in results:
        folded = terminal.report(result, screen)
        assert widest(folded) <= screen.width
        assert words(folded) == words(terminal.report(result, LOG))
    steps = terminal.steps(results[0].explanation.steps(), screen.width)
    others = help.text("sullae", screen.width), listing.everything(screen.width), steps
    assert max(map(widest, others)) <= screen.width


def test_values_start_in_one_column(screen, results):
    for line in terminal.report(results[1], screen).plain.split("\n\n")[1].splitlines():
        assert re.fullmatch(r".* \S", next(line[:n] for n in range(99) if cell_len(line[:n]) > 13))


def test_a_long_path_leaves_the_verdict_on_the_first_line(screen, results):
    long = [replace(result, candidate=LONG_PATH, declared=None) for result in results]
    first = terminal.report(long[0], screen).plain.split("\n")[0]
    assert re.match(r"✗ 알고.*….*풀이.py  13549  (wrong answer|틀렸습니다)", first)
    table = terminal.overview([*long, results[1]], screen.width)
    assert widest(table) <= screen.width
    rows = re.findall(r"(?m)^[✗~].*?(?=  (?:1697|13549) )", table.plain)
    starts = {cell_len(row) for row in rows}
    assert (len(rows), len(starts)) == (3, 1)


def test_a_large_input_leaves_the_verdict_on_the_screen(screen, large):
    shown = terminal.report(replace(large, replay=("a.py",)), screen).plain
    lines = [line for line in shown.split("\n") if str(large.counterexample.file) not in line]
    assert len(shown.split("\n")) <= screen.height
    assert max(map(cell_len, lines)) <= screen.width
    assert "1201 1201" in shown
    assert str(large.counterexample.file) in shown
    assert not re.search(r"\d…|…\d", shown)


@pytest.mark.skipif(sys.platform == "win32", reason="the command is not folded there")
def test_a_folded_command_is_the_same_command(results):
    result = replace(
        results[0].with_diagnosis(Diagnosis()), replay=("my file.py", *results[0].replay)
    )
    narrow, whole = (
        terminal.report(result, s).plain.split("again")[1] for s in (Screen(60, 24), LOG)
    )
    assert "\\\n" in narrow
    assert shlex.split(narrow.replace("\\\n", "")) == shlex.split(whole)


@pytest.mark.needs("js")
def test_a_small_screen_keeps_the_cause_of_a_crash(save):
    result = stress.check(save("1697.js", "null.x"), case=(1, 2))
    assert "TypeError" in terminal.report(without_its_transcript(result), Screen(80, 24)).plain
