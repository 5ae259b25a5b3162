"""Find the code that lists the directions of a grid search, such as `dx` and `dy`.

An edit of one direction often passes by luck, since the search still reaches the same cells on most
small grids.
"""

import re
from itertools import permutations

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Node
from stress.repair.edits.subject import Subject

_STEPS = re.compile(r"(?=.*-)(?:[\[\](){},\s+-]*[012](?!\d)){4,}[\[\](){},\s]*", re.DOTALL)
_A_STEP = re.compile(r"\w+\s*[+-]\s*1")
_DIRECTIONS = 4


def of(subject: Subject) -> list[Node]:
    """The tables such as `dx = [0, 0, 1, -1]`, and the sets of moves such as `(x + 1, y)`."""
    tables = [node for node in subject.nodes(syntax.LISTS) if _STEPS.fullmatch(node.text)]
    moves = [node for node in subject.nodes(syntax.LISTS | syntax.ARGUMENTS) if _is_a_move(node)]
    return tables + (moves if len(moves) >= _DIRECTIONS else [])


def _is_a_move(node: Node) -> bool:
    orders = permutations(node.parts[:2], 2)
    return any(_A_STEP.fullmatch(one.text) and other.kind == "identifier" for one, other in orders)
