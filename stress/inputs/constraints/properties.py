"""Read what follows the colon in `A: distinct`, `u v: tree` or `S: a-z`."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from stress.inputs.constraints import parsing
from stress.inputs.constraints.description import (
    OF_A_GRAPH,
    Description,
    Field,
    Group,
    InputLine,
    Node,
    Position,
    Property,
    Quota,
    Rule,
)
from stress.inputs.constraints.expressions import Expression, combine
from stress.inputs.constraints.parsing import Arithmetic
from stress.inputs.constraints.pasted import Statement
from stress.model.message import Message

_WORDS = {each.value: {each} for each in Property} | {
    "increasing": {Property.SORTED, Property.DISTINCT},
    "decreasing": {Property.REVERSED, Property.DISTINCT},
    "permutation": {Property.PERMUTATION, Property.DISTINCT},
    "tree": {Property.TREE, Property.CONNECTED},
}
_PARITIES = {"even": 0, "odd": 1}
_ALL = [*_WORDS, *_PARITIES, "symmetric", "diagonal", "space", "decimals"]
_CHOICE = r'"[^"]+"|[^\s|,"]+'
_PART = re.compile(
    rf"`(?P<letter>.)`|(?P<choices>(?:{_CHOICE})(?:\s*\|\s*(?:{_CHOICE}))+|\"[^\"]+\")"
    r"|(?P<decimals>\d\d?) decimals?\b|diagonal (?P<diagonal>-?[0-9]{1,30})"
    r"|(?:(?P<how>exactly|at least) (?P<times>\S+)|one) `?(?P<counted>\S)`?(?![^\s,])"
    r"|(?P<word>[^\s,]+)"
)
_SPELLINGS = (
    (r"(?<![^\W_])([^\W_])(?:, ?[^\W_])*,? ?(?:\.{2,}|[–—]),? ?([^\W_])(?![^\W_])", r"\1-\2"),
    (r"['\u2018](.)['\u2019]", r"`\1`"),
    (r"""[`"]?(?<![^\W_])([^\W_])[`"]? ?[-~\u301c] ?[`"]?([^\W_])(?![^\W_])[`"]?""", r"\1-\2"),
    (r"([^\W_])~([^\W_])", r"\1-\2"),
    (r"(?<![^\s,])(?:\[([^][]*[^\W_][^][]*)\]|\{([^{}]*[^\W_][^{}]*)\})(?![^\s,])", r" \1\2"),
)
# Words and patterns that would be taken for a list of their own characters.
_NO_LETTERS = re.compile(
    r"[가-힣]{2}|[A-Z][a-z]{3}|(?i:lower|upper|digit|letter|alpha|binary)"
    r"|[(\[]\w-\w|\w-\w[.+*)\]]+$"
)


def apply(statement: Statement, description: Description) -> Iterator[Rule]:
    """Give the named fields their properties. Yield those that are rules, such as `even`."""
    place, typed = statement.place, _plainly(statement.properties or "")
    start, all_names = len(place.text) - len(typed), [each.name for each in description.fields]
    names = []
    for word in parsing.parsed("names", place, 0, start - 1).scan_values(bool):
        if not (name := parsing.known(word, all_names)):
            what = parsing.unknown(word, bool(description.arguments))
            raise place.at(word.start_pos or 0).error(what)
        names.append(name)
    fields = [each for each in description.fields if each.name in names]
    if typed.strip() == "?":
        raise place.at(len(place.text) - 1).error(_expected())
    parts = [part for part in _PART.finditer(typed) if part[0] not in ("and", "or")]
    if not parts:
        raise place.at(start).error(_expected())
    for part in parts:
        here, key = place.at(start + part.start()), (part["word"] or "").lower()
        if key in _WORDS:
            add(description, names, _WORDS[key], here)
        elif key in _PARITIES:
            yield from (
                Rule(combine("=", combine("%", f.variable, 2), _PARITIES[key]), here)
                for f in fields
            )
        elif key == "symmetric" or part["diagonal"]:
            for field in fields:
                field.is_symmetric |= key == "symmetric"
                field.diagonal = int(part["diagonal"]) if part["diagonal"] else field.diagonal
        elif part["counted"]:
            times: Expression = 1
            if part["times"] not in (None, "one"):
                ends = (start + at for at in part.span("times"))
                [tree, *_] = parsing.parsed("subscript", place, *ends).children
                times = Arithmetic(place, {name: name for name in all_names}).read_tree(tree)  # type: ignore[arg-type]
            for field in fields:
                field.quotas += (Quota(part["counted"], times, part["how"] != "at least"),)
                field.letters += part["counted"]
        elif _is_prose(part["word"] or "", parts):
            raise here.error(_expected())
        else:
            for field in fields:
                _give(field, part, here)
    for field in fields:
        field.letters = "".join(dict.fromkeys(field.letters))
        if sum(map(bool, (field.letters, field.choices, field.decimals))) > 1:
            what = Message("give {name} only one of letters, choices and decimals", name=field.name)
            raise place.error(what)


def _plainly(typed: str) -> str:
    """Rewrite other ways to list letters in our notation, without moving any column.

    >>> [_plainly(each) for each in ("a~z", "[a-z0-9]", "{0,1}", "'a'-'z'", "'L', 'R'", "()[]")]
    ['a-z', ' a-z0-9 ', ' 0,1 ', 'a-z    ', '`L`, `R`', '()[]']
    """
    for pattern, spelling in _SPELLINGS:
        typed = re.sub(pattern, lambda e: e.expand(spelling).ljust(len(e[0])), typed)  # noqa: B023
    return typed


def gives_values(typed: str) -> bool:
    """Whether the text after a colon lists letters or choices."""
    parts = (
        part
        for part in _PART.finditer(_plainly(typed))
        if part[0].lower() not in (*_ALL, "and", "or")
    )
    return any(not (part["decimals"] or part["diagonal"]) for part in parts)


def is_of_a_group(typed: str) -> bool:
    """Whether the text after a colon has a `Property`, such as `distinct`."""
    return any(part[0].lower() in _WORDS for part in _PART.finditer(typed))


def take_choices_for_letters(fields: list[Field], comparisons: str) -> None:
    """Read `S: 0 | 1` as a word's letters if `|S|` has a bound."""
    for field in (each for each in fields if each.choices and each.count is None):
        if f"abs({field.name})" in comparisons and all(len(each) == 1 for each in field.choices):
            field.letters, field.choices = "".join(field.choices), ()


def _is_prose(word: str, parts: list[re.Match[str]]) -> bool:
    is_lower_case = word.isalpha() and word.islower()
    return bool(_NO_LETTERS.search(word)) or (is_lower_case and _is_english(word, parts))


def _is_english(letters: str, parts: list[re.Match[str]]) -> bool:
    """Whether this is English or a typing slip, and not a list of letters.

    `S: abc` lists letters, but `S: 01, no leading zero` and `A: distnct` do not.
    """
    is_among_others = sum(bool(part["word"]) and part["word"] not in _ALL for part in parts) > 1
    is_alphabetic = list(letters) == sorted(letters)
    is_a_slip = (letters[3:] and not is_alphabetic) or get_close_matches(letters, _ALL, 1, 0.8)
    return letters != "space" and bool(is_a_slip or (letters[1:] and is_among_others))


def _give(field: Field, part: re.Match[str], place: Position) -> None:
    """Give the field the choices, the decimals or the letters in this part."""
    if part["choices"]:
        field.choices += tuple(each.strip('"') for each in re.findall(_CHOICE, part["choices"]))
        if any(" " in each for each in field.choices):
            what = Message("a choice has no blank; write the line's forms with | instead")
            raise place.error(what)
    elif part["decimals"]:
        field.decimals = int(part["decimals"])
    else:
        word = " " if part["word"] == "space" else part["letter"] or part["word"]
        field.letters += re.sub(r"(\w)-(\w)", _between, word)


def _between(ends: re.Match[str]) -> str:
    first, last = sorted(map(ord, ends.groups()))
    return "".join(filter(str.isalnum, map(chr, range(first, last + 1))))


def _expected() -> Message:
    return Message(
        'expected letters such as a-z, choices such as "yes" | "no", or one of: {properties}',
        properties=", ".join(_ALL),
    )


def add(description: Description, names: list[str], wanted: set[Property], place: Position) -> None:
    """Give properties to the first repeated line with all these names, or else to each array."""
    columns = (
        [field for name in dict.fromkeys(names) for field in line.fields if field.name == name]
        for line in _rows(description.nodes)
    )
    row = next((c for c in columns if len(c) == len(names) and all(f.count is None for f in c)), [])
    arrays = [[f] for f in description.fields if f.name in names and f.count is not None]
    if wanted & OF_A_GRAPH and len(row) != 2:
        raise place.error(Message("this is for two names on repeated lines, as in `M lines: u v`"))
    if not row and {field.name for [field] in arrays} != set(names):
        raise place.error(Message("this is for an array, or for names on repeated lines"))
    for fields in [row] if row else arrays:
        in_order = sorted(fields, key=description.fields.index)
        group = next((each for each in description.groups if each.fields == in_order), None)
        if not group:
            description.groups.append(group := Group(in_order, place))
        group.properties |= wanted
        if wanted & {Property.SORTED, Property.REVERSED}:
            group.sorted_by = fields[0]


def _rows(nodes: Sequence[Node]) -> Iterator[InputLine]:
    """The lines that have one form, and are the whole body of a repeat."""
    for node in (node for node in nodes if not isinstance(node, InputLine)):
        if node.line and not node.line.forms[1:]:
            yield node.line
        yield from _rows(node.body)
