"""Pairs a second and time to a counterexample, beside the peers (docs/benchmarks.md)."""

import json
import random
import statistics
import subprocess
import sys
import time
from functools import partial
from math import inf
from pathlib import Path

import click
import peers

from stress.checks.check import opened
from stress.hide_and_seek import bundled as solvers
from stress.hide_and_seek.space import Batch, singly
from stress.model.settings.options import Options
from stress.model.tally import Tally
from stress.problems.finding.recognise import recognise
from stress.problems.resolving import hide_and_seek
from stress.programs.processes import scratch
from stress.search import workers
from stress.search.runner import Budget, Runner

HERE = Path(__file__).parent
SWAPPED = HERE.parent / "examples/swapped_order.py"
PROGRAMS = [HERE.parent / "examples/distance_table.py", *sorted((HERE / "programs").glob("*.*"))]


def rate(target, seconds):
    """Distinct pairs a second, oracle and audits included, on uniform pairs as the peers draw."""
    with opened(target, 0) as check:
        return measure(target, check.problem, check.program, seconds)


def measure(target, problem, program, seconds):
    draw = random.Random(0).randint
    tally, high = Tally.like(problem.domain.coverage()), problem.domain.space.high
    rows = (Batch(draw(0, high), [(0, high + 1)], False, True) for _ in range(10**9))
    pairs = singly((draw(0, high), draw(0, high)) for _ in range(10**9))
    tuning = target.effort.tuning
    with workers.local(problem, program, target.effort.jobs, tally, tuning.workers) as pool:
        runner = Runner(problem, pool, tally, tuning.trust, lambda: None)
        for length in 1, seconds:  # The first second warms the servers.
            before, started = tally.coverage.cases, time.monotonic()
            plan = rows if program.engine == "whole rows" else pairs
            runner.run(*problem.sources, plan, frozenset(), Budget(length))
        elapsed = time.monotonic() - started
    return (tally.coverage.cases - before) / elapsed, program.engine


def throughput(files, seconds):
    print(f"| Program | Engine | {' | '.join(peers.ALL)} | Fresh | sullae | Ratio | Two jobs |")
    print("|---" * (6 + len(peers.ALL)) + "|")
    for file in files:
        variant = (recognise(file).names or ["13549"])[0]
        target, command = partial(hide_and_seek.resolve, file, variant), peers.command_for(file)
        runs = [peer(command, variant, seconds) for peer in peers.ALL.values()]
        theirs = [pairs / elapsed for pairs, elapsed, _ in runs]
        fresh, _ = rate(target(Options(jobs=1, engine="fresh")), seconds)
        (one, engine), (two, _) = (rate(target(Options(jobs=jobs)), seconds) for jobs in (1, 2))
        rates = " | ".join(f"{value:,.0f}" for value in (*theirs, fresh, one))
        ratios = f"{one / max(theirs):,.1f}× | {two / one:.2f}×"
        print(f"| {file.name} | {engine} | {rates} | {ratios} |", flush=True)


def default_run(file):
    """The whole command with one job: its start, its builds, the search and the sanitizers."""
    copy = scratch.folder() / f"13549{file.suffix}"
    theirs = max(
        n / s for n, s, _ in (p(peers.command_for(file), "13549", 3) for p in peers.ALL.values())
    )
    copy.write_text(f"{file.read_text()}// {time.time()}\n")
    for builds in "with its builds", "from the cache":
        started, command = (
            time.monotonic(),
            [sys.executable, "-m", "stress", copy, "--jobs=1", "--json"],
        )
        [result] = json.loads(subprocess.run(command, capture_output=True).stdout)["results"]
        ours = result["cases"] / (time.monotonic() - started)
        print(f"{file.name}, a default run {builds}: {ours / theirs:.1f}× the fastest peer")


def bundled(seconds):
    for name in "bfs", "minus-first", "zero-one-bfs", "dijkstra":
        [solver] = solvers.named(name)
        row = (
            100_001
            / rate(hide_and_seek.resolve(solver, solver.variant, Options(jobs=1)), seconds)[0]
        )
        started = time.monotonic()
        for n in range(5000, 100_000, 10_000):
            solver.solve(n, inf)
        search = (time.monotonic() - started) / 10
        print(f"{name}: a checked row takes {row * 1000:.0f} ms, {row / search:.2f}× a full search")


def wall(*arguments):
    times = []
    for seed in range(7):
        started = time.monotonic()
        command = [sys.executable, "-m", "stress", *map(str, arguments), "--seed", str(seed)]
        subprocess.run(command, capture_output=True)
        times.append(time.monotonic() - started)
    return statistics.median(times)


def counterexample(patience):
    print(f"--help: {wall('--help'):.2f} s")
    print(f"swapped order, sullae: 4 6 in {wall(SWAPPED, '--variant=13549', '--repair=0'):.2f} s")
    for name, peer in peers.ALL.items():
        pairs, elapsed, found = peer(peers.command_for(SWAPPED), "13549", patience)
        outcome = "a failure" if found else "nothing"
        print(f"swapped order, {name}: {outcome} in {elapsed:.1f} s and {pairs} pairs")


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--seconds", default=3.0, help="For each measurement of a rate.")
def main(files, seconds):
    """Measure FILES, which are right solutions to 1697 or 13549; with none, measure everything."""
    throughput(files or PROGRAMS, seconds)
    if not files:
        default_run(HERE / "programs/search.cpp")
        bundled(seconds)
        counterexample(patience=15)


if __name__ == "__main__":
    main()
