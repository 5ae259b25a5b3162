"""The edits that fix an overflow, by changing `int` to a 64-bit type wherever a value flows.

Variables are told apart only by name, so two with the same name are widened together.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Node
from stress.repair.edits.edit import Edit, make_edit, put
from stress.repair.edits.subject import Clues, Subject

_FORMAT = re.compile(r"%[-+ 0-9.*]*(\w)")
_PARAMETERS = frozenset({"parameter_declaration", "formal_parameter"})
_EACH = frozenset({"for_range_loop", "enhanced_for_statement"})
_TYPED = syntax.DECLARATIONS | syntax.FUNCTIONS | _PARAMETERS | _EACH
_KEEPS = re.compile(r"push\w*|emplace\w*|add\w*|offer\w*|put|set|insert")
_COUNTS = "size", "length", "empty", "isEmpty"
_ARITHMETIC = "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"
_INDEXES = "subscript_argument_list", "dimensions_expr"
_WIDER_WORDS = {
    "Integer": "Long",
    "parseInt": "parseLong",
    "nextInt": "nextLong",
    "mapToInt": "mapToLong",
    "stoi": "stoll",
    "INT_MAX": "LLONG_MAX",
    "INT_MIN": "LLONG_MIN",
}


class _Flow(NamedTuple):
    """A value that goes into a variable, a container, a parameter or a function's result."""

    name: str
    value: Node


def a_narrow_integer(subject: Subject) -> Iterator[Edit]:
    """Widen one variable and all that it flows into, or one operation, or every `int` at once."""
    wide = subject.dialect.wide_integer
    if not wide:
        return
    clues = subject.clues
    rarity = 1.5 if clues.may_overflow else 4.6
    program = _Program(subject)
    for name in program.narrow:
        yield from _widen_a_variable(program, name, rarity, clues)
    for node in subject.nodes(syntax.OPERATIONS):
        if node.operator in ("*", "+") and node.children[0].kind not in syntax.OPERATIONS:
            yield make_edit(rarity + 0.3, Change(node.start, node.start, f"({wide}) "))
    # Not in Java, where an array index cannot be a long.
    if wide == "long long" and program.narrow:
        rarity += -0.5 if clues.may_overflow and clues.line else 0.6
        yield make_edit(rarity, *program.widened({*program.narrow}))


def _widen_a_variable(
    program: "_Program", name: str, rarity: float, clues: Clues
) -> Iterator[Edit]:
    """Widen it with its arithmetic, or only in declarations, or with the names that it is from."""
    values = [flow.value for flow in program.flows if flow.name == name]
    growing = [value for value in values if _can_grow(value)]
    lines = {value.line for value in growing if value.kind != "update_expression"}
    if clues.may_overflow and clues.line in lines:
        rarity = -0.5
    elif not growing:
        rarity += 0.7
    sources = {each for value in values for each in program.carried(value)}
    yield make_edit(rarity, *program.widened({name}))
    yield make_edit(rarity + 0.2, *program.declared(program.reached_by({name})))
    yield make_edit(rarity + 0.4, *program.widened({name, *sources}))


def every_integer(subject: Subject) -> list[Change]:
    """The changes that widen every narrow integer of the program."""
    program = _Program(subject)
    return sorted(program.widened({*program.narrow}))


def _can_grow(value: Node) -> bool:
    operators = (node.operator.removesuffix("=") for node in (value.parent, *value.walk()))
    return any(each in ("+", "++", "-", "*", "<<") for each in operators)


