"""Change drawn values as little as possible to make them distinct, or the edges of a graph.

Values that are already valid do not change. So any draws make a valid input, and every valid input
can be drawn.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod

from stress.inputs.constraints.description import Property

Row = tuple[int, ...]
Fits = Callable[[Row], bool]  # Whether a row meets the rules between its fields, such as u < v.

_CHANGED_LETTERS = 8  # A repeated word is changed only in its last so many letters.


class NoRoom(Exception):
    """The values drawn so far leave no valid value for the next field."""


class Unused:
    """The numbers below a size, each of which can be taken once."""

    def __init__(self, size: int) -> None:
        self._size, self._next = size, dict[int, int]()

    def take(self, wanted: int) -> int:
        """Take the wanted number, or the next free one. After the last number comes 0."""
        following, passed = self._next, []
        if len(following) >= self._size:
            raise NoRoom
        while wanted in following:
            passed.append(wanted)
            wanted = following[wanted]
        following[wanted] = after = (wanted + 1) % self._size
        for each in passed:
            following[each] = after
        return wanted

    def drop(self, number: int) -> None:
        self._next.setdefault(number, (number + 1) % self._size)


class Components:
    """A union-find structure. The one in networkx is several times slower."""

    def __init__(self, count: int) -> None:
        self.count, self._parents = count, list(range(count))

    def find_root(self, vertex: int) -> int:
        parents = self._parents
        while (parent := parents[vertex]) != vertex:
            parents[vertex] = vertex = parents[parent]
        return vertex

    def join(self, one: int, other: int) -> None:
        one, other = self.find_root(one), self.find_root(other)
        self._parents[max(one, other)] = min(one, other)
        self.count -= one != other


def distinct(rows: Iterable[Row], ends: Sequence[tuple[int, int]], fits: Fits) -> Iterator[Row]:
    """Replace each repeated row by the next unused row that fits."""
    digits = [(low, high - low + 1) for low, high in ends]
    unused = Unused(prod(width for _, width in digits))

    def row_at(index: int) -> Row:
        row: Row = ()
        for low, width in reversed(digits):
            index, offset = divmod(index, width)
            row = low + offset, *row
        return row

    for row in rows:
        index = 0
        for value, (low, width) in zip(row, digits, strict=True):
            index = index * width + value - low
        if (free := unused.take(index)) != index:
            while not fits(row := row_at(free)):
                free = unused.take(free)
        yield row


def distinct_words(words: Iterable[str], letters: str, longest: int) -> Iterator[str]:
    """Replace each repeated word by the next unused one, which is longer if it has to be."""
    unused: dict[tuple[str, int], Unused] = {}
    base, digits = len(letters), {letter: at for at, letter in enumerate(letters)}

    def taken(word: str) -> str:
        start, end, index = word[:-_CHANGED_LETTERS], word[-_CHANGED_LETTERS:], 0
        for letter in end:
            index = index * base + digits[letter]
        if (start, len(end)) not in unused:
            unused[start, len(end)] = Unused(base ** len(end))
        if (free := unused[start, len(end)].take(index)) == index:
            return word
        return start + "".join(letters[free // base**at % base] for at in range(len(end)))[::-1]

    for word in words:
        while True:
            try:
                yield taken(word)
                break
            except NoRoom:
                if len(word := word + letters[0]) > longest:
                    raise


def edges(
    rows: Iterable[Row], count: int, ends: tuple[int, int], wanted: set[Property], fits: Fits
) -> Iterator[Row]:
    """Change drawn pairs into the edges of a graph with the wanted properties."""
    low, size = ends[0], ends[1] - ends[0] + 1
    is_simple, is_acyclic = Property.SIMPLE in wanted, Property.ACYCLIC in wanted
    must_be_new = (is_simple or Property.DISTINCT in wanted) and Property.TREE not in wanted
    unused, ranks, outside = Unused(size * size), dict[int, int](), 0
    parts = Components(size) if Property.CONNECTED in wanted else None

    def turned(u: int, v: int) -> Row | None:
        """The edge in a direction that is allowed, or None."""
        if u == v and (is_simple or is_acyclic):
            return None
        if is_acyclic and ranks.setdefault(u, len(ranks)) > ranks.setdefault(v, len(ranks)):
            u, v = v, u
        edge = low + u, low + v
        return edge if fits(edge) else edge[::-1] if fits(edge[::-1]) else None

    for left, (u, v) in zip(range(count, 0, -1), rows, strict=False):
        u, v = u - low, v - low
        # Once every edge that is left is needed to connect the graph, it must join two parts.
        if parts and left < parts.count and parts.find_root(u) == parts.find_root(v):
            while not parts.find_root(outside):  # Vertex 0 is the root of its component.
                outside += 1
            v = outside if not parts.find_root(u) else parts.find_root(u) - 1
        for _ in range(size * size):
            if must_be_new:
                u, v = divmod(unused.take(u * size + v), size)
            if edge := turned(u, v):
                break
            if not must_be_new:
                u, v = divmod((u * size + v + 1) % (size * size), size)
        else:
            raise NoRoom
        if is_simple:
            unused.drop(v * size + u)
        if parts:
            parts.join(u, v)
        yield edge
