"""A rooted tree that is given by the parent of each vertex."""

from collections.abc import Iterable, Iterator, Sequence

from stress.inputs.constraints.description import Field, Group, Rooting
from stress.inputs.constraints.expressions import Expression, Operation, combine, with_any_count
from stress.inputs.constraints.mending import Components
from stress.model.message import Message


def last_vertex(field: Field, low: Expression) -> Expression:
    """The greatest value that a parent may have, if no bound says more."""
    count = field.counts[-1]
    return combine("+", count, low) if _is_one_short(count) else count


def _is_one_short(count: Expression) -> bool:
    return isinstance(count, Operation) and (count.sign, count.right) == ("-", 1)


def rooting(group: Group) -> Rooting:
    """Work out from the count and the bounds how vertices are numbered, and the root is shown."""
    [field], [(low, high)] = group.fields, group.ends
    count = field.counts[-1]
    beyond = with_any_count(high) - with_any_count(count)  # How far the values go past the count.
    if isinstance(low, int):
        if _is_one_short(count) or low == beyond == 1:
            if low in (0, 1):
                return Rooting(low, has_an_entry=False)
        elif beyond in (-1, 0) and -1 <= low <= beyond + 1:
            first = int(beyond) + 1
            return Rooting(first, has_an_entry=True, mark=low if low < first else None)
    what = Message("parents are N - 1 values from 1 to N, or N values from -1, 0 or 1 to N")
    raise group.place.error(what)


def mended(drawn: Iterable[int], count: int, rooted: Rooting, is_root_first: bool) -> Iterator[int]:
    """Change drawn parents into those of a tree. Those that already are stay as they are."""
    first = rooted.first
    vertices = _vertices(count, rooted)
    parts = Components(vertices.stop)
    root = None if rooted.has_an_entry else 0
    for vertex, value in zip(vertices, drawn, strict=False):
        parent = value - first
        own = parts.find_root(vertex)
        is_usable = 0 <= parent < vertices.stop and parts.find_root(parent) != own
        if root is None and (is_root_first or not is_usable):
            root = vertex
            yield rooted.entry_of_root(first + vertex)
            continue
        if not is_usable:
            assert root is not None
            is_above = parts.find_root(vertex - 1) != own
            parent = vertex - 1 if is_above else root
        parts.join(vertex, parent)
        yield first + parent


def form_a_tree(values: Sequence[int], rooted: Rooting) -> bool:
    vertices = _vertices(len(values), rooted)
    parts = Components(vertices.stop)
    roots = 0 if rooted.has_an_entry else 1
    for vertex, value in zip(vertices, values, strict=True):
        if rooted.has_an_entry and value == rooted.entry_of_root(rooted.first + vertex):
            roots += 1
        elif 0 <= value - rooted.first < vertices.stop:
            parts.join(vertex, value - rooted.first)
        else:
            return False
    return roots == parts.count == 1


def _vertices(count: int, rooted: Rooting) -> range:
    """The vertices that have an entry, counted from 0."""
    return range(count) if rooted.has_an_entry else range(1, count + 1)
