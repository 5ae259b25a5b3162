"""What Korean sentences mean by themselves, as they do in `--constraints`."""

import pytest

from stress.inputs.phrases import reader


@pytest.mark.parametrize(
    ("sentence", "meaning"),
    [
        ("x는 0 이상 9 이하인 자연수입니다.", "0 <= x <= 9"),
        ("x는 -3 이상, 9 이하의 자연수이다.", "-3 <= x <= 9"),
        ("x는 0보다 크거나 같고, 9보다 작거나 같은 자연수이다.", "0 <= x <= 9"),
        ("x는 0부터 9까지의 자연수이다.", "0 <= x <= 9"),
        ("x는 0 이상 9 미만인 자연수이다.", "0 <= x < 9"),
        ("x는 0 이상의 자연수이다.", "0 <= x"),
    ],
)
def test_a_natural_number_starts_where_the_sentence_says(sentence: str, meaning: str) -> None:
    assert reader.constraints_in(sentence) == [meaning]


def test_a_natural_number_otherwise_starts_at_one() -> None:
    assert reader.constraints_in("x는 9 이하인 자연수입니다.") == ["x <= 9", "1 <= x"]
