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
from stress.repair.edits.subject import Subject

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
    wide, rarity = subject.dialect.wide_integer, 1.5 if subject.clues.may_overflow else 4.6
    if not wide:
        return
    program = _Program(subject)
    for name in program.narrow:
        values = [flow.value for flow in program.flows if flow.name == name]
        lines = {v.line for v in values if _can_grow(v) and v.kind != "update_expression"}
        is_there = subject.clues.may_overflow and subject.clues.line in lines
        own = -0.5 if is_there else rarity + (0 if any(map(_can_grow, values)) else 0.7)
        sources = {each for value in values for each in program.carried(value)}
        yield make_edit(own, *program.widened({name}))
        yield make_edit(own + 0.2, *program.declared(program.reached_by({name})))
        yield make_edit(own + 0.4, *program.widened({name, *sources}))
    for node in subject.nodes(syntax.OPERATIONS):
        if node.operator in ("*", "+") and node.children[0].kind not in syntax.OPERATIONS:
            yield make_edit(rarity + 0.3, Change(node.start, node.start, f"({wide}) "))
    # Not in Java, where an array index cannot be a long.
    if wide == "long long" and program.narrow:
        yield make_edit(
            rarity - 0.5 if subject.clues.line and rarity < 2 else rarity + 0.6,
            *program.widened({*program.narrow}),
        )


def every_integer(subject: Subject) -> list[Change]:
    program = _Program(subject)
    return sorted(program.widened({*program.narrow}))


def _can_grow(value: Node) -> bool:
    operators = (node.operator.removesuffix("=") for node in (value.parent, *value.walk()))
    return any(each in ("+", "++", "-", "*", "<<") for each in operators)


class _Program:
    """The declarations of a program, and how values flow between its names."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._wide = subject, subject.dialect.wide_integer
        self._declarations = [node for node in subject.nodes(_TYPED) if node.part("type")]
        self._functions = {
            _name(_declarators(node)[0]): node
            for node in self._declarations
            if node.kind in syntax.FUNCTIONS and _declarators(node)
        }
        self.narrow = dict.fromkeys(
            name
            for node in self._declarations
            if self._wider_words(node.part("type"))
            for name in map(_name, _declarators(node))
            if name not in ("main", "argc")
        )
        self.flows = [flow for node in subject.root.walk() for flow in self._flows_of(node)]

    def _flows_of(self, node: Node) -> Iterator[_Flow]:
        if node.kind in syntax.ASSIGNMENTS or (
            node.kind in syntax.DECLARATORS and node.part("value")
        ):
            yield _Flow(_name(node), node.children[-1])
        elif node.kind == "update_expression":
            yield _Flow(_name(node), node)
        elif node.kind in _EACH and (values := node.part("right") or node.part("value")):
            yield from (_Flow(_name(each), values) for each in _declarators(node))
        elif node.kind == "return_statement" and (function := node.within(syntax.FUNCTIONS)):
            for declarator in _declarators(function)[:1]:
                yield from (_Flow(_name(declarator), value) for value in node.parts)
        elif node.kind in syntax.CALLS and (function := self._functions.get(_callee(node))):
            names = (
                _name(d) for p in function.walk() if p.kind in _PARAMETERS for d in _declarators(p)
            )
            yield from map(_Flow, names, node.children[-1].parts)
        elif node.kind in syntax.CALLS and _KEEPS.fullmatch(_callee(node)):
            yield from (_Flow(_name(node), value) for value in node.children[-1].parts[-1:])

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
            if not (is_a_test or is_an_index or _callee(node) in _COUNTS):
                yield node
                waiting += () if _callee(node) in self._functions else node.children

    def widened(self, names: set[str]) -> set[Change]:
        """The changes that widen these names and all that their values flow into."""
        names = self.reached_by(names)
        changes = self.declared(names)
        for flow in (flow for flow in self.flows if flow.name in names):
            changes.update(self._computed(flow.value, names))
        return changes | {*self._formats(names), *self._extremes(names)}

    def reached_by(self, names: set[str]) -> set[str]:
        """These names, and all that their values flow into."""
        names = set(names)
        while more := {f.name for f in self.flows if self.carried(f.value) & names} - names:
            names |= more
        return names - {"main"}

    def declared(self, names: set[str]) -> set[Change]:
        """The changes that widen only the declarations of these names."""
        return {each for node in self._declarations for each in self._declared(node, names)}

    def _declared(self, node: Node, names: set[str]) -> Iterator[Change]:
        """Widen a declaration. One with several names is split, so that an index stays `int`."""
        declarators = _declarators(node)
        are_wide = [_name(each) in names for each in declarators]
        if not (any(are_wide) and (words := self._wider_words(node.part("type")))):
            return
        if node.parent.kind in syntax.LOOPS:
            are_wide = [True] * len(are_wide)
        yield from words if are_wide[0] else ()
        span = node.start, declarators[0].start
        starts = [syntax.applied(node.source, each, *span).strip() for each in ((), words)]
        for (before, was_wide), (after, is_wide) in pairwise(
            zip(declarators, are_wide, strict=True)
        ):
            if is_wide != was_wide:
                yield Change(before.end, after.start, f"; {starts[is_wide]} ")

    def _computed(self, value: Node, names: set[str]) -> Iterator[Change]:
        """Widen an expression. A product of two `int`s needs a cast, or it overflows first."""
        for node in self._parts_of(value):
            yield from () if node.children else self._wider_words(node)
            if node.kind in syntax.OPERATIONS and node.operator == "*":
                factors = self.carried(node)
                is_narrow = factors and factors <= self.narrow.keys() - names
                is_narrow = is_narrow and not re.search(rf"\d[lL]|\b({self._wide}|ll)\b", node.text)
                if is_narrow and node.children[0].operator != "*":
                    yield Change(node.start, node.start, f"({self._wide}) ")

    def _wider_words(self, node: Node | None) -> list[Change]:
        words = {"int": self._wide, "short": self._wide} | _WIDER_WORDS
        return [
            put(leaf, words[leaf.text])
            for leaf in (node.walk() if node else ())
            if leaf.text in words and not leaf.children and leaf.text not in self._functions
            if leaf.parent.kind != "sized_type_specifier" or leaf.parent.text == leaf.text
        ]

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
    return "".join(re.findall(r"\w+", node.source[node.start : node.children[-1].start])[-1:])
