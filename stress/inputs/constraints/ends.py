"""The two ends of a field's range that hold for all its values, whatever their index."""

from stress.inputs.constraints.description import INDEX, Field
from stress.inputs.constraints.expressions import Expression, folded, leaves, names, substituted
from stress.model.message import Message
from stress.model.verdict import CheckError


def has_a_range(field: Field, outer: frozenset[str]) -> bool:
    ends = field.lows, field.highs
    return bool(field.choices) or all(any(names(each) <= outer for each in end) for end in ends)


def add_ends_for_all_indexes(field: Field, outer: frozenset[str]) -> None:
    """Give an end that is only stated for each index, as in `A_i <= 2i`, a bound for them all."""
    for bounds, widest in (field.lows, "min"), (field.highs, "max"):
        by_index = [each for each in bounds if names(each) <= outer | {INDEX}]
        # With the index only once, a bound is at its widest on the first value or the last.
        if by_index and all(leaves(each).count(INDEX) == 1 for each in by_index):
            ends = (substituted(by_index[0], {INDEX: index}) for index in (1, field.counts[-1]))
            bounds.append(folded(widest, ends))


def steady_range(field: Field, outer: frozenset[str]) -> tuple[Expression, Expression]:
    """The field's range by the bounds that use only the `outer` names.

    That of choices is the range of their indexes.
    """
    if field.choices:
        return 0, len(field.choices) - 1
    lows = [each for each in field.lows if names(each) <= outer]
    highs = [each for each in field.highs if names(each) <= outer]
    if not (lows and highs):
        field.lows, field.highs = lows, highs  # So that the error names the end that is missing.
        raise unbounded(field)
    return folded("max", lows), folded("min", highs)


def unbounded(field: Field) -> CheckError:
    words = {"name": field.name, "example": f"1 <= {field.variable} <= 100"}
    if field.lows:
        what = Message("{name} has no upper bound; add one, as in {example}", **words)
    elif field.highs:
        what = Message("{name} has no lower bound; add one, as in {example}", **words)
    else:
        what = Message("{name} has no bounds; add them, as in {example}", **words)
    return field.place.error(what)
