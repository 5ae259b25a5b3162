"""How the statement of a function is read."""

from typing import Any

import pytest

from stress.model import values
from stress.model.signature import Base, Parameter, Signature, ValueType, kind_of
from stress.problems.statements.page import Page, Paragraph
from stress.problems.statements.reading import Reading
from stress.problems.statements.translating import translate

A_LIST = "1 ≤ `a`의 길이 ≤ 50", "0 ≤ `a`의 원소 ≤ 9"


def read(
    limits: tuple[str, ...],
    *calls: dict[str, Any],
    story: str = "",
    signature: Signature | None = None,
) -> Reading:
    page = Page(
        story=(Paragraph(story),),
        constraints=tuple(map(Paragraph, limits)),
        parameters=tuple(calls[0]),
    )
    parameters = tuple(Parameter(name, kind_of(value)) for name, value in calls[0].items())
    samples = ["".join(f"{values.written(value)}\n" for value in call.values()) for call in calls]
    return translate(page, samples, signature or Signature("solution", parameters))


def lines_of(reading: Reading) -> set[str]:
    """The lines of a reading that has nothing missing or unread."""
    assert (reading.missing, reading.unread) == ((), ())
    return set(reading.constraints.replace("≤", "<=").replace("==", "=").splitlines())


@pytest.mark.parametrize(
    ("limits", "call", "lines"),
    [
        (A_LIST, {"a": [1, 2]}, {"1 <= |a| <= 50", "0 <= a[i] <= 9"}),
        (
            ("2 ≤ `a`, `b`의 길이 ≤ 7", "`a`와 `b`의 각 원소는 `3` 이상 `8` 이하입니다."),
            {"a": [3, 4], "b": [5, 6, 7]},
            {"2 <= |a|, |b| <= 7", "3 <= a[i] <= 8", "3 <= b[i] <= 8"},
        ),
        (
            ("오리의 수 n은 2 이상 40 이하입니다.",),
            {"n": 5},
            {"2 <= n <= 40"},
        ),
        (
            (
                "tags 배열의 크기는 2 이상 6 이하입니다.",
                "각 문자열은 알파벳 대문자로만 이루어져 있습니다.",
                "1 ≤ tags의 원소의 길이 ≤ 4",
            ),
            {"tags": ["AB", "C"]},
            {"2 <= |tags| <= 6", "tags[i]: A-Z", "1 <= |tags[i]| <= 4"},
        ),
        (
            ("1 ≤ `s`의 길이 ≤ 8", "`s`는 '<' 또는 '>' 로만 이루어져 있습니다."),
            {"s": "<>>"},
            {"1 <= |s| <= 8", "s: `<` `>`"},
        ),
        (
            ("1 ≤ `cuts`의 길이 ≤ 9", "`cuts`의 원소는 [l, r] 형태입니다.", "0 ≤ `l` < `r` ≤ 30"),
            {"cuts": [[1, 2], [0, 7]]},
            {"cuts: [l, r]", "1 <= |cuts| <= 9", "0 <= l < r <= 30"},
        ),
        (
            ("`cup`은 [컵 높이, 컵 너비] 형태입니다.", "1 ≤ 컵 높이 ≤ 5", "2 ≤ `cup[1]` ≤ 6"),
            {"cup": [1, 2]},
            {"cup: [cup0, cup1]", "1 <= cup0 <= 5", "2 <= cup1 <= 6"},
        ),
        (
            (
                "1 ≤ `a`의 길이 ≤ 4",
                "1 ≤ `a[i]`의 길이 ≤ 3",
                "`a`의 원소는 0 또는 1로 이루어져 있습니다.",
            ),
            {"a": [[0], [1, 0]]},
            {"a: ragged", "1 <= |a| <= 4", "1 <= |a[i]| <= 3", "a[i][j]: 0 | 1"},
        ),
        (
            ("`1 <= s.length <= 30`", "`s[i]` is either `'x'` or `'y'`."),
            {"s": "xyy"},
            {"1 <= |s| <= 30", "s: `x` `y`"},
        ),
        (
            ("`0 <= s.length <= 30`", "`s` consists of lowercase English letters and spaces."),
            {"s": ""},
            {"0 <= |s|", "0 <= |s| <= 30", "s: a-z space"},
        ),
        (
            (
                "`k == a.length`",
                "`2 <= k <= 6`",
                "`0 <= a[i] <= 9`",
                "All the values of `a` are unique.",
            ),
            {"a": [4, 1]},
            {"K = |a|", "2 <= K <= 6", "0 <= a[i] <= 9", "a: distinct"},
        ),
        (
            (
                "`2 <= n <= 8`",
                "`links.length == n - 1`",
                "`links[i] = [u, v]`",
                "`0 <= u, v < n`",
                "The input is generated such that `links` represents a valid tree.",
            ),
            {"links": [[0, 1], [2, 1]]},
            {"links: [u, v]", "2 <= (|links| + 1) <= 8", "0 <= u, v < (|links| + 1)", "u v: tree"},
        ),
        ((), {"on": True}, {"on: false | true"}),
    ],
)
def test_the_usual_forms_are_read(
    limits: tuple[str, ...], call: dict[str, Any], lines: set[str]
) -> None:
    assert lines_of(read(limits, call)) == lines


