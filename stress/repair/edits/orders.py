"""The kinds of edit that move or remove a part of a program."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from textwrap import dedent, indent

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Node
from stress.repair.edits.edit import Edit, exchanged, make_edit, put
from stress.repair.edits.subject import Subject

_LOGICAL = "and", "or", "&&", "||"
_MOST_MOVES = 8
_MOST_PRINTS = 6
_PRINT = re.compile(r"[\w:.]*(print|cout|puts|console\.log)")


def _statements(subject: Subject) -> Iterator[Node]:
    return (node for node in subject.root.walk() if node.is_a_statement)


def order_of_statements(subject: Subject) -> Iterator[Edit]:
    """Swap two statements that are next to each other."""
    for block in subject.nodes(syntax.BLOCKS):
        for one, other in pairwise(block.parts):
            if one.is_a_statement and other.is_a_statement:
                are_tests = one.kind == other.kind == "if_statement"
                yield make_edit(1.4 if are_tests else 3.5, *exchanged(one, other))


def order_of_branches(subject: Subject) -> Iterator[Edit]:
    """Swap an `if` branch with the `else if` branch after it."""
    for node in subject.nodes({"if_statement"}):
        for one, other in pairwise(_branches(node)):
            changes: list[Change] = []
            for role in "condition", "consequence":
                ours, theirs = one.part(role), other.part(role)
                if ours and theirs:
                    changes += exchanged(ours, theirs)
            if len(changes) == 4:  # A last `else` has no condition to swap.
                yield make_edit(2.5, *changes)


def _branches(statement: Node) -> Iterator[Node]:
    yield statement
    for child in statement.children:
        if child.role == "alternative":
            yield child.parts[0] if child.kind == "else_clause" else child


def order_of_moves(subject: Subject) -> Iterator[Edit]:
    """Swap two neighbours in a short list of values, arguments or names."""
    for node in subject.nodes(syntax.LISTS | syntax.ARGUMENTS | syntax.PATTERNS):
        parts = node.parts if len(node.parts) <= _MOST_MOVES else []
        is_looped_over = node.parent.kind in syntax.LOOPS | {"array_creation_expression"}
        for one, other in pairwise(part for part in parts if "string" not in part.kind):
            yield make_edit(1.4 if is_looped_over else 3.5, *exchanged(one, other))


def order_of_operands(subject: Subject) -> Iterator[Edit]:
    """Change `a - b` to `b - a`, or `grid[y][x]` to `grid[x][y]`."""
    for node in subject.nodes(syntax.OPERATIONS):
        if node.operator in ("-", "/", "//", "%") and len(node.parts) == 2:
            yield make_edit(4.5, *exchanged(*node.parts))
    for node in subject.nodes(syntax.SUBSCRIPTS):
        if node.parts[0].kind in syntax.SUBSCRIPTS:
            yield make_edit(4, *exchanged(node.parts[0].parts[-1], node.parts[-1]))


def a_term_too_many(subject: Subject) -> Iterator[Edit]:
    """Change `a + b` to `a` or to `b`, or `a - b` to `a`."""
    for node in subject.nodes(syntax.OPERATIONS):
        if node.operator in ("+", "-", "*", "%"):
            kept = node.parts if node.operator in "+*" else node.parts[:1]
            yield from (make_edit(3.7, put(node, part.text)) for part in kept)


def order_of_tests(subject: Subject) -> Iterator[Edit]:
    """Move one condition of an `and` or `or` chain to the end, or remove it."""
    for node in subject.nodes(syntax.OPERATIONS):
        if node.operator in _LOGICAL and node.parent.operator != node.operator:
            tests = list(_tests(node, node.operator))
            joint = f" {node.operator} "
            for index, test in enumerate(tests):
                others = tests[:index] + tests[index + 1 :]
                yield make_edit(2, put(node, joint.join([*others, test])))
                yield make_edit(3.8, put(node, joint.join(others)))


def _tests(node: Node, operator: str) -> Iterator[str]:
    if node.kind in syntax.OPERATIONS and node.operator == operator:
        for part in node.parts:
            yield from _tests(part, operator)
    else:
        yield node.text


def a_statement_too_many(subject: Subject) -> Iterator[Edit]:
    """Remove one statement, or two or three prints that may be left from debugging."""
    prints = []
    for node in _statements(subject):
        if node.kind in syntax.DECLARATIONS:
            continue
        removal = _remove(node, subject.dialect.empty_statement)
        if node.kind == "expression_statement" and _PRINT.match(node.text):
            prints.append(removal)
            yield make_edit(2.5, removal)
        else:
            yield make_edit(3.5, removal)
    if len(prints) > _MOST_PRINTS:
        return
    for count in 2, 3:
        if count < len(prints):  # One print must stay.
            yield from (make_edit(3 + count / 4, *some) for some in combinations(prints, count))


def _remove(statement: Node, empty_statement: str) -> Change:
    """Remove a statement's lines, or empty it if its block or its line would break."""
    block = statement.parent
    is_one_of_several = block.kind in syntax.BLOCKS and len(block.parts) > 1
    lines = _lines(statement)
    if is_one_of_several and lines:
        return Change(*lines, "")
    return put(statement, empty_statement)


def another_block(subject: Subject) -> Iterator[Edit]:
    """Move a statement into the loop or `if` next to it, or out of the one that it is in."""
    for outer in _statements(subject):
        blocks = _own_blocks(outer)
        if not blocks or outer.parent.kind not in syntax.BLOCKS:
            continue
        first = blocks[0].parts[0]
        last = blocks[-1].parts[-1]
        siblings = outer.parent.parts
        at = siblings.index(outer)
        if at > 0:
            yield from _move(siblings[at - 1], first, before=True)
        if at + 1 < len(siblings):
            yield from _move(siblings[at + 1], last, before=False)
        if len(blocks[0].parts) > 1:
            yield from _move(first, outer, before=True)
        if len(blocks[-1].parts) > 1:
            yield from _move(last, outer, before=False)


def _own_blocks(statement: Node) -> list[Node]:
    """The blocks of a statement and of its `else`, without empty ones."""
    blocks = [node for node in statement.walk() if node.kind in syntax.BLOCKS and node.parts]
    return [block for block in blocks if statement in (block.parent, block.parent.parent)]


def _move(statement: Node, beside: Node, before: bool) -> Iterator[Edit]:
    """The edit that moves a statement next to another, if each has its lines to itself."""
    taken, place = _lines(statement), _lines(beside)
    if statement.is_a_statement and taken and place:
        margin = beside.source[place[0] : beside.start]
        text = indent(dedent(statement.source[slice(*taken)]), margin)
        at = place[0] if before else place[1]
        yield make_edit(4, Change(*taken, ""), Change(at, at, text))


def _lines(node: Node) -> tuple[int, int] | None:
    """The offsets of the whole lines that a node covers. None if other code shares them."""
    source = node.source
    start = source.rfind("\n", 0, node.start) + 1
    end = source.find("\n", node.end) + 1
    before = source[start : node.start].strip()
    after = source[node.end : end].strip()
    is_alone = not before and (not after or after.startswith(("#", "/")))
    return (start, end) if end and is_alone else None


ALL = (
    order_of_statements,
    order_of_branches,
    order_of_moves,
    order_of_operands,
    order_of_tests,
    a_term_too_many,
    a_statement_too_many,
    another_block,
)
