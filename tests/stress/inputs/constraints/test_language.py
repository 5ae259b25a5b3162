"""What constraints mean, and what is refused."""

import random
import re
from contextlib import suppress

import pytest

from stress import CheckError

# Each is about only some of an array's values.
PARTS = """0 = A_2 < ... < A_N; A_1 < A_N; A_1 <= A_2;
    A_1 < ... < A_K; A_i < A_j (i > j);
    A_i <= 5 (1 <= i <= N-1); A_i <= 5 (1 < i <= N); A_i <= 5 (i = 1)"""
PARTS = [each.strip() for each in PARTS.split(";")]
NO_LETTERS = "Lowercase", "DIGITS", "알파벳 소문자", "a-z.", "(a-z)", "[a-z]+"


@pytest.mark.parametrize(
    "bound",
    [
        "1 <= A <= 200000",
        "1 ≤ A_i ≤ 200,000",
        "0 < Aᵢ < 200,001",
        "1 ≦ Ai ≦ 2×10^5",
        "1 ≤ A[i] ≤ 2·10⁵ (1 ≤ i ≤ N)",
        "2e5 >= A >= 1",
        r"$1 \le A_i \leq 2 \times 10^{5}$",
        r"\(1 \le A_{i} \le 200\,000\)",
        "１ ＜＝ Ａ ＜＝ ２００，０００",  # noqa: RUF001
        "1 <= a_i <= 10**5 * 2",
        "1 <= A <= 2 * 10^5 * N / N",
        "1 ≤ A ≤ 200, 000",
        "1 ≤ A ≤ 2.10^5",
        "1 ≤ A ≤ 19만 9천 1000",
        "1 ≤ A_k ≤ 200 000 (1 ≤ k ≤ N)",
    ],
)
def test_a_bound_as_people_paste_it(bound, described):
    found = described(f"N\nA[N]\n1 <= N <= 3\n{bound}")
    values = 0, 1, 200_000, 200_001
    assert [found.accepts(f"2\n5 {value}\n") for value in values] == [False, True, True, False]


@pytest.mark.parametrize(
    ("text", "valid", "invalid"),
    [
        ("N K; 1 <= K <= N <= 9", "3 3", "3 4"),
        ("N M; 1 <= N, M <= 9; N*M <= 12", "3 4", "3 5"),
        ("N M K; 1 <= N, M <= 9; 1 <= K <= min(N, M)", "3 4 3", "3 4 4"),
        ("x; |x| <= 5", "-5", "-6"),
        ("u v; 1 <= u, v <= 5; u != v", "1 2", "2 2"),
        ("N; 1 <= N <= 9; N: odd", "3", "4"),
        ("x; 0 <= x <= 1; x: 2 decimals", "0.25", "0.125"),
        ("S; S: a-c; 1 <= |S| <= 3", "abc", "abd"),
        ("S; S: a-c; |S| <= 3", "abc", "abca"),
        ("c; c: L | R", "L", "U"),
        ("N; A[N]; 1 <= N, A <= 5; A: distinct", "2\n2 1", "2\n1 1"),
        ("N; A[N]; 1 <= N, A <= 5; A_i != A_j", "2\n2 1", "2\n1 1"),
        ("N; A[N]; 1 <= N, A <= 5; A: sorted", "2\n1 1", "2\n2 1"),
        ("N; A_1 A_2 … A_N; 1 <= N <= 5; 1 <= A_1 < A_2 < … < A_N <= 5", "2\n1 2", "2\n1 1"),
        ("N; P[N]; 1 <= N <= 5; P: permutation", "2\n2 1", "2\n1 3"),
        ("N; P[N]; 1 <= N <= 5; 1 <= P_i <= i", "2\n1 2", "2\n2 2"),
        ("N; A[N]; B[N]; 1 <= N <= 5; 1 <= A_i <= B_i <= 5", "2\n1 3\n1 3", "2\n1 3\n3 2"),
        ("N; N-1 lines: u v; 2 <= N <= 5; u v: tree", "3\n1 2\n3 2", "3\n1 2\n2 1"),
        ("N; u_1 v_1; ⋮; u_N v_N; 1 <= N, u, v <= 5", "2\n1 2\n3 4", "2\n1 2"),
        ("T tests:; N; 1 <= T, N <= 9; sum N <= 10", "2\n5\n5", "2\n5\n6"),
        ('Q; Q lines: "push" x | "pop"; 1 <= Q, x <= 5', "2\npop\npush 5", "1\npop 5"),
        ("up to 5 lines: a b; 0 0; 1 <= a, b <= 5", "1 2\n0 0", "1 2"),
        ("N M; N lines: S; 2 <= N, M <= 5; |S| = M; S: .#, one G", "2 2\n.#\nG.", "2 2\nG#\nG."),
        (
            "N; N lines: D[N]; 1 <= N, D <= 5; D: symmetric, diagonal 0",
            "2\n0 3\n3 0",
            "2\n0 3\n2 0",
        ),
    ],
)
def test_what_is_made_and_accepted_keeps_the_rule(text, valid, invalid, described):
    found = described(text)
    assert (found.accepts(valid + "\n"), found.accepts(invalid + "\n")) == (True, False)
    assert len(set(made := found.inputs())) > 1
    assert all(map(found.accepts, made))


