"""Where the reference is too slow for the limits, a copy with wide integers takes its place."""

import pytest

import stress
from stress.model.evidence import SHOWN, Need

pytestmark = pytest.mark.without("hints", "the line")
CONSTRAINTS = "N; A[N]; 1 <= N <= 70000; 1 <= A <= 9"
# The count of equal pairs. It stands for a brute force, and so gives up on a large input.
BRUTE = """n, *a = open(0).read().split()
if len(a) > 400: raise MemoryError
print(sum(a[:i].count(x) for i, x in enumerate(a)))"""
PAIRS = {
    "a.cpp": """#include <cstdio>
        int seen[10];
        int main() { int n, x; TYPE pairs = 0; scanf("%d", &n);
            while (n--) scanf("%d", &x), pairs += (long long) seen[x]++;
            printf("%lld", (long long) pairs); }""",
    "a.java": """import java.util.*;
        class Main { public static void main(String[] none) {
            Scanner in = new Scanner(System.in);
            Map<Integer, Integer> seen = new HashMap<>();
            TYPE pairs = 0;
            for (int n = in.nextInt(); n > 0; n--)
                pairs += seen.merge(Integer.parseInt(in.next()), 1, Integer::sum) - 1;
            System.out.println("" + pairs); } }""",
    "a.rs": """fn main() {
        let (mut seen, mut pairs): ([TYPE; 10], TYPE) = ([0; 10], 0);
        for x in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().skip(1) {
            pairs += seen[x.parse::<usize>().unwrap()];
            seen[x.parse::<usize>().unwrap()] += 1; }
        println!("{}", pairs); }""",
}
LANGUAGES = [
    pytest.param(n, marks=pytest.mark.needs(e)) for n, e in [("a.cpp", "c++"), ("a.java", "java")]
]


@pytest.fixture
def check(save, tune):
    tune("large", themes=2, exact_seconds=600, draw_seconds=0)

    def check(name, code, brute=BRUTE, constraints=CONSTRAINTS):
        options = {"cases": 160, "seed": 1, "large": 1e-6, "constraints": constraints}
        return stress.check(save(name, code), reference=save("brute.py", brute), **options)

    return check


def finding(result):
    return result.outcome.evidence.findings[Need.LARGE_ANSWERS]


@pytest.mark.needs("c++")
def test_an_overflow_fails_from_its_exact_size_and_can_be_run_again(check, sullae):
    result = check("a.cpp", PAIRS["a.cpp"].replace("TYPE", "int"))
    found = result.counterexample
    assert (result.verdict, found.boundary.fails) == ("wrong-answer", 65_537)
    assert (found.expected, "a copy of your file" in str(result)) == ("2147516416", True)
    assert sullae.json(*result.replay, *found.replay)[1][0]["verdict"] == "wrong-answer"


@pytest.mark.needs("java")
@pytest.mark.without("hints", "the line", "large shrinking")
def test_an_overflow_in_java(check):
    result = check("a.java", PAIRS["a.java"].replace("TYPE", "int"))
    assert (result.verdict, result.counterexample.expected) == ("wrong-answer", "2449965000")


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_right_program_is_not_in_doubt(name, check):
    result = check(name, PAIRS[name].replace("TYPE", "long"))
    assert (result.passed, finding(result), result.large.is_compared_with_a_copy) == (
        True,
        SHOWN,
        True,
    )


@pytest.mark.needs("rust")
def test_an_overflow_that_cannot_be_widened_is_named(check):
    result = check("a.rs", PAIRS["a.rs"].replace("TYPE", "i32"))
    assert (result.passed, result.thin_because[:31]) == (True, "an integer overflows on line 4,")


@pytest.mark.needs("c++")
def test_a_copy_that_differs_on_judged_inputs_is_not_trusted(check):
    code = PAIRS["a.cpp"].replace("TYPE", "long").replace("= 0;", "= sizeof n - 4;")
    result = check("a.cpp", code)
    assert (result.passed, "an integer may overflow" in result.thin_because) == (True, True)


@pytest.mark.parametrize(("half", "is_thin"), [("n**4 // 2", False), ("int(n**4 / 2)", True)])
def test_in_python_only_a_float_is_in_doubt(half, is_thin, check):
    brute = "n = int(input())\nif n > 400: raise MemoryError\nprint(n**4 >> 1)"
    result = check("a.py", f"n = int(input())\nprint({half})", brute)
    assert (result.passed, result.thin) == (True, is_thin)


@pytest.mark.needs("c++")
@pytest.mark.without("hints", "the line", "large shrinking")
def test_a_function_is_widened_with_its_parameters(check):
    code = """#include <vector>
        int solution(std::vector<int> a) {
            int sum = 0; for (int x : a) sum += x; return sum / 2; }"""
    brute = "def solution(a):\n    if len(a) > 400: raise MemoryError\n    return sum(a) // 2"
    result = check("a.cpp", code, brute, "1 <= |a| <= 3000; 1 <= a <= 10^6")
    assert (result.verdict, result.counterexample.expected) == ("wrong-answer", "1500000000")


@pytest.mark.needs("c++")
@pytest.mark.parametrize("size", ["sizeof least", "4 * 70001"])
def test_a_copy_that_widening_has_broken_blames_nobody(size, check):
    code = """#include <cstdio>
        #include <cstring>
        int least[70001], n, count;
        int main() { memset(least, 0x3f, SIZE); scanf("%d", &n);
            for (int i = 0; i < n; i++) count += least[i] == 0x3f3f3f3f;
            printf("%d", count); }"""
    brute = "n = int(input())\nif n > 400: raise MemoryError\nprint(n)"
    result = check("a.cpp", code.replace("SIZE", size), brute)
    assert (result.passed, finding(result)) == (True, SHOWN)


@pytest.mark.needs("c++")
def test_an_unsigned_integer_that_wraps_is_in_doubt(check):
    code = PAIRS["a.cpp"].replace("TYPE", "unsigned").replace("(long long) seen", "2 * seen")
    result = check("a.cpp", code, BRUTE.replace("print(", "print(2 * "))
    assert (result.passed, "an integer may overflow" in result.thin_because) == (True, True)
