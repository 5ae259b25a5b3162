import numpy as np
import pytest

from oracle.checker import why_wrong, wrong, wrong_for
from oracle.variant import Move, Variant
from oracle.variant_files import named

LAYOUT = "the values are right, but the spaces or line breaks are not"


@pytest.mark.parametrize(
    ("name", "output", "reason"),
    [
        (1697, "4", None),
        (1697, "4  \r\n\n", None),
        (1697, " 4\n", LAYOUT),
        (1697, "4.0\n", ""),
        (1697, "04\n", ""),
        (1697, "4\n4\n", ""),
        (1697, "", ""),
        (12851, "4 \n2", None),
        (12851, "4 2\n", LAYOUT),
        (13913, "4\n5 10 9 18 17 \n", None),
        (13913, "4\n5 4 8 16 17\n", None),
        (13913, "5\n5 6 7 8 16 17\n", ""),
        (13913, "4\n", "the path is missing"),
        (13913, "4\n[5, 4]\n", "the path holds '[5,', which is not a position"),
        (13913, "4\n17 16 8 4 5\n", "the path starts at 17, not at 5"),
        (13913, "4\n5 10 9 19 17\n", "step 3, 9 → 19, is not a move"),
        (13913, "4\n5 4 3 2 1 0 -1\n", "step 6, 0 → -1, leaves the range"),
        (13913, "4\n5 4 8 16\n", "the path ends at 16, not at 17"),
        (13913, "4\n5 6 7 8 16 17\n", "the path takes 5 s, not 4"),
    ],
)
def test_outputs_for_5_17(name, output, reason):
    phrase = why_wrong(named(name), 5, 17, output)
    assert (phrase and str(phrase)) == reason


def test_numbers_in_bulk():
    ks = np.array([5, 6, 17])
    assert wrong(named(1697), 5, ks, np.array([[0], [2], [4]])).tolist() == [False, True, False]
    assert wrong(named(12851), 5, ks, np.array([[0], [1], [4]])).all()
    assert wrong_for(named(1697), 5, ks, "1\n").tolist() == [True, False, True]


@pytest.mark.parametrize(("word", "verdicts"), [("0", [False, True]), ("no", [True, True])])
def test_only_the_variants_own_word_stands_for_unreachable(word, verdicts):
    evens = Variant(name="evens", range=(0, 9), moves=(Move(b=2),), unreachable=word)
    ks = np.array([1, 3])
    assert wrong(evens, 0, ks, np.array([[0], [-1]])).tolist() == verdicts
    assert not wrong_for(evens, 0, ks, word).any()
