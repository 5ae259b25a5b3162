"""How many bugs the search finds with few pairs, and how often a hint is right.

The method and the figures are in docs/benchmarks.md.
"""

import random
import sys
from collections import Counter
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain, islice, product
from pathlib import Path

import click
import mutants
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

import stress
from oracle.variant_files import named
from solvers.mistakes import CATALOGUE
from stress.checks.check import opened
from stress.hide_and_seek import bundled, opening, plan
from stress.hide_and_seek.diagnosis import behaviour, imitate
from stress.hide_and_seek.source import as_runs
from stress.hide_and_seek.space import Batch, Space, singly
from stress.inputs.source import Terms
from stress.model.run import Request
from stress.model.settings.options import Options
from stress.model.tally import Tally
from stress.model.verdict import ANY_VERDICT, CompileError
from stress.problems.finding.recognise import recognise
from stress.problems.resolving import hide_and_seek
from stress.programs.engines import session
from stress.programs.processes import scratch
from stress.search import workers
from stress.search.runner import Budget, Runner

ROOT = Path(__file__).parent.parent
PROGRAMS = [ROOT / "examples/distance_table.py", ROOT / "benchmarks/programs/stops_at_k.py"]
FEW = Budget(cases=200)
AS_A_FILE = """import sys
sys.path.append({root!r})
from solvers.mistakes import CATALOGUE
from stress.hide_and_seek.callers import printed
print(printed(CATALOGUE[{index}].solve(*map(int, input().split()))))
"""


@contextmanager
def searching(target):
    """`finds(plan, budget)` says whether the plan meets a failure. Nothing is shrunk."""

    def finds(batches, budget):
        tally, terms = Tally.like(problem.domain.coverage()), Terms(batch_cost=program.batch_cost)
        tuning = target.effort.tuning
        with workers.local(problem, program, target.effort.jobs, tally, tuning.workers) as pool:
            runner = Runner(problem, pool, tally, tuning.trust, lambda: None)
            return bool(runner.run(*problem.sources, as_runs(terms, batches), ANY_VERDICT, budget))

    with opened(target, 0) as check:
        problem, program = check.problem, check.program
        yield finds, program


def saved(source):
    file = scratch.folder() / "program.py"
    file.write_text(source, encoding="utf-8")
    return file


def uniform(variant, number):
    draw = partial(random.Random(number).randint, variant.low, variant.high)
    return singly((draw(), draw()) for _ in range(FEW.cases))


@cache
def hypothesis_pairs(variant, number):
    pairs, positions = [], st.integers(variant.low, variant.high)
    quiet = {"database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}

    @seed(number)
    @settings(max_examples=FEW.cases, phases=[Phase.generate], **quiet)
    @given(positions, positions)
    def collect(n, k):
        pairs.append((n, k))

    collect()
    return pairs


def peers_find(finds, variant, number):
    drawn = singly(hypothesis_pairs(variant, number))
    return finds(uniform(variant, number), FEW), finds(drawn, FEW)


@click.group()
def main():
    sys.stdout.reconfigure(line_buffering=True)


@main.command()
@click.argument("names", nargs=-1)
@click.option("--peer-seeds", default=3)
def catalogue(names, peer_seeds):
    """A default run of each mistake, or those in NAMES, as a file; and the peers on 200 pairs."""
    print("| Mistake | Verdict | Pair | Uniform | Hypothesis |\n" + "|---" * 5 + "|")
    for index, solver in enumerate(CATALOGUE):
        if names and solver.name not in names:
            continue
        variant = named(solver.variant)
        file = saved(AS_A_FILE.format(root=str(ROOT), index=index))
        limit = 0.5 if solver.mistake.verdict == "time-limit" else None
        result = stress.check(file, solver.variant, time_limit=limit)
        counts = [result.verdict, str(result.counterexample and result.counterexample.pair)]
        options = Options(engine="fresh", time_limit=limit)
        with searching(hide_and_seek.resolve(solver, solver.variant, options)) as (finds, _):
            found = [peers_find(finds, variant, number) for number in range(peer_seeds)]
        counts += (f"{sum(column)}/{peer_seeds}" for column in zip(*found, strict=True))
        print(f"| `{solver.name}` | {' | '.join(counts)} |")


def thorough(space, rows):
    """Whole rows at both ends, the middle and at random; without rows, a box and long strides."""
    half, draw = space.high // 2, random.Random(0).randint
    ns = [*range(12), half - 1, half, half + 1, space.high - 1, space.high]
    ns += (draw(0, 10**digits) for digits in (2, 3, 4, 5))
    if rows:
        return (Batch(n, [(0, space.high + 1)], thorough=False) for n in ns)
    return chain(plan.box(Space(space.variant, 12), rows), singly(product(ns[::3], ns[11:])))


def hint_holds(variant, program, solver):
    """Whether the program and the named mistake agree on 100 pairs that the hint did not use."""
    with session.borrow(program) as running:
        probes = (
            (lambda pair: running.run_fresh(Request("{} {}".format(*pair)))),
            partial(imitate, solver),
        )
        return all(
            behaviour(variant, probes[0], pair) == behaviour(variant, probes[1], pair)
            for pair in islice(plan.drawn(Space(variant, 2000), seed=99), 100)
        )


@main.command(name="mutants")
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--hints", is_flag=True, help="Also diagnose each wrong answer, and test the hint.")
def mutated(files, hints):
    """Mutants of FILES, which are right Python solutions to 1697 or 13549."""
    counts = Counter()
    for file in files or PROGRAMS:
        name = (recognise(file).names or ["13549"])[0]
        for number, source in enumerate(mutants.of(file, most=50)):
            mutant, counts["mutants"] = saved(source), counts["mutants"] + 1
            space = Space(named(name), named(name).high)
            target = hide_and_seek.resolve(mutant, name, Options(time_limit=1, memory_limit=256))
            try:
                with searching(target) as (finds, program):
                    if not finds(thorough(space, bool(program.fast)), Budget()):
                        continue
                    counts["wrong"] += 1
                    found = finds(singly(opening.pairs(space)), Budget())
                    peers = peers_find(finds, space.variant, number % 20)
                    counts.update(dict(zip(("uniform", "Hypothesis"), peers, strict=True)))
                    counts["sullae"] += found
                    if not found:
                        print(f"missed:\n{source}\n")
                    if hints:
                        options = {"time_limit": 1, "memory_limit": 256, "cases": 60, "seed": 0}
                        if like := stress.check(mutant, name, **options).explanation.behaves_like:
                            holds = hint_holds(space.variant, program, *bundled.named(like))
                            counts["hints that hold" if holds else "hints that do not"] += 1
                            print(f"hint {like}, holds: {holds}\n{source}\n")
            except CompileError:
                continue
        print(file.name, {label: int(count) for label, count in counts.items()})


if __name__ == "__main__":
    main()
