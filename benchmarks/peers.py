"""Other ways to stress-test a program, each set up as favourably as it can be.

Each checks inputs for some seconds, and returns how many it checked and whether it found a failure.
For hide-and-seek, the generator and the reference that a user would have to write are tiny static C
programs, so that they cost a peer almost nothing.
"""

import os
import shlex
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis import strategies as st

import stress
from stress.model.limits import Limits
from stress.programs import languages
from stress.programs.builds.build import SourceCode
from stress.programs.languages import toolchain
from stress.programs.processes import scratch, system
from stress.storage import text

GENERATOR = """#include <stdio.h>
#include <sys/random.h>
int main() { unsigned r[2]; getrandom(r, 8, 0); printf("%u %u\\n", r[0] % 100001, r[1] % 100001); }
"""
REFERENCE = """#include <stdio.h>
int n, k;
int least(int a, int b) { return a < b ? a : b; }
int f(int x) {
    if (x <= n || x == 1) return x <= n ? n - x : 1;
    return x % 2 ? 1 + least(f(x - 1), f(x + 1)) : least(x - n, f(x / 2) + COST);
}
int main() { scanf("%d %d", &n, &k); printf("%d\\n", f(k)); }
"""


@cache
def static(code, compiler="gcc", suffix=".c", flags=()):
    folder = scratch.folder()
    (folder / f"main{suffix}").write_text(code, encoding="utf-8")
    flags += "-O2", "-static", "-w", "-DONLINE_JUDGE"
    toolchain.call((compiler, *flags, f"main{suffix}", "-lm"), folder)
    return str(folder / "a.out")


def command_for(path):
    """C and C++ are linked statically, as on the judge, which starts them soonest."""
    language, code = languages.of_file(path), text.read(path)
    if language.is_c_or_cpp:
        testlib = tuple(f"-I{each}/third_party/testlib" for each in path.resolve().parents)
        return [static(code, language.version[0], language.extensions[0], testlib)]
    return SourceCode(str(path), code, language.name).command(language.run, Limits(10, 1024))


def tools(variant):
    """The commands of the generator and the reference."""
    return [static(GENERATOR)], [static(REFERENCE.replace("COST", str(int(variant != "13549"))))]


def bash_loop(solution, generator, reference, seconds, checker=()):
    solution, generator, reference = map(shlex.join, (solution, generator, reference))
    is_equal = """read -rd '' a < got; read -rd '' b < want; [ "$a" = "$b" ]"""
    is_right = f"{shlex.join(checker)} in got want 2> said" if checker else is_equal
    loop = f"""while {generator} $((++seed)) > in; {solution} < in > got; {reference} < in > want
        echo input; {is_right}; do :; done"""
    return count_lines(["bash", "-c", loop], "input", seconds)


def oj():
    # oj asks the network for updates as it starts, unless this is stubbed.
    start = (
        "import onlinejudge_command.update_checking as u; u.run = lambda: True\n"
        "from onlinejudge_command.main import main; main()"
    )
    return os.environ.get("OJ_PYTHON", sys.executable), "-u", "-c", start


def online_judge_tools(solution, generator, reference, seconds):
    """It gives a generator no seed. A constant one costs it least, and repeats count for it."""
    hack = "--hack-expected", shlex.join(reference), "--hack-actual", shlex.join(solution)
    command = [*oj(), "generate-input", *hack, shlex.join([*generator, "1"])]
    return count_lines(command, "hack...", seconds)


def run_for(command, folder, seconds):
    """Whether the command ended in time."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = system.start(system.Launch(command, scratch.environment()), folder, **quiet)
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        system.end_tree(process.pid)
        process.wait()
        return False
    return True


def count_lines(command, marker, seconds):
    """Pairs, seconds from the first pair on, and whether the command stopped on a failure."""
    folder = scratch.folder()
    launch = system.Launch(command, scratch.environment())
    process = system.start(launch, folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    pairs, started, found = 0, None, True
    for line in process.stdout:
        if marker.encode() in line:
            pairs += started is not None
            started = started or time.monotonic()
            if time.monotonic() - started > seconds:
                found = False
                break
    if started is None:
        raise RuntimeError(f"{command[0]} checked nothing; see docs/benchmarks.md for the set-up")
    elapsed = time.monotonic() - started
    system.end_tree(process.pid)
    process.communicate()
    shutil.rmtree(folder)
    return pairs, elapsed, found


class TimeIsUp(BaseException):
    pass


def hypothesis(command, variant, seconds):
    seen, started = set(), time.monotonic()

    @settings(
        max_examples=10**9,
        database=None,
        deadline=None,
        verbosity=Verbosity.quiet,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 100_000), st.integers(0, 100_000))
    def agrees(n, k):
        if time.monotonic() - started > seconds:
            raise TimeIsUp
        seen.add((n, k))
        output = subprocess.run(command, input=b"%d %d\n" % (n, k), capture_output=True).stdout
        assert output.strip() == b"%d" % stress.answer(n, k, variant)

    try:
        agrees()
    except (TimeIsUp, Exception) as stop:
        return len(seen), time.monotonic() - started, not isinstance(stop, TimeIsUp)


def on_pairs(peer):
    return lambda command, variant, seconds: peer(command, *tools(variant), seconds)


ALL = {"bash": on_pairs(bash_loop), "oj": on_pairs(online_judge_tools), "Hypothesis": hypothesis}
os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(Path(scratch.root(), "hypothesis")))
