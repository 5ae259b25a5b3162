import pytest

from stress.problems.statements.layouts import from_samples


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (["5\n3 5 2 5 9\n"], ["N", "A[N]"]),
        (["4\n1 2\n2 3\n2 4\n", "2\n1 2\n"], ["N", "N-1 lines: a b"]),
        (["2 3\n.#.\n###\n"], ["N M", "N lines: S"]),
        (["2\n3\n1 2 3\n2\n5 6\n"], ["T tests:", "  N", "  A[N]"]),
        (["".join(f"{word}\n" for word in "abcdefgh")], []),
        ([], []),
    ],
)
def test_a_layout_is_guessed(samples, expected):
    assert from_samples.guess(samples) == expected


@pytest.mark.parametrize(
    ("second", "is_a_tree"),
    [("3\n1 2\n3 1\n", True), ("3\n1 2\n2 1\n", False), ("3\n1 2\n2 9\n", False)],
)
def test_a_draft_says_tree_only_if_every_sample_is_one(second, is_a_tree):
    draft = from_samples.draft(["4\n1 2\n2 3\n2 4\n", second])
    assert ("a b: tree" in draft, "? <= a <= ?" in draft) == (is_a_tree, not is_a_tree)


def test_a_draft_is_printed_and_never_used(save, sullae):
    mine = save("mine.py", "input()\nprint(sum(map(int, input().split())))")
    save("test/sample-1.in", "3\n1 2 4\n")
    save("test/sample-1.out", "7\n")
    assert "? <= A <= ?" in sullae(mine).stdout
    again = sullae(mine, "--constraints", from_samples.draft(["3\n1 2 4\n"]))
    assert (again.returncode, "put the statement's bound here" in again.stderr) == (2, True)