@pytest.mark.parametrize(
    "sentence",
    [
        "`a[i]`는 i+1번째 오리의 나이입니다.",
        "0은 갓 태어난 오리를 나타냅니다.",
        "오리가 없으면 -1을 return 합니다.",
        "두 오리의 나이가 같을 수 있습니다.",
    ],
)
def test_an_explanation_is_not_unread(sentence: str) -> None:
    assert lines_of(read((*A_LIST, sentence), {"a": [1, 2]})) == lines_of(read(A_LIST, {"a": [1]}))


@pytest.mark.parametrize(
    "sentence",
    [
        "return 값이 100 이하인 입력만 주어집니다.",
        "오리들은 한 줄로 이어져 있습니다.",
        "`a`는 회문입니다.",
        "`a[i]`는 i번 오리의 나이를 나타내며, 이웃한 오리의 나이는 다릅니다.",
        "가장 늙은 오리는 하나뿐이며, 그 번호를 return 합니다.",
        "나이의 합은 짝수이고 순서는 정해져 있지 않을 수 있습니다.",
    ],
)
def test_a_sentence_that_may_restrict_is_unread(sentence: str) -> None:
    reading = read((*A_LIST, sentence), {"a": [1, 2]})
    assert [each.replace("`", "") for each in reading.unread] == [sentence.replace("`", "")]


def test_distinct_values_of_a_table_are_not_taken_for_those_of_each_row() -> None:
    limits = "1 ≤ a의 길이, a[i]의 길이 ≤ 3", "1 ≤ a의 원소 ≤ 9", "a의 원소는 모두 다릅니다."
    reading = read(limits, {"a": [[1, 2], [3, 4]]})
    assert reading.unread == (limits[2],)
    assert "distinct" not in reading.constraints


def test_a_noun_stands_for_the_parameter_that_the_story_describes_by_it() -> None:
    story = "오리의 무게가 담긴 배열 ducks와 배의 정원 room이 주어질 때, 배의 수를 return 하세요."
    limits = (
        "오리는 2마리 이상 30마리 이하입니다.",
        "각 오리의 무게는 1 이상 9 이하입니다.",
        "배의 정원은 1 이상 50 이하입니다.",
    )
    reading = read(limits, {"ducks": [3, 4], "room": 5}, story=story)
    assert lines_of(reading) == {"2 <= |ducks| <= 30", "1 <= ducks[i] <= 9", "1 <= room <= 50"}


def test_a_noun_does_not_bound_what_has_its_bounds() -> None:
    kinds = "오리의 종류는 5개 이하입니다."
    reading = read((*A_LIST, kinds), {"a": [1, 2]}, story="오리가 담긴 배열 a가 주어집니다.")
    assert reading.unread == (kinds,)


def test_the_story_may_give_the_letters() -> None:
    story = "알파벳 대문자로 이루어진 문자열 `s`가 주어질 때, 그 길이를 return 하세요."
    assert "s: A-Z" in lines_of(read(("1 ≤ `s`의 길이 ≤ 9",), {"s": "AB"}, story=story))


