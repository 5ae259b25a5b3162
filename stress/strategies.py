"""Hypothesis strategies that draw hide-and-seek pairs as the search does, for your own tests."""

from collections.abc import Callable

from hypothesis import strategies as st

from stress.hide_and_seek import families, variants
from stress.hide_and_seek.families import Draw
from stress.hide_and_seek.space import Space
from stress.model.verdict import CheckError

Pair = tuple[int, int]
FAMILIES = {family.__name__: family for family in families.ALL}


def pairs(
    variant: str | int, family: str | None = None, max: int | None = None
) -> st.SearchStrategy[Pair]:
    """A strategy for valid pairs (N, K), with N and K at most `max`.

    It draws from the named one of FAMILIES, or else from all of them and the corners of the range.
    """
    problem = variants.named(variant)
    space = Space(problem, problem.high if max is None else min(max, problem.high))
    if family is not None and family not in FAMILIES:
        raise CheckError(
            "unknown family '{family}': use one of {known}",
            family=family,
            known=", ".join(FAMILIES),
        )
    if family:
        return _drawn(FAMILIES[family], space).filter(space.allows)
    end = st.sampled_from([space.low, space.high])
    drawn = (_drawn(each, space) for each in FAMILIES.values())
    return st.one_of(*drawn, st.tuples(end, end)).filter(space.allows)


@st.composite
def _drawn(draw: st.DrawFn, family: Callable[[Space, Draw], Pair], space: Space) -> Pair:
    return family(space, lambda low, high: draw(st.integers(low, high)))
