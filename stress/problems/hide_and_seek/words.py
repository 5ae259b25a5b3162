"""What a report says beside a failing pair."""

from itertools import groupby

from oracle.variant import Route

SHRUNK = "shrunk, but a smaller one may exist"
_MAX_MOVES, _MAX_REPEATS = 30, 3


def smallest(earlier: int, another_fails_earlier: bool) -> str:
    if another_fails_earlier:
        return "the smallest with this verdict"
    if earlier < 2:
        return "the smallest: " + ("the one earlier pair passes" if earlier else "the very first")
    return f"the smallest: all {earlier:,} earlier pairs pass"


def path(route: Route) -> str:
    """With a long run of one move folded."""
    parts, step = [str(route.path[0])], 0
    for move, run in groupby(route.moves):
        times = sum(1 for _ in run)
        if times > _MAX_REPEATS:
            parts.append(f"─({move}, {times:,} times)→ {route.path[step + times]}")
        else:
            parts += (f"─({move})→ {to}" for to in route.path[step + 1 : step + times + 1])
        step += times
    if len(parts) > _MAX_MOVES:
        parts[_MAX_MOVES - 1 : -1] = ["…"]
    return " ".join(parts)
