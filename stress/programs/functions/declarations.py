"""Read the parameters and the return type that a function declares."""

import re
from collections.abc import Iterator

from stress.model.signature import Base, Parameter, ValueType
from stress.model.verdict import CheckError
from stress.programs.languages.syntax import Node

_BASES = {
    Base.INT: "int|Integer|short|Short|signed|int32_t",
    Base.LONG: r"Long|(unsigned |signed )?long( long)?( int)?|unsigned( int)?|size_t|u?int64_t",
    Base.REAL: "double|Double|float|Float|long double",
    Base.BOOLEAN: "bool|boolean|Boolean",
    Base.CHARACTER: "char|Character|character",
    Base.STRING: "string|String|str",
}
_QUALIFIERS = r"\b(?:const|final)\b|&"
_IGNORED = r"\bstd::|\bjava\.\w+\.|\btyping\.|\b(?:const|final|static|inline|constexpr)\b|[&'\"]"
_LIST = r"(?:vector|(?:Array)?[Ll]ist|Array)\s*[<\[](.*)[>\]]|(.*)\[\s*\]"
_ALIAS = (
    r"typedef\s+(?P<typedef_type>[^;{}]+?)\s*\b(?P<typedef_name>\w+)\s*;"
    r"|using\s+(?P<using_name>\w+)\s*=(?P<using_type>[^;{}]+);"
    r"|#\s*define\s+(?P<macro_name>\w+)[ \t]+(?P<macro_type>[\w <>:]+)"
)
_STRUCTURES = r"\w*Node\b|NestedInteger"  # Python and JavaScript name them only in hints.


def parameters(function: Node, grammar: str, has_self: bool) -> Iterator[Parameter]:
    """The function's parameters, except those such as `*rest`."""
    read = _typed if grammar in ("cpp", "java") else _hinted
    nodes = nodes_of_parameters(function)
    if has_self:
        nodes = nodes[1:]
    for node in nodes:
        if parameter := read(node, function):
            yield parameter._replace(kind=kind_of(parameter.declared, function, grammar))


def _typed(node: Node, function: Node) -> Parameter | None:
    """A parameter in C++ or Java. None if it has no name, or has a default value."""
    names = [each for each in node.walk() if each.kind == "identifier"]
    if not names or "optional" in node.kind:
        return None
    text = function.source
    name = names[-1]
    declared = text[node.start : name.start] + text[name.end : node.end]
    return Parameter(name.text, None, " ".join(re.sub(_QUALIFIERS, " ", declared).split()))


def _hinted(node: Node, function: Node) -> Parameter | None:
    """A parameter in Python or JavaScript. Its type is in an annotation or LeetCode's comment."""
    if node.text.startswith(("*", "/", "...")):
        return None
    name, _, declared = map(str.strip, node.text.partition("=")[0].partition(":"))
    hint = re.search(rf"@param\s*\{{(.*?)\}}\s*{re.escape(name)}\b", _comment_above(function))
    hint = hint or re.search(rf":type {re.escape(name)}:(.*)", function.text)
    is_optional = node.operator == "=" or "default" in node.kind
    return Parameter(name, None, hint[1].strip() if hint else declared, is_optional)


def nodes_of_parameters(function: Node) -> list[Node]:
    """The syntax nodes of the function's parameters."""
    for head in function.children:
        if head.role == "body":
            continue
        for node in head.walk():
            if node.kind.endswith(("parameters", "parameter_list")):
                return node.parts
    return [each for each in function.parts[:1] if each.kind == "identifier"]  # As in `x => …`.


def result_of(function: Node, grammar: str) -> str:
    """The function's return type, or "" if none is declared."""
    if grammar in ("cpp", "java"):
        declared = function.part("type")
        rest = function.part("declarator")
        pointer = "*" if rest and rest.kind == "pointer_declarator" else ""
        return declared.text + pointer if declared else ""
    if grammar == "python":
        in_a_comment = "".join(re.findall(r":rtype: *(\S*)", function.text)[:1])
        return next((each.text for each in function.parts if each.kind == "type"), in_a_comment)
    return "".join(re.findall(r"@returns?\s*\{(.*?)\}", _comment_above(function))[-1:])


def _comment_above(function: Node) -> str:
    """The block comment above a JavaScript function, or "" if other code is between them."""
    comment, _, between = function.source[: function.start].rpartition("*/")
    return "" if re.search(r"[{}]|=>", between) else comment.rpartition("/*")[2]


def kind_of(declared: str, function: Node, grammar: str) -> ValueType | None:
    """The kind of value that a type holds, or None if unknown. Refuses an unsupported type."""
    inner = _without_aliases(declared, function.source) if grammar == "cpp" else declared
    inner = " ".join(re.sub(_IGNORED, "", inner).split())
    depth = 0
    while found := re.fullmatch(_LIST, inner):
        inner = (found[1] or found[2] or "").strip()
        depth += 1
    for base, names in _BASES.items():
        if re.fullmatch(names, inner):
            return ValueType(base, depth)
    if grammar == "javascript" and inner == "number":
        return ValueType(Base.LONG, depth)
    if grammar in ("cpp", "java") or re.search(_STRUCTURES, inner):
        raise CheckError(
            "the type {type} is not supported: only numbers, booleans, characters, strings and "
            "lists of them are",
            type=declared,
        )
    return None


def _without_aliases(declared: str, source: str) -> str:
    """Expand aliases such as `ll` in a C++ type. An alias may use earlier ones."""
    for found in reversed(list(re.finditer(_ALIAS, source))):
        name = found["typedef_name"] or found["using_name"] or found["macro_name"]
        meaning = found["typedef_type"] or found["using_type"] or found["macro_type"]
        declared = meaning.join(re.split(rf"\b{name}\b", declared))
    return declared
