"""A warm engine gives what a fresh process gives, or no answer."""

from contextlib import closing

import pytest

from stress.model.limits import Limits
from stress.model.run import Request
from stress.model.settings.tuning import ProcessTuning
from stress.programs import languages, loading
from stress.programs.builds.build import SourceCode
from stress.programs.engines.fresh import Fresh
from stress.programs.engines.warm import recipe as warm_recipe
from stress.programs.engines.warm import refusal
from stress.programs.processes import system
from stress.programs.solution import Function

# A warm engine otherwise leaves a run of more than half a second to a fresh process.
PATIENT = ProcessTuning(warm_seconds=60, batch_seconds=60)
LIMITS = Limits(40, 1024, tuning=PATIENT)
INPUTS = [
    "",
    "3\n1 2\n\n  3 \n4\n",
    "5 6",
    "7\r\n8\r\n",
    "123456789 987654321\n" * 20_000,
    "\n",
    "9" + " " * 100_000 + "1\n",
]
# Each program prints a digest of what it read.
READERS = {
    "c++": (
        """#include <iostream>
#include <cstdio>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
using namespace std;
unsigned sum; char all[1 << 23];
void add(long x) { sum = sum * 31 + x + 1; }
int main() { long x; string line; struct stat file; READ; cout << sum; }""",
        {
            "scanf": 'while (scanf("%ld", &x) == 1) add(x)',
            "cin": "ios::sync_with_stdio(false); while (cin >> x) add(x)",
            "getline": "while (getline(cin, line)) add(line.size())",
            "read": "for (x = read(0, all, sizeof all); x--;) add(all[x])",
            "mmap": "fstat(0, &file); x = file.st_size;"
            "auto at = (char *) mmap(0, x, PROT_READ, MAP_SHARED, 0, 0); while (x--) add(at[x])",
            "first-only": "add(getchar())",
        },
    ),
    "python": (
        "import sys\nREAD\nprint(len(text), sum(map(ord, str(text)[:99])))",
        {
            "read": "text = sys.stdin.read()",
            "lines": "text = [line for line in sys.stdin]",
            "buffer": "text = sys.stdin.buffer.read()",
            "open": "text = open(0).read()",
            "dev-stdin": "text = open('/dev/stdin').readlines()",
            "descriptor": "import os\ntext = os.read(0, os.fstat(0).st_size)",
        },
    ),
    "rust": (
        """use std::io::*;
fn main() { let mut sum = 0usize; READ; print!("{}", sum); }""",
        {
            "lines": "for line in stdin().lock().lines() { sum += 1 + line.unwrap().len() }",
            "file": "use std::os::fd::FromRawFd; let mut all = String::new();"
            "sum += unsafe { std::fs::File::from_raw_fd(0) }.read_to_string(&mut all).unwrap()",
        },
    ),
    "kotlin": (
        "var sum = 0\nfun main() { READ; print(sum) }",
        {"lines": 'repeat(3) { sum += (readLine() ?: "?").length }'},
    ),
    "java": (
        """import java.io.*; import java.util.*;
public class Main {
    static long sum;
    static void add(long x) { sum = sum * 31 + x + 1; }
    public static void main(String[] a) throws IOException { READ; System.out.print(sum); }
}""",
        {
            "reader": "new BufferedReader(new InputStreamReader(System.in)).lines()"
            ".forEach(line -> add(line.hashCode()))",
            "scanner": "for (Scanner in = new Scanner(System.in); in.hasNext();) add(in.nextInt())",
            "tokenizer": "StreamTokenizer in = new StreamTokenizer(System.in);"
            "while (in.nextToken() != -1) add((long) in.nval)",
            "one-read": "add(System.in.read(new byte[1 << 23]))",
        },
    ),
    "javascript": (
        """let sum = 0;
const add = (text) => { sum = (sum * 31 + text.length + 1) % 1000003; };
READ""",
        {
            "file": "require('fs').readFileSync('/dev/stdin').toString().split('\\n').forEach(add);"
            "console.log(sum)",
            "descriptor": "add(require('fs').readFileSync(0, 'utf8')); console.log(sum)",
            "readline": "require('readline').createInterface({ input: process.stdin })"
            ".on('line', add).on('close', () => console.log(sum))",
        },
    ),
}
# K chooses how each program ends: 0 plainly, 1 by exit(0), 2 with output unflushed, 3 by a crash,
# 4 by exit(1), 5 by printing without end, and 6 plainly again. State must never carry over.
PYTHON = """import decimal, math, sys
n, k = map(int, input().split())
math.runs = getattr(math, "runs", 0) + 1
print(math.runs, "leak" in globals(), sys.getrecursionlimit(), decimal.Decimal(1) / 3, __name__)
leak, decimal.getcontext().prec, sys.stdin = 1, 5, None
sys.setrecursionlimit(5000)
own = open(1, "w", closefd=False)
own.write("unflushed")
if k == 1: exit()
if k == 2: sys.stdout.close()
if k == 3: raise ValueError
if k == 4: sys.exit("no")
while k == 5: print("x" * 99999)"""
PROGRAMS = {
    "python": PYTHON,
    "python, forked": f"import os\n{PYTHON}",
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


def outputs(engine, inputs):
    """None for a run that is not clean."""
    with closing(engine):
        outcomes = list(map(engine.run, inputs))
    return [each.output if each and not each.fault else None for each in outcomes]


def warm(name, text, limits=LIMITS):
    runtime = languages.named(name).warm
    if not runtime:
        pytest.skip("this system has no warm engine for it")
    source = SourceCode("program", text, name)
    assert not refusal(source)
    return warm_recipe(source, limits).start({})


def fresh(name, text):
    return Fresh.of_source(SourceCode("program", text, name), LIMITS, {})


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.needs(n.split(",")[0])) for n in PROGRAMS]
)
def test_it_equals_a_fresh_process(name):
    inputs, text, name = [f"9 {k}\n" for k in range(7)], PROGRAMS[name], name.split(",")[0]
    slow = outputs(fresh(name, text), inputs)
    assert [output is None for output in slow] == [3 <= k <= 5 for k in range(7)]
    assert outputs(warm(name, text), inputs) == slow


