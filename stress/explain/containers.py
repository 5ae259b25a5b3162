"""Which container a line of a program fills, going by its syntax."""

import re

from stress.model.message import Message
from stress.model.results.explanation import Place
from stress.programs.builds.build import SourceCode
from stress.programs.languages import syntax
from stress.programs.languages.syntax import Node

_ADDS = re.compile(
    r"(?:\.|->)(?:push|emplace|add|put|offer|append|insert|extend|resize|assign)\w*\("
)
_MAKES = re.compile(r"(?<![\w\])])\[|\bnew\b|\b(?:vector|list|dict|set|sorted|Array)\b")


def filled(source: SourceCode, root: Node, line: int) -> Place | None:
    """The line, if it makes a container, adds to one or writes a cell of one."""
    for node in root.walk():
        if node.line == line and node.first_leaf.kind == "identifier" and _fills(node):
            about = Message("it fills `{name}`", name=node.first_leaf.text)
            return Place(line, source.line(line), about)
    return None


def _fills(node: Node) -> bool:
    if node.kind in syntax.CALLS:
        return bool(_ADDS.search(node.text))
    if node.kind in syntax.DECLARATORS:
        return bool(_MAKES.search(node.parent.text))
    if node.kind in syntax.ASSIGNMENTS:
        return node.children[0].kind in syntax.SUBSCRIPTS or bool(_MAKES.search(node.text))
    return False
