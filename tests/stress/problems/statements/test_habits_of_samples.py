import pytest

from stress.inputs.constraints import describing
from stress.problems.statements import habits

ARRAY = "N K; A[N]; 1 <= N <= 9; 1 <= K, A <= 20"
GRAPH = "N; N-1 lines: u v; 2 <= N <= 9; 1 <= u, v <= N"


@pytest.mark.parametrize(
    ("constraints", "samples", "given", "broken"),
    [
        (ARRAY, ["3 9\n3 1 2\n"], "2 1\n1 1\n", ["A: distinct"]),
        ("N; A[N]; 1 <= A <= N <= 9", ["3\n3 1 2\n"], "2\n1 1\n", ["A: permutation"]),
        (ARRAY, ["3 9\n2 8 12\n"], "2 1\n4 3\n", ["A: sorted", "A: even"]),
        (ARRAY, ["3 3\n9 2 9\n", "1 1\n4\n"], "1 2\n1\n", ["K <= N"]),
        (ARRAY, ["2 9\n2 8\n"], "2 1\n3 3\n", []),  # Two values show nothing.
        (ARRAY, ["3 9\n3 1 2\n", "3 9\n7 2 7\n"], "2 1\n1 1\n", []),
        ("a b; 1 <= a, b <= 9", ["5 1\n", "7 2\n"], "3 3\n", ["b < a"]),
        (GRAPH, ["5\n2 3\n1 2\n3 5\n3 4\n"], "3\n1 2\n1 2\n", ["v: distinct", "u v: tree"]),
    ],
)
def test_an_input_breaks_what_all_the_samples_share(constraints, samples, given, broken):
    found = habits.find(describing.described(constraints, ""), None, samples, given)
    lines = [each.line for each in found if each.is_broken]
    assert [line for line in lines if "simple" not in line] == broken