@pytest.mark.parametrize(
    ("name", "way"),
    [
        pytest.param(name, way, marks=pytest.mark.needs(name))
        for name, (_, ways) in READERS.items()
        for way in ways
    ],
)
def test_any_input_read_in_any_usual_way(name, way):
    frame, ways = READERS[name]
    text = frame.replace("READ", ways[way])
    slow = outputs(fresh(name, text), INPUTS)
    assert None not in slow
    assert len(set(slow)) >= 4
    assert outputs(warm(name, text), INPUTS) == slow


def test_a_warm_run_keeps_its_peak_memory():
    size = system.own_peak() + 2**20  # A lower peak cannot be told from the one that it inherits.
    with closing(
        warm("python", f"table = b'x' * {size}", Limits(40, 8192, tuning=PATIENT))
    ) as engine:
        [run] = engine.run_some([Request("")])
    assert 0 < run.memory - size < 50 * 2**20


def test_a_function_takes_any_input():
    program = loading.of_function(Function(lambda text: text[::-1]), LIMITS)
    assert outputs(program.fresh.start({}), INPUTS) == [text[::-1] for text in INPUTS]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("java", "// Thread\nnew Thread(search)", "line 2 uses Thread"),
        ("kotlin", 'val file = File("/dev/stdin")', "uses dev/stdin"),
        ("javascript", "async", "uses async"),
    ],
)
def test_what_could_escape_the_shim_is_named(name, text, reason):
    assert reason in refusal(SourceCode("program", text, name))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("javascript", "console.log(`try`, 'async') // first try"),
        ("java", 'class A { String s = "Error"; /* no Thread */ }'),
        ("kotlin", 'fun main() = println("Error") // no Thread'),
    ],
)
def test_a_comment_or_a_string_keeps_the_engine(name, text):
    assert refusal(SourceCode("program", text, name)) == ""


