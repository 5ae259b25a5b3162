"""The benchmarks reach into the package, so a change there must not break them unseen."""

import subprocess
import sys
from pathlib import Path

import pytest

TRIAL = """
import any_problem, checkers, first_run, functions, games
import limits, peers, recall, repairs, shrinking, speed

print(peers.bash_loop(["echo"], ["echo"], ["echo"], 0.01)[0] > 0)
print(peers.run_for(["true"], peers.scratch.folder(), 60))
target = speed.hide_and_seek.resolve(speed.SWAPPED, "13549", speed.Options(jobs=1))
print(speed.rate(target, 0.01)[1])
with recall.searching(target) as (finds, _):
    print(finds(recall.singly([(4, 6)]), recall.FEW))
print(len(list(limits.written(limits.ALL[0], None).iterdir())))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the peers need bash")
def test_their_parts_run():
    folder = Path(__file__).parent.parent / "benchmarks"
    ran = subprocess.run([sys.executable, "-c", TRIAL], cwd=folder, capture_output=True, text=True)
    printed = ["True", "True", "whole rows", "True", "5"]
    assert (ran.stderr, ran.stdout.splitlines()) == ("", printed)
