"""The kinds of edit, the packs that hold them, and the programs that get none."""

from contextlib import closing

import pytest

from stress.model.limits import Limits
from stress.model.run import Request
from stress.model.verdict import CompileError
from stress.programs import loading
from stress.programs.builds.build import SourceCode
from stress.programs.engines.fresh import Fresh
from stress.programs.languages import syntax
from stress.repair import dialects
from stress.repair.builds import Builds
from stress.repair.edits import kinds
from stress.repair.edits.subject import Clues, Subject

LIMITS = Limits(20, 1024)
IN_A_FUNCTION = {
    "c++": "void f(int n, int m) {{\n{}\n}}\n",
    "java": "class A {{ void f(int n, int m) {{\n{}\n}} }}\n",
}


def subject(language, text, **clues):
    return Subject(text, dialects.BY_LANGUAGE[language], Clues(**clues))


def edited(language, text, **clues):
    return [syntax.applied(text, e.changes) for e in kinds.edits(subject(language, text, **clues))]


@pytest.mark.parametrize(
    ("language", "wrong", "right"),
    [
        ("python", "# 한글 😀\nok = 0 <= x < 9", "# 한글 😀\nok = 0 <= x <= 9"),
        ("python", "n = 1\nfor i in range(n): f()", "n = 1\nfor i in range(n + 1): f()"),
        ("python", "n = 1\na = [0] * n", "n = 1\na = [0] * (n + 1)"),
        ("python", "f(a[i + 1])", "f(a[i])"),
        ("python", "a = [0] * 10001\nb = 10001", "a = [0] * 100001\nb = 100001"),
        ("python", "a = [0] * 100_000", "a = [0] * 100001"),
        ("python", "best = 0", "best = -1000000000"),
        ("python", "n, m = 1, 2\nf(n)", "n, m = 1, 2\nf(m)"),
        ("python", "x = q.pop()", "x = q.popleft()"),
        ("python", "if a: f()\nelif b: g()", "if b: g()\nelif a: f()"),
        ("python", "for y in x + 1, x - 1: f()", "for y in x - 1, x + 1: f()"),
        ("python", "if a[x] and x >= 0 and x < 9: f()", "if x >= 0 and x < 9 and a[x]: f()"),
        ("python", "print(a)\nprint(b)\nprint(c)", "print(b)"),
        ("python", "f(a + b > 0)", "f(a > 0)"),
        ("python", "q.pop(-1)", "q.pop(0)"),
        ("python", "for x in a:\n    f()\n    g()", "for x in a:\n    f()\ng()"),
        ("python", "s = 0\nfor x in a:\n    f()", "for x in a:\n    s = 0\n    f()"),
        ("python", "seen[x] == True", "seen[x] = True"),
        ("python", "s = sys.stdin.readline()", "s = sys.stdin.readline().strip()"),
        ("python", "f(a[y][x])", "f(a[x][y])"),
        ("c++", 'int s = 0; printf("%d %d", n, s);', 'long long s = 0; printf("%d %lld", n, s);'),
        ("c++", "g(n * m);", "g((long long) n * m);"),
        ("c++", "int s; g(s);", "int s = 0; g(s);"),
        ("c++", "if (n = 1) g();", "if (n == 1) g();"),
        ("c++", "if (n) g(); else if (m) h();", "if (m) h(); else if (n) g();"),
        ("java", "int[] a = new int[n];", "long[] a = new long[n];"),
        ("java", 'String s = g(); if (s != "a") h();', 'String s = g(); if (!s.equals("a")) h();'),
        ("javascript", "a.sort();", "a.sort((a, b) => a - b);"),
        ("javascript", "if (a === b) f();", "if (a !== b) f();"),
    ],
)
def test_a_kind_of_edit(language, wrong, right):
    frame = IN_A_FUNCTION.get(language, "{}\n")
    assert frame.format(right) in edited(language, frame.format(wrong))


def test_a_variable_is_replaced_only_by_one_of_its_sort_that_is_in_scope():
    text = "int a[9]; void f(int n) { { int gone; } double d; int m; g(n); int later; a[0]; }"
    assert {each.split("g(")[1].split(")")[0] for each in edited("c++", text) if "g(" in each} == {
        *("n", "m", "n + 1", "n - 1")
    }