@pytest.mark.needs("c")
def test_a_run_near_the_time_limit_is_left_to_a_fresh_process():
    text = """#include <stdio.h>
#include <time.h>
int main() { int n, k; scanf("%d %d", &n, &k);
    struct timespec a, b;
    clock_gettime(CLOCK_MONOTONIC, &a);
    do clock_gettime(CLOCK_MONOTONIC, &b); while (b.tv_sec - a.tv_sec < k);
    printf("%d", k);
}"""
    assert outputs(warm("c", text, Limits(0.4, 512, tuning=PATIENT)), ["0 0", "0 4"]) == ["0", None]


@pytest.mark.parametrize(
    ("module", "shown", "change"),
    [
        ("import decimal", "decimal.BasicContext.prec", "decimal.BasicContext.prec = 3"),
        ("from decimal import *", "ExtendedContext.prec", "c = ExtendedContext; c.prec = 3"),
        ("from collections import Counter", "Counter(a=1).total()", "Counter.total = len, 1"),
        ("import queue", "hasattr(queue.Queue, 'size')", "queue.Queue.size = 1"),
        ("import heapq", "vars(heapq.merge)", "heapq.merge.runs = 1"),
        ("import sys", "len(sys.warnoptions)", "sys.warnoptions.append('')"),
    ],
)
def test_an_object_inside_a_module_starts_afresh(module, shown, change):
    first, second = outputs(warm("python", f"{module}\nprint({shown})\n{change}"), ["", ""])
    assert first == second is not None


@pytest.mark.parametrize(
    ("name", "text", "is_a_crash"),
    [
        pytest.param(name, text, is_a_crash, marks=pytest.mark.needs(name))
        for name, text, is_a_crash in [
            ("java", "int x = 1 / a.length;", True),
            ("java", "System.exit(3);", True),
            ("java", 'System.getProperty("a");', False),
            ("javascript", "null.x", True),
            ("javascript", "Buffer.alloc(1)", False),
        ]
    ],
)
def test_only_a_crash_of_the_programs_own_is_passed_on(name, text, is_a_crash):
    if name == "java":
        text = f"class Main {{ public static void main(String[] a) {{ {text} }} }}"
    with closing(warm(name, text)) as engine:
        outcome = engine.run("")
    assert (outcome and outcome.verdict) == ("runtime-error" if is_a_crash else None)


def test_a_file_left_behind_is_never_seen_by_the_next_pair():
    text = "import os\nprint(os.path.exists('left'))\nopen('left', 'w')"
    assert outputs(warm("python", text), ["", ""]) == [None, None]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param(name, text, marks=pytest.mark.needs(name), id=name)
        for name, text in {
            "python": "import sys\nprint(*sys.argv[1:])",
            "c": 'int puts(const char *); int main(int n, char **a) { puts(n > 1 ? a[1] : ""); }',
            "rust": 'fn main() { println!("{}", std::env::args().nth(1).unwrap_or_default()) }',
            "java": "class Main { public static void main(String[] a) "
            '{ System.out.println(String.join(" ", a)); } }',
            "javascript": "console.log(...process.argv.slice(2))",
        }.items()
    ],
)
def test_each_run_gets_its_own_argument(name, text):
    with closing(warm(name, text)) as engine:
        outcomes = engine.run_some([Request("", seed) for seed in (("12",), (), ("3",))])
    assert [each.output for each in outcomes] == ["12\n", "\n", "3\n"]


def test_many_large_outputs_neither_block_nor_pile_up():
    with closing(warm("python", "print(input() * 3000)")) as engine:
        outcomes = engine.run_some([Request("x" * 1000)] * 500)
        assert 1 <= len(outcomes) <= 6
        assert engine.run("y").output == "y" * 3000 + "\n"