class _Program:
    """The declarations of a program, and how values flow between its names."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._wide = subject.dialect.wide_integer
        self._declarations = [node for node in subject.nodes(_TYPED) if node.part("type")]
        self._functions: dict[str, Node] = {}
        for node in self._declarations:
            if node.kind in syntax.FUNCTIONS and _declarators(node):
                self._functions[_name(_declarators(node)[0])] = node
        self.narrow = dict.fromkeys(self._narrow_names())  # A set that keeps their order.
        self.flows = [flow for node in subject.root.walk() for flow in self._flows_of(node)]

    def _narrow_names(self) -> Iterator[str]:
        for node in self._declarations:
            if self._wider_words(node.part("type")):
                names = map(_name, _declarators(node))
                yield from (name for name in names if name not in ("main", "argc"))

    def _flows_of(self, node: Node) -> Iterator[_Flow]:
        is_initialised = node.kind in syntax.DECLARATORS and node.part("value")
        if node.kind in syntax.ASSIGNMENTS or is_initialised:
            yield _Flow(_name(node), node.children[-1])
        elif node.kind == "update_expression":
            yield _Flow(_name(node), node)
        elif node.kind in _EACH:
            yield from _flows_of_a_loop(node)
        elif node.kind == "return_statement":
            yield from _flows_of_a_return(node)
        elif node.kind in syntax.CALLS:
            yield from self._flows_of_a_call(node)

    def _flows_of_a_call(self, call: Node) -> Iterator[_Flow]:
        """Arguments flow into a function's parameters, or the last one into a container."""
        arguments = call.children[-1].parts
        if function := self._functions.get(_callee(call)):
            for name, value in zip(_parameter_names(function), arguments, strict=False):
                yield _Flow(name, value)
        elif arguments and _KEEPS.fullmatch(_callee(call)):
            yield _Flow(_name(call), arguments[-1])

    def carried(self, value: Node) -> set[str]:
        """The names whose values flow into this expression. Indexes and conditions do not count."""
        return {
            _callee(node) if node.kind in syntax.CALLS else node.text
            for node in self._parts_of(value)
            if node.kind in ("identifier", "field_identifier") or node.kind in syntax.CALLS
        }

    def _parts_of(self, value: Node) -> Iterator[Node]:
        waiting = [value]
        while waiting:
            node = waiting.pop()
            is_a_test = node.kind in syntax.OPERATIONS and node.operator not in _ARITHMETIC
            is_an_index = node.role in ("index", "condition") or node.kind in _INDEXES
            if is_a_test or is_an_index or _callee(node) in _COUNTS:
                continue
            yield node
            if _callee(node) not in self._functions:
                waiting += node.children

    def widened(self, names: set[str]) -> set[Change]:
        """The changes that widen these names and all that their values flow into."""
        names = self.reached_by(names)
        changes = self.declared(names)
        for flow in self.flows:
            if flow.name in names:
                changes.update(self._computed(flow.value, names))
        return changes | {*self._formats(names), *self._extremes(names)}

    def reached_by(self, names: set[str]) -> set[str]:
        """These names, and all that their values flow into."""
        reached = set(names)
        while True:
            targets = {flow.name for flow in self.flows if self.carried(flow.value) & reached}
            if targets <= reached:
                return reached - {"main"}
            reached |= targets

    def declared(self, names: set[str]) -> set[Change]:
        """The changes that widen only the declarations of these names."""
        return {each for node in self._declarations for each in self._declared(node, names)}

    def _declared(self, node: Node, names: set[str]) -> Iterator[Change]:
        """Widen a declaration. One with several names is split, so that an index stays `int`."""
        declarators = _declarators(node)
        are_wide = [_name(each) in names for each in declarators]
        if not any(are_wide):
            return
        words = self._wider_words(node.part("type"))
        if not words:
            return
        if node.parent.kind in syntax.LOOPS:  # A loop's header cannot be split.
            are_wide = [True] * len(are_wide)
        if are_wide[0]:
            yield from words
        type_end = declarators[0].start
        narrow_type = node.source[node.start : type_end].strip()
        wide_type = syntax.applied(node.source, words, node.start, type_end).strip()
        for at, (before, after) in enumerate(pairwise(declarators), 1):
            if are_wide[at] != are_wide[at - 1]:
                next_type = wide_type if are_wide[at] else narrow_type
                yield Change(before.end, after.start, f"; {next_type} ")

    def _computed(self, value: Node, names: set[str]) -> Iterator[Change]:
        """Widen an expression. A product of two `int`s needs a cast, or it overflows first."""
        for node in self._parts_of(value):
            if not node.children:
                yield from self._wider_words(node)
            is_a_product = node.kind in syntax.OPERATIONS and node.operator == "*"
            # In `a * b * c`, only `a * b` gets the cast.
            if is_a_product and node.children[0].operator != "*" and self._is_narrow(node, names):
                yield Change(node.start, node.start, f"({self._wide}) ")

    def _is_narrow(self, product: Node, widened: set[str]) -> bool:
        """Whether a product has variables, and no factor of it is wide."""
        factors = self.carried(product)
        still_narrow = self.narrow.keys() - widened
        has_a_wide_part = re.search(rf"\d[lL]|\b({self._wide}|ll)\b", product.text)
        return bool(factors) and factors <= still_narrow and not has_a_wide_part

    def _wider_words(self, node: Node | None) -> list[Change]:
        """The changes that replace words such as `int` or `parseInt` in a node."""
        if not node:
            return []
        words = {"int": self._wide, "short": self._wide} | _WIDER_WORDS
        changes = []
        for leaf in node.walk():
            if leaf.children or leaf.text not in words or leaf.text in self._functions:
                continue
            is_in_a_longer_type = (  # As in `long long int`.
                leaf.parent.kind == "sized_type_specifier" and leaf.parent.text != leaf.text
            )
            if not is_in_a_longer_type:
                changes.append(put(leaf, words[leaf.text]))
        return changes

    def _formats(self, names: set[str]) -> Iterator[Change]:
        """Change `%d` to `%lld` where its argument is widened."""
        for call in self._subject.nodes({"call_expression"}):
            if _callee(call).endswith(("printf", "scanf")) and call.children[-1].parts:
                form, *values = call.children[-1].parts
                for found, value in zip(_FORMAT.finditer(form.text), values, strict=False):
                    if found[1] == "d" and self.carried(value) & names:
                        at = form.start + found.start(1)
                        yield Change(at, at, "ll")

    def _extremes(self, names: set[str]) -> Iterator[Change]:
        """Give `min` and `max` an explicit type, which C++ needs if the argument types differ."""
        for call in self._subject.nodes({"call_expression"}):
            if call.children[0].text.removeprefix("std::") in ("min", "max"):
                are_wide = {bool(self.carried(each) & names) for each in call.children[-1].parts}
                if len(are_wide) > 1 and _callee(call) not in self._functions:
                    yield Change(call.children[0].end, call.children[0].end, f"<{self._wide}>")


