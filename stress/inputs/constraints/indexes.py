"""Check that a range of indexes, such as `(1 <= i <= N)`, leaves out no value."""

from lark import Token

from stress.inputs.constraints import expressions
from stress.inputs.constraints.chains import (
    FOR_ALL_VALUES,
    Chain,
    Compared,
    Term,
    subscript_of,
    word_of,
)
from stress.inputs.constraints.description import Field
from stress.inputs.constraints.expressions import Expression, Number, with_any_count
from stress.inputs.constraints.parsing import split_subscript
from stress.model.message import Message


def is_about_an_index(said: Compared, chain: Chain) -> bool:
    """Whether the chain only says that an index goes through its array, as `1 <= i <= N` does.

    Raises an error if it picks out a part of the array.
    """
    ends = [term for term in chain.terms if not _is_an_index(said, word_of(term))]
    has_an_index = len(ends) < len(chain.terms)
    has_i = any(word_of(term) == "i" for term in chain.terms)
    if not has_an_index or any(_is_a_repeated_value(said, term, has_i) for term in ends):
        return False
    if _leaves_out_a_diagonal(said, chain) or not _leaves_out_no_value(said, chain):
        raise said.place.error(FOR_ALL_VALUES)
    return True


def _is_a_repeated_value(said: Compared, term: Term, has_i: bool) -> bool:
    """Whether the term is a value of an array or a row, and not a count.

    A row's length is a value in `L_i <= i`, but a count in `j <= L_i`.
    """
    name = said.name_of(term)
    if name in said.description.counters:
        return has_i and subscript_of(term) == "i"
    return bool(subscript_of(term)) or any(field.counts for field in said.fields_named(name))


def _leaves_out_a_diagonal(said: Compared, chain: Chain) -> bool:
    """Whether the chain is `i != j`, and frees a diagonal that nothing else describes."""
    squares = [each for each in said.named_arrays if each.counts[-2:] == (each.count, each.count)]
    has_both = any({"i", "j"} <= set(split_subscript(word)[1]) for word in said.words)
    is_free = any(field.diagonal is None for field in squares)
    return chain.signs == ["!="] and has_both and is_free


def _is_an_index(said: Compared, word: str) -> bool:
    """Whether a word is an index. `k` is one only as a subscript, since it may stand for K."""
    if word in said.variables:
        return False
    return word in ("i", "j") or (word == "k" and "k" in said.all_subscripts)


def _leaves_out_no_value(said: Compared, chain: Chain) -> bool:
    """Whether a chain such as `1 <= i < j <= N` takes its indexes through a whole array."""
    chain = chain.rising()
    words = [word_of(side[0]) for side in chain.sides]
    indexes = [word for word in words if _is_an_index(said, word)]
    are_in_order = indexes == sorted(indexes) or "!=" in chain.signs
    if "=" in chain.signs or not are_in_order:
        return False
    fields = said.named_arrays or said.description.fields
    start = max((field.first_index for field in fields), default=1)
    low, high = _range_of_indexes(said, chain, fields, start)
    # With A_{i+1} or A_{i-1}, an index reaches one more value than it takes itself.
    has_neighbours = "+" in said.all_subscripts or "-" in said.all_subscripts
    spare = 1 if has_neighbours else 0
    shortest = min(map(with_any_count, _counts_of(fields)), default=0)
    return low <= start + spare and high - low + 1 + spare >= shortest


def _range_of_indexes(
    said: Compared, chain: Chain, fields: list[Field], start: int
) -> tuple[Number, Number]:
    """The first and the last index that a rising chain allows."""
    low = _end_of_an_index(said, chain.sides[0][0], fields)
    if low is None:
        low = start
    elif chain.signs[0] == "<":
        low += 1
    high = _end_of_an_index(said, chain.sides[-1][0], fields)
    if high is None:
        high = expressions.ANY_COUNT**2
    elif chain.signs[-1] == "<":
        high -= 1
    return low, high


def _end_of_an_index(said: Compared, term: Term, fields: list[Field]) -> Number | None:
    """The value of one end of an index's range, or None if the chain has no such end."""
    if _is_an_index(said, word_of(term)):
        return None
    if isinstance(term, Token):
        raise said.place.error(FOR_ALL_VALUES)
    if term.data == "sum_of":
        raise said.place.error(Message("a sum can only have an upper bound"))
    end = said.arithmetic.read_tree(term)
    counters = expressions.names(*_counts_of(fields))
    names = {name for name in expressions.names(end) if name[0] != "|"}
    if not names <= {*counters, *said.description.aliases}:
        raise said.place.error(FOR_ALL_VALUES)
    return with_any_count(end)


def _counts_of(fields: list[Field]) -> list[Expression]:
    return [count for field in fields for count in field.counts]