@pytest.mark.parametrize(
    ("text", "words", "marked"),
    [
        ("N; 1 <= N <= ", "expected a name or a number", ""),
        ("N; 1 <= N <= (5", "expected `)`", ""),
        ("N; 1 <= N <= M", "no earlier line of the layout has M", "M"),
        ("N K; 1 <= N <= 5", "K has no bounds", "K"),
        ("N; 1 <= N", "N has no upper bound", "N"),
        ("N; 1 <= N <= ?", "put the statement's bound here", "?"),
        ("N; 1 <= N <= 109", "write 10^9 if this was a power", "109"),
        ("N; 5 <= N <= 4", "cannot be met", "5"),
        ("N; A[N]; 5 <= N <= 9; 1 <= A <= 4; A: distinct", "cannot be met", ""),
        ("N; A[N]; 1 <= N, A <= 9; A: distnct", "one of: distinct", "distnct"),
        ("S; 1 <= |S| <= 9", "say which letters it has", ""),
        ("N; 1 <= N <= 9; N is a square", "not a sentence", "N"),
        ("N; A[N]; 1 <= N, A <= 10^9", "limit of 64 MB (N = 1,000,000,000)", "A"),
        ("N; 1 <= N <= 9^(9^(9^9))", "over 1,000 digits", "N"),
        ("N; 1 <= N <= __import__('os')", "expected", "__"),
    ],
)
def test_an_error_points_at_its_place(text, words, marked, described):
    with pytest.raises(CheckError, match=re.escape(words)) as caught:
        described(text)
    *_, shown, mark = str(caught.value).split("\n")
    assert shown[mark.index("^") :].startswith(marked)


@pytest.mark.parametrize("text", ["N; " * 201, "N; 1 <= N <= " + "(" * 2000])
def test_a_text_that_is_too_long_is_refused(text, described):
    with pytest.raises(CheckError, match="past the limit"):
        described(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
def test_a_file_as_people_save_it(encoding, save, described):
    path = save("my bounds.TXT", "N\r\n\r\n1 ≤ N ≤ 2×10\r\n".encode(encoding))
    found = described(str(path))
    assert (found.accepts("20\n"), found.accepts("21\n")) == (True, False)


def test_any_text_is_refused_clearly_or_makes_valid_inputs(described):
    text = (
        "T tests: ; N M K ; A [ N ] ; S ; M lines: u v w ; 1 ≤ T ≤ 3 ; 1 ≤ K ≤ N ≤ 20 ; "
        "sum N <= 30 ; 0 <= M <= N * ( N - 1 ) / 2 ; -9 ≤ A_i ≤ 99 ; A : distinct ; "
        "1 <= |S| <= 9 ; S : a-z ; 1 <= u , v <= N ; u v : simple ; 1 <= w <= 2 ^ 5"
    )
    others = (text + ' tree 0 0.5 … | " { } $ % != i A_j min \\le \n').split(" ")
    chance, usable = random.Random(1), 0
    for _ in range(400):
        words = text.split()
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(words))
            words[at : at + chance.randint(0, 1)] = chance.choices(others, k=chance.randint(0, 1))
        with suppress(CheckError):
            found = described(" ".join(words))
            assert all(map(found.accepts, found.inputs(2))), words
            usable += 1
    assert 50 < usable < 350


