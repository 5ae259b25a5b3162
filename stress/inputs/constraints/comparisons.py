"""Read a statement such as `1 <= u, v <= N` or `sum N <= 2e5` as rules."""

from collections.abc import Iterator
from itertools import combinations, product

from lark import Token, Tree

from stress.inputs.constraints import elements, expressions, indexes, orders, parsing, sums, unequal
from stress.inputs.constraints.chains import Chain, Compared, Side, Term, word_of, words_in
from stress.inputs.constraints.description import (
    INDEX,
    Description,
    Position,
    Rule,
)
from stress.inputs.constraints.expressions import (
    Expression,
    Number,
    Operation,
    combine,
)
from stress.inputs.constraints.parsing import Parsed
from stress.model.message import Message

_MOST_TERMS = 40
# For these names, |S| means a length: always for the first two, and usually for the others.
_SURELY_WORDS = "s", "t"
_LIKELY_WORDS = "w", "str", "word"


class Comparisons:
    """Reads one statement. An order or a sum in it is added to the description."""

    def __init__(self, description: Description, place: Position, about: str = "") -> None:
        text, self._summed_with_dots = elements.without_runs(place.text, description)
        self._place = place._replace(text=text)
        self._said = Compared(description, self._place, about)
        # These are only accepted if they follow from the bounds of one term.
        self.lower_bounds_of_sums: list[Rule] = []

    def rules(self) -> Iterator[Rule]:
        for tree in self._said.tree.children:
            assert isinstance(tree, Tree)
            sides = [side.children for side in tree.children if isinstance(side, Tree)]
            signs = [str(sign) for sign in tree.children if isinstance(sign, Token)]
            whole = Chain(sides, signs)
            if len(whole.terms) > _MOST_TERMS:
                raise self._place.error(Message("this expression is too long"))
            for chain in self._split_at_commas(whole):
                if indexes.is_about_an_index(self._said, chain):
                    continue
                for part in _split_at_unequal(orders.without_an_order(self._said, chain)):
                    yield from self._rules(part)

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
        names = [self._said.name_of(term) for term in chain.sides[at]]
        directions = chain.signs[at - 1][0] + chain.signs[at][0]
        if not all(names) or directions not in ("<<", ">>"):
            return False
        earlier = self._said.name_of(chain.sides[at - 1][0])
        order = list(self._said.variables)
        return not earlier or order.index(earlier) < order.index(names[0])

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
            counts_between = self._said.counts_in(sides[first + 1 : second])
            for left, right in product(sides[first], sides[second]):
                if are_apart and self._would_bound_the_index(left, right):
                    continue
                has_a_sum = any(_is_a_sum(term) for term in (left, right))
                if are_apart and has_a_sum and "=" in signs:  # `sum A = K <= 9` bounds only K.
                    continue
                if sign.startswith(">"):
                    rules = self._compare(right, sign.replace(">", "<"), left)
                else:
                    rules = self._compare(left, sign, right)
                yield from (rule._replace(unless_zero=counts_between) for rule in rules)

    def _would_bound_the_index(self, *terms: Term) -> bool:
        """Whether comparing the terms only says something of `i`, as `1 <= N - i` would."""
        if "i" in self._said.variables:
            return False
        words = words_in(terms)
        has_a_value = any(parsing.split_subscript(word)[1] for word in words)
        return "i" in map(word_of, terms) or ("i" in words and not has_a_value)

    def _refuse_a_split_number(self, side: Side) -> None:
        """Refuse a list such as `2, 500`, which would be read as two bounds."""
        for term in side[1:]:
            if isinstance(term, Tree) and term.data == "number":
                what = Message("if this is one number, remove the blank after its comma")
                raise self._place.at(_column(term)).error(what)

    def _require_decimals(self, bound: Parsed, bounded: Expression) -> None:
        """Refuse a bound such as 0.01 or 1.0 on an integer, since reals were surely meant."""
        value = self._said.arithmetic.read_tree(bound)
        is_a_division = any(token == "/" for token in bound.scan_values(bool))
        if not isinstance(value, Number) or is_a_division:
            return
        numbers = [each for each in bound.iter_subtrees() if each.data == "number"]
        has_a_point = len(numbers) == 1 and _is_written_as_a_real(str(numbers[0].children[0]))
        if not has_a_point and value % 1 == 0:
            return
        names = expressions.names(bounded)
        fields = [field for field in self._said.description.fields if field.name in names]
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
        said = self._said
        if "sum_of" in (left.data, right.data):
            self.lower_bounds_of_sums += sums.add(said, left, sign, right, self._summed_with_dots)
            return
        if "tuple" in (left.data, right.data):
            yield from unequal.of_tuples(said, left, sign, right)
            return
        unequal.require_one_index(said, left, right)
        if sign == "!=" and unequal.take_words(said, left, right):
            return
        one = self._said.arithmetic.read_tree(left)
        other = self._said.arithmetic.read_tree(right)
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


def _split_at_unequal(chain: Chain) -> list[Chain]:
    """Split `1 <= u != v <= N` into `u != v` and `1 <= u, v <= N`."""
    sides, signs = chain
    if [sign[0] for sign in signs] != ["<", "!", "<"]:
        return [chain]
    return [Chain(sides[1:3], ["!="]), Chain([sides[0], sides[1] + sides[2], sides[3]], signs[::2])]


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


def _column(number: Parsed) -> int:
    [digits] = number.children
    assert isinstance(digits, Token)
    return digits.start_pos or 0


def _is_a_sum(term: Term) -> bool:
    return isinstance(term, Tree) and term.data == "sum_of"
