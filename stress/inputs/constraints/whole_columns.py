"""Change a drawn array or column to meet what is stated of it as a whole, such as its sum."""

from collections.abc import Sequence
from typing import Any

from stress.inputs.constraints import words
from stress.inputs.constraints.description import Description, Field, Group, Item, Property
from stress.inputs.constraints.expressions import Number, function
from stress.inputs.constraints.mending import NoRoom


def as_stated(
    column: list[int], field: Field, description: Description, values: dict[str, Number]
) -> list[int]:
    """The values with the field's stated sum, first and last. They are still to be sorted."""
    if not column:
        return column
    wanted = {each for group in description.groups_of([field]) for each in group.properties}
    for of, expression, _ in field.stated:
        value = int(function(expression)(values))
        if of == "sum":
            changing = frozenset(field.range_needs - description.known_before(field))
            column = _with_sum(column, value, *field.apart_from(changing).range(values))
            continue
        at = 0 if of == "first" else len(column) - 1
        if wanted & {Property.SORTED, Property.REVERSED}:
            is_the_least = (of == "first") == (Property.SORTED in wanted)
            at = column.index(min(column) if is_the_least else max(column))
        elif wanted & {Property.DISTINCT, Property.TWICE} and value in column:
            column[column.index(value)] = column[at]
        column[at] = value
    return column


def _with_sum(column: list[int], total: int, low: int, high: int) -> list[int]:
    """Move the values towards one end of their range, in proportion, until they have the sum.

    >>> _with_sum([9, 1, 5], 9, 1, 9), _with_sum([0, 0, 0], 4, 0, 2)
    ([5, 1, 3], [1, 1, 2])
    """
    if sum(column) == total:
        return column
    if not low * len(column) <= total <= high * len(column):
        raise NoRoom
    end = low if sum(column) > total else high
    drawn, wanted = sum(column) - end * len(column), total - end * len(column)
    moved = []
    so_far = given = 0
    for value in column:  # Rounding the running sum keeps the whole sum exact.
        so_far += value - end
        share = so_far * abs(wanted) // abs(drawn)
        moved.append(end + share - given)
        given = share
    return moved


def with_distinct_words(rows: list[Any], form: Sequence[Item], group: Group) -> list[Any]:
    """The rows, made distinct by changing a word if the group is a word and other columns."""
    of_words = [field for field in group.fields if field.letters]
    if not (of_words and group.fields[1:] and Property.DISTINCT in group.properties):
        return rows
    field = max(of_words, key=lambda each: (each.longest, len(each.letters)))
    at = form.index(field)
    others = [form.index(each) for each in group.fields if each is not field]
    distinct = words.Distinct(field)
    changed = []
    for row in rows:
        word = distinct.take(row[at], tuple(row[each] for each in others))
        changed.append((*row[:at], word, *row[at + 1 :]))
    return changed
