"""The edits for what only large inputs show. An edited program in C++ or Java is built and run."""

import pytest

from stress.model.limits import Limits
from stress.programs.builds.build import SourceCode
from stress.programs.engines import fresh
from stress.programs.languages import syntax
from stress.repair import dialects
from stress.repair.edits import kinds
from stress.repair.edits.subject import Clues, Subject


def edits(language, text, **clues):
    return kinds.edits(Subject(text, dialects.BY_LANGUAGE[language], Clues(**clues)))


def likeliest(language, text, **clues):
    return syntax.applied(text, edits(language, text, **clues)[0].changes)


def output(language, text, stdin=""):
    run = fresh.once(SourceCode("a", text, language), Limits(60, 2048), stdin)
    assert not run.fault, run.errors
    return run.output.split()


@pytest.mark.parametrize(
    ("language", "short", "enough"),
    [
        ("python", "N = 10**4\na = [0] * N\na[n] = 500", "N = 100001\na = [0] * N\na[n] = 500"),
        ("c++", "#define N 1000\nint a[N];\nint f() { return a[n]; }", "#define N 100001\nint"),
        ("c++", "const int N = 100000;\nint t[N * 2];\nint f() { return t[n]; }", "t[N * 4]"),
    ],
)
def test_a_table_gets_its_size_from_the_bounds(language, short, enough):
    assert enough in likeliest(language, short, is_past_an_end=True, line=3, bounds=(100_000,))


@pytest.mark.needs("c++")
def test_a_wider_integer_follows_its_value_in_cpp():
    text = """#include <algorithm>
#include <cstdio>
int twice(int x) { return x + x; }
int main() {
    int i = 0, n, total = 0;
    for (scanf("%d", &n); i < 3; i++) total += n * n;
    printf("%d %d", i, twice(std::max(total, 0)));
}"""
    edited = likeliest("c++", text, may_overflow=True, line=6)
    assert output("c++", edited, "100000") == ["3", "60000000000"]
    assert "int i = 0" in edited


@pytest.mark.needs("java")
def test_a_wider_integer_follows_its_value_in_java():
    text = """public class Main { public static void main(String[] args) {
    int n = 3; int[] table = new int[n];
    for (int i = 1; i < n; i++) table[i] = table[i - 1] + 2000000000;
    int last = table[n - 1];
    System.out.println(last);
} }"""
    assert output("java", likeliest("java", text, may_overflow=True, line=3)) == ["4000000000"]


def test_a_deep_union_find_gets_room_and_short_paths():
    text = "'Sets.'\nfrom __future__ import annotations\n"
    text += "def find(x):\n    if up[x] == x: return x\n    return find(up[x])\n"
    text += "up = [0, *range(5000)]\nprint(find(5000), up[5000])"
    assert output("python", likeliest("python", text, errors="RecursionError")) == ["0", "0"]


@pytest.mark.needs("java")
def test_a_deep_recursion_in_java_gets_a_thread():
    text = """public class Main { public static void main(String[] args) throws Exception {
    System.out.println(Thread.currentThread().getName().equals("main"));
} }"""
    assert output("java", likeliest("java", text, errors="StackOverflowError")) == ["false"]


@pytest.mark.parametrize(
    ("text", "reader"),
    [("n = int(input())", "sys.stdin.readline\n"), ("s = input()", 'rstrip("\\n")\n')],
)
def test_python_reads_lines_itself(text, reader):
    assert likeliest("python", text, is_slow=True).endswith(reader + text)


def test_streams_stay_synchronised_where_stdio_uses_them_too():
    text = "int main() { cin >> n; cout << n << endl; }"
    quick = likeliest("c++", text, is_slow=True)
    assert ("sync_with_stdio(false)" in quick, "endl" in quick) == (True, False)
    assert "sync_with" not in likeliest("c++", text.replace("}", 'puts(""); }'), is_slow=True)


@pytest.mark.needs("java")
def test_java_gets_buffers_that_are_flushed_on_each_way_out():
    text = """import java.util.*;
public class Main { public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    for (int i = 0; i < 9; i++) {
        int x = in.nextInt();
        if (x == 0) return;
        System.out.println(x);
    }
} }"""
    edited = likeliest("java", text, is_slow=True, reads_much=True)
    assert ("BufferedReader" in edited, "System.out.println" in edited) == (True, False)
    assert output("java", edited, "4\n\n5 0\n") == ["4", "5"]


def test_a_slow_algorithm_gets_no_edit():
    assert not edits("python", "n = int(input())\nprint(n < 1)", is_slow=True, is_steep=True)


def test_a_variable_takes_the_place_of_a_starting_constant():
    text = "now = sum(a)\nbest = 0\nfor x in a:\n    best = max(best, now)\n"
    edited = [syntax.applied(text, each.changes) for each in edits("python", text)]
    assert text.replace("best = 0", "best = now") in edited


@pytest.mark.parametrize(
    "moves",
    ["dx = [0, 0, 1, -1]\n", "f(x + 1, y)\nf(x - 1, y)\nf(x, y + 1)\nf(x, y - 1)\n"],
)
def test_an_edit_of_a_direction_comes_last_and_is_doubted(moves):
    text = f"x, y = 3, 4\n{moves}ok = x < y\n"
    found = edits("python", text)
    doubted = [each.is_doubtful for each in found]
    assert (any(doubted), doubted) == (True, sorted(doubted))
    assert not any(each.is_doubtful for each in found if each.start >= text.index("ok"))
