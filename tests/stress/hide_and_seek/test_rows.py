"""A row gives each K exactly what the unchanged program gives, or no answer."""

import io
import sys
from collections import Counter
from contextlib import closing, redirect_stdout
from functools import lru_cache
from itertools import product
from textwrap import indent

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stress
from stress.hide_and_seek.rows.answers import Numbers, Shared
from stress.hide_and_seek.rows.engine import Rows
from stress.hide_and_seek.rows.open_k import CRASHED, LEFT, OPEN
from stress.hide_and_seek.rows.screen import Unsure
from stress.hide_and_seek.rows.server import row
from stress.hide_and_seek.rows.statements import Statements
from stress.model.limits import Limits
from stress.programs.builds.build import SourceCode
from stress.programs.engines.fresh import Fresh

LAST = 24
READ = "import sys\nn, k = map(int, input().split())\n"


@lru_cache(maxsize=1)
def compiled(source):
    return compile(source, "<program>", "exec")


def really(source, n, k):
    stdin = io.TextIOWrapper(io.BytesIO(f"{n} {k}\n".encode()))
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as output:
        patch.setattr(sys, "stdin", stdin)
        try:
            exec(compiled(source), {"__name__": "__main__", "exit": sys.exit})
        except SystemExit as stop:
            is_zero = stop.code is None or (isinstance(stop.code, int) and stop.code == 0)
            return output.getvalue() if is_zero else CRASHED
        except Exception:
            return CRASHED
    return output.getvalue()


def answered(source, n, last=LAST):
    """How many Ks the row answers, having checked each of those answers."""
    answers, _ = row(Statements(source), n, 0, last, seconds=60)
    given = {k: a for k, a in enumerate(answers) if a is not OPEN and a is not LEFT}
    for k, answer in given.items():
        assert (f"{answer}\n" if type(answer) is int else answer) == really(source, n, k), k
    return len(given)


@st.composite
def searches(draw):
    def one(*choices):
        return draw(st.sampled_from(choices))

    in_function = draw(st.booleans())
    leave = (
        one("return {}", "print({})\nreturn", "exit(print({}))")
        if in_function
        else "print({})\nbreak"
    )
    leave = one(
        leave,
        "print({})\nsys.exit()",
        "best = min(best, {})\nbreak",
        "best = {}\ncontinue",
        "hits += 1\nprint({}, hits, sep='\\n')",
        "times[x] += 1\nprint({})\nbreak",
        "print(f'{{{}}}', end=' ')\nbreak",
    ).format(one("times[x]", "times[k]", "len(queue)", "k - n"))
    test = one(
        "x == k", "k == x", "not x != k", "x == k and times[x]", "k in (x + 1, 2 * x)", "x >= k"
    )
    stop = f"if {test}:\n{indent(leave, '    ')}\n"
    on_pop, on_push = one(
        (stop, ""), ("", stop.replace("x", "to").replace("etoit", "exit")), ("", "")
    )
    moves = ", ".join(draw(st.permutations(["x + 1", "x - 1", "2 * x"])))
    bound = one(
        f"0 <= to <= {LAST}", f"0 < to < {LAST}", f"0 <= to <= {LAST + 1}", "0 <= to <= k + 1"
    )
    guard = one("", "if n >= k: print(n - k); exit()", "if n == k: print(0); exit(0)")
    going = one("queue", "queue and best == 99", "queue and queue[0] != k", "times[k] < 0")
    body = (
        f"{guard}\n"
        f"times = [-1] * {LAST + 1}\ntimes[n] = 0\nqueue = [n]\n"
        f"while {going}:\n"
        f"    x = queue.pop({one('0', '')})\n{indent(on_pop, '    ')}"
        f"    for to in {moves}:\n        if {bound} and times[to] < 0:\n"
        f"            times[to] = times[x] + 1\n            queue.append(to)\n"
        f"{indent(on_push, ' ' * 12)}"
        + one("", "else:\n    print('none')\n")
        + one("", "print(times[k])", "print(best)", "sys.stdout.write(str(times[k]))")
    )
    if in_function:
        parameters = one("", "n, k")
        call = one("{}", "print({})", "found = {}\nprint(found, best)", "print(hits, {})")
        body = f"def search({parameters}):\n    global best, hits\n{indent(body, '    ')}\n"
        body += call.format(f"search({parameters})")
    return f"{READ}best, hits = 99, 0\n{body}\n"


