"""Which container a line of a program fills, going by its syntax."""

import re

from stress.programs import syntax
from stress.programs.build import Source

_ADDS = re.compile(
    r"(?:\.|->)(?:push|emplace|add|put|offer|append|insert|extend|resize|assign)\w*\("
)
_MAKES = re.compile(r"\[|\bnew\b|\b(?:vector|list|dict|set|sorted|Array)\b")


def filled(source: Source, line: int) -> str:
    """The variable that it adds to, makes or writes a cell of; "" if there is none."""
    root = syntax.parse(source.text, source.language.grammar)
    for node in (each for each in root.walk() if each.line == line and each.children):
        name = node.first_leaf
        if name.kind != "identifier":
            continue
        if node.kind in syntax.CALLS and _ADDS.search(node.text):
            return name.text
        if node.kind in syntax.ASSIGNMENTS | syntax.DECLARATORS:
            whole = node.parent if node.kind in syntax.DECLARATORS else node
            if _MAKES.search(whole.text):
                return name.text
    return ""
