"""The kinds of edit that belong to one or two languages."""

import re
from collections.abc import Iterator

from stress.programs import syntax
from stress.programs.syntax import Change, Node
from stress.repair import edit
from stress.repair.edit import Edit, put
from stress.repair.subject import Subject

_FORMAT = re.compile(r"%[-+ 0-9.*]*(\w)")
_PRIMITIVE = re.compile(r"|char|boolean|double|float|byte")


def a_narrow_integer(subject: Subject) -> Iterator[Edit]:
    """One declaration, one product, or every `int` at once."""
    wide, rarity = subject.dialect.wide_integer, 1.5 if subject.clues.may_overflow else 4.6
    declarations = list(subject.nodes(syntax.DECLARATIONS)) if wide else []
    for declaration in declarations:
        names = {node.text for node in declaration.walk() if node.role in ("name", "declarator")}
        made = (
            node for node in subject.nodes(syntax.ASSIGNMENTS) if node.children[0].text in names
        )
        arrays = [node.children[-1] for node in made if node.children[-1].text.startswith("new")]
        if ints := [each for node in (declaration, *arrays) for each in _ints(node)]:
            changes = (put(node, wide) for node in ints)
            yield edit.of(rarity, *changes, *_wider_formats(subject, names))
    for node in subject.nodes(syntax.OPERATIONS) if wide else ():
        if node.operator in ("*", "+") and node.children[0].kind not in syntax.OPERATIONS:
            yield edit.of(rarity + 0.3, Change(node.start, node.start, f"({wide}) "))
    # Java has no index that is a long.
    if wide == "long long" and (ints := list(_ints(subject.root))):
        changes = (put(node, wide) for node in ints)
        yield edit.of(rarity + 0.6, *changes, *_wider_formats(subject, None))


def _ints(node: Node) -> Iterator[Node]:
    for each in node.walk():
        if each.text in ("int", "short") and each.kind in ("primitive_type", "int", "short"):
            is_mains = re.match(r"\s*main\b", each.source[each.end : each.end + 20])
            is_wide = each.parent.text != each.text and each.parent.kind == "sized_type_specifier"
            if not is_mains and not is_wide and "argc" not in each.parent.text[:20]:
                yield each


def _wider_formats(subject: Subject, names: set[str] | None) -> Iterator[Change]:
    """`%lld` for each `%d` that goes with one of these variables, or with any."""
    for call in subject.nodes({"call_expression"}):
        if call.children[0].text.endswith(("printf", "scanf")) and call.children[-1].parts:
            form, *values = call.children[-1].parts
            for found, value in zip(_FORMAT.finditer(form.text), values, strict=False):
                is_wider = names is None or names & {node.text for node in value.walk()}
                if found[1] == "d" and is_wider:
                    yield Change(form.start + found.start(1), form.start + found.start(1), "ll")


def equals(subject: Subject) -> Iterator[Edit]:
    """In Java, `==` asks whether two objects are the same one."""
    for node in subject.nodes(syntax.OPERATIONS) if subject.dialect.grammar == "java" else ():
        left, right = node.parts[0], node.parts[-1]
        is_an_object = left.kind in syntax.CALLS or right.kind == "string_literal"
        is_an_object |= not _PRIMITIVE.fullmatch(subject.variables.type_of(_base(left)))
        if node.operator in ("==", "!=") and is_an_object and right.kind not in syntax.NUMBERS:
            sign = "!" if node.operator == "!=" else ""
            yield edit.of(1, put(node, f"{sign}{left.text}.equals({right.text})"))


def _base(node: Node) -> Node:
    return _base(node.children[0]) if node.children else node


def a_recursion_limit(subject: Subject) -> Iterator[Edit]:
    if "RecursionError" in subject.clues.errors:
        first = next(node for node in subject.root.parts if "future" not in node.kind)
        yield edit.of(
            0, Change(first.start, first.start, "import sys\nsys.setrecursionlimit(10**6)\n")
        )


def a_missing_return(subject: Subject) -> Iterator[Edit]:
    """In C++, a function that is not `void` and returns nothing may never come back."""
    for function in subject.nodes({"function_definition"}):
        returned, named = function.part("type"), function.part("declarator")
        if returned and named and returned.text != "void" and not named.text.startswith("main"):
            if not any(node.kind == "return_statement" for node in function.walk()):
                yield edit.of(0, put(returned, "void"))
            else:
                yield edit.of(3, Change(function.end - 1, function.end - 1, "    return 0;\n"))


def no_first_value(subject: Subject) -> Iterator[Edit]:
    """In C and C++, a local variable does not start at 0."""
    for declaration in subject.nodes({"declaration"}):
        is_plain = declaration.children[0].kind in ("primitive_type", "sized_type_specifier")
        if is_plain and declaration.within(syntax.FUNCTIONS):
            for name in declaration.children:
                if name.kind in ("identifier", "array_declarator"):
                    value = "0" if name.kind == "identifier" else "{0}"
                    rarity = 0 if _base(name).text in subject.clues.uninitialised else 2.5
                    yield edit.of(rarity, Change(name.end, name.end, f" = {value}"))


def a_call_that_lacks_something(subject: Subject) -> Iterator[Edit]:
    """A line that keeps its line break, or numbers that are sorted as text."""
    for call in subject.nodes(syntax.CALLS):
        for pattern, replacement in subject.dialect.calls:
            if found := re.fullmatch(pattern, call.text, re.DOTALL):
                yield edit.of(2, put(call, found.expand(replacement)))


ALL = (
    a_narrow_integer,
    equals,
    a_recursion_limit,
    a_missing_return,
    no_first_value,
    a_call_that_lacks_something,
)