def test_a_clue_brings_its_edit_forward():
    text = "def f(n):\n    return n < 1 or f(n - 1)\n"
    assert "setrecursionlimit" in edited("python", text, errors="RecursionError")[0]
    text = "if a < 1: f()\n" + "\n" * 9 + "if b < 1: f()\n"
    assert "b <= 1" in edited("python", text, line=11)[0]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("python", "import sys, subprocess", "subprocess"),
        ("python", "from shutil import rmtree", "shutil"),
        ("python", "x = 1; import socket", "socket"),
        ("python", "import os\nif 0: os.remove('a')", "line 2 uses os"),
        ("python", "from os import remove", "os"),
        ("python", "import os as o", "os"),
        ("python", "open('a', 'w')", "open"),
        ("python", "open('a', mode='a')", "open"),
        ("c", 'void f() { fopen("a", "w"); }', "fopen"),
        ("c", '#define RUN system("a")', "system"),
        ("c++", 'void f() { remove("a"); }', "remove"),
        ("c++", 'std::ofstream out("a");', "ofstream"),
        ("java", 'class A { Object o = new PrintWriter("a"); }', "PrintWriter"),
        ("java", 'class A { boolean b = new File("a").delete(); }', "File"),
        ("java", "class A { Object o = Runtime.getRuntime(); }", "Runtime"),
        ("java", 'class A { Object o = new java.io.PrintStream("a"); }', "PrintStream"),
        ("java", 'class A { Object o = new PrintWriter(System.getenv("a")); }', "PrintWriter"),
        ("c", 'void f() { if (remove(g(p)) == 0) printf("%s", p); }', "remove"),
        ("c", "void f() { _unlink(p); }", "_unlink"),
        ("python", "import sys, \\\n  subprocess", "subprocess"),
        ("python", "from io import FileIO", "FileIO"),
        ("javascript", "files.forEach(fs.unlink)", "unlink"),
        ("javascript", "function link() { fs.link(a, b) }", "link"),
        ("python", "class Door:\n  def open(self): pass\nopen(p, 'w')", "line 3 uses open"),
        ("python", "def f():\n  def open(): pass\nopen(p, 'w')", "line 3 uses open"),
        ("python", "open(p, 'w')\ndef open(): pass", "line 1 uses open"),
        ("python", "import io\ndef open(): pass\nio.open(p, 'w')", "line 3 uses open"),
        ("python", "import random\nrandom._os.remove(p)", "_os"),
        ("c++", "struct L { void remove(int) {} };\nvoid f(int p) { remove(p); }", "line 2"),
        ("c++", 'void remove(int) {}\nvoid f() { remove("a"); }', "line 2"),
        ("c++", "void remove(int p) {}\nvoid f(char *p) { remove(p); }", "line 2"),
        ("c++", "void kill(int p) {}\nvoid f() { kill(1, 9); }", "line 2"),
        ("javascript", "class A { rm() {} }\nconst { rm } = fs; rm(a)", "line 2"),
        ("python", "def eval(tree): return eval(tree[0])", ""),
        ("python", "from io import BytesIO, IOBase\nopen('a', encoding='utf-8')", ""),
        ("c++", "void kill(int x) { kill(x - 1); in.open(a); }", ""),
        ("java", "import java.io.File;\nclass A { void reflect() {} }", ""),
        ("javascript", "function link() {} if (require.main === module) link();", ""),
        ("javascript", 'require("child_process")', "require"),
        ("javascript", 'const { unlinkSync } = require("fs")', "unlinkSync"),
        ("python", "import sys, io, os  # subprocess\nfrom math import gcd, inf\nopen(0)", ""),
        ("python", "import os\nos.read(0, os.fstat(0).st_size)\nprint('is open')", ""),
        ("c++", '#include <fstream>\nvoid f() { freopen("in", "r", stdin); a.remove(1); }', ""),
        ("c++", "void f() { remove(a, b, 0); } // system(1)", ""),
        ("java", "class A { Object o = new PrintWriter(new BufferedWriter(w)); }", ""),
        ("javascript", 'require("fs").readFileSync(0); process.stdout.write("open(")', ""),
    ],
)
def test_a_program_that_can_change_more_than_its_output_is_known(language, text, words):
    dialect = dialects.BY_LANGUAGE[language]
    found = dialects.reach_outside(syntax.parse(text, dialect.grammar), dialect)
    assert words in found
    assert bool(found) == bool(words)


PROGRAMS = {
    "python": "n = int(input())\nif n > 2:\n    n *= 3\nprint(n)\n",
    "javascript": 'let n = +require("fs").readFileSync(0, "utf8");\nif (n > 2) n *= 3;\n'
    "console.log(n);\n",
    "c": """#include <stdio.h>
int g = 3;
int main() {
    int n = 0, a[2] = {1, 2};
    scanf("%d", &n);
    if (n > 2) n *= g;
    else n = a[1];
    printf("%d", n);
}
""",
    "java": """package p;
import java.io.*; import java.util.*;
public class A {
    static int g = 3;
    public static void main(String[] a) {
        int n = new Scanner(System.in).nextInt();
        while (n > 2) { n /= g; }
        System.out.print(n);
    }
}
""",
}


@pytest.mark.parametrize(
    "language", [pytest.param(n, marks=pytest.mark.needs(n)) for n in PROGRAMS]
)
def test_an_edit_in_a_pack_does_what_it_does_alone(language):
    text, outputs = PROGRAMS[language], set()
    program, parsed = (
        loading.unbuilt(SourceCode("a", text, language), LIMITS),
        subject(language, text),
    )
    with closing(Builds(parsed, program, jobs=1, sanitized=False)) as builds:
        edits = builds.planned(kinds.edits(parsed)[:: 4 if language == "java" else 1])
        for each in edits[:: len(edits) // (2 if language == "java" else 8)]:
            source = SourceCode("a", syntax.applied(text, each.changes), language)
            run = builds.runner(each)
            try:
                with closing(Fresh.of_source(source, Limits(1, 512), {})) as fresh:
                    alone = fresh.run("7\n")
            except CompileError:
                assert not run or run(Request("7\n"), 9).fault
                continue
            packed = run(Request("7\n"), 0.5 if alone.fault else 9)
            assert bool(packed.fault) == bool(alone.fault)
            assert packed.fault or packed.output == alone.output
            outputs.add(alone.output)
        assert len(builds._built) <= 8 < len(edits)
    assert len(outputs) > 1
