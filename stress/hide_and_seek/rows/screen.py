"""Refuse a program that could notice that K is not a real integer, or catch its errors."""

import ast

from stress.model.message import Message

# Modules with no hidden state, no clock and no randomness. `sys` is replaced by a stand-in.
MODULES = {"array", "bisect", "collections", "functools", "heapq", "itertools", "math", "queue"}
MODULES |= {"sys", "typing"}
_REFUSED = {
    **dict.fromkeys([ast.Try, ast.TryStar, ast.With], Message("can catch errors")),
    **dict.fromkeys(
        [ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef], Message("suspends a function")
    ),
    ast.ClassDef: Message("defines a class"),
    ast.Match: Message("matches on types"),
    ast.Nonlocal: Message("writes to an outer function's variable"),
}


class Unsure(Exception):
    """The analysis does not fully understand this line."""

    def __init__(self, line: int, reason: Message) -> None:
        super().__init__(Message("line {line} {reason}", line=line, reason=reason))


def screen(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if reason := _REFUSED.get(type(node)) or _refusal(node):
            raise Unsure(getattr(node, "lineno", 0), reason)


def _refusal(node: ast.AST) -> Message | None:
    match node:
        case ast.Import(names) if refused := {alias.name for alias in names} - MODULES:
            return Message("imports {module}", module=min(refused))
        case ast.ImportFrom(module) if module not in MODULES:
            return Message("imports {module}", module=module)
        case ast.FunctionDef(decorator_list=[_, *_]):
            return Message("uses a decorator")
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            return Message("changes an attribute")
        case ast.Compare(_, ops, others) if any(
            isinstance(op, ast.Is | ast.IsNot) and not _is_singleton(other)
            for op, other in zip(ops, others, strict=True)
        ):
            return Message("compares with `is`")
        case (
            ast.Name("defaultdict")
            | ast.Attribute(attr="defaultdict")
            | ast.alias("defaultdict", str())
        ):
            return Message("uses a defaultdict, which a lookup can change")
        case ast.Name(name) | ast.Attribute(attr=name) if name[:2] == "__" and name != "__name__":
            return Message("uses {name}", name=name)
    return None


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and (node.value is None or isinstance(node.value, bool))
