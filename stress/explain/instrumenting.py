"""Rewrite a Python program so that it reports its steps to `shims/recorder.py`.

Each statement first calls `step` with the variables that it reads and writes. Each container is
used through `Watched`, which notes the cells. Variables and names are passed as numbers.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

RECORDER = "_sullae_recorder"
# These fill or empty their own object, and the others their first argument.
_METHODS = {"append", "appendleft", "add", "put", "pop", "popleft", "get", "extend", "insert"}
_METHODS |= {"remove", "discard", "clear", "sort", "reverse", "rotate", "update"}
_FUNCTIONS = {"heappush", "heappop", "heapify", "max", "min"}
_SCOPES = ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_SIMPLE = ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Delete
_NO_LINE = 0  # Of a step that is never shown.


class Instrumented(NamedTuple):
    text: str
    names: list[str]  # Of variables and containers, by their number.


def instrumented(code: str) -> Instrumented:
    tree = ast.parse(code)
    rewriter = _Rewriter({n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)})
    futures = [each for each in tree.body if getattr(each, "module", "") == "__future__"]
    rest = rewriter.block([each for each in tree.body if each not in futures])
    tree.body = [*futures, ast.Import([ast.alias(RECORDER)]), *rest]
    return Instrumented(ast.unparse(ast.fix_missing_locations(tree)), list(rewriter.names))


def _call(name: str, *arguments: ast.expr | int | tuple[int, ...] | None) -> ast.Call:
    """A call to one of the recorder's functions."""
    function = ast.Attribute(ast.Name(RECORDER), name)
    values = []
    for argument in arguments:
        if isinstance(argument, ast.expr):
            values.append(argument)
        else:
            values.append(ast.parse(repr(argument), mode="eval").body)
    return ast.Call(function, values, [])


def _name_of(container: ast.expr) -> str:
    """Empty for one that has none, such as the list in `input().split()[0]`."""
    return ast.unparse(container) if isinstance(container, ast.Name | ast.Attribute) else ""


def _assigned(node: ast.AST) -> Iterator[ast.Name | ast.Attribute]:
    """The variables that get a value in it, outside any inner function or comprehension."""
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
        yield node
    elif not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _assigned(child)


