"""A user's program, compiled so that a running frame tells which statement it is in."""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from stress.hide_and_seek.rows.screen import screen

FILENAME = "<submission>"


@dataclass(frozen=True)
class Location:
    """A statement, and what comes after it."""

    statement: ast.stmt
    line: int
    following: list[ast.stmt]  # The rest of its block.
    parent: "Location | None"  # The statement that holds the block, within the same function.
    loops: bool  # Whether the block is the parent's loop body.
    function: ast.FunctionDef | None


class Statements:
    def __init__(self, source: str) -> None:
        tree = ast.parse(source)
        screen(tree)
        ast.fix_missing_locations(_Branches().visit(tree))
        self.places = dict(enumerate(_places(tree.body), 1))
        _renumber(self.places)
        self.code = compile(tree, FILENAME, "exec")
        self._lines = {id(place.statement): place.line for place in self.places.values()}
        self._bindings = Counter(name for node in ast.walk(tree) for name in _bound(node))
        self._imports = _find_imports(tree)
        self._uncalled = _count_uncalled(tree)

    def line_of(self, statement: ast.stmt) -> int:
        return self._lines[id(statement)]

    def known_name(self, node: ast.expr) -> str | None:
        """The dotted name of a builtin or an import, if nothing else binds that name."""
        match node:
            case ast.Name(name) if self._bindings[name] == (name in self._imports):
                return self._imports.get(name, name)
            case ast.Attribute(owner, attribute) if known := self.known_name(owner):
                return f"{known}.{attribute}"
        return None

    def is_only_called(self, function: str) -> bool:
        """Whether every frame of this function must come from a call written `function(...)`."""
        return self._bindings[function] == 1 and not self._uncalled[function]


class _Branches(ast.NodeTransformer):
    """Turns `print(n - k if n >= k else search())` into an `if`, to copy each branch alone."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        match node.value:
            case ast.Call(ast.Name("print") as show, [ast.IfExp(test, body, orelse)], []):
                yes, no = (ast.Expr(ast.Call(copy(show), [side], [])) for side in (body, orelse))
                return ast.copy_location(ast.If(test, [yes], [no]), node)
        return node


def _places(
    block: list[ast.stmt],
    parent: Location | None = None,
    loops: bool = False,
    function: ast.FunctionDef | None = None,
) -> Iterator[Location]:
    for index, statement in enumerate(block):
        place = Location(statement, statement.lineno, block[index + 1 :], parent, loops, function)
        yield place
        if isinstance(statement, ast.FunctionDef):
            yield from _places(statement.body, function=statement)
        elif isinstance(statement, ast.If | ast.While | ast.For):
            yield from _places(statement.body, place, not isinstance(statement, ast.If), function)
            yield from _places(statement.orelse, place, False, function)


def _renumber(places: dict[int, Location]) -> None:
    """Give each statement a line of its own. Inner statements come later, so they overwrite."""
    for number, place in places.items():
        for node in ast.walk(place.statement):
            if hasattr(node, "lineno"):
                vars(node).update(lineno=number, end_lineno=number, col_offset=0, end_col_offset=0)


def _find_imports(tree: ast.Module) -> dict[str, str]:
    """The dotted name of all that is imported, by the name that the program uses for it."""
    imports = {}
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    imports[alias.asname or alias.name] = alias.name
            case ast.ImportFrom(module, aliases):
                for alias in aliases:
                    imports[alias.asname or alias.name] = f"{module}.{alias.name}"
    return imports


def _count_uncalled(tree: ast.Module) -> Counter[str]:
    """How often each name appears other than as the function of a call."""
    uncalled = Counter[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name):
                uncalled[name] += 1
            case ast.Call(ast.Name(name)):
                uncalled[name] -= 1
    return uncalled


def _bound(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.arg(name):
            return [name]
        case ast.alias(name, other_name):
            return [other_name or name]
    return []
