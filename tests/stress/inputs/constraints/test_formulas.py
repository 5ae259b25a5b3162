"""Formulas as statements write them: each is understood whole, or refused."""

import pytest

from stress import CheckError

ROWS = "N; N lines: x y z; 1 <= N, x, y, z <= 9; "
ARRAY = "N K; A[N]; 1 <= N, K <= 9; 0 <= A <= 9; "
RAGGED = "N; N lines: L A[L]; 1 <= N, L <= 4; "
TESTS = "T tests:; N; A[N]; 1 <= T, N, A <= 9; "
WORDS = "N; N lines: S; 1 <= N <= 4; S: a-z; |S| <= 9; "


@pytest.mark.parametrize(
    ("text", "valid", "invalid"),
    [
        (ROWS + "(x_i, y_i, z_i) ≠ (x_j, y_j, z_j)", "2\n1 1 1\n1 1 2", "2\n1 1 1\n1 1 1"),
        *(
            (ROWS + said, "2\n1 1 1\n1 2 1", "2\n1 1 1\n1 1 2")
            for said in (
                r"\left(x_i, y_i\right) \neq \left(x_j, y_j\right) \left(i \neq j \right)",
                r"(x _ i,y _ i)\neq(x _ j,y _ j)\ (1\leq i\lt j\leq N)",
                r"i \neq j \implies (x_i, y_i) \neq (x_j, y_j)",
                "(x_i, y_i) != (x_j, y_j), (y_i, z_i) != (y_j, z_j)",
            )
        ),
        ("a b; |a|, |b| <= 9; (a, b) != (0, 0)", "0 1", "0 0"),
        (
            "x_1 y_1 x_2 y_2; 1 <= x_1, y_1, x_2, y_2 <= 9; (x_1, y_1) ≠ (x_2, y_2)",
            "1 2 1 1",
            "1 2 1 2",
        ),
        ("a b; a, b ∈ {0,1}", "0 1", "0 2"),
        ('c; c ∈ {"L", "R"}', "L", "U"),
        ("c; c in {'#', '.'}", "#", "U"),
        ("x y; x in {-1, 1}, y in {7}", "-1 7", "-1 1"),
        ("x; x in {1, 2, 3}; x in {2, 3, 4}", "2", "4"),
        ("N t; 1 <= N <= 9, t in {1, 3}", "9 3", "10 3"),
        (r"N; C[N]; 1 <= N <= 9; C_i \in \lbrace 0, 2 \rbrace (1 \le i \le N)", "1\n2", "1\n1"),
        (r"N x; 1 <= N <= 9; x \in \{1, 2, \ldots, N\}", "5 5", "5 6"),
        ("x; x ∈ [3, 5]", "5", "6"),
        (ARRAY + "A_i <= 5 (i = 1, 2, …, N)", "1 1\n5", "1 1\n6"),
        ("L R; S; S: a-z; |S| <= 9; 1 <= L <= R <= |S|", "1 2\nab", "1 3\nab"),
        (RAGGED + "1 <= A_{i,j} <= 9 (1 <= i <= N, 1 <= j <= L_i)", "1\n1 9", "1\n1 10"),
        (RAGGED + "1 <= A_{i,1} < … < A_{i,L_{i}} <= 9", "2\n2 1 2\n1 1", "1\n2 2 1"),
        (RAGGED + "1 <= A <= 9; A_{i,j} != A_{i,k}", "2\n2 2 1\n1 1", "1\n2 1 1"),
        (RAGGED + "1 <= A <= 9; A_{i,1} + … + A_{i,L_i} <= 9", "2\n2 4 5\n1 9", "1\n2 5 5"),
        (
            "N; L_1 A_{1,1} … A_{1,L_1}; ⋮; L_N A_{N,1} … A_{N,L_N}; 0 < N, L, A < 5; sum L_i < 4",
            "2\n2 1 1\n1 1",
            "2\n2 1 1\n2 1 1",
        ),
        ("N M; A[N]; 1 <= N, M <= 9; 1 <= A_1 < … < A_N = M", "2 5\n1 5", "2 5\n1 4"),
        ("N; A[N]; 1 <= N <= 9; 9 = A_1 >= … >= A_N >= 0", "2\n9 0", "2\n8 0"),
        ("N K; 1 <= N <= 9; 0 <= K <= ⌊N/2⌋", "5 2", "5 3"),
        (r"N K; 1 <= N <= 9; 0 <= K \le \left\lceil \frac{N}2 \right\rceil", "5 3", "5 4"),
        ("N; A[floor(N/2)]; 2 <= N, A <= 9", "5\n2 2", "5\n2 2 2"),
        (r"N M K; 1 <= N, M <= 9; 1 <= K <= \min\{N, M\}", "3 4 3", "3 4 4"),
        (ARRAY + "A_1 + A_2 + … + A_N <= K", "2 5\n2 3", "2 5\n3 3"),
        (ARRAY + "A_1 + … + A_N = K <= 8", "2 5\n2 3", "2 5\n2 2"),
        (TESTS + "A_1 + … + A_N <= 9", "2\n1\n9\n2\n4 5", "1\n2\n5 5"),
        (TESTS + "sum A = 9", "2\n1\n9\n2\n4 5", "1\n2\n4 4"),
        (ARRAY + "1 <= A_1, A_2, …, A_N <= 5", "2 1\n1 5", "2 1\n0 5"),
        (TESTS + "0 < A_1 + … + A_N < 9", "1\n2\n4 4", "1\n2\n4 5"),
        ("N; A[N-1]; 2 <= N <= 9; 1 <= A_i <= N - i (1 <= i <= N-1)", "3\n2 1", "3\n2 2"),
        ("a[3]; 1 <= a_1, a_2, a_3 <= 9", "1 2 9", "1 0 9"),
        (WORDS + "sum |S_i| <= 4", "2\nab\ncd", "2\nab\ncde"),
        (WORDS + "|S_1| + |S_2| + … + |S_N| <= 4", "2\nab\ncd", "2\nab\ncde"),
        (WORDS + "S_i != S_j (i != j)", "2\na\nb", "2\na\na"),
        ("c d; c, d: L | R; c != d", "L R", "L L"),
        ("N; 1 <= N <= 9; 2 | N", "4", "3"),
        (r"N K; 1 <= N, K <= 9; K \mid N", "4 2", "2 4"),
        ("N; P_2 … P_N; 2 <= N <= 9; 1 <= P_i <= N (2 <= i <= N)", "2\n2", "2\n3"),
        ("M_G; M_G lines: u; 1 <= M_G <= 9; 1 <= u_i <= 5 (1 <= i <= M_G)", "1\n5", "1\n6"),
        ("S S'; S: a-z; S': 01; 1 <= |S'| <= |S| <= 9", "ab 0", "a 01"),
        ("N u v; 2 <= N <= 9; 1 <= u != v <= N", "2 2 1", "2 3 1"),
        ("N; 1 <= N <= 1000 (= 10^3)", "1000", "1001"),
    ],
)
def test_a_formula_means_what_it_says(described, text, valid, invalid):
    found = described(text)
    assert (found.accepts(valid), found.accepts(invalid)) == (True, False)
    assert len(set(made := found.inputs(10))) > 1
    assert all(map(found.accepts, made))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ROWS + "(x_i, y_i) != (y_j, x_j)", "different indexes"),
        (ROWS + "(x_i, y_i) != (x_{i+1}, y_{i+1})", "different indexes"),
        (ROWS + "(x_i, y_i) != (x_j, y_j) (2 <= i < j <= N)", "not for some"),
        (ROWS + "(x, y) < (y, z)", "two tuples"),
        (ROWS + "(x, y) != (1, 2, 3)", "two tuples"),
        (ROWS + "x in {y, z}", "no names"),
        (ROWS + "x in {1, 3, …, 9}", "expected"),
        (ROWS + "x + y in {2, 3}", "expected"),
        (ROWS + "x not in {2, 3}", "expected"),
        (ROWS + "x in {2, 3} or y", "expected"),
        ("N K; A[N]; K lines: b; 1 <= N, K, b <= 9; A_i in {0, 1} (1 <= i <= K)", "not for some"),
        (ARRAY + "A_i <= 5 (i = 1, 3, …, N)", "not for some"),
        (ARRAY + "A_2 + … + A_N <= K", "expected"),
        (ARRAY + "A_1 + A_3 + … + A_N <= K", "expected"),
        (ARRAY + "A_1 + … + A_K <= 9", "expected"),
        (ARRAY + "2 * A_1 + … + A_N <= 9", "expected"),
        (ARRAY + "A_1 , " * 150 + "K < 1", "too long"),  # A careless regex would never end.
        (ARRAY + "A_2 = 0", "not for one"),
        (ARRAY + "A_K = 0", "not for one"),
        ("a[3]; 0 <= a <= 9; 1 <= a_1, a_2 <= 5", "not for one"),
        ("N; N lines: A[N]; 1 <= N, A <= 9; sum A = 9", "only have an upper bound"),
        ("N; N lines: A[N]; 1 <= N, A <= 9; A_{i,j} != A_{k,l}", "different indexes"),
        ("N; N lines: A[N]; 1 <= N <= 9; 1 <= A_{i,j} <= 9 (i != j)", "not for some"),
        ("N; A[N]; K; 1 <= N, A, K <= 9; sum A = K", "never known at the same place"),
        (RAGGED + "1 <= A <= 9; sum L = 4", "not for a count"),
        ("N M; X[N]; Y[M]; 1 <= N, M, X, Y <= 9; (X_i, Y_i) != (X_j, Y_j)", "of one length"),
    ],
)
def test_a_formula_that_would_be_misread_is_refused(described, text, said):
    with pytest.raises(CheckError, match=said):
        described(text)


def test_two_forms_are_no_divisor_unless_the_name_came_before(described):
    found = described("2 | N; 5 <= N <= 9")
    assert [found.accepts(each) for each in ("2", "7", "4")] == [True, True, False]
