"""The kinds of edit that replace an operator, a name or a value."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Node
from stress.repair.edits.edit import Edit, make_edit, put
from stress.repair.edits.subject import Subject

# Pairs of words that people mix up, by rarity. Each word of a pair may replace the other.
_SIGNS = {
    1: "< <=, > >=",
    2.5: "and or, && ||, / //",
    3: "< >, <= >=, == !=, === !==, + -, += -=, = +=",
    3.5: "== <=, == >=, === <=, === >=",
    4: "* +, / %, // %, ++ --, != <, != >",
}
_NAMES = {
    2.5: """popleft pop, append appendleft, push_back push_front, pop_front pop_back, front back,
        shift pop, push unshift, addFirst addLast, offerFirst offerLast, pollFirst pollLast,
        lower_bound upper_bound, bisect_left bisect_right""",
    3: """min max, True False, true false, break continue, floor ceil, add addFirst,
        offer offerFirst, float double""",
}
_INTEGER = re.compile(r"(-?(?:0|[1-9][\d_']{0,24}))([lLuUn]*\s*)")
_LARGE, _INFINITY = 100, 10**9
_VALUES = syntax.SUBSCRIPTS | syntax.CALLS | syntax.MEMBERS | {"identifier"}
_ARITHMETIC = "+", "-", "*", "/", "//", "%"
_COMPARISONS = "<", "<=", ">", ">=", "==", "!=", "===", "!=="
_TAKES_NUMBERS = re.compile(r"range|print|min|max|Array|resize|assign|log|vector")


def _others(groups: dict[float, str]) -> dict[str, list[tuple[float, str]]]:
    others = defaultdict(list)
    for rarity, text in groups.items():
        for one, other in map(str.split, text.split(",")):
            others[one].append((rarity, other))
            others[other].append((rarity, one))
    return others


_OTHER_SIGNS, _OTHER_NAMES = _others(_SIGNS), _others(_NAMES)


def another_operator(subject: Subject) -> Iterator[Edit]:
    """Replace an operator with a similar one, such as `<` with `<=`."""
    for node in subject.nodes(syntax.OPERATIONS | syntax.ASSIGNMENTS | {"update_expression"}):
        for sign in (child for child in node.children if not child.is_named):
            for rarity, other in _OTHER_SIGNS.get(sign.text, []):
                if other not in subject.dialect.foreign_words:
                    yield make_edit(rarity, put(sign, other))


def another_name(subject: Subject) -> Iterator[Edit]:
    """Replace a name or a keyword with a related one, such as `min` with `max`."""
    variables = set(subject.variables.uses)
    for node in subject.root.walk():
        is_a_word = not node.children and node not in variables
        for rarity, other in _OTHER_NAMES.get(node.text, []) if is_a_word else ():
            if other not in subject.dialect.foreign_words and "string" not in node.kind:
                yield make_edit(rarity, put(node, other))


def _integers(subject: Subject) -> dict[int, list[Node]]:
    places = defaultdict(list)
    for node in subject.nodes(syntax.NUMBERS):
        is_negated = node.parent.kind.startswith("unary") and node.parent.operator == "-"
        node = node.parent if is_negated else node
        if found := _INTEGER.fullmatch(node.text):
            places[int(re.sub("[_']", "", found[1]))].append(node)
    return places


def _with_value(node: Node, value: int) -> Change:
    return put(node, _INTEGER.sub(rf"{value}\2", node.text))


def another_constant(subject: Subject) -> Iterator[Edit]:
    """Change an integer by one, or to a common value, or to another integer of the program."""
    integers = _integers(subject)
    for value, nodes in integers.items():
        elsewhere = sorted(integers, key=lambda other: (other >= _LARGE) != (value >= _LARGE))
        others = dict.fromkeys(elsewhere[:8], 4.5) | dict.fromkeys([0, 1, 2, -1], 4.0)
        others |= dict.fromkeys([value + 1, value - 1], 1.5 if value >= _LARGE else 2.5)
        for node in nodes:
            is_a_term = node.parent.operator.removesuffix("=") in _ARITHMETIC
            for other, rarity in others.items():
                if other > 0 or not is_a_term:
                    yield make_edit(rarity, _with_value(node, other))
            if value <= 1 and _is_assigned(node):
                yield make_edit(3, put(node, str(-_INFINITY)))
                yield make_edit(4, put(node, str(_INFINITY)))


def a_variable_to_start_from(subject: Subject) -> Iterator[Edit]:
    """Change `best = 0` to `best = first`. A variable that is used with `best` is tried first."""
    for node in filter(_is_assigned, chain(*_integers(subject).values())):
        name = next(each for each in node.ancestors() if each.operator == "=").first_leaf
        uses = (use for use in subject.variables.uses if use.text == name.text)
        beside = {each.text for use in uses for each in use.parent.parts}
        for other in subject.variables.alike(name):
            yield make_edit(2.7 if other in beside else 4.4, put(node, other))
        for table in {text.partition("[")[0] for text in beside if text.count("[") == 1}:
            yield make_edit(2.8, put(node, f"{table}[0]"))


def _is_assigned(node: Node) -> bool:
    """Whether a number is assigned to a variable, like the 0 in `best = 0`."""
    node = node.parent if node.parent.kind == "expression_list" else node
    return node.role in ("value", "right") and node.parent.operator == "="


def another_size(subject: Subject) -> Iterator[Edit]:
    """Scale an array size, a bound or an infinity, in one place or wherever it appears."""
    for value, nodes in _integers(subject).items():
        whole, spare = value - value % 10, value % 10
        others = {10 * whole + spare: 2.5, 2 * whole + spare: 2.5, value + 1: 2.0}
        others |= {whole // 2 + spare: 4.0, whole // 10 + spare: 4.0}
        if value < _INFINITY:
            others[_INFINITY] = 3.0
        for other, rarity in others.items() if value >= 10 else ():
            rarity += 1 if value < _LARGE else 0
            yield from (make_edit(rarity, _with_value(node, other)) for node in nodes)
            yield make_edit(rarity + 0.2, *(_with_value(node, other) for node in nodes))


def off_by_one(subject: Subject) -> Iterator[Edit]:
    """Change `n` to `n + 1` or `n - 1`, or the other way round."""
    for node in subject.nodes(_VALUES | syntax.OPERATIONS):
        if node.operator in ("+", "-") and node.children[-1].text == "1":
            yield make_edit(2, put(node, node.children[0].text))
        elif node.operator == "+" and node.children[0].text == "1":
            yield make_edit(2.5, put(node, node.children[-1].text))
        elif (rarity := _off_by_one_rarity(subject, node)) is not None:
            for step in "+ 1", "- 1":
                text = f"{node.text} {step}"
                yield make_edit(
                    rarity, put(node, f"({text})" if node.parent.operator == "*" else text)
                )


def _off_by_one_rarity(subject: Subject, node: Node) -> float | None:
    """The rarity of an off-by-one error here. None if adding 1 makes no sense at this node."""
    parent = node.parent
    if node.kind in syntax.OPERATIONS and node.operator not in _ARITHMETIC:
        return None
    if node.kind == "identifier" and not subject.variables.is_a_number(node):
        return None
    if parent.kind in syntax.OPERATIONS:
        is_a_size = parent.operator == "*" and parent.children[0].kind in syntax.LISTS
        is_printed = parent.operator == "<<" and "cout" in parent.text and node.role == "right"
        return 2.5 if is_a_size else 3.5 if is_printed or parent.operator in _COMPARISONS else None
    if parent.kind in syntax.ARGUMENTS:
        callee = parent.source[parent.parent.start : parent.start]
        return 2.5 if callee == "range" else 3.5 if _TAKES_NUMBERS.search(callee) else 4.5
    if node.role == "size" or parent.kind == "dimensions_expr":
        return 2.5
    is_an_index = node.role in ("index", "subscript") or parent.kind == "subscript_argument_list"
    is_assigned = node.role in ("right", "value") and parent.kind not in syntax.SUBSCRIPTS
    if is_an_index or parent.kind in ("slice", "return_statement"):
        return 3.5
    is_an_element = parent.kind in syntax.LISTS
    return 4 if is_an_element or (is_assigned and parent.kind not in syntax.LOOPS) else None


def another_variable(subject: Subject) -> Iterator[Edit]:
    """Replace a variable with another. Similar names, such as `x` and `nx`, are tried first."""
    for use in subject.variables.uses:
        for other in subject.variables.alike(use):
            differing = set(enumerate(use.text[::-1])) ^ set(enumerate(other[::-1]))
            yield make_edit(3.8 if len(differing) <= 2 else 4.3, put(use, other))


def assignment_for_a_test(subject: Subject) -> Iterator[Edit]:
    """Change `x == 1` as a statement to `x = 1`, and `x = 1` as a condition to `x == 1`."""
    for node in subject.nodes(syntax.OPERATIONS | syntax.ASSIGNMENTS):
        if node.operator in ("==", "===") and node.parent.kind == "expression_statement":
            yield make_edit(0, put(node.children[1], "="))
        elif node.operator == "=" and "condition" in (node.role, node.parent.role):
            yield make_edit(0.5, put(node.children[1], "=="))


def a_negation_too_many(subject: Subject) -> Iterator[Edit]:
    for node in subject.nodes({"not_operator", "unary_expression"}):
        if node.operator in ("not", "!"):
            yield make_edit(3.5, put(node, node.children[-1].text))
    for node in subject.nodes({"not in", "in"}):
        if node.parent.kind == "comparison_operator":
            yield make_edit(3.5, put(node, "in" if node.kind == "not in" else "not in"))


ALL = (
    another_operator,
    another_name,
    another_constant,
    a_variable_to_start_from,
    another_size,
    off_by_one,
    another_variable,
    assignment_for_a_test,
    a_negation_too_many,
)
