"""The kinds of edit for mistakes that are typical of one or two languages."""

import re
from collections.abc import Iterator

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change
from stress.repair.edits.edit import Edit, make_edit, put
from stress.repair.edits.subject import Subject

_PRIMITIVE = re.compile(r"|char|boolean|double|float|byte")


def equals(subject: Subject) -> Iterator[Edit]:
    """Change `==` to `equals` in Java, where `==` compares objects by identity."""
    if subject.dialect.grammar != "java":
        return
    for node in subject.nodes(syntax.OPERATIONS):
        left, right = node.parts[0], node.parts[-1]
        is_an_object = left.kind in syntax.CALLS or right.kind == "string_literal"
        is_an_object |= not _PRIMITIVE.fullmatch(subject.variables.type_of(left.first_leaf))
        if node.operator in ("==", "!=") and is_an_object and right.kind not in syntax.NUMBERS:
            sign = "!" if node.operator == "!=" else ""
            yield make_edit(1, put(node, f"{sign}{left.text}.equals({right.text})"))


def a_missing_return(subject: Subject) -> Iterator[Edit]:
    """Make a function `void`, or add `return 0`. In C++, a missing return can hang or crash."""
    for function in subject.nodes({"function_definition"}):
        returned = function.part("type")
        named = function.part("declarator")
        if returned and named and returned.text != "void" and not named.text.startswith("main"):
            if not any(node.kind == "return_statement" for node in function.walk()):
                yield make_edit(0, put(returned, "void"))
            else:
                yield make_edit(3, Change(function.end - 1, function.end - 1, "    return 0;\n"))


def an_uninitialised_variable(subject: Subject) -> Iterator[Edit]:
    """Initialise a local variable to 0. C and C++ do not do so by themselves."""
    for declaration in subject.nodes({"declaration"}):
        is_plain = declaration.children[0].kind in ("primitive_type", "sized_type_specifier")
        if is_plain and declaration.within(syntax.FUNCTIONS):
            for name in declaration.children:
                if name.kind in ("identifier", "array_declarator"):
                    value = "0" if name.kind == "identifier" else "{0}"
                    rarity = 0 if name.first_leaf.text in subject.clues.uninitialised else 2.5
                    yield make_edit(rarity, Change(name.end, name.end, f" = {value}"))


def an_incomplete_call(subject: Subject) -> Iterator[Edit]:
    """Strip the line break from a line that was read, or sort numbers by value and not as text."""
    for call in subject.nodes(syntax.CALLS):
        for pattern, replacement in subject.dialect.calls:
            if found := re.fullmatch(pattern, call.text, re.DOTALL):
                yield make_edit(2, put(call, found.expand(replacement)))


ALL = equals, a_missing_return, an_uninitialised_variable, an_incomplete_call