def test_a_form_that_only_the_story_gives_is_unread() -> None:
    story = "이름이 공백으로 구분된 문자열 `s`가 매개변수로 주어집니다."
    limits = "1 ≤ `s`의 길이 ≤ 9", "`s`는 소문자와 공백으로 이루어져 있습니다."
    assert len(read(limits, {"s": "ab c"}, story=story).unread) == 1


def test_lengths_that_are_equal_in_every_example_are_supplied() -> None:
    limits = "1 ≤ `a`, `b`의 길이 ≤ 9", "0 ≤ `a`, `b`의 원소 ≤ 9"
    paired = {"a": [1, 2], "b": [3, 4]}
    assert read(limits, paired).supplied == ("|b| = |a|",)
    assert read(limits, paired, {"a": [1], "b": [3, 4]}).supplied == ()
    assert read((*limits, "`a`와 `b`의 길이는 같습니다."), paired).supplied == ()


def test_the_rows_of_a_map_are_as_long_as_each_other() -> None:
    limits = "2 ≤ `m`의 길이, `m[i]`의 길이 ≤ 9", "`m[i]`는 'O'와 'X'로만 이루어져 있습니다."
    reading = read(limits, {"m": ["OX", "XX"]}, story="격자 `m`이 주어집니다.")
    assert reading.supplied == ("|m[i]| = m_width",)


def test_letters_are_supplied_only_for_plain_words() -> None:
    limits = ("1 ≤ `s`의 길이 ≤ 20",)
    assert read(limits, {"s": "duckling"}).supplied == ("s: a-z",)
    assert not read(limits, {"s": "10:30"}).is_whole
    assert not read(limits, {"s": "rrl"}).is_whole


def test_the_reading_has_the_names_of_the_solution() -> None:
    signature = Signature("solution", (Parameter("ages", ValueType(Base.INT, 1)),))
    reading = read(A_LIST, {"a": [1, 2]}, signature=signature)
    assert lines_of(reading) == {"1 <= |ages| <= 50", "0 <= ages[i] <= 9"}


def test_a_bound_that_an_example_breaks_is_unread() -> None:
    reading = read(A_LIST, {"a": [1, 20]})
    assert reading.unread == ("0 ≤ a의 원소 ≤ 9",)
    assert not reading.is_whole


AN_ARRAY = "1 <= `a.length` <= 50", "0 <= `a[i]` <= 9"


@pytest.mark.parametrize(
    ("story", "line"),
    [
        ("Given a list `a` of weights, sorted in non-decreasing order, return a sum.", "a: sorted"),
        ("You are given a limit and a sorted list `a`.", "a: sorted"),
        ("Given a list `a` sorted in strictly increasing order, return a sum.", "a: increasing"),
        ("You are given a strictly increasing list `a`.", "a: increasing"),
        ("You are given a list `a` consisting of unique integers.", "a: distinct"),
    ],
)
def test_a_property_that_only_the_story_gives_is_read(story: str, line: str) -> None:
    assert line in lines_of(read(AN_ARRAY, {"a": [1, 2, 5]}, story=story))


@pytest.mark.parametrize(
    "story",
    [
        "You may assume that one value fills more than half of `a`.",
        "You can always assume that a route exists.",
        "Given a list `a` of non-overlapping shifts, return the longest.",
        "Given a list `a`, there is exactly one value that comes three times.",
        "Given a list `a` which is sorted in non-increasing order by rows, return a sum.",
        "The list `a` is generated by shuffling some squares.",
    ],
)
def test_a_promise_that_only_the_story_makes_is_unread(story: str) -> None:
    assert read(AN_ARRAY, {"a": [1, 2, 5]}, story=story).unread == (story.replace("`", ""),)


@pytest.mark.parametrize(
    "story",
    [
        "You may assume that both players play optimally.",
        "You may assume that the map is surrounded by water.",
        "Given a list `a`, return its squares, sorted in non-decreasing order.",
        "Given a list `a`, count its non-overlapping pairs of unique values.",
        "Given an unsorted list `a`, return a sum.",
    ],
)
def test_words_about_the_task_are_no_promise(story: str) -> None:
    call = {"a": [1, 2, 5]}
    assert lines_of(read(AN_ARRAY, call, story=story)) == lines_of(read(AN_ARRAY, call))
