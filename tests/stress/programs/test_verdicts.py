"""The judge's verdicts, and what is left behind."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import stress
from stress.programs.processes import system

pytestmark = pytest.mark.without("hints", "the line", "a second try")

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
SPAWN = (
    "import subprocess, sys, os, time\n"
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'],"
    " start_new_session=True)\n"
    "open({log!r}, 'a').write(f'{{os.getpid()}} {{child.pid}} ')\n"
    "time.sleep(600)"
)


@pytest.mark.parametrize(
    ("code", "verdict", "reason"),
    [
        ("while True: pass", "time-limit", "CPU time"),
        ("import time; time.sleep(600)", "time-limit", "slept or waited"),
        ("hoard = []\nwhile True: hoard.append(b'x' * 10**6)", "memory-limit", "100 MB"),
        ("hoard = [0] * 10**15", "memory-limit", "out of memory"),
        ("while True: print('x' * 10**5)", "output-limit", "8 MB"),
        ("print(0); exit(3)", "runtime-error", "exit status 3"),
        ("input(); input()", "runtime-error", "exit status 1"),
        pytest.param("import os; os.abort()", "runtime-error", "SIGABRT", marks=unix),
        ("pass", "wrong-answer", ""),
    ],
)
@pytest.mark.parametrize("engine", ["auto", "fresh"])
def test_a_verdict_that_starts_at_a_later_pair(code, verdict, reason, engine, save):
    body = code.replace("\n", "\n    ")
    source = f"n, k = map(int, input().split())\nif n == 1:\n    {body}\nelse:\n    print(k - n)"
    limit = 0.3 if verdict == "time-limit" else None
    options = {"engine": engine, "time_limit": limit, "memory_limit": 100, "max": 1, "cases": 4}
    found = stress.check(save("1697.py", source), **options).counterexample
    assert (found.verdict, found.pair, found.minimal) == (verdict, (1, 0), "proved")
    assert reason in found.reason


def test_a_flood_on_stderr_keeps_its_start(save, tune):
    tune("processes", error_bytes=80_000)
    flood = "import os, time\nfor _ in range(4): os.write(2, b'x' * 99_999); time.sleep(0.1)"
    flood += "\nos.write(2, b'x')"
    assert set(stress.check(save("1697.py", flood), case=(0, 0)).ran.transcript.errors) == {"x"}


def test_limits_take_the_languages_multiplier_unless_given(save, programs):
    file = save("13549.py", programs["right.py"])
    assert stress.check(file, cases=1).costs.time_limit == 2 * 3 + 2
    assert stress.check(file, cases=1, time_limit=5).costs.time_limit == 5


def test_a_crash_shows_the_users_own_line(save):
    errors = stress.check(save("풀이 1697.py", "x = []\nx[1] = 2\n")).counterexample.errors
    assert 'File "풀이 1697.py", line 2' in errors
    assert "x[1] = 2" in errors


@pytest.mark.without("a second try")
def test_timing_out_everywhere_is_not_shrunk_step_by_step(save, tmp_path):
    log = tmp_path / "runs"
    file = save("1697.py", f"open({str(log)!r}, 'a').write(input() + ',')\nwhile True: pass")
    assert stress.check(file, time_limit=0.3, jobs=1).verdict == "time-limit"
    assert log.read_text().replace("5 17,", "") == "0 0," * 2  # Once more to find the line.


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_waiting_for_a_core_is_not_time_used(save):
    """Eight programs share one core, so each takes several limits by the clock."""
    core = min(os.sched_getaffinity(0))
    work = f"import os, time\nos.sched_setaffinity(0, [{core}])\n"
    file = save("1697.py", work + "while time.process_time() < 0.15: pass\nprint(0)")
    with ThreadPoolExecutor(8) as threads:
        results = threads.map(lambda _: stress.check(file, cases=1, time_limit=0.4), range(8))
    assert all(result.passed for result in results)


def test_output_that_changes_between_runs(save):
    result = stress.check(save("1697.py", "import os\nprint(os.urandom(8).hex())"))
    assert result.counterexample.unsteady


def test_each_run_has_an_empty_folder_and_a_small_environment(save, programs, monkeypatch):
    monkeypatch.setenv("SECRET_TOKEN", "1")
    probe = (
        "import os\nassert not os.listdir() and 'SECRET_TOKEN' not in os.environ\nopen('x', 'w')\n"
    )
    result = stress.check(save("13549.py", probe + programs["right.py"]), cases=10, jobs=1)
    assert result.passed
    assert "differed" not in result.how.fallback


def test_a_limit_ends_the_whole_tree(save, tmp_path, eventually, is_gone):
    log = tmp_path / "pids"
    file = save("1697.py", SPAWN.format(log=str(log)))
    assert stress.check(file, case=(0, 0), time_limit=0.5).verdict == "time-limit"
    assert eventually(lambda: all(is_gone(int(pid)) for pid in log.read_text().split()))


@unix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals and no fork")
def test_nothing_outlives_us(name, sullae, save, programs, tmp_path, eventually, is_gone):
    log, temporary = save("pids", ""), tmp_path / "temporary"
    temporary.mkdir()
    stall = SPAWN.format(log=str(log)).replace("\n", "\n    ")
    save("13549.py", f"{programs['right.py']}if n == 2:\n    {stall}")
    arguments = "13549.py", "--mode=exhaustive", "--time-limit=600", "--jobs=1"
    process = sullae.start(*arguments, env={"TMPDIR": str(temporary)})
    eventually(log.read_text)
    time.sleep(0.3)  # For the pairs before the stall to be taken in.
    family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
    process.send_signal(getattr(signal, name))
    output, errors = process.communicate()
    assert eventually(lambda: all(map(is_gone, family)) and not any(temporary.iterdir()))
    assert "Traceback" not in errors
    if name == "SIGINT":
        assert process.returncode == 130
        assert "interrupted" in output
        assert "all pairs up to" in output


def test_a_full_disk_is_not_the_programs_fault(save, programs, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    result = stress.check(save("13549.py", programs["right.py"] + "# unbuilt"))
    assert result.verdict == "error"
    assert "is full" in result.message


@pytest.mark.needs("c")
@pytest.mark.parametrize(("limit", "verdict"), [(16, "memory-limit"), (32, "pass")])
def test_a_brief_peak_counts_although_we_are_larger_than_the_limit(limit, verdict, save, programs):
    touch = (
        "static volatile char cells[24 << 20];\nfor (n = 0; n < 24 << 20; n += 999) cells[n] = 1;"
    )
    file = save("13549.c", programs["right.c"].replace("scanf(", touch + "scanf("))
    assert stress.check(file, case=(5, 17), memory_limit=limit).verdict == verdict


@pytest.mark.needs("c")
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a bare program can be larger")
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("", None),
        ("static volatile char a[5 << 20]; for (k = 0; k < 5 << 20; k++) a[k] = 1;", "4 MB"),
        ('fputs("mine", stderr); *(volatile int *) 0 = 1;', "SIGSEGV"),
        ("return 255;", "exit status 255"),
    ],
)
def test_under_a_small_limit_only_the_programs_own_memory_counts(line, reason, save, programs):
    file = save("13549.c", programs["right.c"].replace("    scanf(", f"{line}\nscanf("))
    result = stress.check(file, case=(5, 17), memory_limit=4)
    assert result.passed if reason is None else reason in result.counterexample.reason
    assert result.ran.transcript.errors == ("mine" if "mine" in line else "")


def test_our_own_dependencies_are_not_importable(save, programs):
    file = save("13549.py", "from numpy import inf\n" + programs["right.py"])
    assert "No module named 'numpy'" in stress.check(file).counterexample.errors


@unix
@pytest.mark.parametrize("kind", ["file", "function"])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals and no fork")
def test_one_kill_from_outside_is_not_the_programs_fault(kind, save):
    once = str(save("once", ""))

    def function(n, k):
        if Path(once).exists():
            Path(once).unlink()
            os.kill(os.getpid(), 9)
        return 4

    code = f"import os\nif os.path.exists({once!r}): os.unlink({once!r}); os.kill(os.getpid(), 9)\n"
    candidate = function if kind == "function" else save("1697.py", code + "print(4)")
    assert stress.check(candidate, 1697, case=(5, 17)).passed
    assert not Path(once).exists()


def test_a_blocked_program_is_stopped_where_every_process_is_running(trust, monkeypatch, tune):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    tune("processes", blocked_seconds=0.5)
    result = stress.check(trust / "1697_blocks.py", case=(5, 17), time_limit=0.2)
    assert result.verdict == "time-limit"


@unix
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals and no fork")
def test_limits_hold_after_a_fork(save):
    save("1697.py", "while True: pass")
    script = """import multiprocessing, stress, stress.explain.place
