"""Choose how a group's drawn rows are mended, and within which ranges and rules."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor

from stress.inputs.constraints import mending, parents
from stress.inputs.constraints.description import INDEX, Group, Property
from stress.inputs.constraints.expressions import Expression, Number, Operation, function, names
from stress.inputs.constraints.mending import Fits, Row

Columns = Sequence[Iterator[int]]


class Mender:
    def __init__(self, group: Group, known: frozenset[str], values: dict[str, Number]) -> None:
        """`known` has the names whose `values` stay the same for all the rows."""
        self._group = group
        self.ranges = _ranges_in_steps(group, values)
        self._fits = _test_of_a_row(group, known, values)

    def rows(self, drawn: Columns, count: int, arrays: Mapping[str, list[Number]]) -> Iterator[Row]:
        """The rows of a group that is no graph. `arrays` has the values of earlier arrays."""
        group = self._group
        if group.rooting:
            is_root_first = any(each.of == "first" for each in group.fields[0].stated)
            return zip(parents.mended(drawn[0], count, group.rooting, is_root_first))
        if group.beside:
            beside = zip(*(arrays[each.variable] for each in group.beside), strict=True)
            return mending.distinct_beside(drawn[0], beside, self.ranges[0], self._fits)
        rows = zip(*drawn, strict=True)
        if Property.TWICE in group.properties:
            return mending.twice(rows, count, self.ranges, self._fits)
        return mending.distinct(rows, self.ranges, self._fits)

    def edges(self, drawn: Columns, count: int) -> Iterator[Row]:
        pairs = zip(*drawn, strict=True)
        return mending.edges(pairs, count, self.ranges[0], self._group.properties, self._fits)


def _ranges_in_steps(group: Group, values: dict[str, Number]) -> list[tuple[int, int]]:
    ranges = []
    for field, (low, high) in zip(group.fields, group.ends, strict=True):
        unit = 10**field.decimals
        ranges.append((ceil(function(low)(values) * unit), floor(function(high)(values) * unit)))
    return ranges


def _test_of_a_row(group: Group, known: frozenset[str], values: dict[str, Number]) -> Fits:
    """A function that says whether a row meets the rules between its fields."""
    comparisons = [rule.comparison for field in group.fields for rule in field.rules]
    checks = [function(each) for each in comparisons if _is_a_relation(each, known)]
    if not checks:
        return bool  # It is true of every row, and faster than a function of our own.

    def fits(row: Row) -> bool:
        for field, steps in zip(group.fields, row, strict=True):
            values[field.variable] = field.value_of(steps)
        return all(check(values) for check in checks)

    return fits


def _is_a_relation(comparison: Expression, known: frozenset[str]) -> bool:
    """Whether values that are within their group's ranges can still break the comparison."""
    assert isinstance(comparison, Operation)
    others = names(comparison) - known
    is_a_sum = any(name[0] == "#" and name != INDEX for name in others)
    return not is_a_sum and (len(others) > 1 or "<" not in comparison.sign)