def _local_names(function: ast.FunctionDef, parameters: list[ast.Name]) -> list[str]:
    """A function's parameters and the names that it assigns, unless it declares them as shared."""
    names = {parameter.id for parameter in parameters}
    shared: set[str] = set()
    for statement in function.body:
        if isinstance(statement, ast.Global | ast.Nonlocal):
            shared.update(statement.names)
        names.update(each.id for each in _assigned(statement) if isinstance(each, ast.Name))
    return sorted(names - shared)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, own_functions: set[str]) -> None:
        self.names: dict[str, int] = {}
        self._own_functions = own_functions
        self._variables: dict[object, int] = {}
        self._functions: list[str] = []  # Those that the statement is in, the innermost last.
        self._scopes: list[dict[str, int]] = []  # The local variables of each.
        self._locals: list[int] = []  # Those of the innermost one, and the results of its tests.
        self._guard: int | None = None  # The variable for the test that lets this block run.

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [new for each in statements for new in self._statement(each)]

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.FunctionDef):
            return [self._function(node)]
        if isinstance(node, ast.If | ast.While):
            return [self._branch(node)]
        if isinstance(node, ast.For):
            return self._loop(node)
        is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, _SIMPLE) and not is_a_docstring:
            return self._simple_statement(node)
        for holder in node, *getattr(node, "handlers", []), *getattr(node, "cases", []):
            for part in "body", "orelse", "finalbody":
                if hasattr(holder, part):
                    setattr(holder, part, self.block(getattr(holder, part)))
        return [node]

    def _simple_statement(self, node: ast.stmt) -> list[ast.stmt]:
        targets = list(_assigned(node)) if getattr(node, "value", None) else []
        before = ast.Expr(self._step(node.lineno, node, targets))
        after = self._values(targets)
        if isinstance(node, ast.Return) and node.value:
            function = self._name(self._functions[-1])
            node.value = _call("returned", function, self.visit(node.value))
            return [before, node]
        return [before, self.visit(node), *after]

    def _function(self, node: ast.FunctionDef) -> ast.stmt:
        parameters = [ast.Name(each.arg) for each in (*node.args.posonlyargs, *node.args.args)]
        scope = {name: self._number((node, name)) for name in _local_names(node, parameters)}
        outer_locals = self._locals
        outer_guard = self._guard
        self._functions.append(node.name)
        self._scopes.append(scope)
        self._locals = list(scope.values())
        self._guard = None

        body = self.block(node.body)
        written = tuple(map(self._variable, parameters))
        call = _call("Call", node.lineno, written, tuple(self._locals))
        node.body = [ast.With([ast.withitem(call)], [*self._values(parameters), *body])]

        self._functions.pop()
        self._scopes.pop()
        self._locals = outer_locals
        self._guard = outer_guard
        return node

    def _branch(self, node: ast.If | ast.While) -> ast.stmt:
        outer = self._guard
        result = self._hidden_variable(node)
        is_telling = not isinstance(node.test, ast.Name | ast.Constant)  # Unlike `while queue`.
        step = self._step(node.lineno, node.test, _assigned(node.test), result)
        node.test = _call("tested", step, self.visit(node.test))
        self._guard = result if is_telling else outer
        node.body, node.orelse = self.block(node.body), self.block(node.orelse)
        self._guard = outer
        return node

    def _loop(self, node: ast.For) -> list[ast.stmt]:
        items = self._hidden_variable(node)
        targets = list(_assigned(node.target))
        start = self._step(_NO_LINE, node.iter, [], items)
        written = tuple(map(self._variable, targets))
        turn = _call("step", node.lineno, (items,), written, self._guard)
        node.iter = self._as_a_whole(node.iter)
        node.body = [ast.Expr(turn), *self._values(targets), *self.block(node.body)]
        node.orelse = self.block(node.orelse)
        return [ast.Expr(start), node]

    def _step(
        self, line: int, node: ast.AST, targets: Iterable[ast.Name | ast.Attribute], *more: int
    ) -> ast.Call:
        named = [each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute)]
        is_updated = isinstance(node, ast.AugAssign)
        reads = {self._variable(e) for e in named if is_updated or isinstance(e.ctx, ast.Load)}
        writes = *map(self._variable, targets), *more
        return _call("step", line, tuple(sorted(reads)), writes, self._guard)

    def _values(self, targets: Iterable[ast.Name | ast.Attribute]) -> list[ast.stmt]:
        """Statements that report what the variables now hold."""
        texts = [ast.unparse(each) for each in targets]
        plain = [text for text in texts if text.replace(".", "").isidentifier()]
        shown = (text for text in plain if text not in ("self", "_"))
        return [ast.Expr(_call("assigned", self._name(text), ast.Name(text))) for text in shown]

    def _variable(self, node: ast.Name | ast.Attribute) -> int:
        """An attribute counts as one variable, whichever object has it."""
        if isinstance(node, ast.Attribute):
            return self._number(f".{node.attr}")
        found = (scope[node.id] for scope in reversed(self._scopes) if node.id in scope)
        return next(found, self._number(node.id))

    def _hidden_variable(self, node: ast.stmt) -> int:
        self._locals.append(self._number(node))
        return self._locals[-1]

    def _number(self, variable: object) -> int:
        return self._variables.setdefault(variable, len(self._variables))

    def _name(self, text: str) -> int:
        return self.names.setdefault(text, len(self.names))

    def _watched(self, container: ast.expr) -> ast.Call:
        """A row has no name: it is called after its table and its index."""
        is_a_row = isinstance(container, ast.Subscript)
        name = None if is_a_row else self._name(_name_of(container))
        return _call("Watched", name, self.visit(container))

    def _as_a_whole(self, node: ast.expr) -> ast.expr:
        may_be_a_container = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
        visited: ast.expr = self.visit(node)
        return _call("whole", visited) if may_be_a_container else visited

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        node.value = self._watched(node.value)
        node.slice = self.visit(node.slice)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn):
            return self.generic_visit(node)
        node.left = self.visit(node.left)
        node.comparators = [self._watched(node.comparators[0])]
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        if isinstance(node.ctx, ast.Load):
            node.value = self._as_a_whole(node.value)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter = self._as_a_whole(node.iter)
        node.ifs = list(map(self.visit, node.ifs))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if name in self._own_functions:  # Its own steps say which cells it uses.
            return self.generic_visit(node)
        node.keywords = list(map(self.visit, node.keywords))
        is_of_one = len(node.args) == (2 if name == "heappush" else 1)
        if name in _FUNCTIONS and is_of_one and not isinstance(node.args[0], ast.Starred):
            apply = ast.Attribute(self._watched(node.args[0]), "given_to")
            return ast.Call(apply, [node.func, *map(self.visit, node.args[1:])], node.keywords)
        if name in _METHODS and isinstance(node.func, ast.Attribute):
            node.func.value = self._watched(node.func.value)
        else:
            node.func = self.visit(node.func)
        node.args = list(map(self._as_a_whole, node.args))
        return node