stress.explain.place.located = lambda problem, program, result: result
def verdict(_):
    return str(stress.check("1697.py", case=(0, 0), time_limit=0.2).verdict)
print(verdict(0))
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(verdict, [0, 1]))
print(verdict(0))"""
    file = save("script.py", script)
    output = subprocess.check_output([sys.executable, file], cwd=file.parent, timeout=100)
    assert output.split() == [b"time-limit"] * 4


@pytest.mark.needs("java")
@pytest.mark.parametrize("megabytes", [1, 10, 10**12])
def test_a_memory_limit_that_the_jvm_cannot_start_with(megabytes, save, programs):
    result = stress.check(save("13549.java", programs["right.java"]), memory_limit=megabytes)
    assert (result.verdict, result.exit_status) == ("error", 2)
    assert result.message.startswith("java cannot start with a memory limit")


def test_the_longest_right_path_is_inside_the_output_limit(save):
    variant = save("down.toml", "range = [0, 2_000_000]\nmoves = [{ b = -1 }]\nasks = 'path'")
    source = "n, k = map(int, input().split())\nprint(n - k, *range(n, k - 1, -1))"
    assert stress.check(save("down.py", source), variant, case=(2_000_000, 0)).passed


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak as Linux gives it")
@pytest.mark.parametrize(("moves", "megabytes"), [(2, 300), (16, 500)])
def test_confirming_on_the_longest_line_takes_little_memory(moves, megabytes, save, trust):
    steps = ", ".join(f"{{ b = {(-1) ** i * 8 * i}, cost = {i} }}" for i in range(1, moves + 1))
    variant = save("long.toml", f"range = [0, 2_000_000]\nmoves = [{steps}]")
    code = (
        "import stress, sys\n"
        "print(stress.check(*sys.argv[1:], case=(0, 1)).counterexample.expected)\n"
        "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
    )
    command = [sys.executable, "-c", code, trust / "prints_zero.py", variant]
    expected, kilobytes = subprocess.check_output(command).split()
    assert expected == b"-1"
    assert int(kilobytes) < megabytes * 1024


@pytest.mark.skipif(sys.platform == "win32", reason="there memory is only sampled")
def test_a_run_keeps_its_peak_memory(save, programs):
    file = save("13549.py", "table = b'x' * 30 * 2**20\n" + programs["right.py"])
    assert 30 < stress.check(file, case=(5, 17), memory_limit=50).ran.transcript.memory / 2**20 < 50


@unix
def test_a_program_starts_once_nobody_has_it_open_for_writing(tmp_path):
    """A child of another thread keeps our files open until it has started its own program."""
    program = Path(shutil.copy(shutil.which("true"), tmp_path))
    threading.Timer(0.1, (writer := program.open("ab")).close).start()
    assert system.start(system.Launch([str(program)], {}), tmp_path).wait() == 0
    writer.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_limit_on_the_size_of_files_is_not_the_programs_fault(save):
    file = save("1697.py", "print(' ' * 300_000, end='', flush=True)\nprint(0)")
    command = ["sh", "-c", 'ulimit -f 200; exec "$@"', "sh", sys.executable, "-m", "stress"]
    ended = subprocess.run([*command, file, "--case", "1", "1"], capture_output=True, text=True)
    assert (ended.returncode, "ulimit -f" in ended.stderr) == (2, True)