def _flows_of_a_loop(loop: Node) -> Iterator[_Flow]:
    """In `for (int x : values)`, the values flow into x."""
    if values := loop.part("right") or loop.part("value"):
        for declarator in _declarators(loop):
            yield _Flow(_name(declarator), values)


def _flows_of_a_return(statement: Node) -> Iterator[_Flow]:
    function = statement.within(syntax.FUNCTIONS)
    if function and _declarators(function):
        name = _name(_declarators(function)[0])
        for value in statement.parts:
            yield _Flow(name, value)


def _parameter_names(function: Node) -> Iterator[str]:
    for node in function.walk():
        if node.kind in _PARAMETERS:
            yield from map(_name, _declarators(node))


def _declarators(declaration: Node) -> list[Node]:
    return [node for node in declaration.children if node.role in ("declarator", "name")]


def _name(node: Node) -> str:
    """The first identifier in a node."""
    names = (each.text for each in node.walk() if each.kind in ("identifier", "field_identifier"))
    return next(names, "")


def _callee(node: Node) -> str:
    """The name of the function or method that a node calls; "" if it is not a call."""
    if node.kind not in syntax.CALLS:
        return ""
    before_the_arguments = node.source[node.start : node.children[-1].start]
    words = re.findall(r"\w+", before_the_arguments)
    return words[-1] if words else ""
