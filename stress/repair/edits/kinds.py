"""List the edits of a program. A kind of edit is a function that yields all its edits."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Node
from stress.repair.edits import orders, pitfalls, speed, tables, values, widening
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
_STEPS = re.compile(r"(?=.*-)(?:[\[\](){},\s+-]*[012](?!\d)){4,}[\[\](){},\s]*", re.DOTALL)
_A_STEP = re.compile(r"\w+\s*[+-]\s*1")
_DIRECTIONS = 4
_MOST_EDITS = 10_000  # More than several cores can try in ten seconds.


def edits(subject: Subject, kinds: Kinds = ALL) -> list[Edit]:
    """The distinct edits, the likeliest first. Of two equally likely ones, the smaller is first."""
    found = sorted(_weighed(subject, kinds), key=lambda each: (each.rarity, each.size, each.start))
    seen = {hash(subject.text)}
    distinct = []
    for each in found[:_MOST_EDITS]:
        key = hash(syntax.applied(subject.text, each.changes))
        if key not in seen:
            seen.add(key)
            distinct.append(each)
    return distinct


def _weighed(subject: Subject, kinds: Kinds) -> Iterator[Edit]:
    """The edits of these kinds, with each one's rarity changed by where it is."""
    # A slow program gets only the speed edits. Others rarely help, and each costs a time limit.
    if subject.clues.is_slow:
        kinds = speed.ALL
    directions = _find_directions(subject)
    for kind in kinds:
        for each in kind(subject):
            if any(_changes(each, direction) for direction in directions):
                each = each._replace(rarity=each.rarity + _DIRECTION_PENALTY, is_doubtful=True)
            yield each._replace(rarity=each.rarity - _bonus_for_nearness(subject, each))


def _bonus_for_nearness(subject: Subject, edit: Edit) -> float:
    if not subject.clues.line:
        return 0
    distance = abs(line_at(subject.text, edit.start) - subject.clues.line)
    if distance == 0:
        return _ON_THE_LINE
    return _ON_THE_LINE / 2 if distance <= _NEAR else 0


def _changes(edit: Edit, node: Node) -> bool:
    return any(node.holds(change.start, change.end) for change in edit.changes)


def _find_directions(subject: Subject) -> list[Node]:
    """The tables such as `dx = [0, 0, 1, -1]`, and the sets of moves such as `(x + 1, y)`.

    An edit of one direction of a grid search often passes by luck, since the search still reaches
    the same cells on most small grids.
    """
    steps = [node for node in subject.nodes(syntax.LISTS) if _STEPS.fullmatch(node.text)]
    moves = [node for node in subject.nodes(syntax.LISTS | syntax.ARGUMENTS) if _is_a_move(node)]
    return steps + moves if len(moves) >= _DIRECTIONS else steps


def _is_a_move(node: Node) -> bool:
    pairs = permutations(node.parts[:2], 2)
    return any(_A_STEP.fullmatch(one.text) and other.kind == "identifier" for one, other in pairs)
