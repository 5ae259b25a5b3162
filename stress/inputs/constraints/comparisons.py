"""Read a statement such as `1 <= u, v <= N` or `sum N <= 2e5` as rules."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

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
from stress.inputs.constraints.expressions import (
    Expression,
    Number,
    Operation,
    combine,
    with_any_count,
)
from stress.inputs.constraints.parsing import Arithmetic, Parsed, split_subscript
from stress.model.message import Message

Term = Parsed | Token
Side = list[Term]  # What stands between two signs, such as `u, v`. Only dots are a `Token`.

_MOST_TERMS = 40
_ORDERS = {
    "<=": {Property.SORTED},
    "<": {Property.SORTED, Property.DISTINCT},
    ">=": {Property.REVERSED},
    ">": {Property.REVERSED, Property.DISTINCT},
    "!=": {Property.DISTINCT},
}
_MIRRORED = str.maketrans("<>", "><")
_INDEX_LETTERS = frozenset("ijk")
_FOR_ALL_VALUES = Message("a bound is for all of an array's values, and not for some")
# For these names, |S| means a length: always for the first two, and usually for the others.
_SURELY_WORDS = "s", "t"
_LIKELY_WORDS = "w", "str", "word"


class Chain(NamedTuple):
    """A comparison with any number of sides, such as `1 <= u, v <= N`."""

    sides: list[Side]
    signs: list[str]  # Between the sides.

    @property
    def terms(self) -> list[Term]:
        return [term for side in self.sides for term in side]

    def rising(self) -> "Chain":
        """The same chain, turned round if it starts with `>` or `>=`."""
        if not self.signs[0].startswith(">"):
            return self
        return Chain(self.sides[::-1], [sign.replace(">", "<") for sign in reversed(self.signs)])


class Comparisons:
    """Reads one statement. An order or a sum in it is added to the description."""

    def __init__(self, description: Description, place: Position) -> None:
        self._description = description
        self._place = place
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
        named = {parsing.find_field(word, self._variables) for word in words}
        return [field for field in self._description.fields if field.name in named and field.counts]

    def rules(self) -> Iterator[Rule]:
        for tree in self._chains_tree.children:
            assert isinstance(tree, Tree)
            sides = [side.children for side in tree.children if isinstance(side, Tree)]
            signs = [str(sign) for sign in tree.children if isinstance(sign, Token)]
            whole = Chain(sides, signs)
            if len(whole.terms) > _MOST_TERMS:
                raise self._place.error(Message("this expression is too long"))
            for chain in self._split_at_commas(whole):
                if not self._is_about_an_index(chain):
                    yield from self._rules(self._without_an_order(chain))

    def _split_at_commas(self, chain: Chain) -> Iterator[Chain]:
        """Split at each comma that ends a chain, as in `1 <= N <= 9, 1 <= M`.

        The comma in `1 <= u, v <= N` lists names instead.
        """
        sides, signs = chain
        for at in range(1, len(signs)):
            first, *others = sides[at]
            if others and not self._is_a_list(chain, at):
                yield Chain([*sides[:at], [first]], signs[:at])
                yield from self._split_at_commas(Chain([others, *sides[at + 1 :]], signs[at:]))
                return
        yield chain

    def _is_a_list(self, chain: Chain, at: int) -> bool:
        """Whether the side at this index lists names, which share the bounds around it."""
        names = [self._name(term) for term in chain.sides[at]]
        directions = chain.signs[at - 1][0] + chain.signs[at][0]
        if not all(names) or directions not in ("<<", ">>"):
            return False
        earlier = self._name(chain.sides[at - 1][0])
        order = list(self._variables)
        return not earlier or order.index(earlier) < order.index(names[0])

    def _name(self, term: Term) -> str:
        """The field's name if the term is a name or a length, and otherwise an empty string."""
        if isinstance(term, Tree) and term.data == "magnitude":
            length = f"|{_word(term.children[0])}|"  # A function's list has a field for it.
            return self._name(term.children[0]) or (length if length in self._variables else "")
        word = _word(term)
        if not word:
            return ""
        return parsing.find_field(word, self._variables) or ""

    def _is_about_an_index(self, chain: Chain) -> bool:
        """Whether the chain only says that an index goes through its array, as `1 <= i <= N` does.

        Raises an error if it picks out a part of the array.
        """
        ends = [term for term in chain.terms if not self._is_an_index(_word(term))]
        has_an_index = len(ends) < len(chain.terms)
        if not has_an_index or any(self._is_a_repeated_value(term) for term in ends):
            return False
        if not self._leaves_out_no_value(chain):
            raise self._place.error(_FOR_ALL_VALUES)
        return True

    def _is_a_repeated_value(self, term: Term) -> bool:
        """Whether the term is a value of an array or a row, and not a count."""
        if _subscript_of(term):
            return True
        name = self._name(term)
        is_repeated = any(each.name == name and each.counts for each in self._description.fields)
        return is_repeated and name not in self._description.counters

    def _is_an_index(self, word: str) -> bool:
        """Whether a word is an index. `k` is one only as a subscript, since it may stand for K."""
        if word in self._variables:
            return False
        return word in ("i", "j") or (word == "k" and "k" in self._all_subscripts)

    @property
    def _all_subscripts(self) -> str:
        """The subscripts of the whole statement, joined."""
        return "".join(split_subscript(word)[1] for word in self._chains_tree.scan_values(bool))

    def _leaves_out_no_value(self, chain: Chain) -> bool:
        """Whether a chain such as `1 <= i < j <= N` takes its indexes through a whole array."""
        chain = chain.rising()
        words = [_word(side[0]) for side in chain.sides]
        indexes = [word for word in words if self._is_an_index(word)]
        are_in_order = indexes == sorted(indexes) or "!=" in chain.signs
        if "=" in chain.signs or not are_in_order:
            return False
        fields = self._named_arrays() or self._description.fields
        start = max((field.first_index for field in fields), default=1)
        low, high = self._range_of_indexes(chain, fields, start)
        # With A_{i+1} or A_{i-1}, an index reaches one more value than it takes itself.
        has_neighbours = "+" in self._all_subscripts or "-" in self._all_subscripts
        spare = 1 if has_neighbours else 0
        shortest = min(map(with_any_count, _counts_of(fields)), default=0)
        return low <= start + spare and high - low + 1 + spare >= shortest

    def _range_of_indexes(
        self, chain: Chain, fields: list[Field], start: int
    ) -> tuple[Number, Number]:
        """The first and the last index that a rising chain allows."""
        low = self._end_of_an_index(chain.sides[0][0], fields)
        if low is None:
            low = start
        elif chain.signs[0] == "<":
            low += 1
        high = self._end_of_an_index(chain.sides[-1][0], fields)
        if high is None:
            high = expressions.ANY_COUNT**2
        elif chain.signs[-1] == "<":
            high -= 1
        return low, high

    def _end_of_an_index(self, term: Term, fields: list[Field]) -> Number | None:
        """The value of one end of an index's range, or None if the chain has no such end."""
        if self._is_an_index(_word(term)):
            return None
        if isinstance(term, Token):
            raise self._place.error(_FOR_ALL_VALUES)
        if term.data == "sum_of":
            raise self._place.error(Message("a sum can only have an upper bound"))
        end = self._arithmetic.read_tree(term)
        counters = expressions.names(*_counts_of(fields))
        names = {name for name in expressions.names(end) if name[0] != "|"}
        if not names <= {*counters, *self._description.aliases}:
            raise self._place.error(_FOR_ALL_VALUES)
        return with_any_count(end)

    def _without_an_order(self, chain: Chain) -> Chain:
        """Turn `1 <= A_1 < … < A_N <= 9` into a property of A, and return `1 <= A <= 9`."""
        arrays = self._array_of_each_side(chain)
        # The indexes of the signs that compare two values of one array.
        inner = [at for at, (one, other) in enumerate(pairwise(arrays)) if one and one == other]
        if inner:
            name = parsing.find_field(f"{arrays[inner[0]]}_i", self._variables)
            if name:
                chain = self._take_order(chain, name, inner[0], inner[-1] + 1)
        if any(isinstance(term, Token) for term in chain.terms):
            raise self._place.error(Message("dots stand for an order, as in A_1 < … < A_N"))
        return chain

    def _array_of_each_side(self, chain: Chain) -> list[str]:
        """For each side, the `A` of `A_1`, or "". Dots belong to the array before them."""
        firsts = [side[0] for side in chain.sides]
        arrays = [self._array_of(term) for term in firsts]
        for at, term in enumerate(firsts):
            if isinstance(term, Token):
                arrays[at] = arrays[at - 1]
        return arrays

    def _array_of(self, term: Term) -> str:
        """The `A` of `A_1`. It is "" with no subscript, or if `A_1` is a field of its own."""
        base, subscript = split_subscript(_word(term))
        own_name = parsing.field_name(_word(term))
        is_a_field = own_name != base and own_name in self._variables
        return base if subscript and not is_a_field else ""

    def _take_order(self, chain: Chain, name: str, first: int, last: int) -> Chain:
        """Give an array the order of the sides `first` to `last`, and put its name there."""
        sides, signs = chain
        subscripts = [_subscript_of(side[0]) for side in sides[first : last + 1]]
        order = self._order(name, signs[first:last], subscripts)
        if not order:
            raise self._place.error(parsing.NO_NEIGHBOURS)
        other_signs = signs[:first] + signs[last:]
        if "=" in other_signs or "!=" in other_signs:  # It is about the first or last value alone.
            raise self._place.error(_FOR_ALL_VALUES)
        properties.add_to_columns_or_arrays(self._description, [name], order, self._place)
        whole: Side = [Tree("name", [Token("NAME", name)])]
        return Chain([*sides[:first], whole, *sides[last + 1 :]], other_signs)

    def _order(self, name: str, signs: list[str], subscripts: list[str]) -> set[Property] | None:
        """The properties that a chain of an array's values means. The dots have no subscript."""
        first, last = subscripts[0], subscripts[-1]
        if _indexes_in(first) and _indexes_in(last):
            return _order_of_any_two(signs, first, last)
        sign = signs[0]
        if len(set(signs)) > 1 or sign == "!=" or not (first and last):
            return None
        start, end = self._read_subscript(first), self._read_subscript(last)
        distance = with_any_count(end) - with_any_count(start)
        count = max(distance, -distance) + 1
        has_each_value = "" in subscripts or len(subscripts) == count
        if not (has_each_value and self._is_the_count(name, count, expressions.names(start, end))):
            raise self._place.error(_FOR_ALL_VALUES)
        return _ORDERS.get(sign if distance > 0 else sign.translate(_MIRRORED))

    def _is_the_count(self, array: str, count: Number, used_names: set[str]) -> bool:
        """Whether a count is the array's own: it has that value, and uses no other name."""
        field = next(each for each in self._description.fields if each.name == array)
        if not field.counts or count != with_any_count(field.counts[-1]):
            return False
        own_names = {name.lower() for name in expressions.names(*field.counts)}
        return all(name.lower() in own_names for name in used_names)

    def _read_subscript(self, text: str) -> Expression:
        place = self._place._replace(text=text, column=0)
        tree = parsing.subscripts(place)[0]
        return Arithmetic(place, self._variables, bool(self._description.arguments)).read_tree(tree)

    def _rules(self, chain: Chain) -> Iterator[Rule]:
        """A rule for every pair of sides, so that `1 <= u < v <= N` also gives `u < N`."""
        sides, signs = chain
        for side in sides:
            self._refuse_a_split_number(side)
        for first, second in combinations(range(len(sides)), 2):
            sign = _implied_sign(signs[first:second])
            if not sign:
                continue
            are_apart = second > first + 1
            for left, right in product(sides[first], sides[second]):
                has_the_index = "i" in (_word(left), _word(right)) and "i" not in self._variables
                if are_apart and has_the_index:  # It would bound the index.
                    continue
                if sign.startswith(">"):
                    yield from self._compare(right, sign.replace(">", "<"), left)
                else:
                    yield from self._compare(left, sign, right)

    def _refuse_a_split_number(self, side: Side) -> None:
        """Refuse a list such as `2, 500`, which would be read as two bounds."""
        for term in side[1:]:
            if isinstance(term, Tree) and term.data == "number":
                what = Message("if this is one number, remove the blank after its comma")
                raise self._place.at(_column(term)).error(what)

    def _require_decimals(self, bound: Parsed, bounded: Expression) -> None:
        """Refuse a bound such as 0.01 or 1.0 on an integer, since reals were surely meant."""
        value = self._arithmetic.read_tree(bound)
        is_a_division = any(token == "/" for token in bound.scan_values(bool))
        if not isinstance(value, Number) or is_a_division:
            return
        numbers = [each for each in bound.iter_subtrees() if each.data == "number"]
        has_a_point = len(numbers) == 1 and _is_written_as_a_real(str(numbers[0].children[0]))
        if not has_a_point and value % 1 == 0:
            return
        names = expressions.names(bounded)
        fields = [field for field in self._description.fields if field.name in names]
        if fields and not any(field.decimals for field in fields):
            what = Message(
                "{name} is an integer, unless you add its decimals, as in `{name}: 2 decimals`",
                name=fields[0].name,
            )
            raise self._place.at(_column(numbers[0])).error(what)

    def _compare(self, left: Term, sign: str, right: Term) -> Iterator[Rule]:
        """The rules for two terms. The sign is never `>` or `>=`."""
        assert isinstance(left, Tree)
        assert isinstance(right, Tree)
        if "sum_of" in (left.data, right.data):
            self._add_a_total(left, sign, right)
            return
        words = [*left.scan_values(bool), *right.scan_values(bool)]
        subscripts = {split_subscript(word)[1] for word in words}
        if {"i", "j"} <= subscripts:
            raise self._place.error(parsing.NO_NEIGHBOURS)
        one = self._arithmetic.read_tree(left)
        other = self._arithmetic.read_tree(right)
        self._require_decimals(left, other)
        self._require_decimals(right, one)
        is_an_upper_bound = sign.startswith("<")
        self._refuse_a_length(one, is_an_upper_bound, is_set_equal=sign == "=")
        self._refuse_a_length(other, has_an_upper_bound=False, is_set_equal=False)
        if isinstance(one, Operation) and one.sign == "abs" and is_an_upper_bound:
            one = one.left  # `|x| <= 9` is `-9 <= x <= 9`.
            yield Rule(combine(sign, combine("-", 0, other), one), self._place)
        comparison = combine(sign, one, other)
        if expressions.names(comparison) != {INDEX}:
            yield Rule(comparison, self._place)

    def _refuse_a_length(
        self, side: Expression, has_an_upper_bound: bool, is_set_equal: bool
    ) -> None:
        """Refuse `|S|` where a length was surely meant, but S was given no letters."""
        match side:
            case Operation("abs", str(name), _):
                is_surely_a_word = is_set_equal or name.lower() in _SURELY_WORDS
                # `|w| <= 9` is also a usual bound on a weight.
                is_likely_a_word = name.lower() in _LIKELY_WORDS and not has_an_upper_bound
                if is_surely_a_word or is_likely_a_word:
                    what = Message("say which letters it has, as in `{name}: a-z`", name=name)
                    raise self._place.error(what)

    def _read_term_of(self, total: Parsed) -> Expression:
        """The `N` of `sum N`."""
        [term] = total.children
        assert isinstance(term, Tree)
        return self._arithmetic.read_tree(term)

    def _add_a_total(self, left: Parsed, sign: str, right: Parsed) -> None:
        """Read a comparison that has a sum on one side."""
        if left.data != "sum_of" and sign == "<=":
            least = self._arithmetic.read_tree(left)
            if least in (0, 1):  # `1 <= sum N` follows from the rule for one term, `1 <= N`.
                comparison = combine("<=", least, self._read_term_of(right))
                self.lower_bounds_of_sums.append(Rule(comparison, self._place))
                return
        if right.data == "sum_of" or not sign.startswith("<"):
            raise self._place.error(Message("a sum can only have an upper bound"))
        term = self._read_term_of(left)
        most = self._arithmetic.read_tree(right)
        if sign == "<":
            most = combine("-", most, 1)
        if self._is_unclear_what_is_summed(term):
            raise self._place.error(Message("add brackets, to show what is summed"))
        sums_a_field = expressions.names(term) - {INDEX}
        if INDEX in expressions.names(most) or not sums_a_field:
            raise self._place.error(Message("a sum can only have an upper bound"))
        totals = self._description.totals
        totals.append(Total(f"#{len(totals)}", term, most, self._place))

    def _is_unclear_what_is_summed(self, term: Expression) -> bool:
        """Whether it is like `sum A + N`, where N repeats less often and may be added only once."""
        is_an_addition = isinstance(term, Operation) and term.sign in ("+", "-")
        has_brackets = re.search(r"sum\s*\(", self._place.text)
        names = expressions.names(term)
        depths = {len(each.counts) for each in self._description.fields if each.variable in names}
        return is_an_addition and not has_brackets and len(depths) > 1


def _implied_sign(signs: list[str]) -> str | None:
    """The sign between the two ends of a chain with these signs, or None if none follows."""
    if len(signs) == 1:
        return signs[0]
    unequal = set(signs) - {"="}
    directions = {sign[0] for sign in unequal}
    if "!=" in unequal or len(directions) > 1:
        return None
    return min(unequal, key=len, default="=")  # `<` wins over `<=`.


def _is_written_as_a_real(digits: str) -> bool:
    whole, _, decimals = digits.partition(".")
    is_an_escape = decimals == "0" and parsing.FLATTENED.fullmatch(whole)  # As in 109.0.
    return decimals.isdigit() and not is_an_escape


def _counts_of(fields: list[Field]) -> list[Expression]:
    return [count for field in fields for count in field.counts]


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


def _column(number: Parsed) -> int:
    [digits] = number.children
    assert isinstance(digits, Token)
    return digits.start_pos or 0


def _word(term: Term) -> str:
    """The term's text if it is one name, and otherwise ""."""
    return str(term.children[0]) if isinstance(term, Tree) and term.data == "name" else ""


def _subscript_of(term: Term) -> str:
    return split_subscript(_word(term))[1]
