import os
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

from oracle.variant_files import named
from stress.hide_and_seek.domain import Plane
from stress.hide_and_seek.space import Space
from stress.inputs.source import Terms
from stress.model.progress import Phase, Progress
from stress.model.settings.effort import Effort
from stress.programs.engine import BatchCost
from stress.reports.progress import status

ONE_PAIR = "--solver=plus-first", "--case", 4, 6


def test_a_programs_output_cannot_drive_the_terminal(sullae, save):
    save("1697.py", r"print('\x1b[2J[bold]x[/bold]\r\u202e!')")
    output = sullae("1697.py").stdout
    assert r"\x1b[2J[bold]x[/bold]\r\u202e!" in output
    assert "\x1b" not in output


def test_a_cp949_console(sullae):
    ended = sullae(*ONE_PAIR, env={"PYTHONIOENCODING": "cp949"}, encoding="cp949")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "x plus-first" in ended.stdout
    assert "(-1)" in ended.stdout


def test_a_closed_pipe(sullae):
    reader, writer = os.pipe()
    os.close(reader)
    ended = sullae(*ONE_PAIR, "--junit=out.xml", stdout=writer)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert (sullae.folder / "out.xml").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_a_bar_and_colour(sullae, no_color, coloured, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    ours, theirs = os.openpty()
    settings = {"TERM": "xterm"} | no_color
    arguments = "--solver=dp", "--variant=1697", "--max=5"
    sullae.start(*arguments, env=settings, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs)
    os.close(theirs)
    screen = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:  # noqa: PTH123
        while chunk := terminal.read(4096):
            screen += chunk
    assert b"36 pairs, " in screen
    assert b"\x1b[2K" in screen
    assert (b"32m" in screen) == coloured


@pytest.mark.parametrize(
    ("rate", "rows", "words"),
    [
        (25, False, "25/s, 13 years left\n--max 38 would take about a minute"),
        (1_000_000, True, "1,000,000/s, 3 hours left\n--max 599 would take about a minute"),
    ],
)
def test_a_sweep_says_how_long_it_will_take(rate, rows, words):
    plane = Plane(Space(named(1697), 100_000))
    terms = Terms(batch_cost=BatchCost.UP_TO_ONE_RUN if rows else BatchCost.A_RUN_EACH)
    sweep = {"total": plane.total, "bound_for": partial(plane.bound_for, terms)}
    progress = Progress(Phase.SEARCHING, 500 + rate, 500, 1.0, **sweep)
    assert status(progress, Effort(mode="exhaustive")).endswith(words)
