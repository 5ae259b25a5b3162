"""Run a Python program that has passed under other hash seeds, which change the order of sets."""

import time
from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from stress.inputs.source import Terms, opening_inputs
from stress.model import gaps
from stress.model.evidence import SHOWN, Finding
from stress.model.input import Input
from stress.model.ruling import Ruling
from stress.model.tally import AnyTally
from stress.programs.engines import session
from stress.programs.program import Program
from stress.search.job import Job


def at_a_pass(
    job: Job, program: Program, terms: Terms, tally: AnyTally, remembered: list[Input]
) -> Ruling | None:
    """After a pass, look for a failure under other hash seeds, and note that in the tally.

    This runs the inputs that failed in earlier runs, and then the opening from its smallest up.
    """
    if not program.hash_seeds:
        return None
    opening = opening_inputs(job.problem.sources, terms) if tally.has_opened else ()
    judged = sorted((each for each in opening if each in tally.coverage), key=lambda e: e.rank)
    inputs = {each.key: each for each in (*remembered, *judged)}
    return under_other_hash_seeds(job, program, list(inputs.values()), tally)


def under_other_hash_seeds(
    job: Job, program: Program, inputs: Sequence[Input], tally: AnyTally
) -> Ruling | None:
    outputs: dict[Hashable, str] = {}
    finding: Finding = SHOWN
    for ruling in _reseeded(job, program, inputs):
        if ruling.failed:
            return ruling
        output = ruling.run.output
        if ruling.unchecked and outputs.setdefault(ruling.given.key, output) != output:
            finding = gaps.DEPENDS_ON_SET_ORDER
    tally.set_order = finding if inputs else None
    return None


def _reseeded(job: Job, program: Program, inputs: Sequence[Input]) -> Iterator[Ruling]:
    judge = job.problem.judge
    tuning = job.effort.tuning.hash_seeds
    turns = range(1, len(program.hash_seeds))
    seconds = 0.0
    with session.borrow(program) as running:
        for running.turn in turns:
            for given in inputs[: tuning.smallest_inputs]:
                ruling = judge.rule_again(running, given)
                yield ruling
                seconds += ruling.run.seconds or 0
            if running.turn >= tuning.fewest_seeds and seconds > tuning.cpu_seconds:
                return
        deadline = time.monotonic() + tuning.seconds_for_other_inputs
        for running.turn, given in product(turns, inputs[tuning.smallest_inputs :]):
            if time.monotonic() >= deadline:
                return
            yield judge.rule_again(running, given)
