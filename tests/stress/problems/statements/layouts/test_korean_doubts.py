"""What a Korean reading takes from the samples or guesses, and what it then leaves unread."""

import pytest

from stress.inputs.constraints import describing, reader
from stress.problems.statements.page import Page, Paragraph
from stress.problems.statements.reading import Reading
from stress.problems.statements.translating import translate

N = "첫째 줄에 상자의 개수 N(1 ≤ N ≤ 9)이 주어진다. "
BOXES = N + "둘째 줄에 각 상자의 무게가 주어진다. 무게는 50 이하의 자연수이다. "
NM = "첫째 줄에 섬의 수 N과 다리의 수 M이 주어진다. (2 ≤ N ≤ 9, 1 ≤ M ≤ 9) "
BRIDGES = NM + "다음 M개의 줄에 다리가 잇는 섬 u, v가 주어진다. (1 ≤ u, v ≤ N) "


def read(text: str, *samples: str, story: str = "", output: str = "") -> Reading:
    """In a sample, `/` ends a line."""
    page = Page(input=(Paragraph(text),), story=(Paragraph(story),), output=(Paragraph(output),))
    return translate(page, [each.replace("/", "\n") + "\n" for each in samples])


def allows(reading: Reading, given: str) -> bool:
    description = describing.described(reading.constraints, "")
    return reader.breach(description, given.replace("/", "\n") + "\n") is None


@pytest.mark.parametrize(
    ("text", "allowed", "forbidden"),
    [
        ("첫째 줄에 돌의 개수 N(1 ≤ N ≤ 5)개와 K(0 ≤ K ≤ 2)가 주어진다.", "5 0", "5 3"),
        ("첫째 줄에 a_1, a_2가 주어진다. (1 ≤ a_i ≤ 4)", "4 1", "1 5"),
        ("첫째 줄에 K와 C가 주어진다. (1 ≤ K ≤ 4, C = 0 또는 1)", "4 0", "4 2"),
        (N + "둘째 줄에 길이가 N인 수열 B가 주어진다. (0 ≤ B_i ≤ 3)", "2/0 3", "2/0"),
        (BOXES + "무게는 항상 짝수로 주어진다.", "1/4", "1/3"),
        (BRIDGES + "u와 v가 같은 경우는 없다.", "2 1/1 2", "2 1/2 2"),
        (BRIDGES + "두 섬을 잇는 다리는 최대 하나이다.", "2 1/1 2", "2 2/1 2/2 1"),
        (
            "첫째 줄에 테스트 케이스의 개수 T(1 ≤ T ≤ 3)가 주어진다. "
            "각 테스트 케이스는 한 줄로 이루어져 있고, 정수 k(1 ≤ k ≤ 4)가 주어지고, "
            "이어서 k개의 정수 x_i(0 ≤ x_i ≤ 7)가 주어진다.",
            "1/2 0 7",
            "1/2 0",
        ),
    ],
)
def test_it_is_read_whole(text: str, allowed: str, forbidden: str) -> None:
    reading = read(text)
    assert (reading.missing, reading.unread) == ((), ())
    assert allows(reading, allowed)
    assert not allows(reading, forbidden)


@pytest.mark.parametrize(
    "sentence",
    [
        "무게를 전부 더하면 70이다.",
        "가벼운 상자부터 쌓아 두었다.",
        "N = 4인 입력은 주어지지 않는다.",
    ],
)
def test_a_sentence_about_the_input_is_unread_unless_it_only_explains(sentence: str) -> None:
    reading = read(BOXES + sentence)
    assert reading.unread == (sentence,)
    assert allows(reading, "2/50 1")


@pytest.mark.parametrize(
    "story",
    [
        "상자에는 1부터 N까지의 수가 하나씩 적혀 있다.",
        "왼쪽 무게의 합과 오른쪽 무게의 합은 같다.",
        "상자들은 서로 겹치지 않는다.",
    ],
)
def test_a_promise_in_the_story_is_unread(story: str) -> None:
    assert read(BOXES, story=story).unread == (story,)


def test_the_story_may_restrict_a_name_that_has_bounds() -> None:
    reading = read(N, story="상자가 N개 있다. N은 홀수이다.")
    assert not reading.unread
    assert not allows(reading, "4")
    assert allows(read(N, story="만약 비가 오면, N은 홀수이다."), "4")


def test_a_bound_on_the_answer_is_unread() -> None:
    promise = "무게의 곱은 1,000보다 작거나 같다."
    assert read(BOXES, output=promise).unread == (promise,)


def test_a_path_must_exist_if_the_output_has_no_word_for_none() -> None:
    story = "첫 섬에서 끝 섬까지의 최단 거리를 구하라."
    assert read(BRIDGES, story=story, output="거리를 출력한다.").unread
    assert not read(BRIDGES, story=story, output="길이 없으면 0을 출력한다.").unread


