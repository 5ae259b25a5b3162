"""The edit that makes an array large enough for the problem's bounds."""

from collections import defaultdict
from collections.abc import Iterator

from stress.inputs.constants import value_of
from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Node
from stress.repair.edits.edit import Edit, make_edit, put
from stress.repair.edits.subject import Clues, Subject

_BINDINGS = syntax.DECLARATORS | syntax.ASSIGNMENTS | {"array_declarator", "preproc_def"}
_NAMES = "identifier", "field_identifier"
_CONSTANTS = syntax.NUMBERS | syntax.OPERATIONS | {"float"}
_HOPS = 3  # How many definitions to follow, from an array to a constant that may name another.
_LEAST = 10
_MOST = 10**8
_SIZES_TRIED = 4
# If an array's length is within this factor of the largest input size that passes, assume that the
# length must grow in proportion to that size.
_NEAR = 8


def a_short_table(subject: Subject) -> Iterator[Edit]:
    """Raise a number that sizes an array on the failing line, there or wherever it appears."""
    if not (subject.clues.is_past_an_end and subject.clues.line):
        return
    bindings = _bindings_behind(subject, subject.clues.line)
    for value, everywhere in _possible_sizes(subject.root):
        own = [node for node in everywhere if _is_inside(node, bindings)]
        if not own:
            continue
        is_a_factor = value < _LEAST  # A factor of 2 may become 4, which a segment tree needs.
        sizes = [4] if is_a_factor else _sizes(value, subject.clues)
        penalty = 0 if is_a_factor else 0.1
        for rank, size in enumerate(sizes):
            rarity = 0.3 * rank + penalty - 1
            yield make_edit(rarity, *_resize(own, size))
            yield make_edit(rarity + 0.15, *_resize(everywhere, size))


def _possible_sizes(root: Node) -> list[tuple[int, list[Node]]]:
    """Each number that may size an array, with its places. Each product with 2 counts apart."""
    places = defaultdict(list)
    for node, value in _constants(root):
        if value >= _LEAST:
            places[value, ""].append(node)
        elif value == 2 and node.parent.operator == "*":
            places[value, node.parent.text].append(node)
    return [(value, nodes) for (value, _), nodes in places.items()]


def _is_inside(node: Node, others: list[Node]) -> bool:
    return any(other.holds(node.start, node.end) for other in others)


def _bindings_behind(subject: Subject, line: int) -> list[Node]:
    """The definitions of the names on a line, and of the names that those definitions use."""
    bindings = _bindings_by_name(subject)
    found: list[Node] = []
    names = {node.text for node in subject.nodes(_NAMES) if node.line == line}
    for _ in range(_HOPS):
        for name in names:
            found += bindings.pop(name, [])
        names = {node.text for each in found for node in each.walk() if node.kind in _NAMES}
    return found


def _bindings_by_name(subject: Subject) -> dict[str, list[Node]]:
    """The code that gives each name its value or its size."""
    bindings = defaultdict(list)
    for node in subject.nodes(_BINDINGS | syntax.CALLS):
        is_a_cell = node.kind in syntax.ASSIGNMENTS and node.children[0].kind in syntax.SUBSCRIPTS
        is_a_sizing = ".resize(" in node.text or ".assign(" in node.text
        if is_a_cell or (node.kind in syntax.CALLS and not is_a_sizing):
            continue
        name = node.part("name") if node.kind == "preproc_def" else node.first_leaf
        if name:
            bindings[name.text].append(node)
    return bindings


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
    if clues.boundary:
        largest_passing, limit = clues.boundary
        if value / _NEAR <= largest_passing <= value * _NEAR:
            needed = max(needed, 0.95 * value * limit / largest_passing)
    sizes = {size for top in clues.bounds for size in (top + 1, top + 10, 2 * top + 10, 4 * top)}
    return sorted(size for size in sizes if needed < size <= _MOST)[:_SIZES_TRIED]


def _resize(numbers: list[Node], size: int) -> Iterator[Change]:
    """Replace each number by the size. Trailing spaces, which a macro's value includes, stay."""
    for node in numbers:
        spaces = node.text[len(node.text.rstrip()) :]
        yield put(node, f"{size}{spaces}")