@pytest.mark.parametrize(
    ("letters", "meant"),
    [
        ("S: a~c", "abc"),
        ("S: a ~ c", "abc"),
        ("S: a–c", "abc"),
        ("S: a..c", "abc"),
        ("S: a, b, …, d", "abcd"),
        ("S: a~cA~B", "abcAB"),
        ("S: [a-c0-1]", "abc01"),
        ("S: {0,1}", "01"),
        ("S: 'a'-'c'", "abc"),
        ("S: 'L', 'R'", "LR"),
        ('S: "L", "R"', "LR"),
        ("S: 0 | 1", "01"),
        ("S: ()[]{}", "()[]{}"),
        ("S: + - ~", "+-~"),
        ("S is a string consisting of o and x.", "ox"),
        ("S and T consist of 'a' and 'b'.", "ab"),
    ],
)
def test_letters_as_people_write_them(described, letters, meant):
    own = described(f"S; T; 1 <= |S|, |T| <= 9; T: a; {letters}").description.fields[0]
    assert own.letters == meant


@pytest.mark.parametrize(
    ("text", "valid", "invalid"),
    [
        ("N; P_2 P_3 ... P_N; 2 <= N <= 9; 1 <= P_i < i", "3\n1 2", "3\n1 3"),
        ("N; A_1 ... A_N K; 1 <= N, A <= 9; 10 <= K <= 20", "2\n1 2 10", "2\n1 10 10"),
        ("N; A_1 … A_N B_1 … B_N; 1 <= N, A <= 2; 3 <= B <= 4", "2\n1 2 3 4", "2\n1 3 3 4"),
        ("N; A_0 ... A_{N-1}; 1 <= N <= 9; 0 <= A_i <= i", "2\n0 1", "2\n1 1"),
        ("N\nA_0\n⋮\nA_{N-1}\n1 <= N <= 9; 0 <= A_i <= i", "2\n0\n1", "2\n0"),
        ("N\np_2 w_2\np_3 w_3\n⋮\np_N w_N\n2 <= N <= 9; 1 <= p_i < i; w = 1", "2\n1 1", "2\n2 1"),
        ("N; 1 ≤ N ≤ 10만", "100000", "100001"),
        ("N; 1 ≤ N ≤ 2만 500", "20500", "20501"),
        ("x; -1, 000 ≤ x ≤ 1, 000", "-1000", "-1001"),
        ("N; A[N]; 1 <= N <= 9; 1 <= A_N <= A_{N-1} <= ... <= A_1 <= 9", "2\n2 1", "2\n1 2"),
        ("A[3]; 1 <= A_1 < A_2 < A_3 <= 9", "1 2 3", "1 3 2"),
        ("N; A[N]; 1 <= N, A <= 9; A_i < A_{i+1} (1 <= i <= N-1)", "2\n1 2", "2\n2 1"),
        ("N; A[N]; 1 <= N, A <= 9; A_i != A_j (1 <= i < j <= N)", "2\n1 2", "2\n1 1"),
        ("N; A[N]; 1 <= N, A <= 9; A_i != A_j (i != j)", "2\n1 2", "2\n1 1"),
        (r"N; A[N]; 1 <= N, A <= 9; \sum_{i=1}^{N} A_i <= 9", "2\n4 5", "2\n5 5"),
        (
            "N M; N lines: A[M]; 1 <= N, M <= 3; 1 <= A_{i,j} <= 9 (1 <= i <= N, 1 <= j <= M)",
            "1 1\n9",
            "1 1\n0",
        ),
        ("N K; 1 <= N, K <= 9; k <= n", "3 3", "3 4"),
        ("N; A[N]; 1 ≤ N, A ≤ 9; A는 서로 다른 정수이다.", "2\n1 2", "2\n1 1"),
        ("N; 1 ≤ N ≤ 9; N은 짝수인 정수", "4", "3"),
        ("N M; 1 ≤ N, M ≤ 9; N, M are even", "2 4", "2 3"),
        ("a b c; 1 ≤ a, b, c ≤ 9; a, b and c are distinct.", "1 2 3", "1 2 1"),
        ("N; A[N]; 1 ≤ N, A ≤ 9; A_1, …, A_N are distinct.", "2\n1 2", "2\n1 1"),
        ("S; T; S and T are strings of length 2 consisting of a.", "aa\naa", "aa\na"),
        (
            "N; 1 ≤ N ≤ 9; All input values are integers.; 입력은 모두 정수이다.; N은 정수",
            "9",
            "10",
        ),
        ("T tests:; N; 1 <= T, N <= 9; 1 <= sum N <= 9", "2\n4\n5", "2\n5\n5"),
    ],
)
def test_indexes_and_numbers_are_the_statements_own(described, text, valid, invalid):
    description = described(text)
    assert (description.accepts(valid), description.accepts(invalid)) == (True, False)
    assert all(map(description.accepts, description.inputs(5)))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x; -231 <= x <= 231 - 1", r"write 2\^31"),
        ("x; 0 <= x < 230", r"write 2\^30"),
        ("x; 0 <= x < 10100", r"write 10\^100"),
        ("N; N lines x y; 1 <= N, x, y <= 9", "a colon"),
        ("N; 1 ≤ N ≤ 2, 500", "remove the blank"),
        ("N; 1 ≤ N ≤ 2000 500", "expected"),
        ("x y; 0.01 <= x, y <= 99.99", "x is an integer"),
        ("x; -1.0 < x < 1.0", "x is an integer"),
        ("N; 1 <= N <= 9; 1 <= k <= N", "no earlier line of the layout has k"),
        ("N K; A[N]; 1 <= K <= N <= 9; 0 <= A <= 9; A_i = 0 (1 <= i <= K)", "not for some"),
        ("N; A[N]; 1 <= N, A <= 9; A_i >= 5 (2 <= i <= N)", "not for some"),
        ("N; A[N]; 1 <= N <= 9; 0 <= A <= 9; 1 <= sum A", "only have an upper bound"),
        *((f"N K; A[N]; 1 <= K <= N <= 9; 0 <= A <= 99; {part}", "not for some") for part in PARTS),
        ("N; A[N]; 1 <= N, A <= 9; sum A != i", "only have an upper bound"),
        ("N; A[N]; 1 <= N, A <= 9; N: 2 decimals", "a count, so it has no decimals"),
        ("N; A[N]; 1 <= N, A <= 9; max(A) >= 5", "take several values"),
        ("N; A[N]; 1 <= N, A <= 9; sum A + N <= 50", "what is summed"),
        (r"N; A[N]; 1 <= N, A <= 9; \sum_{i=2}^{N} A_i <= 50", "expected"),
        ("N M; 1 <= N <= 9; 1 <= M <= 100/2N", "what this divides by"),
        ("x; 1e-3 <= x <= 9", "x is an integer"),
        ("x; 10^-3 <= x <= 9", "x is an integer"),
        *((f"S; |S| <= 9; S: {letters}", "expected letters") for letters in NO_LETTERS),
        ("N; 1 <= N <= 9; N은 소수인 정수이다.", "not a sentence"),
        ("N K; 1 <= N, K <= 9; N is lucky and K is an integer", "not a sentence"),
    ],
)
def test_what_would_be_misread_is_refused(described, text, said):
    with pytest.raises(CheckError, match=said):
        described(text)


