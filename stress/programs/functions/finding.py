"""Decide whether a file is a function or a program, and find the function to call."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from stress.model.signature import Signature
from stress.model.verdict import CheckError
from stress.model.words import both
from stress.programs import languages
from stress.programs.functions import declarations, preludes
from stress.programs.functions.entry import Entry
from stress.programs.languages import syntax
from stress.programs.languages.code_search import code_of
from stress.programs.languages.syntax import Node

_READING = {
    "python": r"\binput\s*\(|[=(,]\s*input\s*$|stdin|\bopen\s*\(|\bread\s*\(\s*0|\bfileinput\b",
    "javascript": r"stdin|readFile|readline|readSync",
    "java": r"System\.in\b|FileDescriptor|\bFile\w*\(|\bIO\.read",
    "cpp": r"\b(?:cin|f?scanf|f?getc(?:har)?\w*|f?gets|f?read\w*|mmap|ifstream)\b",
}
_INPUT_ALIAS = r"(?m)^input *=.*stdin.*"  # `input = sys.stdin.readline` alone reads nothing.
_CLASSES = "class_definition", "class_declaration", "class_specifier", "struct_specifier"
_DEFINITIONS = syntax.FUNCTIONS - {"constructor_declaration"} | {"lambda"}


class _Function(NamedTuple):
    name: str
    node: Node
    is_a_method: bool
    is_public: bool


def find_entry(
    path: Path,
    code: str,
    language_name: str | None,
    wanted: str | None,
    liked: str | None = None,
) -> Entry | None:
    """The file's entry, or None if the file is a program.

    `wanted` says that the file is a function, and gives its name, or "" for any name. `liked` is
    the name of another solution's function. With it, only a file that reads stdin is a program.
    """
    if not (language := languages.find(path, language_name, code)):
        return None
    if (grammar := language.grammar) not in _READING:
        has_no_start = grammar in ("c", "kotlin", "go", "csharp") and "main" not in code.lower()
        if wanted is not None or (has_no_start and re.search(r"\bsolution\s*\(", code)):
            raise CheckError(
                "a function in {language} cannot be called; only Python, Java, C++ and "
                "JavaScript can",
                language=language.name,
            )
        return None
    if wanted is None and _is_a_program(code_of(code, grammar), grammar, bool(liked)):
        return None
    wanted = "" if liked and wanted is None else wanted
    root = syntax.parse(code, grammar)
    chosen = _chosen(list(_functions(root, grammar)), grammar, wanted, liked or "solution")
    if not chosen:
        return None
    nodes = declarations.nodes_of_parameters(chosen.node)
    is_static = "@staticmethod" in code[chosen.node.parent.start : chosen.node.start].split()[-2:]
    has_self = grammar == "python" and chosen.is_a_method and not is_static
    parameters = tuple(declarations.parameters(chosen.node, grammar, has_self))
    takes_more = any(each.text.startswith(("*", "...")) for each in nodes)
    if not (parameters or takes_more or wanted is not None):
        return None
    result = declarations.result_of(chosen.node, grammar)
    if result not in ("void", "auto"):
        declarations.kind_of(result, chosen.node, grammar)
    is_leetcodes = chosen.name != "solution" or (chosen.is_a_method and grammar != "java")
    prelude = preludes.write_prelude(code, grammar, is_leetcodes)
    return Entry(
        signature=Signature(chosen.name, parameters, takes_more),
        grammar=grammar,
        is_a_method=chosen.is_a_method,
        returns_nothing=result == "void" or (result == "None" and is_leetcodes),
        trials=tuple(
            (e.text, code.count(e.text, 0, e.start)) for e in _trials(root, chosen, grammar)
        ),
        prelude=prelude,
    )


def _is_a_program(code: str, grammar: str, is_beside_a_function: bool) -> bool:
    if grammar in ("cpp", "java") and not re.search(r"\bmain\s*\(", code):
        return False
    code = code.replace("open", "") if "def open(" in code else code
    reads = re.search(f"(?m){_READING[grammar]}", re.sub(_INPUT_ALIAS, "", code))
    return bool(reads) or (grammar in ("cpp", "java") and not is_beside_a_function)


def _functions(root: Node, grammar: str) -> Iterator[_Function]:
    """The top-level functions, and the methods of `Solution`."""
    for top in root.parts:
        owner = next((each for each in (top, *top.parts) if each.kind in _CLASSES), None)
        if not owner:
            yield from (_Function(*each, False, True) for each in _defined(top))
            continue
        name, body = owner.part("name"), owner.part("body")
        is_public = owner.kind != "class_specifier"
        for member in body.parts if body and name and name.text == "Solution" else ():
            if member.kind == "access_specifier":
                is_public = member.text.startswith("public")
            for own, node in _defined(member):
                modifiers = member.text.partition("(")[0]
                is_hidden = own[:1] in "_#~" or own in ("Solution", "constructor")
                is_hidden |= grammar == "java" and "private" in modifiers.split()
                yield _Function(own, node, True, is_public and not is_hidden)


def _defined(statement: Node) -> Iterator[tuple[str, Node]]:
    """The function that a statement defines or assigns to a variable, with its name."""
    near = statement, *statement.parts, *(n for part in statement.parts for n in part.parts)
    for node in [each for each in near if each.kind in _DEFINITIONS][:1]:
        if node.role in ("value", "right"):
            yield node.parent.children[0].text, node
        elif node.parent is statement.parent or "_statement" not in statement.kind:
            head = node.part("name") or node.part("declarator")
            if head and statement.kind not in _CLASSES:
                yield re.sub(r"(?s)^[\s*&]*|\s*\(.*", "", head.text), node
        elif statement.kind == "export_statement" and (name := node.part("name")):
            yield name.text, node


def _chosen(
    functions: list[_Function], grammar: str, wanted: str | None, liked: str
) -> _Function | None:
    def is_a_helper(one: _Function) -> bool:
        nodes = (each.node for each in functions if each.name not in (one.name, "main"))
        others = (code_of(each.source, grammar)[each.start : each.end] for each in nodes)
        return any(re.search(rf"\b{re.escape(one.name)}\s*\(", code) for code in others)

    # LeetCode's JavaScript is a function of any name, under a comment with its types.
    any_name = (
        grammar == "javascript"
        and functions
        and (wanted == "" or "@param" in functions[0].node.source)
    )
    usable = [each for each in functions if each.is_public and each.name != "main"]
    found = [each for each in usable if each.is_a_method or each.name == "solution" or any_name]
    found = [each for each in usable if each.name == liked] or found
    found = [each for each in found if not is_a_helper(each)] or found
    if grammar == "java":
        found = [each for each in found if re.match(r"[^(]*\bpublic\b", each.node.text)] or found
    if wanted:
        found = [each for each in usable if each.name == wanted]
    if not found and wanted is not None:
        raise CheckError("it has no public function {name}", name=wanted or liked)
    if len(names := list(dict.fromkeys(each.name for each in found))) > 1:
        raise CheckError(
            "{names} could each be the one to call; give --entry {first}, or another",
            names=both(names),
            first=names[0],
        )
    if grammar in ("python", "javascript"):  # A later definition takes an earlier one's place.
        return found[-1] if found else None
    # Among overloads, the helpers usually have more parameters.
    return min(found, key=lambda e: len(declarations.nodes_of_parameters(e.node)), default=None)


def _trials(root: Node, entry: _Function, grammar: str) -> Iterator[Node]:
    """The author's own test calls: top-level statements that use the entry or its results."""
    names = {"Solution" if entry.is_a_method else entry.name, "__name__"}
    for top in root.parts if grammar != "java" else ():
        if defined := [name for name, _ in _defined(top)]:
            yield from [top] if defined == ["main"] else ()
            names |= {"main"} & {*defined}
        elif grammar != "cpp" and not any(each.kind in _CLASSES for each in (top, *top.parts)):
            words = {node.text for node in top.walk() if node.kind == "identifier"}
            makers = syntax.ASSIGNMENTS | syntax.DECLARATORS
            targets = (node.children[0] for node in top.walk() if node.kind in makers)
            made = {n.text for each in targets for n in each.walk() if n.kind == "identifier"}
            # Keep a loop of calls that prints nothing: it may fill a cache to keep recursion
            # shallow.
            fills = top.kind in syntax.LOOPS and not re.search("print|assert|console", top.text)
            if words & names and not (made & {"Solution", entry.name} or fills):
                names |= made
                yield top
