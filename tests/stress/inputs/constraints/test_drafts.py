import pytest

from stress.inputs.constraints import drafts

SIZES = "n, m = map(int, input().split())\n"


def layout(draft):
    return "; ".join(line.strip() for line in draft.partition("? <=")[0].strip().splitlines())


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (["5\n3 5 2 5 9\n"], "N; A[N]"),
        (["4\n1 2\n2 3\n2 4\n", "2\n1 2\n"], "N; N-1 lines: a b"),
        (["2 3\n.#.\n###\n"], "N M; N lines: S"),
        (["2\n3\n1 2 3\n2\n5 6\n"], "T tests:; N; A[N]"),
        (["".join(f"{word}\n" for word in "abcdefgh")], ""),
    ],
)
def test_from_samples(samples, expected):
    assert layout(drafts.of_samples(samples)) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("n, m = map(int, input().split())\nfor _ in range(m): a, b = input().split()", "m lines"),
        ("for _ in range(int(input())):\n n = int(input())\n s = input()", "T tests:; n; s"),
        ("def main():\n n = int(input())\n a = input().split()\nmain()", "n; a[n]"),
        ("a = input().split()", "a[?]"),
        (SIZES + "a = input().split()\nb = input().split()", "a[n]; b[m]"),
        (SIZES + "a = [input().split() for _ in range(n)]", "n lines: a[m]"),
        (
            SIZES + "for _ in range(m): u, v = map(int, input().split())\na = input().split()",
            "a[n]",
        ),
    ],
)
def test_from_python(code, expected):
    assert expected in layout(drafts.of_python(code))


@pytest.mark.parametrize("code", ["n = int(input())\nwhile n: n = int(input())", "print(("])
def test_no_draft_is_better_than_one_with_a_line_missing(code):
    assert not drafts.of_python(code)


def test_a_draft_is_printed_and_never_used(largest, save, sullae):
    mine = save("mine.py", "n = int(input())\na = [int(input()) for _ in range(n)]")
    ended = sullae(mine, "--reference=correct.py")
    draft = ended.stderr.partition("each ?:\n")[2]
    assert (ended.returncode, layout(draft)) == (2, "n; n lines: a")
    again = sullae(mine, "--reference=correct.py", "--constraints", draft)
    assert (again.returncode, "put the statement's bound here" in again.stderr) == (2, True)


def test_the_rows_of_a_grid_have_one_length():
    assert "|g| = m\n" in drafts.of_python(SIZES + "g = [input() for _ in range(n)]")