@pytest.mark.parametrize(
    ("rules", "valid", "invalid"),
    [
        ("a < b; b a: distinct", "1 2 1\n1 3 1", "1 2 1\n1 2 2"),
        ("a < b; b a: simple", "1 2 1\n1 3 1", "1 2 1\n1 2 2"),
        ("a <= b <= c; a c: distinct", "1 2 3\n1 2 4", "1 2 3\n1 3 3"),
        ("a b: distinct; b a: sorted", "2 1 1\n1 2 1", "1 2 1\n2 1 1"),
    ],
)
def test_a_property_may_name_any_columns_in_any_order(described, rules, valid, invalid):
    found = described(f"N; N lines: a b c; 2 <= N <= 5; 1 <= a, b, c <= 9; {rules}")
    assert (found.accepts(f"2\n{valid}"), found.accepts(f"2\n{invalid}")) == (True, False)
    assert len(set(made := found.inputs())) > 30
    assert all(map(found.accepts, made))


def test_choices_that_are_numbers_are_sorted_as_numbers(described):
    assert "2\n5 10\n" in described("N; A[N]; N = 2; A: 5 | 10; A: sorted").inputs()


def test_arrays_are_not_compared_once_their_count_has_been_read_again(described):
    with pytest.raises(CheckError, match="never known at the same place"):
        described("N; A[N]; N; B[N]; 1 <= N <= 5; 1 <= A_i <= B_i <= 5")
