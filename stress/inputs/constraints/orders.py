"""Read a chain such as `0 = A_1 < … < A_N` as an order, and a first or last value."""

import re
from itertools import pairwise

from lark import Token, Tree

from stress.inputs.constraints import elements, expressions, parsing, properties
from stress.inputs.constraints.chains import (
    FOR_ALL_VALUES,
    Chain,
    Compared,
    Side,
    Term,
    subscript_of,
    word_of,
)
from stress.inputs.constraints.description import (
    Property,
    Stated,
)
from stress.inputs.constraints.expressions import (
    Number,
    with_any_count,
)
from stress.inputs.constraints.parsing import split_subscript
from stress.model.message import Message

_ORDERS = {
    "<=": {Property.SORTED},
    "<": {Property.SORTED, Property.DISTINCT},
    ">=": {Property.REVERSED},
    ">": {Property.REVERSED, Property.DISTINCT},
    "!=": {Property.DISTINCT},
}
_MIRRORED = str.maketrans("<>", "><")
_INDEX_LETTERS = frozenset("ijk")


def without_an_order(said: Compared, chain: Chain) -> Chain:
    """Turn `1 <= A_1 < … < A_N <= 9` into a property of A, and return `1 <= A <= 9`."""
    arrays = _array_of_each_side(said, chain)
    chain = _without_its_ends(said, chain, arrays)
    # The indexes of the signs that compare two values of one array.
    inner = [at for at, (one, other) in enumerate(pairwise(arrays)) if one and one == other]
    if inner:
        name = parsing.find_field(f"{arrays[inner[0]]}_i", said.variables)
        if name:
            chain = _take_order(said, chain, name, inner[0], inner[-1] + 1)
    if any(isinstance(term, Token) for term in chain.terms):
        raise said.place.error(Message("dots stand for an order, as in A_1 < … < A_N"))
    return chain


def _without_its_ends(said: Compared, chain: Chain, arrays: list[str]) -> Chain:
    """Take `0 = A_1` and `A_N = M` as an array's first and last values.

    Beside an order they also bound the other values, so `=` becomes `<=` or `>=` there.
    """
    sides, signs = chain.sides, list(chain.signs)
    for at, sign in enumerate(chain.signs):
        if sign != "=" or bool(arrays[at]) == bool(arrays[at + 1]):
            continue
        own, other = (at, at + 1) if arrays[at] else (at + 1, at)
        element = elements.find(word_of(sides[own][0]), said.description)
        if not (element and element.end):
            continue
        [value, *more] = sides[other] + sides[own][1:]
        if more or isinstance(value, Token) or value.data == "sum_of":
            raise said.place.error(FOR_ALL_VALUES)
        stated = Stated(element.end, said.arithmetic.read_tree(value), said.place)
        elements.state(said.fields_named(element.field.name), stated)
        if len(signs) == 1:
            return Chain([sides[other]], [])
        inner = own - 1 if own == at else own  # The sign on the other side of the array's value.
        if not 0 <= inner < len(signs) or arrays[inner] != arrays[inner + 1]:
            raise said.place.error(FOR_ALL_VALUES)
        signs[at] = signs[inner][0] + "="
    return Chain(sides, signs)


def _array_of_each_side(said: Compared, chain: Chain) -> list[str]:
    """For each side, the `A` of `A_1`, or "". Dots belong to the array before them."""
    firsts = [side[0] for side in chain.sides]
    arrays = [_array_of(said, term) for term in firsts]
    for at, term in enumerate(firsts):
        if isinstance(term, Token):
            arrays[at] = arrays[at - 1]
    return arrays


def _array_of(said: Compared, term: Term) -> str:
    """The `A` of `A_1`. It is "" with no subscript, or if `A_1` is a field of its own."""
    base, subscript = split_subscript(word_of(term))
    own_name = parsing.field_name(word_of(term))
    is_a_field = own_name != base and own_name in said.variables
    return base if subscript and not is_a_field else ""


def _take_order(said: Compared, chain: Chain, name: str, first: int, last: int) -> Chain:
    """Give an array the order of the sides `first` to `last`, and put its name there."""
    sides, signs = chain
    subscripts = [subscript_of(side[0]) for side in sides[first : last + 1]]
    is_within_a_row = all(re.match(r"i ?,|$", each) for each in subscripts)
    if is_within_a_row and all(field.count is not None for field in said.fields_named(name)):
        subscripts = [each.partition(",")[2].strip() for each in subscripts]
    if any("," in each for each in subscripts):
        raise said.place.error(parsing.NO_NEIGHBOURS)
    order = _order(said, name, signs[first:last], subscripts)
    if not order:
        raise said.place.error(parsing.NO_NEIGHBOURS)
    other_signs = signs[:first] + signs[last:]
    if "=" in other_signs or "!=" in other_signs:  # It is about the first or last value alone.
        raise said.place.error(FOR_ALL_VALUES)
    properties.add_to_columns_or_arrays(said.description, [name], order, said.place)
    whole: Side = [Tree("name", [Token("NAME", name)])]
    return Chain([*sides[:first], whole, *sides[last + 1 :]], other_signs)


def _order(
    said: Compared, name: str, signs: list[str], subscripts: list[str]
) -> set[Property] | None:
    """The properties that a chain of an array's values means. The dots have no subscript."""
    first, last = subscripts[0], subscripts[-1]
    if _indexes_in(first) and _indexes_in(last):
        return _order_of_any_two(signs, first, last)
    sign = signs[0]
    if len(set(signs)) > 1 or sign == "!=" or not (first and last):
        return None
    start, end = said.read_subscript(first), said.read_subscript(last)
    distance = with_any_count(end) - with_any_count(start)
    count = max(distance, -distance) + 1
    has_each_value = "" in subscripts or len(subscripts) == count
    if not (has_each_value and _is_the_count(said, name, count, expressions.names(start, end))):
        raise said.place.error(FOR_ALL_VALUES)
    return _ORDERS.get(sign if distance > 0 else sign.translate(_MIRRORED))


def _is_the_count(said: Compared, array: str, count: Number, used_names: set[str]) -> bool:
    """Whether a count is the array's own: it has that value, and uses no other name."""
    field = next(each for each in said.description.fields if each.name == array)
    if not field.counts or count != with_any_count(field.counts[-1]):
        return False
    own_names = {name.lower() for name in expressions.names(*field.counts)}
    return all(name.lower() in own_names for name in used_names)


def _order_of_any_two(signs: list[str], first: str, last: str) -> set[Property] | None:
    """The properties that `A_i < A_{i+1}` or `A_i != A_j` means. None if it is no plain order."""
    if len(set(signs)) > 1:
        return None
    sign = signs[0]
    are_neighbours = _indexes_in(first) & _indexes_in(last)
    if sign == "!=" and (are_neighbours or len(signs) > 1):
        return None
    offsets = {each.replace(" ", "")[1:] for each in (first, last)}
    if are_neighbours and not offsets <= {"", "+1", "-1"}:
        return None
    goes_back = "+" in first or (are_neighbours and "-" in last) or (first, last) == ("j", "i")
    return _ORDERS.get(sign.translate(_MIRRORED) if goes_back else sign)


def _indexes_in(subscript: str) -> frozenset[str]:
    return _INDEX_LETTERS.intersection(subscript)
