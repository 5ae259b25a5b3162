import pytest

from stress.inputs.phrases import marking, reader
from stress.inputs.phrases.reader import Context


def read(sentence, **context):
    return reader.read(marking.marked(sentence), Context(**context))


def claims_of(sentence, **context):
    return [claim[0] for claim in read(sentence, **context).claims]


@pytest.mark.parametrize(
    "sentence",
    [
        "The number of divisors of N is even.",
        "The answer does not exceed 100.",
        "The product of A_1, …, A_N is at most 100.",
        "If T = 1, then X ≤ 5.",
        "There are at least 2 pairs with A_i = 0.",
        "N is not even.",
    ],
)
def test_a_sentence_about_something_else_claims_nothing_and_may_restrict(sentence):
    found = read(sentence, subject=("N",))

    assert found.claims == []
    assert found.may_restrict


def test_a_description_is_left_over_but_restricts_nothing():
    found = read("Then come integers $a$ and $b$ ($1 ≤ a, b ≤ 9$) — the heights of two towers.")

    assert found.claims == [("1 ≤ a, b ≤ 9",)]
    assert found.left_over
    assert not found.may_restrict


def test_phrases_join_in_any_order():
    one = claims_of("S is a string of length between 1 and 9 consisting of `a` and `b`.")
    other = claims_of("S consists of `a` and `b`, and has a length between 1 and 9.")

    assert sorted(one) == sorted(other) == ["1 <= |S| <= 9", "S: `a` `b`"]


def test_a_range_narrows_an_alphabet():
    assert claims_of("S consists of lowercase letters from `a` to `c`.") == ["S: `a` `b` `c`"]
    assert claims_of("S consists of lowercase letters from `a` to `y`.") == ["S: a-y"]


def test_a_quoted_letter_beside_an_alphabet_is_not_dropped_in_silence():
    assert read("$s$ consists of lowercase letters, or else `?` stands in for one.").may_restrict


def test_a_sentence_with_no_name_is_about_the_last_subject():
    assert claims_of("Each character is `L` or `R`.", subject=("s",)) == ["s: `L` `R`"]


@pytest.mark.parametrize(
    ("copied", "marked"),
    [
        ("S is a string consisting of # and ..", "$S$ is a string consisting of `#` and `.`."),
        ("a and b are given as a pair", "$a$ and $b$ are given as a pair"),
        ("N is between 1 and 100, M is 2", "$N$ is between $1$ and $100$, $M$ is $2$"),
        ("$a_1$, $a_2$, ..., $a_n$", "$a_1, a_2, …, a_n$"),
        ("($2 ≤ n$, $m ≤ 9$)", "($2 ≤ n, m ≤ 9$)"),
        ("수 N(1 ≤ N ≤ 10만)이 주어진다", "수 $N$ ($1 ≤ N ≤ 10만$)이 주어진다"),
    ],
)
def test_formulas_are_found_where_nothing_marks_them(copied, marked):
    assert marking.marked(copied) == marked
