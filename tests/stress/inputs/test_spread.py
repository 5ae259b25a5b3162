"""Each name is judged across its range, and a reference's crash states a promise."""

import re

import pytest

import stress

pytestmark = pytest.mark.without("hints", "the line")
READ = "n = int(input())\na = list(map(int, input().split()))\n"
VALIDATOR = """#include "testlib.h"
int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    BODY; inf.readEoln(); inf.readEof();
}"""
ARRAY = 'int n = inf.readInt(1, 9, "n"); inf.readEoln(); inf.readInts(n, -1000000, 1000000, "a")'


@pytest.fixture
def check(save, programs):
    def check(mine, reference, constraints=None, validator=None, **options):
        if validator:
            save("testlib.h", programs["testlib.h"])
            options["validator"] = save("v.cpp", VALIDATOR.replace("BODY", validator))
        options = {"cases": 160, "seed": 1, "large": 1e-6, "constraints": constraints} | options
        return stress.check(save("a.py", mine), reference=save("b.py", reference), **options)

    return check


@pytest.fixture
def only_the_opening(monkeypatch):
    """As for a program so slow that the opening uses up the budget."""
    monkeypatch.setattr("stress.inputs.generators.input_order.Generators.further", lambda *_: ())


def test_a_square_of_a_prime_is_found_with_no_budget_left(check, only_the_opening):
    code = f"""{READ}
def factors(x, count=0):
    for p in range(2, 99):
        if p * p > x - BUG:
            break
        while x % p == 0:
            x, count = x // p, count + 1
    return count + (x > 1)
print(*map(factors, a))"""
    mine, reference = code.replace("BUG", "(p > 3)"), code.replace("BUG", "0")
    result = check(mine, reference, "N; A[N]; 1 <= N <= 5; 1 <= A <= 10^9", cases=400)
    assert result.counterexample.input == "1\n25\n"


@pytest.mark.without("shrinking")
@pytest.mark.parametrize(
    "bounds",
    [
        {"constraints": "n; a[n]; 1 <= n <= 9; |a| <= 10^6"},
        pytest.param({"validator": ARRAY}, marks=pytest.mark.needs("c++")),
    ],
)
@pytest.mark.parametrize("bug", ["-9999 <= x <= -1000", "x == 10**6"])
def test_each_order_and_end_runs_whatever_the_generator_makes(
    bug, bounds, check, save, only_the_opening
):
    generator = save("g.py", "import random\nprint(1)\nprint(random.randint(1, 9))")
    mine = f"{READ}print(sum(a) + any({bug} for x in a))"
    result = check(mine, f"{READ}print(sum(a))", generator=generator, large=0, cases=400, **bounds)
    assert result.verdict == "wrong-answer"


def test_the_report_shows_the_ranges(check, sullae):
    constraints = "n; a[n]; 1 <= n <= 9; |a| <= 10^9"
    result = check(f"{READ}print(max(a))", f"{READ}print(sorted(a)[-1])", constraints)
    assert (result.thin, "values     n 1 to 9, a -10^9 to 10^9\n" in str(result)) == (False, True)
    _, [found] = sullae.json(
        "a.py", "--reference=b.py", "--constraints", constraints, "--cases=160"
    )
    assert found["ranges"] == {"n": [1, 9], "a": [-(10**9), 10**9]}


def test_a_promise_does_not_keep_the_numbers_small(check):
    reference = f"{READ}assert sum(a) <= 10**9\nprint(min(a))"
    constraints = "N; A[N]; 1 <= N <= 1000; 1 <= A <= 10^9"
    assert check(f"{READ}print(min(a + [1000]))", reference, constraints).counterexample.input == (
        "1\n1001\n"
    )
    result = check(f"{READ}print(sorted(a)[0])", reference, constraints)
    assert (result.passed, result.gaps, result.ran.covered.ranges[1]) == (True, [], ("A", 1, 10**9))


def test_an_input_that_breaks_a_promise_is_dropped_at_every_size(check):
    reference = f"{READ}assert len({{*a}}) > 1\nprint(max(x for x in a if x != max(a)))"
    mine = f"{READ}print(sorted(dict.fromkeys(a))[-2])"
    result = check(mine, reference, "N; A[N]; 2 <= N <= 100; 1 <= A <= 100")
    assert (result.verdict, result.gaps, bool(result.ran.dropped)) == ("pass", [], True)


