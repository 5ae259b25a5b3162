"""Say in words which pairs ran. A count is not enough: a million pairs may be ten values of N."""

from oracle.variant import Variant
from stress.hide_and_seek.space import Space, pair_of, row
from stress.hide_and_seek.spans import Spans
from stress.model.message import Counted, Message, joined
from stress.model.tally import Tally
from stress.model.words import Noun, counted


def box(variant: Variant, coverage: Spans) -> int | None:
    """The largest M such that every pair with N and K at most M is covered."""
    n = variant.low
    reach = variant.high
    while n <= reach:
        spans = row(variant, n, variant.low, reach + 1).spans
        if gaps := [gap for span in spans for gap in coverage.gaps(n, *span)]:
            first_missing_k = gaps[0][0]
            reach = max(n, first_missing_k) - 1
        n += 1
    return reach if variant.pairs_up_to(reach) else None


def passing_box(variant: Variant, tally: Tally[Spans]) -> int | None:
    """The largest M such that every pair with N and K at most M has run and passed."""
    side = box(variant, tally.coverage)
    if side is None:
        return None
    if failure := tally.least():
        side = min(side, max(pair_of(failure.given)) - 1)
    return side if variant.pairs_up_to(side) else None


def in_words(space: Space, coverage: Spans, passing: int | None) -> str:
    """Describe the covered pairs. `passing` is what `passing_box` gives."""
    cases = coverage.cases
    if passing == space.variant.high:
        return Message("all {cases:,} pairs of the whole range", cases=cases)
    if cases < 2:
        return counted(cases, Noun.PAIR)
    if passing is not None and cases == space.variant.pairs_up_to(passing):
        return Message("all pairs up to {most:,}", most=passing)
    if passing == space.low:  # A box of one pair is not worth a mention.
        passing = None
    whole_rows, others = _count_rows(space, coverage, passing)
    parts = []
    if whole_rows:
        parts.append(_describe_whole_rows(space, whole_rows))
    if passing is not None:
        parts.append(Message("all pairs up to {most:,}", most=passing))
    if others:
        parts.append(_describe_other_rows(others, follows_a_part=bool(parts)))
    return joined(Message(", and "), [joined(", ", parts[:-1]), parts[-1]])


def _count_rows(space: Space, coverage: Spans, passing: int | None) -> tuple[int, list[int]]:
    """The number of whole rows, and for each other row its number of pairs outside the box."""
    box_stop = space.low if passing is None else passing + 1
    whole_rows = 0
    others = []
    for batch in coverage:
        if coverage.holds(row(space.variant, batch.n, space.low, space.high + 1)):
            whole_rows += 1
            continue
        first_k = box_stop if batch.n < box_stop else space.low
        count = sum(max(0, stop - max(start, first_k)) for start, stop in batch.spans)
        if count:
            others.append(count)
    return whole_rows, others


def _describe_whole_rows(space: Space, count: int) -> Message:
    if space.high == space.variant.high:
        every_k = Message("every K")
    else:
        every_k = Message("every K up to {most:,}", most=space.high)
    return Message("{every_k} for {values}", every_k=every_k, values=_values_of_n(count))


def _describe_other_rows(counts: list[int], follows_a_part: bool) -> Message:
    pairs = counted(sum(counts), Noun.PAIR)
    if follows_a_part:
        pairs = Counted("{count} more pair", "{count:,} more pairs", count=sum(counts))
    return Message("{pairs} over {values}", pairs=pairs, values=_values_of_n(len(counts)))


def _values_of_n(count: int) -> Message:
    return Counted("{count} value of N", "{count:,} values of N", count=count)
