"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

import stress
from stress.checks.examine import examine
from stress.model.settings.options import Options
from stress.problems.resolving.hide_and_seek import resolve_named_solvers

pytestmark = pytest.mark.without("hints")


@pytest.fixture
def cluster(tmp_path, eventually):
    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1"]
            command += "--no-dashboard", "--dashboard-address=127.0.0.1:0"
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        scheduler = dask("scheduler", "--port=0", f"--scheduler-file={file}")
        worker = "worker", f"--scheduler-file={file}", "--nthreads=1", "--no-nanny"
        processes = [dask(*worker, f"--local-directory={tmp_path}") for _ in range(2)]
        eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        yield json.loads(file.read_text())["address"], [scheduler, *processes]


def test_work_travels_whole_and_killing_a_worker_changes_no_count(
    cluster, sullae, save, programs, examples, eventually
):
    address, processes = cluster
    generated = examples / "running_sum.py", examples / "largest_sum"
    found = stress.check(*generated, scheduler=address, cases=150).counterexample
    assert found.input.startswith("2\n")

    file = save("13549.py", programs["swapped_order.py"])
    sweep = "--mode=exhaustive", "--max=30", "--keep-going", "--json"
    run = sullae.start(file, *sweep, f"--scheduler={address}")

    def at_work(process):
        seen = (each.info for each in psutil.process_iter(["ppid", "cmdline"]))
        return any(x["ppid"] == process.pid and "rows.server" in str(x["cmdline"]) for x in seen)

    victim = eventually(lambda: next(filter(at_work, processes), None))
    file.unlink()  # The source travels with the work.
    victim.kill()
    assert run.poll() is None
    [result] = json.loads(run.communicate()[0])["results"]
    assert (result["cases"], result["failures"]) == (31 * 31, 13)


def test_an_unreachable_scheduler(tune):
    tune("workers", connect_seconds=0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        message = stress.check("dp", 1697, scheduler=address).message
    assert message == f"no Dask scheduler answers at {address}"


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster] extra" in stress.check("dp", 1697, scheduler="tcp://127.0.0.1:1").message


@pytest.mark.parametrize("lost", ["scheduler", "last worker"])
def test_losing_the_cluster_ends_with_the_checkpoint_saved(lost, cluster, tune, tmp_path):
    tune("workers", lost_seconds=2)
    address, processes = cluster
    sweep = {"mode": "exhaustive", "checkpoint": str(tmp_path / "sweep.db")}

    def kill(progress):
        if progress.cases:
            for process in processes[:1] if lost == "scheduler" else processes[1:]:
                process.kill()

    [target] = resolve_named_solvers("dp", 1697, Options(scheduler=address, **sweep))
    result = examine(target, kill)
    assert result.exit_status == 2
    assert lost in result.message
    assert "lost" in result.message
    assert stress.check("dp", 1697, cases=1, **sweep).cases == result.cases + 1 > 1
