import pytest

VALIDATOR = """n, *a = map(int, open(0).read().split())
assert 1 <= n <= 3000 and len(a) == n and all(-500 <= x <= 500 for x in a)
"""


@pytest.fixture
def validator():
    return VALIDATOR


@pytest.fixture
def check(largest, tune):
    """A right program with one more line. The small inputs are few."""
    tune("sources", opening_runs=75)

    def check(line="", mine=None, **options):
        options = {"validator": VALIDATOR, "large": 1e-6, "cases": 90} | options
        return largest.check(mine or f"{largest.read}{line}\nprint(max(a))", **options)

    return check
