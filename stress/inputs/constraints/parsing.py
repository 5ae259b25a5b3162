"""Parse one statement, and turn its arithmetic into expressions."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from stress.inputs.constraints.description import INDEX, Position
from stress.inputs.constraints.expressions import (
    HUGE,
    MOST_DIGITS,
    Expression,
    Number,
    combine,
    folded,
)
from stress.model.message import Message, joined
from stress.model.signature import at_depth

Parsed = Tree[Token]

_MOST_SIGNS = 60  # In one expression, so that Python's recursion limit is never reached.
_MOST_FACTORS = 3  # In a word such as NMK.
# Indexes of a value other than the current one, as in A_{i+1}, D_ii or D_ji.
_ANOTHER_INDEX = re.compile(r"[-+]|\b(?:([ijk])\W*\1|j\W*i)\b")
_EXPECTED = {
    "NAME": Message("a name"),
    "NUMBER": Message("a number"),
    "QUOTED": Message("text in quotes"),
    "COMPARES": Message("a sign such as <="),
    "UNIT": Message("`lines` or `tests`"),
    "RPAR": "`)`",
    "RBRACE": "`}`",
    "RSQB": "`]`",
    "$END": Message("the end of the line"),
}
NO_NEIGHBOURS = Message(
    "values at different indexes can only be in order or distinct, as in A_i < A_{{i+1}}"
)
TWO_TUPLES = Message("compare two tuples of one length, as in (x_i, y_i) != (x_j, y_j)")
# A browser copies 10⁹ as 109, and 2³⁰ as 230. But 250, 255 and 256 are usual bounds.
FLATTENED = re.compile(r"(10)([2-9]|1[0-9]|[125]0{2,6})|(2)(?!5[056])(1[5-9]|[2-5][0-9]|6[0-4])")


@cache
def _parser() -> Lark:
    starts = ["header", "forms", "chains", "names", "subscript"]
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", start=starts)


def parsed(rule: str, place: Position, start: int = 0, end: int | None = None) -> Parsed:
    """Parse `place.text[start:end]`. Tokens keep their columns in the whole statement."""
    text = " " * start + place.text[start:end]
    try:
        return _parser().parse(text, rule)
    except UnexpectedInput as error:
        column = error.pos_in_stream or 0
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            column = len(text)
        if text.startswith("?", column):
            raise place.at(column).error(Message("put the statement's bound here")) from None
        raise place.at(column).error(_say_what_was_expected(error)) from None


def _say_what_was_expected(error: UnexpectedInput) -> Message:
    wanted = getattr(error, "accepts", None) or getattr(error, "allowed", ())
    names = [name for name in _EXPECTED if name in wanted]
    if "TIMES" in wanted:  # A name could follow, as in 2N, but that is seldom what is missing.
        names = [name for name in names if name != "NAME"]
    words = [_EXPECTED[name] for name in names] or ["`(`"]
    choices = joined(Message(" or "), words)
    return Message("expected {what}", what=choices)


def subscripts(place: Position, start: int = 0, end: int | None = None) -> list[Parsed]:
    """Parse expressions with commas between them, such as the `i, j+1` of `A_{i, j+1}`."""
    children = parsed("subscript", place, start, end).children
    return [child for child in children if isinstance(child, Tree)]


def split_subscript(word: str) -> tuple[str, str]:
    """Split a word into its name and its subscript.

    >>> split_subscript("A_{i+1}"), split_subscript("N")
    (('A', 'i+1'), ('N', ''))
    """
    found = re.fullmatch(r"(.*?)_(?:\{(.*)\}|([^_]+))", word)
    if not found:
        return str(word), ""
    base, in_braces, bare = found.groups("")
    return base, in_braces or bare


def depth_of(word: str, names: Collection[str]) -> tuple[str, int]:
    """Split a word into its name and the number of indexes after it.

    >>> [depth_of(word, ["my_list"]) for word in ("my_list", "my_list_{0}", "my_list_ij")]
    [('my_list', 0), ('my_list', 1), ('my_list', 2)]
    """
    if word in names:
        return str(word), 0
    base, subscript = split_subscript(word)
    if re.fullmatch("[ijk]*", subscript):
        return base, len(subscript)
    return base, subscript.count(",") + 1


def field_name(word: str) -> str:
    """The name of the field that a word of the layout declares.

    >>> [field_name(word) for word in ("x_1", "u_i", "A_{i,j}", "start_time")]
    ['x1', 'u', 'A', 'start_time']
    """
    base, subscript = split_subscript(word)
    if re.fullmatch(r"[ijk, ]*", subscript):
        return base
    return base + subscript if len(subscript) == 1 else f"{base}_{subscript}"


def find_field(word: str, names: Collection[str]) -> str | None:
    """The field that a word in a constraint refers to, or None.

    `A_i`, `Ai` and `a_i` all find `A`, unless there is a closer match.
    """
    return next((guess for guess in _guess_names(word, names) if guess in names), None)


def _guess_names(word: str, names: Collection[str]) -> list[str]:
    """The names that a word may stand for, the closest first."""
    base, subscript = split_subscript(word)
    guesses = [word] if word in names else []
    is_any_element = re.search(r"\b[ijk]+\b", subscript)
    if is_any_element:
        guesses += [f"{base}_i", field_name(word), base]
    else:
        guesses.append(field_name(word))
    for guess in list(guesses):  # A function's list of words has a field such as `words[i]`.
        guesses += (name for name in names if name.startswith(f"{guess}["))
    guesses.append(re.sub(r"(?<=.)[ij]{1,2}$", "", word))
    if word not in ("i", "j"):
        for guess in list(guesses):
            guesses += (name for name in names if name.lower() == guess.lower())
    return guesses


def no_such_field(word: str, is_for_a_function: bool) -> Message:
    """The error for a word that names no field."""
    if is_for_a_function:
        return Message(
            "the function has no parameter {name}; to name a row's values, write `rows: [x, y]`",
            name=word,
        )
    return Message("no earlier line of the layout has {name}", name=word)


class Arithmetic:
    """Turns the parse trees of one statement into expressions."""

    def __init__(
        self,
        place: Position,
        variables: dict[str, str],
        is_for_a_function: bool = False,
        first_index: int | None = 1,
    ) -> None:
        """`variables` maps each field's name to its `Field.variable`."""
        self._place = place
        self._variables = variables
        self._is_for_a_function = is_for_a_function
        self._first_index = first_index  # None if the named arrays start at different indexes.

    def read_tree(self, tree: Parsed) -> Expression:
        if sum(1 for _ in tree.iter_subtrees()) > 2 * _MOST_SIGNS:
            raise self._place.error(Message("this expression is too long"))
        return self._read_node(tree)

    def _read_node(self, tree: Parsed | str) -> Expression:
        assert isinstance(tree, Tree)
        match [tree.data, *tree.children]:
            case ["number", Token() as digits]:
                return self._number(digits)
            case ["name", Token() as word]:
                return self._name(word)
            case ["operation", left, Token() as sign, right]:
                return combine(str(sign), self._read_node(left), self._read_node(right))
            case ["beside", Tree(data="operation", children=[_, "/", _]), _]:
                raise self._place.error(Message("add brackets, to show what this divides by"))
            case ["beside", left, right]:
                return combine("*", self._read_node(left), self._read_node(right))
            case ["raised", base, power]:
                return self._power(base, power)
            case ["rounded", Token() as which, inner]:
                return combine(str(which), self._read_node(inner), 0)
            case ["tuple", *_]:
                raise self._place.error(TWO_TUPLES)
            case ["extreme", Token() as which, Tree(data="tuple", children=listed)]:
                return folded(str(which), map(self._read_node, listed))
            case ["extreme", _, _]:
                what = Message("min and max take several values; a bound is for each of an array's")
                raise self._place.error(what)
            case ["extreme", Token() as which, *each]:
                return folded(str(which), map(self._read_node, each))
            case ["magnitude", Tree(data="name", children=[Token() as word])]:
                return self._length(word) or combine("abs", self._name(word), 0)
            case ["magnitude", inner]:
                return combine("abs", self._read_node(inner), 0)
            case ["negative", _, inner]:
                return combine("-", 0, self._read_node(inner))
            case [_, _, inner]:  # A plus sign.
                return self._read_node(inner)
        raise AssertionError(tree.data)

    def _power(self, base: Parsed | str, power: Parsed | str) -> Expression:
        exponent = self._read_node(power)
        if isinstance(exponent, Fraction):
            raise self._place.error(Message("a power must be a whole number"))
        return combine("^", self._read_node(base), exponent)

    def _length(self, word: str) -> str | None:
        """The variable that `|word|` stands for, or None if the word names no list or text."""
        for name, depth in (word, 0), depth_of(word, ()):  # A function's list, or its element.
            length = f"|{at_depth(name, depth)}|"
            if length in self._variables.values():
                return length
        field = find_field(word, self._variables)
        if field and "|" in self._variables[field]:
            return self._variables[field]
        return None

    def _number(self, digits: Token) -> Number:
        place = self._place.at(digits.start_pos or 0)
        if flattened := FLATTENED.fullmatch(digits):
            raise place.error(
                Message(
                    "write {power} if this was a power, and otherwise {number}.0",
                    power="^".join(part for part in flattened.groups() if part),
                    number=digits,
                )
            )
        mantissa, _, exponent = digits.lower().partition("e")
        value = Fraction(mantissa) if len(digits) <= MOST_DIGITS else HUGE
        power = combine("^", 10, int(exponent[:9] or 0))
        assert isinstance(power, Number)
        value *= power
        return int(value) if value.denominator == 1 else value

    def _name(self, word: Token) -> Expression:
        place = self._place.at(word.start_pos or 0)
        base, subscript = split_subscript(word)
        if word not in self._variables and _ANOTHER_INDEX.search(subscript or word[1:]):
            raise place.error(NO_NEIGHBOURS)
        if name := find_field(word, self._variables):
            if "|" in self._variables[name]:
                raise place.error(
                    Message("{name} was given letters, so bound its length, |{name}|", name=name)
                )
            return name
        if word == "i":
            if self._first_index is None:
                raise place.error(NO_NEIGHBOURS)
            return combine("-", INDEX, 1 - self._first_index)
        if product := self._product_of_letters(word):
            return product
        if base in self._variables and not self._is_for_a_function:
            raise place.error(Message("a bound is for all of an array's values, and not for one"))
        raise place.error(no_such_field(word, self._is_for_a_function))

    def _product_of_letters(self, word: str) -> Expression | None:
        """Read a short word such as `NM` as `N * M`, if each of its letters is a field."""
        if len(word) > _MOST_FACTORS:
            return None
        factors = [find_field(letter, self._variables) or "" for letter in word]
        return folded("*", factors) if all(factors) else None
