"""From a page to constraints. The statements here were written for these tests."""

import random

import pytest

from stress.inputs.constraints import describing, reader
from stress.problems.statements.page import Page, Paragraph
from stress.problems.statements.translating import translate


def paragraphs(*texts):
    return tuple(Paragraph(text) for text in texts)


def with_a_format(block, *constraints, more=(), story=()):
    blocks = tuple(Paragraph(each, is_a_block=True) for each in (block, *more))
    return Page(input=blocks, constraints=paragraphs(*constraints), story=paragraphs(*story))


def in_prose(*sentences, story=()):
    return Page(input=paragraphs(*sentences), story=paragraphs(*story))


def allows(reading, text):
    return not reader.breach(describing.described(reading.constraints, "reading"), text)


def layout_of(reading):
    said = describing.statements(reading.constraints, "reading", True)
    lines = reading.constraints.split("\n")
    return lines[: sum(each.is_of_the_layout for each in said)]


@pytest.mark.parametrize(
    ("block", "sample", "layout"),
    [
        ("N K\nA_1 A_2 … A_N", "2 1\n3 4", ["N K", "A[N]"]),
        ("N\nA_1 B_1\n⋮\nA_N B_N", "2\n1 2\n3 4", ["N", "N lines: A B"]),
        ("N\nA_1 B_1\n:\nA_{N-1} B_{N-1}", "2\n1 2", ["N", "N-1 lines: A B"]),
        ("N K\nA_{1,1} … A_{1,K}\n⋮\nA_{N,1} … A_{N,K}", "1 2\n3 4", ["N K", "N lines: A[K]"]),
        ("N\nA_2 … A_N", "3\n1 2", ["N", "A_2 … A_N"]),
        ("A_1 A_2 A_3", "1 2 3", ["A[3]"]),
        (
            "N\nK_1 A_{1,1} … A_{1,K_1}\n⋮\nK_N A_{N,1} … A_{N,K_N}",
            "2\n1 5\n2 5 6",
            ["N", "N lines: K A[K]"],
        ),
        (
            "N\nK_1\nA_{1,1} … A_{1,K_1}\n⋮\nK_N\nA_{N,1} … A_{N,K_N}",
            "2\n1\n5\n2\n5 6",
            ["N", "N times:", "  K", "  A[K]"],
        ),
        (
            "N\nA_{1,1}\nA_{2,1} A_{2,2}\n⋮\nA_{N,1} … A_{N,N}",
            "3\n1\n2 3\n4 5 6",
            ["N", "N lines: A[i]"],
        ),
    ],
)
def test_a_format_block_gives_the_layout(block, sample, layout):
    bounds = (f"$1 ≤ {name} ≤ 9$" for name in ("N", "K", "A_i", "B_i") if name[0] in block)
    reading = translate(with_a_format(block, *bounds), [sample])

    assert layout_of(reading) == layout
    assert reading.is_whole
    assert not reading.unread


@pytest.mark.parametrize("row", ["S_{%s,1}S_{%s,2}…S_{%s,W}", "S_{%s,1} S_{%s,2} … S_{%s,W}"])
def test_cells_are_one_word_if_they_touch_or_if_the_samples_say_so(row):
    block = "\n".join(["H W", row % (1, 1, 1), "⋮", row % ("H", "H", "H")])
    page = with_a_format(block, "$1 ≤ H, W ≤ 9$", "$S_{i,j}$ is `.` or `#`.")
    reading = translate(page, ["2 3\n.#.\n###\n"])

    assert allows(reading, "1 2\n#.")
    assert not allows(reading, "1 2\n#..")
    assert not allows(reading, "1 2\n#x")


QUERIES = "Q\nquery_1\n⋮\nquery_Q"


@pytest.mark.parametrize(
    "forms",
    [{"more": ["1 x", "2"]}, {"story": ["`1 x`: put $x$ on top.", "`2`: print `Yes` if empty."]}],
)
def test_the_forms_of_a_query_come_from_later_blocks_or_from_the_story(forms):
    constraints = "$1 ≤ Q, x ≤ 9$", "There is at least one query of the second type."
    reading = translate(with_a_format(QUERIES, *constraints, **forms), ["2\n1 5\n2\n"])

    assert layout_of(reading) == ["Q", "Q lines: 1 x | 2"]
    assert allows(reading, "1\n2")
    assert not allows(reading, "1\n1 5")


