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
_LARGE = 100
_INFINITY = 10**9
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


_OTHER_SIGNS = _others(_SIGNS)
_OTHER_NAMES = _others(_NAMES)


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
        if node.children or node in variables or "string" in node.kind:
            continue
        for rarity, other in _OTHER_NAMES.get(node.text, []):
            if other not in subject.dialect.foreign_words:
                yield make_edit(rarity, put(node, other))


def _integers(subject: Subject) -> dict[int, list[Node]]:
    """The places of each integer in the program. A minus sign counts as part of its number."""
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
        others = _other_constants(value, list(integers))
        for node in nodes:
            is_a_term = node.parent.operator.removesuffix("=") in _ARITHMETIC
            for other, rarity in others.items():
                if other > 0 or not is_a_term:
                    yield make_edit(rarity, _with_value(node, other))
            if value <= 1 and _is_assigned(node):
                yield make_edit(3, put(node, str(-_INFINITY)))
                yield make_edit(4, put(node, str(_INFINITY)))


def _other_constants(value: int, in_the_program: list[int]) -> dict[int, float]:
    """The integers that may have been meant in place of this one, with their rarities."""
    is_large = value >= _LARGE
    alike_first = sorted(in_the_program, key=lambda other: (other >= _LARGE) != is_large)
    others = dict.fromkeys(alike_first[:8], 4.5)
    others |= dict.fromkeys([0, 1, 2, -1], 4.0)
    others |= dict.fromkeys([value + 1, value - 1], 1.5 if is_large else 2.5)
    return others


def a_variable_to_start_from(subject: Subject) -> Iterator[Edit]:
    """Change `best = 0` to `best = first`. A variable that is used with `best` is tried first."""
    for number in chain(*_integers(subject).values()):
        if not _is_assigned(number):
            continue
        assignment = next(each for each in number.ancestors() if each.operator == "=")
        name = assignment.first_leaf
        beside = _used_beside(subject, name.text)
        for other in subject.variables.alike(name):
            yield make_edit(2.7 if other in beside else 4.4, put(number, other))
        tables = {text.partition("[")[0] for text in beside if text.count("[") == 1}
        for table in sorted(tables):
            yield make_edit(2.8, put(number, f"{table}[0]"))


def _used_beside(subject: Subject, name: str) -> set[str]:
    """The code that stands next to a variable anywhere, like `a[i]` in `max(best, a[i])`."""
    uses = (use for use in subject.variables.uses if use.text == name)
    return {each.text for use in uses for each in use.parent.parts}


def _is_assigned(node: Node) -> bool:
    """Whether a number is assigned to a variable, like the 0 in `best = 0`."""
    node = node.parent if node.parent.kind == "expression_list" else node
    return node.role in ("value", "right") and node.parent.operator == "="


def another_size(subject: Subject) -> Iterator[Edit]:
    """Scale an array size, a bound or an infinity, in one place or wherever it appears."""
    for value, nodes in _integers(subject).items():
        if value < 10:
            continue
        spare = value % 10  # The 5 of 100005 is not scaled.
        whole = value - spare
        others = {10 * whole + spare: 2.5, 2 * whole + spare: 2.5, value + 1: 2.0}
        others |= {whole // 2 + spare: 4.0, whole // 10 + spare: 4.0}
        if value < _INFINITY:
            others[_INFINITY] = 3.0
        for other, rarity in others.items():
            if value < _LARGE:
                rarity += 1
            changes = [_with_value(node, other) for node in nodes]
            yield from (make_edit(rarity, change) for change in changes)
            yield make_edit(rarity + 0.2, *changes)


def off_by_one(subject: Subject) -> Iterator[Edit]:
    """Change `n` to `n + 1` or `n - 1`, or the other way round."""
    for node in subject.nodes(_VALUES | syntax.OPERATIONS):
        if node.operator in ("+", "-") and node.children[-1].text == "1":
            yield make_edit(2, put(node, node.children[0].text))
        elif node.operator == "+" and node.children[0].text == "1":
            yield make_edit(2.5, put(node, node.children[-1].text))
        elif _may_be_a_number(subject, node):
            rarity = _off_by_one_rarity(node)
            if rarity is None:
                continue
            for step in "+ 1", "- 1":
                text = f"{node.text} {step}"
                if node.parent.operator == "*":
                    text = f"({text})"
                yield make_edit(rarity, put(node, text))


def _may_be_a_number(subject: Subject, node: Node) -> bool:
    if node.kind in syntax.OPERATIONS:
        return node.operator in _ARITHMETIC
    return node.kind != "identifier" or subject.variables.is_a_number(node)


def _off_by_one_rarity(node: Node) -> float | None:
    """The rarity of an off-by-one error here. None if adding 1 makes no sense at this node."""
    parent = node.parent
    if parent.kind in syntax.OPERATIONS:
        return _rarity_for_an_operand(node)
    if parent.kind in syntax.ARGUMENTS:
        return _rarity_for_an_argument(node)
    if node.role == "size" or parent.kind == "dimensions_expr":
        return 2.5
    is_an_index = node.role in ("index", "subscript") or parent.kind == "subscript_argument_list"
    if is_an_index or parent.kind in ("slice", "return_statement"):
        return 3.5
    is_a_value = node.role in ("right", "value")
    is_assigned = is_a_value and parent.kind not in syntax.SUBSCRIPTS | syntax.LOOPS
    if is_assigned or parent.kind in syntax.LISTS:
        return 4
    return None


def _rarity_for_an_operand(node: Node) -> float | None:
    operation = node.parent
    is_a_size = operation.operator == "*" and operation.children[0].kind in syntax.LISTS
    if is_a_size:  # As in `[0] * n`.
        return 2.5
    is_printed = operation.operator == "<<" and "cout" in operation.text and node.role == "right"
    if is_printed or operation.operator in _COMPARISONS:
        return 3.5
    return None


def _rarity_for_an_argument(node: Node) -> float:
    arguments = node.parent
    callee = node.source[arguments.parent.start : arguments.start]
    if callee == "range":
        return 2.5
    return 3.5 if _TAKES_NUMBERS.search(callee) else 4.5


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
    """Remove a `not` or a `!`, or exchange `in` and `not in`."""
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
