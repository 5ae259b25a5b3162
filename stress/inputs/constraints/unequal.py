"""Read `!=` between tuples, as in `(x_i, y_i) != (x_j, y_j)`, and between words."""

from collections.abc import Iterator

from lark import Tree

from stress.inputs.constraints import expressions, parsing, properties
from stress.inputs.constraints.chains import Compared, Term, subscript_of, word_of, words_in
from stress.inputs.constraints.description import Group, Property, Rule
from stress.inputs.constraints.expressions import combine
from stress.inputs.constraints.parsing import Parsed, split_subscript
from stress.model.message import Message


def of_tuples(said: Compared, left: Parsed, sign: str, right: Parsed) -> Iterator[Rule]:
    """The rule that two tuples differ. If they are any two rows, the columns become distinct."""
    if sign != "!=" or left.data != right.data or len(left.children) != len(right.children):
        raise said.place.error(parsing.TWO_TUPLES)
    pairs = list(zip(left.children, right.children, strict=True))
    if _are_any_two_rows(said, pairs):
        _make_distinct(said, [said.name_of(one) for one, _ in pairs])
        return
    require_one_index(said, left, right)
    differences = []
    for one, other in pairs:
        assert isinstance(one, Tree)
        assert isinstance(other, Tree)
        read = said.arithmetic.read_tree
        differences.append(combine("!=", read(one), read(other)))
    yield Rule(combine("!=", expressions.folded("+", differences), 0), said.place)


def require_one_index(said: Compared, left: Parsed, right: Parsed) -> None:
    """Refuse a comparison of values at two indexes, such as `A_i < B_j`."""
    words = words_in([left, right])
    if {"i", "j"} <= {split_subscript(word)[1] for word in words}:
        raise said.place.error(parsing.NO_NEIGHBOURS)


def _are_any_two_rows(said: Compared, pairs: list[tuple[Term, Term]]) -> bool:
    indexes = {(subscript_of(one), subscript_of(other)) for one, other in pairs}
    are_the_same = all(said.name_of(one) == said.name_of(other) != "" for one, other in pairs)
    return are_the_same and len(indexes) == 1 and len({*indexes.pop()} & {"i", "j", "k"}) == 2


def _make_distinct(said: Compared, names: list[str]) -> None:
    """Make the rows distinct that some columns form, or some arrays of one length."""
    description = said.description
    if properties.find_columns(description, names):
        properties.add_to_columns_or_arrays(description, names, {Property.DISTINCT}, said.place)
        return
    *earlier, last = arrays = [field for field in description.fields if field.name in names]
    are_beside = all(each.count is not None and each.variable in last.visible for each in earlier)
    are_numbers = all(each.are_numbers and not each.letters for each in arrays)
    if not (earlier and are_beside and are_numbers and last.count is not None):
        what = Message("this is for names on one repeated line, or arrays of one length")
        raise said.place.error(what)
    description.groups.append(Group([last], said.place, {Property.DISTINCT}, beside=tuple(earlier)))


def take_words(said: Compared, left: Parsed, right: Parsed) -> bool:
    """If both terms are single words, require that they differ, and return True."""
    names = {said.name_of(term) for term in (left, right) if word_of(term)}
    fields = [field for field in said.description.fields if field.name in names]
    are_words = all(each.letters or not each.are_numbers for each in fields)
    if not (len(names) == len(fields) == 2 and are_words):
        return False
    earlier, later = fields
    if earlier.variable not in later.visible or earlier.count is not None:
        raise said.place.error(
            Message("these values are never known at the same place in the input")
        )
    later.unlike += ((earlier.name, said.place),)
    return True