TESTS = "The first line has an integer $t$ ($1 ≤ t ≤ 100$) — the number of test cases."
SIZE = "The first line of each test case has an integer $n$ ($1 ≤ n ≤ 50$)."
ARRAY = "The second line has $n$ integers $a_1, a_2, …, a_n$ ($1 ≤ a_i ≤ n$)."


@pytest.mark.parametrize(
    ("last", "body", "line"),
    [
        (ARRAY, "1 2", "a[n]"),
        ("The next line has $n$ numbers ($1 ≤ h_i ≤ 9$).", "1 2", "h[n]"),
        ("Each of the next $n$ lines has $x_i$ and $y_i$ ($1 ≤ x_i, y_i ≤ 9$).", "1 2\n3 4", None),
        ("Then $n$ lines follow. Each has $x$ and $y$ ($1 ≤ x, y ≤ 9$).", "1 2\n3 4", None),
        ("The second line has a binary string $s$ of length $n$.", "10", "s"),
        ("The second line has a string $t$ of $n$ lowercase letters.", "ab", "t"),
    ],
)
def test_prose_gives_the_layout(last, body, line):
    reading = translate(in_prose(TESTS, SIZE, last), [f"1\n2\n{body}\n"])

    assert layout_of(reading)[1:] == ["  n", f"  {line or 'n lines: x y'}"]
    assert reading.is_whole
    assert not reading.unread


def test_a_sum_over_the_tests_is_read():
    promise = "It is guaranteed that the sum of $n$ over all test cases does not exceed $3$."
    reading = translate(in_prose(TESTS, SIZE, ARRAY, promise), ["1\n2\n1 2\n"])

    assert allows(reading, "2\n1\n1\n2\n1 1")
    assert not allows(reading, "2\n2\n1 1\n2\n1 1")


@pytest.mark.parametrize(
    "promise", ["No weight is written down $2$ times.", "The weights obey the old king."]
)
def test_a_sentence_that_is_not_understood_is_unread_in_its_own_words(promise):
    reading = translate(in_prose(TESTS, SIZE, ARRAY, promise), ["1\n2\n1 2\n"])

    assert reading.is_whole
    assert reading.unread == (promise.replace("$", ""),)


def test_a_claim_that_a_sample_breaks_is_dropped_and_unread():
    page = with_a_format("N", "$1 ≤ N ≤ 9$", "$N$ is even.")
    reading = translate(page, ["2\n", "3\n"])

    assert allows(reading, "3")
    assert reading.unread == ("N is even.",)


def test_the_story_gives_a_property_only_if_the_samples_have_it():
    page = in_prose(TESTS, SIZE, ARRAY, story=["Count the cycles of a permutation."])

    assert not allows(translate(page, ["1\n2\n2 1\n"]), "1\n2\n1 1")
    assert allows(translate(page, ["1\n2\n2 2\n"]), "1\n2\n1 1")
    assert translate(page, []).unread == ("Count the cycles of a permutation.",)


def test_a_promise_in_the_story_is_unread_and_its_other_formulas_are_no_bounds():
    story = ["Make $a_i ≤ 1$ hold.", "It is guaranteed that this can be done."]
    reading = translate(in_prose(TESTS, SIZE, ARRAY, story=story), ["1\n1\n1\n"])

    assert allows(reading, "1\n2\n2 2")
    assert reading.unread == ("It is guaranteed that this can be done.",)


def test_all_that_is_missing_is_listed_with_a_question_mark_in_its_place():
    page = with_a_format("N X\nS", "$1 ≤ N ≤ 9$", "$X$ is a lucky number.")
    reading = translate(page, ["1 7\nqq\n"])

    assert reading.constraints.split("\n")[3:] == ["S: ?", "? <= X <= ?", "|S| <= ?"]
    assert len(reading.missing) == 3
    assert any("X is a lucky number." in each for each in reading.missing)


