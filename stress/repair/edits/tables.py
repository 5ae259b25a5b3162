"""The edit that makes an array large enough for the problem's bounds."""

from collections import defaultdict
from collections.abc import Iterator

from stress.inputs.validators.source_numbers import value_of
from stress.programs.languages import syntax
from stress.programs.languages.syntax import Node
from stress.repair.edits.edit import Edit, make_edit, put
from stress.repair.edits.subject import Clues, Subject

_BINDINGS = syntax.DECLARATORS | syntax.ASSIGNMENTS | {"array_declarator", "preproc_def"}
_NAMES = "identifier", "field_identifier"
_CONSTANTS = syntax.NUMBERS | syntax.OPERATIONS | {"float"}
_HOPS = 3  # How many definitions to follow, from an array to a constant that may name another.
_LEAST, _MOST = 10, 10**8
_SIZES_TRIED = 4
# If an array's length is within this factor of the largest input size that passes, assume that the
# length must grow in proportion to that size.
_NEAR = 8


def a_short_table(subject: Subject) -> Iterator[Edit]:
    """Raise a number that sizes an array on the failing line, there or wherever it appears."""
    if not (subject.clues.is_past_an_end and subject.clues.line):
        return
    everywhere, reached = defaultdict(list), _bindings_behind(subject, subject.clues.line)
    for node, value in _constants(subject.root):
        # A factor of 2 may become 4, which a segment tree needs.
        if value >= _LEAST or (value == 2 and node.parent.operator == "*"):
            everywhere[value, "" if value >= _LEAST else node.parent.text].append(node)
    for (value, _), nodes in everywhere.items():
        own = [node for node in nodes if any(each.holds(node.start, node.end) for each in reached)]
        sizes = _sizes(value, subject.clues) if value >= _LEAST else [4]
        for rank, size in enumerate(sizes if own else ()):
            rarity = 0.3 * rank + (0.1 if value >= _LEAST else 0) - 1
            yield make_edit(rarity, *(put(node, _padded(node, size)) for node in own))
            yield make_edit(rarity + 0.15, *(put(node, _padded(node, size)) for node in nodes))


def _bindings_behind(subject: Subject, line: int) -> list[Node]:
    """The definitions of the names on a line, and of the names that those definitions use."""
    bindings: dict[str, list[Node]] = defaultdict(list)
    for node in subject.nodes(_BINDINGS | syntax.CALLS):
        name = node.part("name") if node.kind == "preproc_def" else node.first_leaf
        is_a_cell = node.kind in syntax.ASSIGNMENTS and node.children[0].kind in syntax.SUBSCRIPTS
        is_a_sizing = (
            node.kind not in syntax.CALLS or ".resize(" in node.text or ".assign(" in node.text
        )
        if name and is_a_sizing and not is_a_cell:
            bindings[name.text].append(node)
    found: list[Node] = []
    names = {node.text for node in subject.nodes(_NAMES) if node.line == line}
    for _ in range(_HOPS):
        found += (node for name in names for node in bindings.pop(name, ()))
        names = {node.text for each in found for node in each.walk() if node.kind in _NAMES}
    return found


def _constants(node: Node) -> Iterator[tuple[Node, int]]:
    """The constant numbers with their values. `10**5` or `1 << 17` counts as one number."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        value = value_of(node.text) if node.kind in _CONSTANTS else None
        if value is None:
            waiting += node.children
        else:
            yield node, value


def _sizes(value: int, clues: Clues) -> list[int]:
    """The smallest few sizes above `value` that the problem's bounds suggest."""
    needed = float(value)
    if clues.boundary and value / _NEAR <= clues.boundary[0] <= value * _NEAR:
        needed = max(needed, 0.95 * value * clues.boundary[1] / clues.boundary[0])
    sizes = {size for top in clues.bounds for size in (top + 1, top + 10, 2 * top + 10, 4 * top)}
    return sorted(size for size in sizes if needed < size <= _MOST)[:_SIZES_TRIED]


def _padded(node: Node, size: int) -> str:
    """The size as text, with the node's trailing spaces, which a macro's value includes."""
    return f"{size}{node.text[len(node.text.rstrip()) :]}"