def test_variations_of_a_search():
    counts = []

    @settings(max_examples=400)
    @given(searches(), st.integers(0, LAST))
    def holds(source, n):
        counts.append(answered(source, n))

    holds()
    assert counts.count(LAST + 1) > len(counts) / 5  # Declining everything would be no proof.


VALUES = "False", "True", "2", "-0.0", "'a'", "(1,)", "[1]", "{1}", "Counter(a=-1, b=2)", "None"
OPERATORS = "+", "-", "*", "%", "**", "|", "&"
ENDINGS = (
    "print(value, alias)",
    "print(value)\n    print(f'{alias}')",
    "sys.stdout.write(str(value) + str(alias))",
    "print(value)\n    exit(OTHER)",
    "print(k == value, value < k, -k, not k)",
)


@pytest.mark.parametrize("operator", OPERATORS)
def test_values_of_every_type_once_k_matters(operator):
    answers = 0
    for first, other, ending in product(VALUES, (*VALUES, "0.0", "k"), ENDINGS):
        source = (
            f"{READ}from collections import Counter\nvalue = alias = {first}\nother = {other}\n"
            f"if k == 2:\n    value {operator}= other\n    {ending.replace('OTHER', other)}\n"
            "else:\n    print(value, alias)\n"
        )
        answers += answered(source, 5, last=3) == 4
    assert answers > 20


@pytest.mark.parametrize("stream", ["sys.stdin", "sys.stdin.buffer"])
@pytest.mark.parametrize("blank", ["", "' '", "b' '"])
@pytest.mark.parametrize("words", ["split({})", "strip({}).split()"])
def test_text_and_bytes_do_not_mix(stream, blank, words):
    source = f"import sys\nn, k = map(int, {stream}.readline().{words.format(blank)})\nprint(k)"
    assert answered(source, 5) == (0 if really(source, 5, 7) == CRASHED else LAST + 1)


def test_a_write_returns_its_length():
    assert answered(READ + "count = sys.stdout.write('ab')\nprint(count, k)", 5) == LAST + 1


def test_the_engine_equals_a_fresh_process():
    kinds = Counter()

    @settings(max_examples=25)
    @given(searches(), st.integers(0, LAST))
    def holds(text, n):
        source, limits = SourceCode("p", text, "python"), Limits(20, 512)
        with (
            closing(Rows(source, limits, {})) as rows,
            closing(Fresh.of_source(source, limits, {})) as fresh,
        ):
            for answers in rows.row(n, np.array([0, 7, 8, LAST])):
                for k in answers.ks.tolist():
                    ours, truth = answers.run(k), fresh.run(f"{n} {k}\n")
                    assert ours.verdict == truth.verdict
                    assert ours.fault or ours.output.rstrip("\n") == truth.output.rstrip("\n")
                    kinds[type(answers)] += 1

    holds()
    assert min(kinds[Numbers], kinds[Shared]) >= 5  # Declining everything would be no proof.


