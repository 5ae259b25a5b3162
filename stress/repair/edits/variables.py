"""A program's variables: their scopes, their types, and which could replace which."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Node

# The kinds of node that declare a variable, and the role of the child that holds its name.
_BINDERS = {
    "assignment": "left",
    "for_statement": "left",
    "for_in_clause": "left",
    "for_in_statement": "left",
    "variable_declarator": "name",
    "formal_parameter": "name",
    "enhanced_for_statement": "name",
    "preproc_def": "name",
    "declaration": "declarator",
    "parameter_declaration": "declarator",
    "for_range_loop": "declarator",
    "parameters": "",
    "formal_parameters": "",
}
_DECLARATORS = "array_declarator", "init_declarator"
_PYTHONS_SCOPES = syntax.FUNCTIONS | {"list_comprehension", "generator_expression"}
_SCOPES = syntax.FUNCTIONS | syntax.LOOPS | syntax.BLOCKS | {"class_body"}
_NOT_A_USE = "attribute", "field", "property", "name", "function"
_NUMERIC = re.compile(r"(\b(unsigned|signed|long|int|short|ll|auto|var|size_t|u?int\d+_t)\b ?)*")


class Variable(NamedTuple):
    name: Node
    scope: Node
    type: str  # "" for any integer type, and where no type is declared.


class Variables:
    def __init__(self, root: Node) -> None:
        self._declared: defaultdict[str, list[Variable]] = defaultdict(list)
        self._depths: defaultdict[str, int] = defaultdict(int)
        names = [node for node in root.walk() if node.kind == "identifier"]
        for name in names:
            if variable := _declared_by(name, root):
                self._declared[name.text].append(variable)
            self._depths[name.text] = max(self._depths[name.text], _depth(name))
        self.uses = [name for name in names if self._is_a_use(name)]

    def _is_a_use(self, name: Node) -> bool:
        declared = self._declared.get(name.text, [])
        if any(variable.name is name for variable in declared):
            # Python has no declarations: a second assignment is a use.
            return name.parent.kind == "assignment" and declared[0].name is not name
        return bool(declared) and name.role not in _NOT_A_USE

    def type_of(self, use: Node) -> str:
        seen = [each for each in self._declared.get(use.text, []) if _is_visible(each, use)]
        return seen[-1].type if seen else ""

    def is_a_number(self, use: Node) -> bool:
        """Whether a variable seems to hold an integer: it has no index, member or other type."""
        return use.text in self._declared and not self._depths[use.text] and not self.type_of(use)

    def alike(self, use: Node) -> Iterator[str]:
        """The other variables in scope that have the same type and number of indexes."""
        wanted = self._depths[use.text], self.type_of(use)
        for name, declared in self._declared.items():
            fitting = (each for each in declared if (self._depths[name], each.type) == wanted)
            if name not in (use.text, "_") and any(_is_visible(each, use) for each in fitting):
                yield name


def _is_visible(variable: Variable, use: Node) -> bool:
    is_global = variable.scope.kind in ("module", "program", "class_body")
    is_later = variable.name.start > use.start and not (is_global and use.within(syntax.FUNCTIONS))
    return variable.scope.holds(use.start, use.end) and not is_later


def _declared_by(name: Node, root: Node) -> Variable | None:
    node = name
    while node.parent.kind in syntax.PATTERNS or (
        node.role == "declarator" and node.parent.kind in _DECLARATORS
    ):
        node = node.parent
    binder = node.parent
    if _BINDERS.get(binder.kind) != node.role:
        return None
    declared = (binder.parent if binder.kind == "variable_declarator" else binder).part("type")
    type_name = declared.text.partition("[")[0] if declared else ""
    scope = name.within(_PYTHONS_SCOPES if root.kind == "module" else _SCOPES) or root
    return Variable(name, scope, "" if _NUMERIC.fullmatch(type_name) else type_name)


def _depth(name: Node) -> int:
    """How many indexes follow a name. A member access counts as one."""
    depth = 0
    node = name
    while node is node.parent.children[0]:
        node = node.parent
        if node.kind not in syntax.SUBSCRIPTS:
            has_a_member = node.kind in syntax.MEMBERS or node.part("object")
            return depth or int(bool(has_a_member))
        depth += 1
    return depth
