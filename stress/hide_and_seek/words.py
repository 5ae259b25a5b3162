"""What a report says beside a failing pair."""

from itertools import groupby, starmap

from oracle.phrase import Phrase
from oracle.variant import Move, Route
from stress.model.message import Counted, Message, joined

SHRUNK = Message("shrunk, but a smaller one may exist")
_MAX_MOVES, _MAX_REPEATS = 30, 3


def as_message(phrase: Phrase) -> Message:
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


def _with_its_cost(move: Move) -> str:
    if move.cost == 1:
        return str(move)
    if move.cost:
        return Message("{move}, {seconds} s", move=move, seconds=move.cost)
    return Message("{move}, free", move=move)


def path(route: Route) -> str:
    """A route as text with arrows. A move that repeats many times gets a single arrow."""
    arrows: list[tuple[Move, int, int]] = []  # A move, how many times, and where that leads.
    step = 0
    for move, run in groupby(route.moves):
        times = sum(1 for _ in run)
        if times > _MAX_REPEATS:
            arrows.append((move, times, route.path[step + times]))
        else:
            arrows += ((move, 1, to) for to in route.path[step + 1 : step + times + 1])
        step += times
    if len(arrows) < _MAX_MOVES:
        return joined(" ", [route.path[0], *starmap(_arrow, arrows)])
    first = starmap(_arrow, arrows[: _MAX_MOVES - 2])
    return joined(" ", [route.path[0], *first, "…", _arrow(*arrows[-1])])


def _arrow(move: Move, times: int, to: int) -> Message:
    label = _with_its_cost(move)
    if times > 1:
        label = Message("{move}, {times:,} times", move=label, times=times)
    return joined("", ["─(", label, ")→ ", to])
