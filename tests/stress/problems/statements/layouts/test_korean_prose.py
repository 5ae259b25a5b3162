"""Korean statements, as BaekjoonHub saves them, with no samples unless a test gives some."""

import random

import pytest

from stress.inputs.constraints import describing, reader
from stress.problems.statements.page import Page, Paragraph
from stress.problems.statements.reading import Reading
from stress.problems.statements.translating import translate

N = "첫째 줄에 상자의 개수 N(1 ≤ N ≤ 9)이 주어진다. "
NM = "첫째 줄에 섬의 수 N과 다리의 수 M이 주어진다. (2 ≤ N ≤ 9, 1 ≤ M ≤ 9) "
SIDES = "첫째 줄에 밭의 세로 크기 N과 가로 크기 M이 주어진다. (1 ≤ N, M ≤ 9) "
WEIGHTS = "무게는 50보다 작거나 같은 자연수이다."


def read(text: str, *samples: str, story: str = "", output: str = "") -> Reading:
    page = Page(input=(Paragraph(text),), story=(Paragraph(story),), output=(Paragraph(output),))
    return translate(page, samples)


def allows(reading: Reading, given: str) -> bool:
    """Whether it allows an input, in which `/` ends a line."""
    description = describing.described(reading.constraints, "")
    return reader.breach(description, given.replace("/", "\n") + "\n") is None


# A statement, an input that it allows, and some that it forbids.
STATEMENTS = [
    ("첫째 줄에 나이가 주어진다. 나이는 7 이상 90 이하의 정수이다.", "90", ["6", "91", "7 7"]),
    ("첫째 줄에 백만보다 작은 자연수 K가 주어진다.", "999999", ["0", "1000000"]),
    ("첫째 줄에 홀수인 자연수 K(K ≤ 9)가 주어진다.", "9", ["4", "11"]),
    ("첫째 줄에 A, 둘째 줄에 B가 주어진다. A와 B는 5 이하의 자연수이다.", "1/5", ["1 5", "6/1"]),
    ("두 정수 $A(1 ≤ A ≤ 3), B(A ≤ B ≤ 4)$가 주어진다.", "3 4", ["3 2", "4 4"]),
    ("두 정수 A, B가 주어진다. $(1 ≤ A ≤ 3;$ $5 ≤ B ≤ 6)$", "3 5", ["4 5", "3 4"]),
    ("정수 A, B가 주어진다. (1 ≤ A ≤ 3, 5 ≤ B ≤ 6, A, B는 정수)", "3 5", ["4 5"]),
    (N + "둘째 줄에 각 상자의 무게가 주어진다. " + WEIGHTS, "2/1 50", ["2/1", "1/51", "1/0"]),
    (N + "둘째 줄에 상자의 무게가 주어진다. (0 ≤ 무게 ≤ 7)", "2/0 7", ["2/1", "1/8"]),
    (N + "다음 N개의 줄에 무게가 하나씩 주어진다. " + WEIGHTS, "2/1/50", ["2/1 50"]),
    (N + "둘째 줄부터 N+1번째 줄까지 x와 y가 주어진다. (0 ≤ x, y ≤ 5)", "1/0 5", ["2/0 5"]),
    (
        N + "둘째 줄에 서로 다른 N개의 정수 A_i가 주어진다. (1 ≤ A_i ≤ 20)",
        "2/20 1",
        ["2/3 3"],
    ),
    (
        N + "다음 N개의 줄에 수가 주어진다. 이 수는 절댓값이 30 이하이다. 수는 중복되지 않는다.",
        "2/-30/30",
        ["1/-31", "2/4/4"],
    ),
    (
        N + "다음 N개의 줄에 좌표 x, y가 주어진다. (0 ≤ x, y ≤ 5) 좌표는 모두 서로 다르다.",
        "2/1 1/1 2",
        ["2/1 2/1 2"],
    ),
    (
        NM + "다음 M개의 줄에 다리의 정보가 주어진다. 각 줄에는 세 정수 u, v, 길이 w가 주어진다. "
        "(1 ≤ u < v ≤ N, 1 ≤ w ≤ 8)",
        "3 1/1 3 8",
        ["3 1/1 3", "3 1/1 4 8"],
    ),
    (
        SIDES + "다음 N개의 줄에 M개의 정수가 주어진다. 각 칸에 있는 값은 0 이상 4 이하이다.",
        "1 2/0 4",
        ["1 2/0/4", "1 1/5"],
    ),
    (
        "첫째 줄에 알파벳 소문자로 이루어진 단어가 주어진다. 길이는 3을 넘지 않는다.",
        "abc",
        ["abcd", "A", "1"],
    ),
    (
        "첫째 줄에 테스트 케이스의 개수가 주어진다. 테스트 케이스는 최대 2개이다. "
        "각 테스트 케이스는 한 줄로 이루어져 있고, 정수 n이 주어진다. (1 ≤ n ≤ 5)",
        "2/1/5",
        ["3/1/1/1", "2/1"],
    ),
    (
        "각 줄에 두 정수 a와 b가 주어진다. (1 ≤ a, b ≤ 5) 마지막 줄에는 0이 두 개 주어진다.",
        "1 2/5 5/0 0",
        ["1 2", "1 2/0"],
    ),
]