def test_what_is_supplied_only_narrows_and_is_named():
    page = in_prose(
        "The first line has the number of test cases $t$.",
        "Each test case has an integer $n$ ($n ≤ 50$).",
    )
    reading = translate(page, ["2\n4\n5\n"])

    assert reading.supplied == ("1 <= t", "t <= 10", "1 <= n")
    assert reading.is_whole


def test_a_layout_that_fits_no_sample_is_missing():
    reading = translate(with_a_format("N", "$1 ≤ N ≤ 9$"), ["1 2\n"])

    assert not reading.is_whole
    assert "?" in reading.constraints


def test_a_bound_that_looks_like_a_flattened_power_is_taken_as_it_is():
    reading = translate(with_a_format("N", "$1 ≤ N ≤ 240$"), ["5\n"])

    assert allows(reading, "240")
    assert not allows(reading, "241")


def test_a_largest_input_that_cannot_be_made_is_missing():
    size = "The first line of each test case has an integer $n$ ($1 ≤ n ≤ 10^7$)."
    reading = translate(in_prose(TESTS, size, ARRAY), ["1\n1\n1\n"])

    assert "bound a sum" in reading.missing[0]


def test_a_mangled_statement_gives_a_reading_that_is_whole_only_if_it_fits():
    chance = random.Random(0)
    pieces = " ".join([TESTS, SIZE, ARRAY, "$ ` … ( ) _ { } | ; : ? 줄 ⋮ \n"]).split(" ")
    sample = "1\n2\n1 2\n"
    whole = 0
    for _ in range(150):
        words = " ".join([TESTS, SIZE, ARRAY]).split(" ")
        for _ in range(chance.randrange(1, 5)):
            at = chance.randrange(len(words))
            words[at : at + chance.randrange(3)] = chance.choices(pieces, k=chance.randrange(3))
        text = " ".join(words)
        block = Paragraph(" ".join(chance.choices(pieces, k=6)), is_a_block=True)
        page = Page(input=(block,) * chance.randrange(2) + paragraphs(text))
        reading = translate(page, [sample])
        if reading.is_whole:
            whole += 1
            assert allows(reading, sample), text
    assert whole > 20


@pytest.mark.parametrize(
    "letters", ["a binary string $s$ of $n$ digits", "a string $s$ of $n$ digits `0` and `1`"]
)
def test_two_lists_of_letters_are_never_added_in_silence(letters):
    reading = translate(in_prose(TESTS, SIZE, f"The second line has {letters}."), ["1\n2\n10\n"])

    assert reading.unread or not allows(reading, "1\n2\n29")


def test_only_short_samples_choose_but_a_long_one_must_fit_too():
    page = with_a_format("N\nA_1 … A_N", "$1 ≤ N ≤ 10^5$", "$1 ≤ A_i ≤ 9$")
    long = "9000\n" + "1 " * 8999

    assert translate(page, ["1\n1\n", f"{long}9\n"]).is_whole
    assert "1 <= A_i <= 9" in translate(page, ["1\n1\n", f"{long}10\n"]).missing[0]


def test_a_statement_past_the_limit_is_not_read():
    page = with_a_format("N", *["$1 ≤ N ≤ 9$"] * 1000)

    assert "too long" in translate(page, ["1\n"]).missing[0]


@pytest.mark.parametrize("broken", ["$1 ≤ K ≤ min(N,$ $5)$", "$1$ $≤$ $K ≤ min(N, 5)$"])
def test_a_formula_that_the_page_breaks_is_one(broken):
    reading = translate(with_a_format("N K", "$1 ≤ N ≤ 9$", broken), ["7 3"])

    assert reading.is_whole
    assert not reading.unread
    assert allows(reading, "7 5")
    assert not allows(reading, "7 6")


def test_what_follows_from_the_constraints_is_no_further_promise():
    story = ["The constraints guarantee that the sum is small."]
    reading = translate(with_a_format("N", "$1 ≤ N ≤ 9$", story=story), ["7"])

    assert not reading.unread


