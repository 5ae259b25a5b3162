"""Read a comparison with a sum, such as `sum N <= 2e5` or `sum A = K`."""

import re
from collections.abc import Iterator

from lark import Tree

from stress.inputs.constraints import elements, expressions
from stress.inputs.constraints.chains import (
    Compared,
)
from stress.inputs.constraints.description import (
    INDEX,
    Rule,
    Stated,
    Total,
)
from stress.inputs.constraints.expressions import (
    Expression,
    Operation,
    combine,
)
from stress.inputs.constraints.parsing import Parsed
from stress.model.message import Message


def _read_term_of(said: Compared, total: Parsed) -> Expression:
    """The `N` of `sum N`."""
    [term] = total.children
    assert isinstance(term, Tree)
    return said.arithmetic.read_tree(term)


def add(
    said: Compared, left: Parsed, sign: str, right: Parsed, of_one_array: set[str]
) -> Iterator[Rule]:
    """Add a sum to the description. `of_one_array` has the variables whose sums had dots.

    Yield the rule that each term must meet, if the sum has a lower bound.
    """
    if sign == "=" and left.data != right.data:
        total, value = (left, right) if left.data == "sum_of" else (right, left)
        _add_an_exact_sum(said, total, value, of_one_array)
        return
    if left.data != "sum_of" and sign.startswith("<"):
        least = said.arithmetic.read_tree(left)
        if least in (0, 1):  # `1 <= sum N` follows from the rule for one term, `1 <= N`.
            yield Rule(combine(sign, least, _read_term_of(said, right)), said.place)
            return
    if right.data == "sum_of" or not sign.startswith("<"):
        raise said.place.error(Message("a sum can only have an upper bound"))
    term = _read_term_of(said, left)
    most = said.arithmetic.read_tree(right)
    if sign == "<":
        most = combine("-", most, 1)
    if _is_unclear_what_is_summed(said, term):
        raise said.place.error(Message("add brackets, to show what is summed"))
    sums_a_field = expressions.names(term) - {INDEX}
    if INDEX in expressions.names(most) or not sums_a_field:
        raise said.place.error(Message("a sum can only have an upper bound"))
    totals = said.description.totals
    restarts_at = _count_of_one_array(said, sums_a_field & of_one_array)
    totals.append(Total(f"#{len(totals)}", term, most, said.place, restarts_at=restarts_at))


def _count_of_one_array(said: Compared, summed: set[str]) -> frozenset[str]:
    """The names that are read anew before each of the arrays, so that a sum can start again."""
    fields = said.description.fields
    names: set[str] = set()
    for array in fields:
        if array.variable not in summed or len(array.counts) == 1:
            continue
        outer = {each.variable for each in fields if each.counts == array.counts[:-1]}
        own = expressions.names(array.counts[-1]) & outer
        if not own:
            raise said.place.error(Message("a sum in each row needs the row's length in the input"))
        names |= own
    return frozenset(names)


def _add_an_exact_sum(said: Compared, total: Parsed, value: Parsed, of_one_array: set[str]) -> None:
    """Read `sum A = K`, which is about each array or column by itself."""
    term = _read_term_of(said, total)
    fields = [each for each in said.description.fields if each.variable == term]
    if not fields:
        raise said.place.error(Message("this is for an array or a column of integers"))
    is_a_table = any(elements.depth_in_a_test(each, said.description) > 1 for each in fields)
    if is_a_table and term not in of_one_array:  # It may be of each row, or of them all.
        raise said.place.error(Message("a sum can only have an upper bound"))
    elements.state(fields, Stated("sum", said.arithmetic.read_tree(value), said.place))


def _is_unclear_what_is_summed(said: Compared, term: Expression) -> bool:
    """Whether it is like `sum A + N`, where N repeats less often and may be added only once."""
    is_an_addition = isinstance(term, Operation) and term.sign in ("+", "-")
    has_brackets = re.search(r"sum\s*\(", said.place.text)
    names = expressions.names(term)
    depths = {len(each.counts) for each in said.description.fields if each.variable in names}
    return is_an_addition and not has_brackets and len(depths) > 1
