"""Refuse programs that could notice, or survive, a K that is not a real number."""

import ast

# Modules with no hidden state, no clock and no randomness. `sys` is replaced by a stand-in.
MODULES = {"array", "bisect", "collections", "functools", "heapq", "itertools", "math", "queue"}
MODULES |= {"sys", "typing"}
_REFUSED = {
    **dict.fromkeys([ast.Try, ast.TryStar, ast.With], "can catch errors"),
    **dict.fromkeys([ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef], "suspends a function"),
    ast.ClassDef: "defines a class",
    ast.Match: "matches on types",
    ast.Nonlocal: "writes to an outer function's variable",
}


class Unsure(Exception):
    """The analysis does not fully understand this line."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line} {reason}")


def screen(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if reason := _REFUSED.get(type(node)) or _refusal(node):
            raise Unsure(getattr(node, "lineno", 0), reason)


def _refusal(node: ast.AST) -> str | None:
    match node:
        case ast.Import(names) if refused := {alias.name for alias in names} - MODULES:
            return f"imports {min(refused)}"
        case ast.ImportFrom(module) if module not in MODULES:
            return f"imports {module}"
        case ast.FunctionDef(decorator_list=[_, *_]):
            return "uses a decorator"
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            return "changes an attribute"
        case ast.Compare(_, ops, others) if any(
            isinstance(op, ast.Is | ast.IsNot) and not _is_singleton(other)
            for op, other in zip(ops, others, strict=True)
        ):
            return "compares with `is`"
        case (
            ast.Name("defaultdict")
            | ast.Attribute(attr="defaultdict")
            | ast.alias("defaultdict", str())
        ):
            return "uses a defaultdict, which a lookup can change"
        case ast.Name(name) | ast.Attribute(attr=name) if name[:2] == "__" and name != "__name__":
            return f"uses {name}"
    return None


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and (node.value is None or isinstance(node.value, bool))
