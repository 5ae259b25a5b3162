"""List the edits of a program. A kind of edit is a function that yields all its edits."""

from collections.abc import Callable, Iterator, Sequence

from stress.programs.languages import syntax
from stress.repair.edits import directions, orders, pitfalls, speed, tables, values, widening
from stress.repair.edits.edit import Edit
from stress.repair.edits.subject import Subject
from stress.storage.text import line_at

Kinds = Sequence[Callable[[Subject], Iterator[Edit]]]

# The only kinds that are tried when answers are not checked. Any other edit could stop a crash by
# computing something wrong.
KEEPING_THE_LOGIC: Kinds = tables.a_short_table, widening.a_narrow_integer, *speed.ALL
ALL: Kinds = *values.ALL, *orders.ALL, *pitfalls.ALL, *KEEPING_THE_LOGIC
_ON_THE_LINE = 1.0  # Subtracted from the rarity of an edit on the failing line.
_NEAR = 3  # Within this many lines of it, half as much is subtracted.
# Added to the rarity of an edit of a grid direction, so that it is tried last.
_DIRECTION_PENALTY = 7
_MOST_EDITS = 10_000  # More than several cores can try in ten seconds.


def edits(subject: Subject, kinds: Kinds = ALL) -> list[Edit]:
    """The distinct edits, the likeliest first. Of two equally likely ones, the smaller is first."""
    found = sorted(_weighed(subject, kinds), key=lambda each: (each.rarity, each.size, each.start))
    seen, distinct = {hash(subject.text)}, []
    for each in found[:_MOST_EDITS]:
        if (key := hash(syntax.applied(subject.text, each.changes))) not in seen:
            seen.add(key)
            distinct.append(each)
    return distinct


def _weighed(subject: Subject, kinds: Kinds) -> Iterator[Edit]:
    # A slow program gets only the speed edits. Others rarely help, and each costs a time limit.
    kinds, moves = speed.ALL if subject.clues.is_slow else kinds, directions.of(subject)
    for each in (each for kind in kinds for each in kind(subject)):
        if any(move.holds(start, end) for move in moves for start, end, _ in each.changes):
            each = each._replace(rarity=each.rarity + _DIRECTION_PENALTY, is_doubtful=True)
        if subject.clues.line:
            distance = abs(line_at(subject.text, each.start) - subject.clues.line)
            bonus = _ON_THE_LINE if not distance else _ON_THE_LINE / 2 if distance <= _NEAR else 0
            each = each._replace(rarity=each.rarity - bonus)
        yield each
