"""What a report says beside a failing pair."""

from itertools import groupby

from oracle.phrase import Phrase
from oracle.variant import Move, Route
from stress.model.message import Counted, Message, joined

SHRUNK = Message("shrunk, but a smaller one may exist")
_MAX_MOVES, _MAX_REPEATS = 30, 3


def of(phrase: Phrase) -> Message:
    return Message(phrase.template, **phrase.values)


def smallest(earlier: int, another_fails_earlier: bool) -> Message:
    if another_fails_earlier:
        return Message("the smallest with this verdict")
    if not earlier:
        return Message("the smallest: the very first")
    return Counted(
        "the smallest: the {count} earlier pair passes",
        "the smallest: all {count:,} earlier pairs pass",
        count=earlier,
    )


def _priced(move: Move) -> str:
    if move.cost == 1:
        return str(move)
    if move.cost:
        return Message("{move}, {seconds} s", move=move, seconds=move.cost)
    return Message("{move}, free", move=move)


def path(route: Route) -> str:
    """With a long run of one move folded."""
    parts, step = [str(route.path[0])], 0
    for move, run in groupby(route.moves):
        times = sum(1 for _ in run)
        if times > _MAX_REPEATS:
            repeated = Message("{move}, {times:,} times", move=_priced(move), times=times)
            parts.append(_arrow(repeated, route.path[step + times]))
        else:
            parts += (_arrow(_priced(move), to) for to in route.path[step + 1 : step + times + 1])
        step += times
    if len(parts) > _MAX_MOVES:
        parts[_MAX_MOVES - 1 : -1] = ["…"]
    return joined(" ", parts)


def _arrow(label: str, to: int) -> Message:
    return joined("", ["─(", label, ")→ ", to])
