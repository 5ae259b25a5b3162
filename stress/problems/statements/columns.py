"""The arrays and the repeated lines of a layout, of which a sentence may speak with no name."""

import re
from collections.abc import Iterator, Sequence

from stress.inputs.constraints.description import Description, Node, Repeat
from stress.inputs.constraints.expressions import Expression


def find_the_edge(description: Description) -> str:
    """The two names that are likeliest to be the ends of a graph's edges, or ""."""
    counts_edges: dict[str, bool] = {}
    for count, names in _rows(description.nodes):
        if len(names) > 1:
            is_plain = isinstance(count, str) and count.lower() not in ("m", "e")
            counts_edges.setdefault(" ".join(names[:2]), not is_plain)
    return max(counts_edges, key=counts_edges.__getitem__, default="")


def find_arrays(description: Description) -> list[str]:
    """The names of the arrays, and of the repeated lines that have one value."""
    arrays = [field.name for field in description.fields if field.count is not None]
    return arrays + [names[0] for _, names in _rows(description.nodes) if len(names) == 1]


def find_pairs(description: Description) -> list[str]:
    """The repeated lines that have two values, such as `x y`."""
    return [" ".join(names) for _, names in _rows(description.nodes) if len(names) == 2]


def is_only_for_each_row(meaning: str, description: Description) -> bool:
    """Whether it makes each row of a table distinct, where the whole table may be meant."""
    said = re.fullmatch(r"([^\W_]+)\S*: distinct", meaning)
    return said is not None and said[1] in _tables(description.nodes)


def _tables(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if not isinstance(node, Repeat):
            continue
        if node.line and not node.are_tests:
            yield from (field.name for field in node.line.fields if field.count is not None)
        yield from _tables(node.body)


def has_rows(description: Description) -> bool:
    """Whether anything but a whole test is repeated."""
    return _has_a_repeat(description.nodes)


def _has_a_repeat(nodes: Sequence[Node]) -> bool:
    repeats = (node for node in nodes if isinstance(node, Repeat))
    return any(not each.are_tests or _has_a_repeat(each.body) for each in repeats)


def _rows(nodes: Sequence[Node]) -> Iterator[tuple[Expression, list[str]]]:
    """The count and the columns of each repeated line that is no test."""
    for node in nodes:
        if not isinstance(node, Repeat):
            continue
        line = node.line
        if line and len(line.forms) == 1 and not node.are_tests:
            yield node.times, [field.name for field in line.fields if field.count is None]
        yield from _rows(node.body)
