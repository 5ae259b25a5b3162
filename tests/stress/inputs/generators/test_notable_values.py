"""Bugs that show at one particular value, which uniform draws would never give."""

import pytest

import stress
from stress.inputs.constants import Constants, constants_in
from stress.inputs.generators import steering
from stress.inputs.generators.generator import Generator
from stress.model.limits import Limits
from stress.programs.tool import File

pytestmark = pytest.mark.without("hints", "the line", "shrinking")
GENERATORS = {
    "gen.py": "import random\nprint(random.randint(7, 10**6), random.randint(-10**9, 10**9))",
    "gen.cpp": """#include "testlib.h"
    int main(int argc, char **argv) {
        registerGen(argc, argv, 1);
        int a = rnd.next(7, 1000000);
        printf("%d %d\\n", a, rnd.next(-1000000000, 1000000000));
    }""",
}


@pytest.mark.parametrize(
    "name", ["gen.py", pytest.param("gen.cpp", marks=pytest.mark.needs("c++"))]
)
def test_a_generator_gets_each_kind_whatever_its_range(name, save, programs):
    save("testlib.h", programs["testlib.h"])
    generator = Generator.from_code(File(save(name, GENERATORS[name])), Limits(10, 512))
    constants = Constants(numbers=(987_654_321, 2**127 - 1))
    hows = (steering.notable(seed, 10, constants) for seed in range(2000))
    pairs = [tuple(map(int, made.text.split())) for made in generator.make_each(hows)]
    generator.tool.close()
    firsts, seconds = map(set, zip(*pairs, strict=True))
    assert 7 <= min(firsts) < max(firsts) <= 10**6
    assert {2**19, 10**5 - 1} <= firsts
    assert {10**8 - 1, -(10**7), 987_654_321, 987_654_320} <= seconds
    roots = (round(b**0.5) for b in seconds if b > 10**6)
    assert any(root**2 in seconds and root % 2 and root % 5 for root in roots)
    assert any(a > 1000 and b == 3 * a for a, b in pairs)


def check(save, mine, reference, constraints, cases):
    files = save("a.py", mine), save("b.py", reference)
    options = {"constraints": constraints, "cases": cases, "seed": 1, "large": 0}
    return stress.check(files[0], reference=files[1], **options)


@pytest.mark.parametrize(
    ("mine", "reference", "failing"),
    [
        ("x in [1 << e for e in range(29)]", "x & (x - 1) == 0", 2**29),
        ("x % 998244353 == 0", "False", 998_244_353),
        ("False", "x == 10**8 + 37", 10**8 + 37),
    ],
    ids=["a power of two", "its own constant", "the reference's constant"],
)
def test_one_number_in_a_billion_is_found(mine, reference, failing, save):
    codes = (f"x = int(input())\nprint({each})" for each in (mine, reference))
    found = check(save, *codes, "x; 1 <= x <= 10^9", cases=3000).counterexample
    assert found.input == f"{failing}\n"


def test_a_half_that_is_rounded_to_even_is_found(save):
    codes = (f"x = float(input())\nprint({each})" for each in ("round(x)", "int(x + 0.5)"))
    found = check(save, *codes, "x; 0 <= x <= 100; x: 6 decimals", cases=500).counterexample
    assert found.input.endswith(".500000\n")


def test_a_quoted_word_is_spelt_in_the_opening(save):
    code = "input()\nprint(any(word in {} for word in input().split()))"
    mine, reference = code.format('["and"]'), code.format('["and", "that"]')
    result = check(save, mine, reference, "N; W[N]; 1 <= N <= 99; |W| <= 50; W: a-z", cases=150)
    assert "that" in result.counterexample.input.split()


@pytest.mark.without("shrinking")
def test_great_numbers_come_among_the_first_inputs(save):
    total = "sum(map(int, input().split()))"
    codes = f"print(min({total}, 9**9))", f"print({total})"
    result = check(save, *codes, "x y z; 1 <= x, y, z <= 10^18", cases=400)
    assert result.verdict == "wrong-answer"
    assert result.cases < 40


def test_a_table_of_constants_is_thinned_and_a_huge_one_is_left_out():
    table = ", ".join(map(str, range(1000, 3000)))
    numbers = constants_in([f"t = [{table}]; inf = 10**999 - 1"]).numbers
    assert (30 < len(numbers) <= 60, min(numbers), 2900 < max(numbers) < 3000) == (True, 1000, True)


@pytest.mark.parametrize("ending", ["**2", "<<2", "e5", ".0e0", ""])
def test_a_literal_of_any_length_is_no_error(ending):
    for digits in *range(35, 42), 5000:
        assert 17 in constants_in([f"{'1' * digits}{ending} or 17"]).numbers
