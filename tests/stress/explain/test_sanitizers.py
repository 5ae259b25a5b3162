import pytest

import stress

pytestmark = pytest.mark.needs("c")


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("static int table[100000]; volatile int cell = table[k];", "index 100000 out of bounds"),
        ("int *table = calloc(4, 100000); volatile int cell = table[k];", "heap-buffer-overflow"),
    ],
)
def test_a_read_out_of_bounds_that_prints_the_right_answer(line, what, save, programs):
    file = save("숨바꼭질 13549.c", programs["right.c"].replace("    printf(", f"{line}\nprintf("))
    result = stress.check(file, cases=10)
    seen = result.explanation.undefined_behaviour
    assert result.passed
    assert (seen.given.pair, seen.source_line) == ((0, 100_000), line)
    assert seen.what.startswith(f"숨바꼭질 13549.c:15: {what}")
    strict = stress.check(file, sanitize=True, case=(0, 100_000))
    assert (strict.verdict, strict.counterexample.reason) == ("runtime-error", seen.what)


def test_a_clean_program_has_no_finding(save, programs):
    result = stress.check(save("13549.c", programs["right.c"]), cases=10)
    assert (result.verdict, result.notes) == ("pass", ())
    assert result.explanation.undefined_behaviour is None
