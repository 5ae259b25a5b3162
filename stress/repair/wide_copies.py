"""Copies of a program in which a narrow integer cannot overflow unseen.

In such a copy the integers have 64 bits, or else an overflow ends the run.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from stress.programs.builds.build import SourceCode
from stress.programs.languages import syntax
from stress.programs.languages.code_search import code_of
from stress.programs.languages.definition import SHIMS
from stress.programs.languages.syntax import Change, Node
from stress.repair import dialects
from stress.repair.edits import kinds, widening
from stress.repair.edits.subject import Clues, Subject

_WAYS_TO_WIDEN = 5
# By grammar, code that may make an integer of 32 bits or fewer. "" is any code, since a literal
# has that type. Swift stops at an overflow by itself.
_NARROW = {
    **dict.fromkeys(["c", "cpp", "java", "kotlin", "csharp", "rust"], ""),
    "go": r"\bu?int(?:8|16|32)\b",
    "javascript": r"\b(?:Int|Uint)(?:8|16|32)Array\b",
    "typescript": r"\b(?:Int|Uint)(?:8|16|32)Array\b",
}
_CHECKING_FLAGS = {"rust": ("-Coverflow-checks=on",), "csharp": ("-checked+",)}
_RUSTS_NARROWING = r"\bas\s+[iu](?:8|16|32)\b"  # Its overflow checks do not see this.

_C_TRAP = "-fsanitize=signed-integer-overflow", "-fsanitize-undefined-trap-on-error"
_C_UNCHECKED = r"\b(?:long|u?int64_t|unsigned|double)\b"  # These lose bits without an overflow.
# An infinity for `memset`, which fills every byte.
_C_FILLED = re.compile(r"(?i)0x([37]f)\1\1\1")
_C_TOKEN = re.compile(
    r"""(?P<kept>^[ \t]*\#[ \t]*(?:if|elif|include|pragma|line|define[ \t]+int\b).*
        | \b(?:int|signed|int32_t)\s+main\s*\([^()]*\) | \boperator\s*(?:\+\+|--)\s*\(\s*int\s*\)
        | '(?:\\.|[^'\\])+')
    | (?P<type>\b(?:signed|unsigned|long|short|int|char|int32_t)\b
        (?:[ \t]+(?:signed|unsigned|long|short|int|char)\b)*)
    | (?P<number>\.?\b\d(?:[eEpP][-+]|[\w.'])*)
    | (?P<word>\b[A-Za-z_]\w*)""",
    re.MULTILINE | re.VERBOSE,
)
_C_INTEGER = re.compile(r"[\d']+|0[xX][\da-fA-F']+")
_C_NARROW_WORDS = {"signed", "short", "int", "int32_t"}
_C_WIDER_WORDS = {
    "stoi": "stoll",
    "uint32_t": "uint64_t",
    "atoi": "atoll",
    "INT_MAX": "(1LL * INT_MAX)",
    "INT_MIN": "(1LL * INT_MIN)",
}
_C_FORMAT = re.compile(r"%%|(%[-+ 0-9.]*)h?([diu])")

_JAVA_CHECKS = "SullaeExact"
_JAVA_NAMES = {"+": "add", "-": "subtract", "*": "multiply"}
_JAVA_INERT = {"identifier", "field_access", "array_access", "binary_expression", "this"}
_JAVA_INERT |= {"parenthesized_expression", "decimal_integer_literal", "character_literal"}
_JAVA_SUMS = {
    r"\bInteger\s*::\s*sum\b": f"{_JAVA_CHECKS}::add",
    r"\.sum\(\)": f".reduce(0, {_JAVA_CHECKS}::add)",
}


class Copy(NamedTuple):
    source: SourceCode
    unchecked: str  # Its text before we added any checks.


def has_narrow_integers(source: SourceCode) -> bool:
    pattern = _NARROW.get(source.language.grammar)
    return pattern is not None and bool(source.find(pattern))


def has_an_unsigned(source: SourceCode) -> bool:
    """Whether C or C++ code has a narrow unsigned integer, which may wrap on purpose."""
    return bool(source.find(r"\bunsigned\b(?!\s+(?:long|char))|\buint(?:32_t)?\b"))


def first_copies(source: SourceCode) -> Iterator[Copy]:
    """The copies to try first. There are none if we cannot make one in this language."""
    text = source.text
    grammar = source.language.grammar
    if source.language.is_c_or_cpp:
        yield Copy(replace(source, text=_wide_c(text, grammar)), text)
        if not has_an_unsigned(source):  # The repair's edit leaves those as they are.
            changes = widening.every_integer(_subject(source, text, None))
            yield Copy(replace(source, text=syntax.applied(text, changes)), text)
        if not source.find(_C_UNCHECKED):
            yield Copy(replace(source, flags=source.flags + _C_TRAP), text)
    elif grammar == "java":
        yield Copy(replace(source, text=_exact_java(text)), text)
    elif grammar in _CHECKING_FLAGS and not source.find(_RUSTS_NARROWING):
        yield Copy(replace(source, flags=source.flags + _CHECKING_FLAGS[grammar]), text)


def wider_copies(source: SourceCode, copy: Copy, line: int) -> Iterator[Copy]:
    """Copies with wider variables, for a Java copy that stopped at an overflow on this line."""
    if source.language.grammar == "java":
        edits = kinds.edits(_subject(source, copy.unchecked, line), [widening.a_narrow_integer])
        for edit in edits[:_WAYS_TO_WIDEN]:
            text = syntax.applied(copy.unchecked, edit.changes)
            yield Copy(replace(source, text=_exact_java(text)), text)


def _subject(source: SourceCode, text: str, line: int | None) -> Subject:
    dialect = dialects.BY_LANGUAGE[source.language_name]
    return Subject(text, dialect, Clues(line, may_overflow=True))


def _wide_c(text: str, grammar: str) -> str:
    """Give every integer, and every literal, 64 bits.

    >>> _wide_c('int main() { int n = 1 << 9; char c; printf("%3d 5", n); }', "c")
    'int main() { long long n = 1LL << 9LL; char c; printf("%3lld 5", n); }'
    """
    code = code_of(text, grammar)
    changes = []
    for token in _C_TOKEN.finditer(code):
        if wide := _widen_c_token(token, grammar):
            changes.append(Change(*token.span(), wide))
    for found in _C_FORMAT.finditer(text):
        if found[1] and code[found.start()] == " ":  # It is in a string.
            changes.append(Change(*found.span(), f"{found[1]}ll{found[2]}"))
    return syntax.applied(text, sorted(changes))


def _widen_c_token(token: re.Match[str], grammar: str) -> str | None:
    """The 64-bit form of a type, a number or a library's name. None if it stays as it is."""
    text = token[0]
    if token["type"]:
        words = set(text.split())
        if words <= _C_NARROW_WORDS:
            return "long long"
        if words <= {"unsigned", "short", "int"}:
            return "unsigned long long"
    if filled := _C_FILLED.fullmatch(text):
        return f"{text}{filled[1] * 4}LL"
    if token["number"] and _C_INTEGER.fullmatch(text):
        return f"{text}LL"
    if text == "abs" and grammar == "c":
        return "llabs"
    return _C_WIDER_WORDS.get(text)


def _exact_java(text: str) -> str:
    """Pass arithmetic through methods that stop at an overflow. Line numbers stay the same.

    Java cannot simply be widened, since an index must be an `int`. The methods are overloaded, so
    the compiler picks the one for each operation's types.
    """
    text = _with_checks(syntax.parse(text, "java"))
    for pattern, checked in _JAVA_SUMS.items():
        found = re.finditer(pattern, code_of(text, "java"))
        text = syntax.applied(text, [Change(*each.span(), checked) for each in found])
    return f"{text}\n{(SHIMS / f'{_JAVA_CHECKS}.java').read_text(encoding='utf-8')}"


def _with_checks(root: Node) -> str:
    """The Java code, with its arithmetic passed through our methods.

    >>> _with_checks(syntax.parse("class A { void f() { s += a * (int) b; } }", "java"))[21:-4]
    's += SullaeExact.toAdd(s, SullaeExact.multiply(a , (int) SullaeExact.toInt(b)));'
    """
    # Where several changes are at one place, calls close from the inside, and then others open.
    edits = [edit for depth, node in enumerate(root.walk()) for edit in _checks_of(node, depth)]
    return syntax.applied(root.source, [change for _, change in sorted(edits)])


def _checks_of(node: Node, order: int) -> Iterator[tuple[tuple[int, int], Change]]:
    """The changes that check one node, each after its sort key. Outer nodes have a lower order."""

    def wrapped(inner: Node, opening: str) -> Iterator[tuple[tuple[int, int], Change]]:
        yield (inner.start, order), Change(inner.start, inner.start, f"{_JAVA_CHECKS}.{opening}")
        yield (inner.end, -order), Change(inner.end, inner.end, ")")

    name = _JAVA_NAMES.get(node.operator.removesuffix("="))
    if node.kind == "binary_expression" and name and not _is_a_constant(node):
        sign = node.children[1]
        yield (sign.start, order), Change(sign.start, sign.end, ",")
        yield from wrapped(node, f"{name}(")
    elif node.kind == "assignment_expression" and name:
        target, _, value = node.children
        may_be_repeated = all(each.kind in _JAVA_INERT for each in target.walk() if each.is_named)
        if may_be_repeated:
            on_one_line = " ".join(target.text.split())
            yield from wrapped(value, f"to{name.title()}({on_one_line}, ")
    elif node.kind == "cast_expression" and node.children[1].text == "int":
        yield from wrapped(node.children[-1], "toInt(")


def _is_a_constant(node: Node) -> bool:
    """Whether it may have to stay a constant, as after `case` or in `char c = 'a' + 1`."""
    has_a_name = any(each.kind == "identifier" for each in node.walk())
    return not has_a_name or bool(node.within(frozenset({"switch_label", "annotation"})))
