"""Say in words which pairs ran. A count is not enough: a million pairs may be ten values of N."""

from oracle.variant import Variant
from stress.hide_and_seek.space import Space, pair_of, row
from stress.hide_and_seek.spans import Spans
from stress.model.message import Counted, Message, joined
from stress.model.tally import Tally
from stress.model.words import Noun, counted


def box(variant: Variant, coverage: Spans) -> int | None:
    """The largest M such that every pair with N and K at most M is covered."""
    n, reach = variant.low, variant.high
    while n <= reach:
        spans = row(variant, n, variant.low, reach + 1).spans
        if gaps := [gap for span in spans for gap in coverage.gaps(n, *span)]:
            reach = max(n, gaps[0][0]) - 1
        n += 1
    return reach if variant.pairs_up_to(reach) else None


def passing_box(variant: Variant, tally: Tally[Spans]) -> int | None:
    """The largest M such that every pair with N and K at most M has run and passed."""
    side, failure = box(variant, tally.coverage), tally.least()
    if side is not None and failure:
        side = min(side, max(pair_of(failure.given)) - 1)
    return side if side is not None and variant.pairs_up_to(side) else None


def in_words(space: Space, coverage: Spans, passing: int | None) -> str:
    variant, low, cases = space.variant, space.low, coverage.cases
    if passing == variant.high:
        return Message("all {cases:,} pairs of the whole range", cases=cases)
    if passing is not None and cases == variant.pairs_up_to(passing) > 1:
        return Message("all pairs up to {most:,}", most=passing)
    if cases < 2:
        return counted(cases, Noun.PAIR)
    side = low if passing is None or passing == low else passing + 1
    rows, others = 0, []
    for n, spans, *_ in coverage:
        start = side if n < side else low
        if coverage.holds(row(variant, n, low, space.high + 1)):
            rows += 1
        elif count := sum(max(0, stop - max(first, start)) for first, stop in spans):
            others.append(count)
    parts = []
    if rows:
        every_k = (
            Message("every K")
            if space.high == variant.high
            else Message("every K up to {most:,}", most=space.high)
        )
        parts.append(Message("{every_k} for {values}", every_k=every_k, values=_values_of_n(rows)))
    if side > low:
        parts.append(Message("all pairs up to {most:,}", most=passing))
    if others:
        pairs = counted(sum(others), Noun.PAIR)
        if parts:
            pairs = Counted("{count} more pair", "{count:,} more pairs", count=sum(others))
        parts.append(
            Message("{pairs} over {values}", pairs=pairs, values=_values_of_n(len(others)))
        )
    return joined(Message(", and "), [joined(", ", parts[:-1]), parts[-1]])


def _values_of_n(count: int) -> Message:
    return Counted("{count} value of N", "{count:,} values of N", count=count)