@pytest.mark.parametrize(
    "body",
    [
        "for x in range(99):\n  if x == k:\n    print(x - n)\n    break",
        "for x in range(99):\n  if x + 1 == k or x == k: print(x); sys.exit(0)",
        "table = list(range(99))\nprint(table[k] - 1)",
        "table = dict.fromkeys(range(99), 1)\nprint(table[k])\nprint(k)",
        "def f(goal):\n  for x in range(99):\n    if goal == x: return x, 1\na, b = f(k)\nprint(a)",
        "def f():\n  for x in range(99):\n    if k == x: return x\nprint(n - k if n >= k else f())",
        "x = 0\nwhile x != k:\n  x += 1\nprint(x)",
        "x, found = 0, 0\nwhile not found:\n  for y in x, x + 1:\n"
        "    if y == k:\n      found = 1\n      break\n  x += 2\nprint(x)",
        "table = [0] * 9\nfor x in range(99):\n  if x == k: print(x); break\n  table[x] = 1",
    ],
)
def test_common_forms_are_answered_whole(body):
    assert answered(READ + body, 5) == LAST + 1


@pytest.mark.parametrize(
    "body",
    [
        "seen = []\nfor x in range(99):\n  if x == k: seen += [x]; break\nprint(len(seen))",
        "seen = [0]\nfor x in range(99):\n  if x == k: seen[0] += 1; break\nprint(seen[0])",
        "q = list(range(30))\nwhile q:\n  if q and q.pop() == k:\n    print(len(q))\n    break",
        "it = iter(range(99))\nfor x in range(30):\n  if x == k:\n    print(min(it))\n    break",
        "it = iter(range(99))\nfor x in range(30):\n  if x == k and x in it: print(1); break",
        "log = []\nshow = print\nprint = log.append\nfor x in range(30):\n"
        "  if x == k: print(x); break\nshow(len(log))",
        "c = 0\ndef f():\n  global c\n  for x in range(30):\n    c += 1\n    if x == k: return 0\n"
        "print(c + f())",
        "def f(_):\n  for x in range(30):\n    if x == k: return x\nprint(sum(map(f, [1, 2])))",
        "print([x for x in range(30) if x == k])",
        "pair = (n, k)\nprint(pair)",
        "print(isinstance(k, int), k)",
        "print(eval('k'), globals()['k'])",
        "for x in range(30):\n  if x == k: print(x); exit(1)",
    ],
)
def test_what_would_be_misread_is_left_unanswered(body):
    assert answered(READ + body, 5) == 0


@pytest.mark.parametrize(
    "read", ["print(len(input()))", "print(input() == '5 7')", "print(input())"]
)
def test_the_input_cannot_be_read_as_text(read):
    assert answered(read, 5) == 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("import random", "imports random"),
        ("try: pass\nexcept: pass", "can catch errors"),
        ("seen = defaultdict(int)", "uses a defaultdict"),
        ("from collections import defaultdict as table", "uses a defaultdict"),
        ("print(k is n)", "compares with `is`"),
        ("print(k.__class__)", "uses __class__"),
        ("sys.stdout = None", "changes an attribute"),
    ],
)
def test_the_screen_names_the_line(line, reason):
    with pytest.raises(Unsure, match=f"line 3 {reason}"):
        Statements(READ + line)


def test_a_hang_belongs_only_to_the_ks_not_yet_answered():
    source = READ + "for x in range(3):\n  if x == k: print(x); exit()\nwhile True: pass"
    assert row(Statements(source), 0, 0, 4, seconds=0.05)[0] == [0, 1, 2, OPEN, OPEN]


@pytest.mark.without("hints")
def test_the_report_names_the_engine_and_the_line_of_a_fallback(save, programs):
    result = stress.check(save("13549.py", programs["distance_table.py"]), cases=1)
    assert (result.how.engine, result.how.fallback) == ("whole rows", "")
    bounded = programs["distance_table.py"].replace(
        "to <= 100_000", "to <= min(100_000, n + k + 1)"
    )
    result = stress.check(save("13549.py", bounded), cases=1)
    assert result.how.engine != "whole rows"
    assert "no faster engine: line 11 goes on working once K matters" in str(result)
    assert "engine" not in str(stress.check(save("1697.py", bounded), cases=2))
