"""Large inputs with a structure that random values never have."""

import pytest

import stress

pytestmark = pytest.mark.without("hints", "the line", "large shrinking", "shrinking")
# It crashes at a share of the input's length, so that a middling input shows it with no clock.
NESTING = """text = input()
depth = inside = 0
for letter in text:
    depth = max(0, depth + (letter == "(") - (letter == ")"))
    inside += letter.isalpha() and depth > len(text) // 4 > 25
print(len(text) // (inside < len(text) // 4 + 1 or depth))
"""
PUSHES_THEN_ASKS = """count = int(input())
held = slow = 0
for _ in range(count):
    command = input()
    held = max(0, held + (command == "push") - (command == "pop"))
    slow += command == "least" and held > count // 5 > 25
print(count // (slow <= count // 5))
"""
STALE_MARKS = """seen = {}
for test in range(1, int(input()) + 1):
    input()
    count = 0
    for word in input().split():
        count += seen.get(word, 0) != test % 256
        seen[word] = test % 256
    print(count)
"""


@pytest.fixture
def check(save, tune):
    tune("sources", opening_runs=30, smallest_runs=6, uniform_runs=6)
    tune("large", enough_shapes=0)

    def check(mine, reference, constraints):
        options = {"constraints": constraints, "cases": 1, "seed": 1}
        return stress.check(save("a.py", mine), reference=save("b.py", reference), **options)

    return check


def test_deep_nesting_around_many_items(check):
    result = check(NESTING, "print(len(input()))", "S; |S| <= 3000; S: a-z '(' ')'")
    assert "|S| = 3,000; S: 3 long runs, each of one value" in str(result)


def test_a_long_run_of_one_command_and_then_of_another(check):
    commands = '"push" | "pop" | "size" | "least" | "empty" | "top"'
    result = check(PUSHES_THEN_ASKS, "print(input())", f"Q; Q lines: {commands}; 1 <= Q <= 3000")
    lines = result.counterexample.input.split()[1:]
    assert set(lines) == {"push", "least"}


def test_hundreds_of_tests_that_differ_in_size(check):
    reference = "for _ in range(int(input())): input(); print(len({*input().split()}))"
    constraints = "T tests:; N; A[N]; 1 <= T <= 10^4; 1 <= N <= 4e4; sum N <= 4e4; 1 <= A <= N"
    sizes = check(STALE_MARKS, reference, constraints).counterexample.input.split("\n")[1:-1:2]
    assert (len(sizes) >= 256, len(set(sizes)) > 100) == (True, True)