def test_a_validator_that_refuses_most_of_what_constraints_allow_is_no_error(save):
    files = save("a.py", f"{READ}print(max(a))"), save("b.py", f"{READ}print(sorted(a)[-1])")
    validator = save("v.py", f"{READ}assert sum(a) % 5 == 0")
    options = {"constraints": "N; A[N]; 1 <= N <= 50; 1 <= A <= 99", "cases": 160, "large": 0}
    result = stress.check(files[0], reference=files[1], validator=validator, **options)
    assert (result.verdict, len(result.ran.dropped) > 2 * result.cases) == ("pass", True)


def test_a_reference_that_recurses_too_deeply_states_no_promise(check):
    reference = f"{READ}def f(i): return i and f(i - 1) + 1\nprint(f(n))"
    result = check(f"{READ}assert n < 3000\nprint(n)", reference, "N; A[N]; 1 <= N <= 3000; A = 1")
    assert result.verdict == "runtime-error"


@pytest.mark.parametrize(
    ("trouble", "advice"),
    [("[0][max(a) // 1000]", "crashes"), ("while max(a) > 999: pass", "slow")],
)
def test_values_that_the_reference_cannot_do_make_the_pass_thin(
    trouble, advice, check, tune, only_the_opening
):
    tune("sources", spread_seconds=0.3)
    reference, constraints = f"{READ}{trouble}\nprint(max(a))", "N; A[N]; N = 2; 1 <= A <= 10^6"
    [gap] = check(f"{READ}print(max(a))", reference, constraints, large=0).gaps
    assert re.fullmatch(r".* was judged: A 1 to 9\d\d, and nothing near 1,000", gap.reason)
    assert advice in gap.advice


@pytest.mark.needs("c++")
@pytest.mark.parametrize("ends", ["0.0, 100.0", "-0.6, -0.1"])
def test_a_validator_makes_reals(ends, check):
    mine, reference = "print(int(float(input()) * 100))", "print(int(input().replace('.', '')))"
    result = check(mine, reference, validator=f'inf.readStrictReal({ends}, 2, 2, "x")', cases=600)
    assert result.verdict == "wrong-answer"


def test_a_real_parameter_gets_reals(save):
    code = "class Solution:\n    def f(self, x: float) -> float:\n        return BODY"
    mine, reference = (
        save(name, code.replace("BODY", e)) for name, e in [("a.py", "x // 1"), ("b.py", "x")]
    )
    assert not stress.check(mine, reference=reference, constraints="1 <= x <= 99", cases=50).passed


def test_a_single_number_that_the_reference_is_too_slow_for_makes_it_thin(check, tune):
    tune("large", answer_seconds=0.2)
    reference = "n = int(input())\nif n > 999: raise MemoryError\nprint(n)"
    result = check("print(int(input()))", reference, "N; 1 <= N <= 10^9")
    assert result.thin_because.startswith("only a part of a range was judged: N 1 to 9")


def test_a_promise_that_few_inputs_keep_is_no_error(check):
    reference = "n = int(input())\nassert n % 40 == 1\nprint(n)"
    assert check("print(int(input()))", reference, "N; 1 <= N <= 10^4", cases=9).thin


@pytest.mark.without("hints", "the line", "large shrinking")
@pytest.mark.parametrize(
    ("bug", "verdict"), [("a[0] == 9 == min(a)", "pass"), ("len({*a}) > 1", "unconfirmed")]
)
def test_a_promise_holds_where_the_reference_is_too_slow_to_say(bug, verdict, check):
    reference = f"{READ}if n > 400: raise MemoryError\nassert min(a) < 9\nprint(min(a))"
    mine = f"{READ}assert n <= 400 or not ({bug})\nprint(sorted(a)[0])"
    assert check(mine, reference, "N; A[N]; 1 <= N <= 3000; 1 <= A <= 9").verdict == verdict


def test_a_failure_of_the_constraints_is_shrunk_beside_a_generator(check, save):
    generator = save("g.py", "import random\nprint(1)\nprint(random.randint(1, 9))")
    mine, constraints = f"{READ}print(min(n, 19))", "N; A[N]; 1 <= N <= 30; 1 <= A <= 9"
    result = check(mine, f"{READ}print(n)", constraints, generator=generator, cases=400)
    assert result.counterexample.input.startswith("20\n")
