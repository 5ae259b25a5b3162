"""Whether failures at the limits are found, and what a pass there costs (docs/benchmarks.md)."""

import os
import shutil
from pathlib import Path
from statistics import median

import click
from bugs.writing import program
from slow import ALL

import stress
from stress.programs.processes import scratch

STAND_IN = Path(__file__).parent.parent / "tests/submissions/testlib.h"
VALIDATOR = """#include "testlib.h"
#include <bits/stdc++.h>
using namespace std;
int number(int low, int high, const char *name, char after) {
    int value = inf.readInt(low, high, name);
    inf.readChar(after);
    return value;
}
int main(int argc, char **argv) { registerValidation(argc, argv); BODY inf.readEof(); }
"""


def written(problem, testlib):
    """With a validator for testlib, which runs backwards, or else one in Python."""
    folder = scratch.folder()
    for role in "generator", "correct", "wrong", *([] if testlib else ["validator"]):
        (folder / f"{role}.py").write_text(program(getattr(problem, role)), encoding="utf-8")
    (folder / "right.py").write_text(f"{program(problem.correct)}pass\n", encoding="utf-8")
    if testlib:
        shutil.copy(testlib, folder / "testlib.h")
        (folder / "validator.cpp").write_text(VALIDATOR.replace("BODY", problem.testlib))
    return folder


def measured(problem, testlib):
    """The wrong one's result, and the seconds that large inputs add: at first, and then cached."""
    folder = written(problem, testlib)

    def check(name, **options):
        return stress.check(folder / name, folder, time_limit=1, cases=200, seed=1, **options)

    check("right.py", large=0)
    without, first, again = check("right.py", large=0), check("right.py"), check("right.py")
    assert first.large and first.passed and not first.thin, first  # noqa: PT018
    return check("wrong.py"), first.seconds - without.seconds, again.seconds - without.seconds


@click.command()
@click.option("--testlib", type=click.Path(exists=True), default=STAND_IN, help="A testlib.h.")
def main(testlib):
    os.environ["SULLAE_CACHE"] = str(scratch.folder())
    for way, header in ("backwards", testlib), ("stretched", None):
        rows = []
        for problem in ALL:
            rows.append(row := measured(problem, header))
            found = row[0].counterexample
            about = found.about_input if found else ""
            print(f"{way}  {problem.__name__:11} {row[0].verdict:14} {about}", flush=True)
        found = sum(not result.passed for result, _, _ in rows)
        first, again = (median(row[column] for row in rows) for column in (1, 2))
        print(f"{way}: {found} of {len(rows)} found; a pass takes {first:.1f} s more at first,")
        print(f"and {again:.1f} s more from the cache")


if __name__ == "__main__":
    main()
