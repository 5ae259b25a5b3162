import re

import pytest

from oracle.questions import question
from oracle.variant_files import VariantError, parse

MOVES = "moves = [{ b = 1 }]\n"
RANGE = "range = [0, 9]\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (RANGE + MOVES + "colour = 1", "`colour`"),
        (RANGE + "moves = [{ b = 1, cost = -1 }]", "`moves[0].cost`"),
        (RANGE + "moves = [{ a = '__import__(1)' }]", "`moves[0].a`"),
        (RANGE + "moves = [{ c = 1 }]", "`c`"),
        (RANGE + "moves = []", "`moves`"),
        (MOVES + "range = [0, 2_000_001]", "`range[1]`"),
        (MOVES + "range = [9, 0]", "`range`"),
        (MOVES, "`range`"),
        (RANGE + MOVES + "samples = [[0, 10]]", "`samples`"),
        (RANGE + MOVES + "asks = 'ways'", "`asks"),
        (RANGE + MOVES + "unreachable = ''", "`unreachable` must be one line of text"),
        (RANGE + MOVES + "time_limit = nan", "`time_limit`"),
        (RANGE + "moves = = 1", "line 2"),
        pytest.param("range = " + "[" * 5000, "nested", id="nested"),
        pytest.param(MOVES + f"range = [0, {'9' * 5000}]", "too many digits", id="digits"),
        pytest.param(MOVES + f"range = [0, 0x{'f' * 5000}]", "`range[1]`", id="hex"),
    ],
)
def test_a_bad_file_is_refused_by_its_key(text, names):
    with pytest.raises(VariantError, match=re.escape(names)):
        parse(text, "my")


def test_a_range_of_a_million():
    variant = parse("range = [1, 1_000_000]\nmoves = [{ b = 2 }]", "lift")
    assert variant.name == "lift"
    assert question(variant).answer(2, 1_000_000) == (499_999,)
    assert question(variant).answer(1, 1_000_000) == (-1,)