def test_a_tree_in_the_story_is_not_a_single_number() -> None:
    assert not read(N, "3", story="정점이 N개인 트리를 만들어라.").unread


def test_a_whole_bound_is_kept_from_a_formula_that_is_refused() -> None:
    reading = read("첫째 줄에 A와 B가 주어진다. (1 ≤ A, B ≤ 8, f(A) = B)")
    assert reading.unread
    assert allows(reading, "8 1")
    assert not allows(reading, "9 1")


def test_a_loose_bound_goes_to_the_names_that_lack_one_and_stays_unread() -> None:
    loose = "치수는 모두 30 이하의 자연수이다."
    reading = read(f"{N}다음 N개의 줄에 상자의 가로와 세로가 주어진다. {loose}")
    assert loose in reading.unread
    assert allows(reading, "1/30 1")
    assert not allows(reading, "1/1 31")


def test_a_size_whose_bounds_are_lost_takes_no_other() -> None:
    text = "첫째 줄에 N이 주어진다. 둘째 줄에 N개의 수가 주어진다. 수는 30 이하의 자연수이다."
    assert not read(text, "2/5 6").is_whole


def test_the_ends_of_an_edge_are_numbered_up_to_the_count() -> None:
    reading = read(NM + "다음 M개의 줄에 이웃 관계 A, B가 주어진다.", "3 1/1 3")
    assert reading.unread
    assert allows(reading, "4 1/4 2")
    assert not allows(reading, "4 1/5 2")


@pytest.mark.parametrize(
    ("line", "sample", "allowed", "forbidden"),
    [
        ("둘째 줄에 각 틈의 너비가 주어진다.", "4/1 2 3", "3/5 5", "3/5 5 5"),
        ("다음 N개의 줄에 상자의 치수가 주어진다.", "2/1 2 3 4/4 3 2 1", "1/5 5 5 5", "1/5"),
        ("다음 N개의 줄에 담긴 물건이 주어진다.", "2/1 3/3 1 2 2", "1/2 4 4", "1/2 4"),
    ],
)
def test_samples_repair_a_line(line: str, sample: str, allowed: str, forbidden: str) -> None:
    reading = read(f"{N}{line} 모든 수는 5 이하의 자연수이다.", sample)
    assert allows(reading, allowed)
    assert not allows(reading, forbidden)


def test_samples_show_that_one_edge_fewer_than_vertices_is_a_tree() -> None:
    text = N + "다음 N-1개의 줄에 u와 v가 주어진다. (1 ≤ u, v ≤ N)"
    reading = read(text, "3/1 2/2 3")
    assert not reading.unread
    assert not allows(reading, "3/1 2/2 1")
    assert allows(read(text, "3/1 2/1 2"), "3/1 2/2 1")


def test_queries_have_the_forms_that_the_story_lists() -> None:
    text = N + "다음 N개의 줄에 쿼리가 주어진다. (1 ≤ p, q ≤ 6)"
    reading = read(text, story="`1 p q`: 두 칸을 바꾼다. `2 p`: 그 칸을 센다.")
    assert reading.unread
    assert allows(reading, "2/1 6 1/2 3")
    assert not allows(reading, "1/2 3 3")


def test_samples_show_the_line_that_ends_the_input() -> None:
    text = "한 줄에 a와 b가 주어진다. (1 ≤ a, b ≤ 5) 둘 다 영이면 종료한다."
    reading = read(text, "1 2/3 4/0 0")
    assert allows(reading, "5 5/0 0")
    assert not allows(reading, "5 5")


def test_samples_show_that_a_word_has_blanks() -> None:
    text = "첫째 줄에 소문자와 공백으로 이루어진 문자열 S가 주어진다. (1 ≤ |S| ≤ 9)"
    reading = read(text, "ab c")
    assert allows(reading, "x y z")
    assert not allows(reading, "X")


def test_what_comes_in_order_is_not_taken_for_one_value() -> None:
    text = N + "둘째 줄에 사과의 개수가 주어진다. 사과의 개수는 5 이하의 자연수이다. "
    assert allows(read(text + "순서대로 주어진다."), "2/5 1")


def test_a_case_in_the_story_does_not_narrow_the_bounds_of_the_input() -> None:
    assert allows(read(N, story="상을 받은 해에는 상자가 N(5 ≤ N ≤ 9)개였다."), "1")


def test_the_lines_of_the_story_are_not_those_of_the_input() -> None:
    text = N + "둘째 줄에는 각 줄의 길이가 주어진다. 모든 수는 5 이하의 자연수이다."
    assert allows(read(text), "2/5 1")