@pytest.mark.parametrize(
    ("more", "is_unread"), [((), True), (("$(u_i, v_i) ≠ (u_j, v_j)$",), False)]
)
def test_a_simple_directed_graph_is_not_taken_for_an_undirected_one(more, is_unread):
    bounds = "$2 ≤ N ≤ 9$", "$1 ≤ M ≤ N$", "$1 ≤ u_i, v_i ≤ N$", "$u_i ≠ v_i$", *more
    story = ["You are given a simple directed graph."]
    page = with_a_format("N M\nu_1 v_1\n⋮\nu_M v_M", *bounds, story=story)
    reading = translate(page, ["3 2\n1 2\n2 3"])

    assert allows(reading, "2 2\n1 2\n2 1")
    assert bool(reading.unread) == is_unread


@pytest.mark.parametrize("quantity", ["all", "each", "both"])
def test_letters_that_a_word_must_have_are_not_its_alphabet(quantity):
    letters = "$S$ is a string of length $5$ consisting of `L` and `R`."
    page = with_a_format("S", letters, f"$S$ contains {quantity} of `L` and `R`.")
    reading = translate(page, ["LLRLR"])

    assert reading.unread or not allows(reading, "LLLLL")


NUMBERS = "The second line contains $n$ integers $a_1, …, a_n$ ($0 ≤ a_i ≤ 99$)."


@pytest.mark.parametrize(
    ("sentence", "given"),
    [
        ("For $30%$ of the tests, $n ≤ 2$.", "3\n1 2 3"),
        ("All $a_i$ are positive.", "1\n0"),
        ("It is not promised that the integers are distinct.", "2\n1 1"),
        ("The integers are distinct, said the liar without shame.", "2\n1 1"),
        ("$a_1$ is the smallest.", "2\n2 1"),
    ],
)
def test_a_doubtful_claim_hides_no_input_and_is_unread(sentence, given):
    page = in_prose("The first line contains $n$ ($1 ≤ n ≤ 9$).", NUMBERS, sentence)
    reading = translate(page, ["2\n1 2"])

    assert allows(reading, given)
    assert reading.unread == (sentence.replace("$", ""),)


def test_a_bound_with_no_marks_is_read_beside_formulas():
    reading = translate(in_prose("The first line contains $n$ (1 ≤ n ≤ 9).", NUMBERS), ["1\n1"])

    assert (reading.is_whole, reading.unread) == (True, ())


def test_an_unread_formula_gives_the_bounds_that_would_be_missing():
    condition = "If $K = 1$, then $3 ≤ X ≤ 7$."
    reading = translate(with_a_format("K X", "$1 ≤ K ≤ 2$", condition), ["1 4"])

    assert (reading.is_whole, reading.unread) == (True, (condition.replace("$", ""),))
    assert [allows(reading, f"2 {x}") for x in (2, 3, 7, 8)] == [False, True, True, False]


def test_a_denied_promise_in_korean_hides_no_input():
    denial = "모든 수가 서로 다르다는 보장은 없다."
    page = in_prose("The first line contains $n$ ($1 ≤ n ≤ 9$).", NUMBERS, denial)

    assert allows(translate(page, ["3\n1 2 3"]), "2\n1 1")


@pytest.mark.parametrize("is_in_the_story", [False, True])
def test_a_distinct_table_is_unread_since_only_its_rows_can_be(is_in_the_story):
    bounds = ["$1 ≤ N ≤ 9$", "$1 ≤ A_{i,j} ≤ 99$"]
    story = ["You are given a table of distinct numbers."] if is_in_the_story else []
    bounds += [] if is_in_the_story else ["All $A_{i,j}$ are distinct."]
    block = "N\nA_{1,1} … A_{1,N}\n⋮\nA_{N,1} … A_{N,N}"
    reading = translate(with_a_format(block, *bounds, story=story), ["2\n1 2\n3 4"])

    assert reading.unread or not allows(reading, "2\n1 2\n2 1")


def test_the_length_of_a_number_is_not_its_size():
    reading = translate(with_a_format("N", "$N$ is an integer of length at most $9$."), ["4"])

    assert reading.unread
    assert "|N|" not in reading.constraints


def test_a_promise_under_the_output_is_about_the_input():
    promise = "It is guaranteed that some route exists."
    page = Page(
        input=paragraphs("The only line contains an integer $n$ ($1 ≤ n ≤ 9$)."),
        output=paragraphs(f"Print the length of the route. {promise}"),
    )

    assert translate(page, ["3\n"]).unread == (promise,)
