"""Read a statement such as `1 <= u, v <= N` or `sum N <= 2e5` as rules."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product

from lark import Token, Tree

from stress.inputs.constraints import expressions, parsing, properties
from stress.inputs.constraints.description import (
    INDEX,
    Description,
    Field,
    Position,
    Property,
    Rule,
    Total,
)
from stress.inputs.constraints.expressions import Expression, Number, Operation, combine
from stress.inputs.constraints.parsing import Arithmetic, Parsed, split
from stress.model.message import Message

Term = Parsed | Token
Chain = tuple[list[list[Term]], list[str]]  # Its sides, and the signs between them.

_MOST_TERMS = 40
_ORDERS = {
    "<=": {Property.SORTED},
    "<": {Property.SORTED, Property.DISTINCT},
    ">=": {Property.REVERSED},
    ">": {Property.REVERSED, Property.DISTINCT},
    "!=": {Property.DISTINCT},
}
_MIRRORED = str.maketrans("<>", "><")
_ANY_COUNT = 10**9
_FOR_ALL_VALUES = Message("a bound is for all of an array's values, and not for some")
_WORDS = "s", "t", "w", "str", "word"  # For these names, |S| usually means a length.


class Comparisons:
    def __init__(self, description: Description, place: Position) -> None:
        self._description, self._place = description, place
        self._variables = {each.name: each.variable for each in description.fields}
        # These are only accepted if they follow from the bounds of one term.
        self.lower_bounds_of_sums: list[Rule] = []
        self._chains_tree = parsing.parsed("chains", place)
        is_for_a_function = bool(description.arguments)  # A function's lists start at 0.
        first_index = 0 if is_for_a_function else self._first_index()
        self._arithmetic = Arithmetic(place, self._variables, is_for_a_function, first_index)

    def _first_index(self) -> int | None:
        """The index at which the named arrays and rows start, or None if they differ."""
        found = {field.first_index for field in self._named_arrays()}
        return None if len(found) > 1 else min(found, default=1)

    def _named_arrays(self) -> list[Field]:
        words = self._chains_tree.scan_values(bool)
        named = {parsing.known(word, self._variables) for word in words}
        return [field for field in self._description.fields if field.name in named and field.counts]

    def rules(self) -> Iterator[Rule]:
        for tree in self._chains_tree.children:
            assert isinstance(tree, Tree)
            sides = [side.children for side in tree.children if isinstance(side, Tree)]
            if sum(map(len, sides)) > _MOST_TERMS:
                raise self._place.error(Message("this expression is too long"))
            for chain in self._chains(sides, list(map(str, tree.children[1::2]))):
                if not self._is_about_an_index(chain):
                    yield from self._rules(self._without_an_order(chain))

    def _chains(self, sides: list[list[Term]], signs: list[str]) -> Iterator[Chain]:
        """Split at each comma that ends a chain, as in `1 <= N <= 9, 1 <= M`.

        The comma in `1 <= u, v <= N` lists names instead.
        """
        for at in range(1, len(signs)):
            if sides[at][1:] and not self._is_a_list(sides[at - 1], sides[at], signs[at - 1 :][:2]):
                yield [*sides[:at], sides[at][:1]], signs[:at]
                yield from self._chains([sides[at][1:], *sides[at + 1 :]], signs[at:])
                return
        yield sides, signs

    def _is_a_list(self, before: list[Term], side: list[Term], signs: list[str]) -> bool:
        order = list(self._variables)
        names, [earlier] = list(map(self._name, side)), [self._name(before[0])]
        if not all(names) or signs[0][0] != signs[1][0] or signs[0][0] not in "<>":
            return False
        return not earlier or order.index(earlier) < order.index(names[0])

    def _name(self, term: Term) -> str:
        """The field's name if the term is a name or a length, and otherwise an empty string."""
        if isinstance(term, Tree) and term.data == "magnitude":
            return self._name(term.children[0])
        return (_word(term) and parsing.known(_word(term), self._variables)) or ""

    def _is_about_an_index(self, chain: Chain) -> bool:
        """Whether the chain only says that an index goes through its array, as `1 <= i <= N` does.

        Raises an error if it picks out a part of the array.
        """
        terms = [term for side in chain[0] for term in side]
        ends = [term for term in terms if not self._is_an_index(_word(term))]
        repeated = {each.name for each in self._description.fields if each.counts}
        names = {self._name(term) for term in ends} & repeated
        has_a_subscript = any(split(_word(term))[1] for term in ends)
        if ends == terms or has_a_subscript or not names <= self._description.counters:
            return False
        if not self._leaves_out_no_value(chain):
            raise self._place.error(_FOR_ALL_VALUES)
        return True

    def _is_an_index(self, word: str) -> bool:
        """Whether a word is an index. `k` is one only as a subscript, since it may stand for K."""
        if word in self._variables:
            return False
        return word in ("i", "j") or (word == "k" and any("k" in e for e in self._subscripts))

    @property
    def _subscripts(self) -> list[str]:
        return [split(word)[1] for word in self._chains_tree.scan_values(bool)]

    def _leaves_out_no_value(self, chain: Chain) -> bool:
        """Whether a chain such as `1 <= i < j <= N` takes its indexes through a whole array."""
        sides, signs = chain
        if signs[0][0] == ">":
            sides, signs = sides[::-1], [sign.replace(">", "<") for sign in reversed(signs)]
        indexes = [_word(side[0]) for side in sides if self._is_an_index(_word(side[0]))]
        if "=" in signs or (indexes != sorted(indexes) and "!=" not in signs):
            return False
        fields = self._named_arrays() or self._description.fields
        start = max((field.first_index for field in fields), default=1)
        low, high = (self._end_of_an_index(side[0], fields) for side in (sides[0], sides[-1]))
        low = start if low is None else low + (signs[0] == "<")
        high = _ANY_COUNT**2 if high is None else high - (signs[-1] == "<")
        neighbours = any(sign in each for each in self._subscripts for sign in "+-")
        counts = [_with_any_count(count) for field in fields for count in field.counts]
        return low <= start + neighbours and high - low + 1 + neighbours >= min(counts, default=0)

    def _end_of_an_index(self, term: Term, fields: list[Field]) -> Number | None:
        """The value of one end of an index's range, or None if the chain has no such end."""
        if self._is_an_index(_word(term)):
            return None
        if isinstance(term, Token):
            raise self._place.error(_FOR_ALL_VALUES)
        end = self._arithmetic.read_tree(term)
        counters = expressions.names(*(count for field in fields for count in field.counts))
        names = {name for name in expressions.names(end) if name[0] != "|"}
        if not names <= {*counters, *self._description.aliases}:
            raise self._place.error(_FOR_ALL_VALUES)
        return _with_any_count(end)

    def _without_an_order(self, chain: Chain) -> Chain:
        """Turn `1 <= A_1 < … < A_N <= 9` into a property of A, and return `1 <= A <= 9`."""
        sides, signs = chain
        bases = [split(_word(side[0]))[0] if self._is_an_element(side[0]) else "" for side in sides]
        dots = [at for at, side in enumerate(sides) if isinstance(side[0], Token)]
        for at in dots:
            bases[at] = bases[at - 1]
        alike = [at for at, (one, other) in enumerate(pairwise(bases)) if one and one == other]
        if alike and (name := parsing.known(f"{bases[alike[0]]}_i", self._variables)):
            first, last = alike[0], alike[-1] + 1
            subscripts = [split(_word(side[0]))[1] for side in sides[first : last + 1]]
            order = self._order(name, signs[first:last], subscripts)
            signs = signs[:first] + signs[last:]
            if not order:
                raise self._place.error(parsing.NO_NEIGHBOURS)
            if "=" in signs or "!=" in signs:  # It is about the first or the last value alone.
                raise self._place.error(_FOR_ALL_VALUES)
            properties.add(self._description, [name], order, self._place)
            whole: list[Term] = [Tree("name", [Token("NAME", name)])]
            sides = [*sides[:first], whole, *sides[last + 1 :]]
        if any(isinstance(term, Token) for side in sides for term in side):
            raise self._place.error(Message("dots stand for an order, as in A_1 < … < A_N"))
        return sides, signs

    def _order(self, name: str, signs: list[str], subscripts: list[str]) -> set[Property] | None:
        """The properties that a chain of an array's values means. The dots have no subscript."""
        first, last = subscripts[0], subscripts[-1]
        if {*first} & {*"ijk"} and {*last} & {*"ijk"}:
            return _order_of_any_two(signs, first, last)
        if len(set(signs)) > 1 or signs[0] == "!=" or not (first and last):
            return None
        one, other = (self._index(each) for each in (first, last))
        field = next(each for each in self._description.fields if each.name == name)
        count = max(one, other) - min(one, other) + 1
        is_whole = bool(field.counts) and count == _with_any_count(field.counts[-1])
        has_each = "" in subscripts or len(subscripts) == count
        counters = {name.lower() for name in expressions.names(*field.counts)}
        if not (is_whole and has_each and self._names_in(first, last) <= counters):
            raise self._place.error(_FOR_ALL_VALUES)
        return _ORDERS.get(signs[0] if one < other else signs[0].translate(_MIRRORED))

    def _subscript(self, text: str) -> Expression:
        place = self._place._replace(text=text, column=0)
        [tree, *_] = parsing.parsed("subscript", place).children
        assert isinstance(tree, Tree)
        return Arithmetic(place, self._variables, bool(self._description.arguments)).read_tree(tree)

    def _index(self, subscript: str) -> Number:
        return _with_any_count(self._subscript(subscript))

    def _names_in(self, *subscripts: str) -> set[str]:
        return {name.lower() for name in expressions.names(*map(self._subscript, subscripts))}

    def _is_an_element(self, term: Term) -> bool:
        base, subscript = split(_word(term))
        return bool(subscript) and parsing.field_name(_word(term)) not in self._variables.keys() - {
            base
        }

    def _rules(self, chain: Chain) -> Iterator[Rule]:
        """A rule for every pair of sides, so that `1 <= u < v <= N` also gives `u < N`."""
        sides, signs = chain
        for side in sides:
            self._refuse_a_split_number(side)
        for first, second in combinations(range(len(sides)), 2):
            between = set(signs[first:second]) - {"="} or {"="}
            if second > first + 1 and ("!=" in between or len({s[0] for s in between}) > 1):
                continue
            sign = min(between, key=len)
            for left, right in product(sides[first], sides[second]):
                words = {_word(left), _word(right)} - {*self._variables}
                if "i" in words and second > first + 1:  # It would bound the index.
                    continue
                if sign[0] == ">":
                    yield from self._compared(right, sign.replace(">", "<"), left)
                else:
                    yield from self._compared(left, sign, right)

    def _refuse_a_split_number(self, side: list[Term]) -> None:
        """Refuse a list such as `2, 500`, which would be read as two bounds."""
        for term in side[1:]:
            if isinstance(term, Tree) and term.data == "number":
                what = Message("if this is one number, remove the blank after its comma")
                raise self._place.at(_column(term)).error(what)

    def _require_decimals(self, bound: Parsed, bounded: Expression) -> None:
        """Refuse a bound such as 0.01 or 1.0 on an integer, since reals were surely meant."""
        numbers = [each for each in bound.iter_subtrees() if each.data == "number"]
        value = self._arithmetic.read_tree(bound)
        if not isinstance(value, Number) or any(bound.scan_values("/".__eq__)):
            return
        whole, point, rest = str(numbers[0].children[0]).partition(".")
        is_an_escape = rest == "0" and parsing.FLATTENED.fullmatch(whole)  # As in 109.0.
        has_a_point = point and rest.isdigit() and len(numbers) == 1 and not is_an_escape
        if not (has_a_point or value % 1):
            return
        named = [f for f in self._description.fields if f.name in expressions.names(bounded)]
        if named and not any(field.decimals for field in named):
            what = Message(
                "{name} is an integer, unless you add its decimals, as in `{name}: 2 decimals`",
                name=named[0].name,
            )
            raise self._place.at(_column(numbers[0])).error(what)

    def _compared(self, left: Term, sign: str, right: Term) -> Iterator[Rule]:
        assert isinstance(left, Tree)
        assert isinstance(right, Tree)
        place = self._place
        if "sum_of" in (left.data, right.data):
            self._add_a_total(left, sign, right)
            return
        words = (word for side in (left, right) for word in side.scan_values(bool))
        if {split(word)[1] for word in words} >= {"i", "j"}:
            raise place.error(parsing.NO_NEIGHBOURS)
        one, other = self._arithmetic.read_tree(left), self._arithmetic.read_tree(right)
        self._require_decimals(left, other)
        self._require_decimals(right, one)
        for size, is_below in (one, sign[0] == "<"), (other, False):
            if isinstance(size, Operation) and size.sign == "abs" and isinstance(size.left, str):
                is_a_length = size.left.lower() in _WORDS[:2] or (sign == "=" and size is one)
                if is_a_length or (not is_below and size.left.lower() in _WORDS):
                    what = Message("say which letters it has, as in `{name}: a-z`", name=size.left)
                    raise place.error(what)
        if isinstance(one, Operation) and one.sign == "abs" and sign[0] == "<":
            yield Rule(combine(sign, combine("-", 0, other), one.left), place)
            one = one.left
        if expressions.names(comparison := combine(sign, one, other)) != {INDEX}:
            yield Rule(comparison, place)

    def _bound_of_a_sum(self, least: Parsed, total: Parsed) -> Rule:
        """`1 <= sum N` as the rule for one term, `1 <= N`."""
        [term] = total.children
        assert isinstance(term, Tree)
        return Rule(
            combine("<=", self._arithmetic.read_tree(least), self._arithmetic.read_tree(term)),
            self._place,
        )

    def _add_a_total(self, left: Parsed, sign: str, right: Parsed) -> None:
        if left.data != "sum_of" and sign == "<=" and self._arithmetic.read_tree(left) in (0, 1):
            self.lower_bounds_of_sums.append(self._bound_of_a_sum(left, right))
            return
        if right.data == "sum_of" or sign[0] != "<":
            raise self._place.error(Message("a sum can only have an upper bound"))
        [inner] = left.children
        assert isinstance(inner, Tree)
        term, most = self._arithmetic.read_tree(inner), self._arithmetic.read_tree(right)
        added = [f for f in self._description.fields if f.variable in expressions.names(term)]
        is_an_addition = isinstance(term, Operation) and term.sign in ("+", "-")
        is_bare = not re.search(r"sum\s*\(", self._place.text)
        if is_an_addition and is_bare and len({len(field.counts) for field in added}) > 1:
            raise self._place.error(Message("add brackets, to show what is summed"))
        most, totals = combine("-", most, int(sign == "<")), self._description.totals
        if INDEX in expressions.names(most) or not expressions.names(term) - {INDEX}:
            raise self._place.error(Message("a sum can only have an upper bound"))
        totals.append(Total(f"#{len(totals)}", term, most, self._place))


def _with_any_count(expression: Expression) -> Number:
    """Its value when every name is the same large number, to compare two counts."""
    return expressions.function(expression)(
        dict.fromkeys(expressions.names(expression), _ANY_COUNT)
    )


def _order_of_any_two(signs: list[str], first: str, last: str) -> set[Property] | None:
    """The properties that `A_i < A_{i+1}` or `A_i != A_j` means. None if it is no plain order."""
    sign, is_of_neighbours = signs[0], {*first} & {*last} & {*"ijk"}
    if len(set(signs)) > 1 or (sign == "!=" and (is_of_neighbours or signs[1:])):
        return None
    offsets = {each.replace(" ", "")[1:] for each in (first, last)}
    if is_of_neighbours and offsets - {"", "+1", "-1"}:
        return None
    if "+" in first or (is_of_neighbours and "-" in last) or (first, last) == ("j", "i"):
        sign = sign.translate(_MIRRORED)
    return _ORDERS.get(sign)


def _column(number: Parsed) -> int:
    [digits] = number.children
    assert isinstance(digits, Token)
    return digits.start_pos or 0


def _word(term: Term) -> str:
    return str(term.children[0]) if isinstance(term, Tree) and term.data == "name" else ""
