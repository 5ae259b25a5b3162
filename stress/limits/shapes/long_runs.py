"""Shapes in which a command or a letter comes in long runs.

Random commands keep a queue short and a cursor near the end, and random brackets never nest
deeply. Many slow programs are slow only after a long run of one command, and during one of another.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from stress.inputs.shapes.shape import Shape, Site, SiteKind, SiteMap

_MOST_VALUES = 10  # A site with more is no command.


def candidates(layout: SiteMap, shape: Shape) -> Iterator[list[Shape]]:
    """Variations of the shape. Of each list, only the first that is valid is worth a run."""
    for site in layout.elements:
        among_the_seen, values = _values(layout, shape, site)
        plain = shape.with_patterns({site.id: shape[site.id].pattern})
        plain = plain.with_(site.id, is_seen=among_the_seen)
        for orders in _orders(values, may_nest=site.kind is SiteKind.LETTER):
            yield [plain.with_(site.id, runs=runs) for runs in orders]


def _orders(values: list[int], may_nest: bool) -> Iterator[list[tuple[int, ...]]]:
    for one, other in combinations(values, 2):
        # Twice over, so that one input has each after the other.
        yield [(one, other) * 2, (other, one) * 2, (one, other), (other, one)]
    if may_nest:
        for opening, closing in pairwise(values):  # Brackets are neighbours in any alphabet.
            for item in values:
                if item not in (opening, closing):
                    yield [(opening, item, closing)]


def with_longer_runs(shape: Shape) -> Iterator[Shape]:
    """The shape without its first runs or its last, which makes the others longer."""
    for site, setting in shape.settings.items():
        runs = setting.runs
        for fewer in dict.fromkeys([runs[1:], runs[:-1], runs[:2], runs[1:3]]):
            if 1 < len(fewer) < len(runs):
                yield shape.with_(site, runs=fewer)


def _values(layout: SiteMap, shape: Shape, site: Site) -> tuple[bool, list[int]]:
    """Whether the values for its runs count among those seen, and the values."""
    seen = layout.seen.get(site.id, [])
    is_seen = shape[site.id].is_seen
    if site.visits < 2 or site.id in layout.endings or site.kind is SiteKind.LENGTH:
        return is_seen, []
    if site.kind is SiteKind.LETTER and (seen or site.id in layout.alphabets):
        letters = "".join(chr(int(code)) for code in seen) or layout.alphabets[site.id]
        return bool(seen), _one_of_each_kind(letters)
    values: Sequence[int] = range(site.high - site.low + 1)
    if is_seen:  # Lines such as `push 1` and `push 2` are one command.
        values = list({line.partition(" ")[0]: at for at, line in enumerate(seen)}.values())
    return is_seen, [] if values[_MOST_VALUES:] else list(values)


def _one_of_each_kind(letters: str) -> list[int]:
    """The indexes of the letters that a program may treat differently.

    >>> _one_of_each_kind("()0123456789abcdef"), _one_of_each_kind("DLRU")
    ([0, 1, 3, 12], [0, 1, 2, 3])
    """
    distinct = dict.fromkeys(letters)
    if len(distinct) > _MOST_VALUES:
        signs = [each for each in distinct if not each.isalnum()]
        digits = [each for each in distinct if each in "123456789"]
        others = [each for each in distinct if each.isalpha()]
        distinct = dict.fromkeys([*digits[:1], *others[:1], *signs][:_MOST_VALUES])
    return sorted(map(letters.index, distinct))
