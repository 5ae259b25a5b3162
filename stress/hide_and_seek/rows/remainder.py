"""Compile the rest of a function, from one statement on, into a copy that has no side effects.

The copy has a real integer for K. It has its own local variables, and notes the old value of each
global that it assigns. It gives up at any statement that could have another side effect.
"""

import ast
import copy
from functools import cache
from types import CodeType

from stress.hide_and_seek.rows.screen import Unsure
from stress.hide_and_seek.rows.statements import Location, Statements
from stress.model.message import Message

_PURE = {"abs", "bool", "float", "int", "len", "max", "min", "str", "sum"}
_EXITS = {"exit", "quit", "sys.exit"}
_PLAIN = (
    *(ast.Constant, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.IfExp, ast.Subscript, ast.Slice),
    *(ast.Tuple, ast.List, ast.JoinedStr, ast.FormattedValue, ast.Attribute),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.Load),
)
# These names cannot clash with the program's: screen.py refuses two leading underscores.
_TEMPLATE = """
def make(__K, __say, __print, __write, __keep, __not_an_iterator, __immutable, __goes_on, __EXIT):
    def remainder(__locals, __k, __returned): pass
    return remainder
"""


class _SideEffect(Exception):
    """The statement may change something outside the copy."""


@cache
def compile_rest(program: Statements, number: int, code: CodeType, callee: str | None) -> CodeType:
    """Compile a module whose `make` returns the copy, which starts at statement `number`.

    With a `callee`, that statement goes on from the point where its call to `callee` returns.
    """
    place = program.places[number]
    local = _local_names(place, code)
    copier = _Copier(program, local)
    body = copier.block([place.statement], callee=callee)
    at: Location | None = place
    while at:
        body += copier.block(at.following)
        if at.parent and at.loops:
            # `break` skips the `else`, and anything else goes round the real loop again.
            again = copier.block([at.parent.statement])
            body = [ast.For(_name("__once", ast.Store()), ast.Constant("1"), body, again)]
        at = at.parent
    prologue = [f"global {name}" for name in copier.assigned - local]
    for name in copier.read & local:
        prologue.append(f"try: {name} = __locals[{name!r}]\nexcept KeyError: pass")
    return _compile_in_template(ast.parse("\n".join(prologue)).body + body)


def _local_names(place: Location, code: CodeType) -> set[str]:
    """The local variables of the function that holds a statement."""
    if not place.function:
        return set()
    local = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
    for node in ast.walk(place.function):
        if isinstance(node, ast.Global) and local.intersection(node.names):
            raise Unsure(place.line, Message("shares a name between a global and a local"))
    return local


def _compile_in_template(body: list[ast.stmt]) -> CodeType:
    module = ast.parse(_TEMPLATE)
    make = module.body[0]
    assert isinstance(make, ast.FunctionDef)
    remainder = make.body[0]
    assert isinstance(remainder, ast.FunctionDef)
    remainder.body = body
    return compile(ast.fix_missing_locations(module), "<remainder>", "exec")