@pytest.mark.parametrize(("text", "allowed", "forbidden"), STATEMENTS)
def test_the_first_guess_is_exact(text: str, allowed: str, forbidden: list[str]) -> None:
    reading = read(text)
    assert (reading.missing, reading.unread) == ((), ())
    assert allows(reading, allowed)
    assert [each for each in forbidden if allows(reading, each)] == []


def test_the_story_gives_bounds_but_its_examples_do_not() -> None:
    text = "첫째 줄에 K가 주어진다."
    assert read(text, story="돌이 K(3 ≤ K ≤ 8)개 있다.").constraints == "K\n3 ≤ K ≤ 8"
    assert not read(text, story="예를 들어 K = 7이다.").is_whole


def test_one_edge_fewer_than_vertices_is_a_tree() -> None:
    text = "첫째 줄에 정점의 수 N(2 ≤ N ≤ 9)이 주어진다. 다음 N-1개의 줄에 두 정점이 주어진다."
    reading = read(text, story="트리가 하나 있다.")
    assert not reading.unread
    assert allows(reading, "3/1 2/3 2")
    assert not allows(reading, "3/1 2/2 1")
    assert read(text).unread


def test_samples_choose_whether_a_table_has_blanks() -> None:
    rows = "다음 N개의 줄에 밭의 상태가 주어진다."
    text = f"{SIDES}{rows} 0은 흙, 1은 돌이다."
    assert rows in read(text).unread
    assert not allows(read(text, "1 2\n0 1\n"), "1 2/01")
    assert allows(read(text, "1 2\n01\n"), "2 3/011/000")


@pytest.mark.parametrize(
    "sentence",
    [
        "무게의 합은 70을 넘지 않는다.",
        "N이 짝수인 경우 무게는 9 이하이다.",
        "항상 답이 있는 입력만 주어진다.",
        "무게는 쉼표로 구분되어 있다.",
    ],
)
def test_a_restriction_that_is_not_understood_is_unread(sentence: str) -> None:
    reading = read(f"{N}둘째 줄에 각 상자의 무게가 주어진다. {WEIGHTS} {sentence}")
    assert reading.unread == (sentence,)
    assert allows(reading, "3/50 50 50")
    assert allows(reading, "2/50 1")


def test_a_promise_outside_the_input_section_is_unread() -> None:
    promise = "답은 1,000을 넘지 않는다."
    assert read(N, output=f"답을 출력한다. {promise}").unread == (promise,)
    story = "3으로 나누어 떨어지지 않는 정수 N이 있다."
    assert read(N, story=story).unread == (story,)


def test_a_line_that_is_not_understood_is_not_dropped() -> None:
    assert not read(N + "다음 N개의 줄에 아래와 같은 형식으로 주어진다.").is_whole
    assert read(N + "이어서 N개의 정수가 주어진다.").unread


def test_a_jumbled_statement_is_whole_or_has_a_question_mark() -> None:
    chance = random.Random(1)
    words = [word for text, _, _ in STATEMENTS for word in text.split()]
    for _ in range(150):
        jumbled = chance.choice(STATEMENTS)[0].split()
        for _ in range(3):
            jumbled[chance.randrange(len(jumbled))] = chance.choice(words)
        reading = read(" ".join(jumbled))
        assert reading.is_whole != ("?" in reading.constraints)
