"""Small accidental changes to a right Python program: one operator, constant or pair of lines."""

import ast
import copy

SWAPS = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.Eq: [ast.GtE, ast.NotEq],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
METHODS = {"popleft": "pop", "appendleft": "append", "append": "appendleft"}


def changes(node):
    """Each (field, new value) that makes a mutant of this node."""
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in SWAPS.get(type(op), []):
                    yield "ops", [*ops[:index], other(), *ops[index + 1 :]]
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            yield from (("op", other()) for other in SWAPS.get(type(op), []))
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            smaller = [value // 2, value // 10] if value > 100 else []
            yield from (("value", other) for other in (value - 1, value + 1, *smaller))
        case ast.Attribute(attr=name) if name in METHODS:
            yield "attr", METHODS[name]
    field = "elts" if isinstance(node, ast.Tuple) else "body"
    items = getattr(node, field, None)
    if isinstance(items, list) and not isinstance(node, ast.Module):
        for at in range(len(items) - 1):
            yield field, [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def of(source):
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for field, value in changes(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[index], field, value)
            yield ast.unparse(mutant)
