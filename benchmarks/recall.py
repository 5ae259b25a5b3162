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
from solvers.mistakes import CATALOGUE
from stress import text
from stress.candidates import session
from stress.candidates.processes import scratch
from stress.diagnosis import behaviour, imitate
from stress.options import Options
from stress.recognise import recognise
from stress.search import opening, plan, workers
from stress.search.families import Space
from stress.search.runner import Budget, Runner
from stress.search.tally import Tally
from stress.target import Target
from stress.verdict import CompileError, Verdict

ROOT = Path(__file__).parent.parent
PROGRAMS = [ROOT / "examples/distance_table.py", ROOT / "benchmarks/programs/stops_at_k.py"]
FEW = Budget(cases=200)
AS_A_FILE = """import sys
sys.path.append({root!r})
from solvers.mistakes import CATALOGUE
from stress.candidates.function_server import printed
print(printed(CATALOGUE[{index}].solve(*map(int, input().split()))))
"""


@contextmanager
def searching(target, **options):
    """`finds(plan, budget)` says whether the plan meets a failure. Nothing is shrunk."""
    options = Options(**options)
    candidate, space = target.load(options), target.space(options)
    with workers.start(candidate, options) as pool:

        def finds(stretches, budget):
            runner = Runner(space, pool, Tally.of(space.variant), lambda: None)
            return bool(runner.run(stretches, frozenset(Verdict), budget))

        yield finds, candidate
    session.release(candidate.key)


def saved(source, variant):
    file = scratch.folder() / "program.py"
    file.write_text(source, encoding="utf-8")
    return Target.of(file, variant)


def uniform(variant, number):
    draw = partial(random.Random(number).randint, variant.low, variant.high)
    return plan.singly((draw(), draw()) for _ in range(FEW.cases))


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
    drawn = plan.singly(hypothesis_pairs(variant, number))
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
        bundled = Target.of(solver, None)
        variant = bundled.variant
        file = saved(AS_A_FILE.format(root=str(ROOT), index=index), solver.variant)
        limit = 0.5 if solver.mistake.verdict == "time-limit" else None
        result = stress.check(file.what, solver.variant, time_limit=limit)
        counts = [result.verdict, str(result.counterexample and result.counterexample.pair)]
        with searching(bundled, engine="fresh", time_limit=limit) as (finds, _):
            found = [peers_find(finds, variant, number) for number in range(peer_seeds)]
        counts += (f"{sum(column)}/{peer_seeds}" for column in zip(*found, strict=True))
        print(f"| `{solver.name}` | {' | '.join(counts)} |")


def thorough(space, rows):
    """Whole rows at both ends, the middle and at random; without rows, a box and long strides."""
    half, draw = space.high // 2, random.Random(0).randint
    ns = [*range(12), half - 1, half, half + 1, space.high - 1, space.high]
    ns += (draw(0, 10**digits) for digits in (2, 3, 4, 5))
    if rows:
        return (plan.Batch(n, [(0, space.high + 1)], thorough=False) for n in ns)
    return chain(plan.box(Space(space.variant, 12), rows), plan.singly(product(ns[::3], ns[11:])))


def hint_holds(target, candidate, solver):
    """Whether the program and the named mistake agree on 100 pairs that the hint did not use."""
    pairs = islice(plan.drawn(Space(target.variant, 2000), seed=99), 100)
    with session.borrow(candidate) as engines:
        programs = (lambda pair: engines.probe(*pair)), partial(imitate, solver)
        return all(
            behaviour(target.variant, programs[0], (n, k))
            == behaviour(target.variant, programs[1], (n, k))
            for n, k, *_ in pairs
        )


@main.command(name="mutants")
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--hints", is_flag=True, help="Also diagnose each wrong answer, and test the hint.")
def mutated(files, hints):
    """Mutants of FILES, which are right Python solutions to 1697 or 13549."""
    counts = Counter()
    for file in files or PROGRAMS:
        name = (recognise(file).names or ["13549"])[0]
        for number, source in enumerate(dict.fromkeys(mutants.of(text.read(file)))):
            target, counts["mutants"] = saved(source, name), counts["mutants"] + 1
            space = Space(target.variant, target.variant.high)
            try:
                with searching(target, time_limit=1, memory_limit=256) as (finds, candidate):
                    if not finds(thorough(space, candidate.rows), Budget()):
                        continue
                    counts["wrong"] += 1
                    found = finds(plan.singly(opening.pairs(space)), Budget())
                    peers = peers_find(finds, space.variant, number % 20)
                    counts.update(dict(zip(("uniform", "Hypothesis"), peers, strict=True)))
                    counts["sullae"] += found
                    if not found:
                        print(f"missed:\n{source}\n")
                    if hints:
                        options = {"time_limit": 1, "memory_limit": 256, "cases": 60, "seed": 0}
                        if like := stress.check(target.what, name, **options).diagnosis.like:
                            holds = hint_holds(target, candidate, like)
                            counts["hints that hold" if holds else "hints that do not"] += 1
                            print(f"hint {like.name}, holds: {holds}\n{source}\n")
            except CompileError:
                continue
        print(file.name, {label: int(count) for label, count in counts.items()})


if __name__ == "__main__":
    main()
