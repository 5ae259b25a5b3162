"""The blog's two orders, against figures measured on its own program and on a separate port."""

import csv
from pathlib import Path

import numpy as np
import pytest

import stress
from oracle import checker
from oracle.variant_files import named
from stress.hide_and_seek import bundled
from stress.hide_and_seek.trace import traces

[PLUS_FIRST] = bundled.named("plus-first")


def wrong_ks(n, last):
    row = np.array(PLUS_FIRST.solve.row(n, last))[:, None]
    return np.flatnonzero(checker.wrong(named(13549), n, np.arange(last + 1), row)).tolist()


def test_plus_first_is_wrong_exactly_where_the_blogs_program_is():
    with Path(__file__).with_name("plus-first-64.tsv").open(encoding="ascii") as table:
        measured = {tuple(map(int, row.values())) for row in csv.DictReader(table, delimiter="\t")}
    up_to_100 = [(n, k) for n in range(101) for k in wrong_ks(n, 100)]
    wrong = (pair for pair in up_to_100 if max(pair) <= 64)
    assert {(*p, stress.answer(*p, 13549), PLUS_FIRST.solve(*p)) for p in wrong} == measured
    assert (len(measured), len(up_to_100)) == (36, 71)


def test_the_queues_on_4_6():
    plus, minus = traces(PLUS_FIRST, (4, 6))
    assert plus.steps[0].queue[:6] == [(5, 1), (3, 1), (9, 1), (7, 1), (17, 1), (15, 1)]
    assert minus.steps[0].queue[:6] == [(3, 1), (5, 1), (7, 1), (9, 1), (15, 1), (17, 1)]
    assert [trace.steps[-1].popped[-1] for trace in (plus, minus)] == [(6, 2), (6, 1)]
    assert [sum(len(step.popped) for step in trace.steps) for trace in (plus, minus)] == [242, 17]
    [late] = [step for step in plus.steps + minus.steps if step.too_late]
    assert (late.popped[0], late.too_late) == ((5, 1), ((6, 2), 1))


@pytest.mark.parametrize(("name", "failures"), [("plus-first", 13), ("minus-first", 0)])
@pytest.mark.without("hints")
def test_a_sweep_counts_the_same(name, failures):
    result = stress.check(name, mode="exhaustive", max=30, keep_going=True)
    assert (result.cases, result.failures) == (31 * 31, failures)
