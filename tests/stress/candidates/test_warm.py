"""A warm engine gives what a fresh process gives, or no answer."""

from contextlib import closing

import numpy as np
import pytest

from oracle.variant_files import named
from stress.candidates.build import Source
from stress.candidates.fresh import Fresh
from stress.candidates.processes.watchdog import Limits
from stress.candidates.warm import KINDS, Warm

# K chooses how each program ends: 0 plainly, 1 by exit(0), 2 with output unflushed, 3 by a crash,
# 4 by exit(1), 5 by printing without end, and 6 plainly again. State must never carry over.
PROGRAMS = {
    "c++": """#include <cstdio>
#include <cstdlib>
#include <unistd.h>
int runs, n, k, scanned = scanf("%d %d", &n, &k);
struct Last { ~Last() { puts("destroyed"); } } last;
int main() {
    printf("%d %d\\n", ++runs, n);
    if (k == 1) exit(0);
    if (k == 2) _exit(0);
    if (k == 3) abort();
    while (k == 5) printf("%99999d", k);
    return k == 4;
}""",
    "java": """import java.io.*;
public class Main {
    static int runs;
    static class Inner { static int runs; }
    public static void main(String[] a) throws IOException {
        String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
        int k = Integer.parseInt(words[1]);
        System.out.print(++runs + " " + ++Inner.runs + " " + words[0]);
        PrintWriter buffered = new PrintWriter(System.out);
        buffered.print("end");
        try { if (k == 1) System.exit(0); } finally { System.out.print("finally"); }
        if (k == 2) { System.out.write('x'); return; }
        if (k == 3) throw new IllegalStateException();
        if (k == 4) System.exit(1);
        while (k == 5) System.out.print("x".repeat(99999));
        buffered.close();
    }
}""",
    "javascript": """const lines = require("readline").createInterface({ input: process.stdin });
let n, k;
lines.on("line", (line) => { [n, k] = line.split(" ").map(Number); lines.close(); })
  .on("close", () => {
    Math.runs = (Math.runs ?? 0) + 1;
    leaked = [n, "%d", -0];
    console.log(Math.runs, leaked);
    if (k === 1) process.exit();
    if (k === 2) return;
    if (k === 3) null.x;
    if (k === 4) process.exitCode = 1;
    if (k === 5) process.stdout.write("x".repeat(9e6));
    process.stdout.write("end");
  });""",
}


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.needs(n)) for n in PROGRAMS])
def test_it_equals_a_fresh_process(name):
    if name not in KINDS:
        pytest.skip("this system has no warm engine for it")
    source, ks = Source("program", PROGRAMS[name], name), np.arange(7)
    assert not KINDS[name].objection(source)
    arguments = source, named(1697), Limits(20, 512)
    with closing(Warm(*arguments)) as warm, closing(Fresh.of_source(*arguments)) as fresh:
        quick = [reply.result for reply in warm.answer(9, ks)]
        slow = [reply.result for reply in fresh.answer(9, ks)]
    assert [bool(outcome.fault) for outcome in slow] == [3 <= k <= 5 for k in ks]
    assert [o and o.output for o in quick] == [None if o.fault else o.output for o in slow]


@pytest.mark.parametrize(
    ("name", "text", "objection"),
    [("java", "\nnew Thread(search)", "line 2 uses Thread"), ("javascript", "async", "uses async")],
)
def test_what_could_escape_the_shim_is_named(name, text, objection):
    assert objection in KINDS[name].objection(Source("program", text, name))


def answers(text, limits, ks):
    if "c" not in KINDS:
        pytest.skip("this system has no warm engine for C")
    with closing(Warm(Source("program", text, "c"), named(1697), limits)) as warm:
        return [reply.result and reply.result.output for reply in warm.answer(0, np.array(ks))]


@pytest.mark.needs("c")
def test_a_run_near_the_time_limit_is_left_to_a_fresh_process():
    text = """#include <stdio.h>
#include <time.h>
int main() { int n, k; scanf("%d %d", &n, &k); while (clock() < k * 1000); printf("%d", k); }"""
    assert answers(text, Limits(1, 512), [0, 500]) == ["0", None]


@pytest.mark.needs("c")
def test_a_file_left_behind_is_never_seen_by_the_next_pair():
    text = """#include <stdio.h>
int main() { printf("%d", !!fopen("left", "r")); fopen("left", "w"); }"""
    assert answers(text, Limits(20, 512), [0, 1]) == ["0", None]