class _Copier(ast.NodeTransformer):
    def __init__(self, program: Statements, local: set[str]) -> None:
        self.read: set[str] = set()
        self.assigned: set[str] = set()
        self._program = program
        self._local = local

    def block(
        self, statements: list[ast.stmt], callee: str | None = None, in_loop: bool = False
    ) -> list[ast.stmt]:
        copied: list[ast.stmt] = []
        for statement in statements:
            try:
                copied += self._statement(statement, callee, in_loop)
            except _SideEffect:
                return [*copied, self._give_up(statement)]
        return copied

    def _give_up(self, statement: ast.stmt) -> ast.stmt:
        line = ast.Constant(self._program.line_of(statement))
        return ast.Raise(_call("__goes_on", line))

    def _statement(self, node: ast.stmt, callee: str | None, in_loop: bool) -> list[ast.stmt]:
        """Copy one statement. Raises _SideEffect if that is not safe."""

        def own(expression: ast.expr) -> ast.expr:
            duplicate = copy.deepcopy(expression)
            return _after_return(duplicate, callee) if callee else duplicate

        def inner(block: list[ast.stmt], in_loop: bool = in_loop) -> list[ast.stmt]:
            return self.block(block, in_loop=in_loop)

        match node:
            case ast.If(test, body, orelse):
                return [ast.If(self.visit(own(test)), inner(body), inner(orelse))]
            case ast.While(test, body, orelse) if not callee:
                once = [*inner(body, in_loop=True), self._give_up(node)]
                return [ast.While(self.visit(own(test)), once, inner(orelse))]
            case ast.Return(value):
                return [ast.Return(value and self.visit(own(value)))]
            case ast.Expr(ast.Call(leave, [shown], [])) if self._is_exit_of_print(leave, shown):
                return [self._effect(own(shown)), ast.Return(_name("__EXIT"))]
            case ast.Expr(value):
                return [self._effect(own(value))]
            case ast.Assign(targets, value):
                return self._assign(targets, _safe_to_unpack(targets, self.visit(own(value))))
            case ast.AugAssign(ast.Name(name) as target, op, value) if not callee:
                old = _call("__immutable", self.visit(_name(name)))
                return self._assign([target], ast.BinOp(old, op, self.visit(own(value))))
            case ast.Pass() | ast.Global():
                return [ast.Pass()]
            case ast.Break():
                return [ast.Break()]
            case ast.Continue() if not in_loop:
                return [ast.Continue()]
        raise _SideEffect

    def _is_exit_of_print(self, function: ast.expr, argument: ast.expr) -> bool:
        """Whether they make `exit(print(...))`."""
        if self._program.known_name(function) not in _EXITS or not isinstance(argument, ast.Call):
            return False
        return self._program.known_name(argument.func) == "print"

    def _assign(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        names = []
        for target in targets:
            parts = target.elts if isinstance(target, ast.Tuple) else [target]
            for part in parts:
                if not isinstance(part, ast.Name):
                    raise _SideEffect
                names.append(part.id)
        self.assigned.update(names)
        kept = [_call("__keep", ast.Constant(name)) for name in names if name not in self._local]
        return [*map(ast.Expr, kept), ast.Assign(targets, value)]

    def _effect(self, node: ast.expr) -> ast.stmt:
        """Copy an expression statement. Printing and exiting are allowed only here."""
        if isinstance(node, ast.Call):
            match self._program.known_name(node.func), node.args, node.keywords:
                case name, [] | [ast.Constant(int(0) | None)], [] if name in _EXITS:
                    return ast.Return(_name("__EXIT"))
                case "print", [value], [] if not isinstance(value, ast.Starred):
                    return ast.Expr(_call("__say", self.visit(value)))
                case "print", values, keywords if all(keyword.arg for keyword in keywords):
                    options = [ast.keyword(word.arg, self.visit(word.value)) for word in keywords]
                    return ast.Expr(ast.Call(_name("__print"), self._arguments(values), options))
                case "sys.stdout.write", [value], []:
                    return ast.Expr(_call("__write", self.visit(value)))
        return ast.Expr(self.visit(node))

    def _arguments(self, values: list[ast.expr]) -> list[ast.expr]:
        return [
            ast.Starred(_call("__not_an_iterator", self.visit(value.value)), ast.Load())
            if isinstance(value, ast.Starred)
            else _call("__not_an_iterator", self.visit(value))
            for value in values
        ]

    def visit_Name(self, node: ast.Name) -> ast.expr:
        self.read.add(node.id)
        return ast.IfExp(ast.Compare(node, [ast.Is()], [_name("__K")]), _name("__k"), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if node.keywords or self._program.known_name(node.func) not in _PURE:
            raise _SideEffect
        return ast.Call(node.func, self._arguments(node.args), [])

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        others = [
            _call("__not_an_iterator", self.visit(other))
            if isinstance(op, ast.In | ast.NotIn)
            else self.visit(other)
            for op, other in zip(node.ops, node.comparators, strict=True)
        ]
        return ast.Compare(self.visit(node.left), node.ops, others)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _PLAIN):
            raise _SideEffect
        return super().generic_visit(node)


def _safe_to_unpack(targets: list[ast.expr], value: ast.expr) -> ast.expr:
    """The value of an assignment. If it is unpacked, it must not be an iterator."""
    if all(isinstance(target, ast.Name) for target in targets):
        return value
    return _call("__not_an_iterator", value)


def _after_return(node: ast.expr, callee: str) -> ast.expr:
    """The expression with the callee's result in place of the call.

    The call must be the first thing evaluated: anything earlier was read before the callee ran.
    """
    if _mentions(node, callee) != 1:
        raise _SideEffect
    match node:
        case ast.Call(ast.Name(name)) if name == callee:
            return _name("__returned")
        case ast.Call(args=[_, *_] as parts) | ast.JoinedStr(values=parts):
            parts[0] = _after_return(parts[0], callee)
        case ast.BinOp() | ast.Compare():
            node.left = _after_return(node.left, callee)
        case ast.Subscript() | ast.Starred() | ast.FormattedValue():
            node.value = _after_return(node.value, callee)
        case _:
            raise _SideEffect
    return node


def _mentions(node: ast.expr, name: str) -> int:
    return sum(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def _name(name: str, context: ast.expr_context | None = None) -> ast.Name:
    return ast.Name(name, context or ast.Load())


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(_name(function), list(arguments), [])
