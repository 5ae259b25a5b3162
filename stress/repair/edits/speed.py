"""The edits for a program that is right but slow, or that recurses too deeply."""

import re
from collections.abc import Iterator

from stress.programs.languages import syntax
from stress.programs.languages.syntax import Change, Node
from stress.repair.edits.edit import Edit, make_edit, put
from stress.repair.edits.subject import Subject

_TAKES_A_LINE_BREAK = re.compile(r"(int|float)\(input\(\)\)|input\(\)\.(split|r?strip)")
_FINDS_A_ROOT = re.compile(r"(\w+)\((\w+\[\w+\])\)")
_SCANNERS_METHODS = {
    "next": "",
    "nextInt": "int nextInt() { return Integer.parseInt(next()); }",
    "nextLong": "long nextLong() { return Long.parseLong(next()); }",
    "nextDouble": "double nextDouble() { return Double.parseDouble(next()); }",
    "close": "void close() {}",
}
_SCANNER = """static class Scanner {
    java.io.BufferedReader lines;
    java.util.StringTokenizer words = new java.util.StringTokenizer("");
    Scanner(java.io.InputStream in) { lines = new java.io.BufferedReader(new java.io.InputStreamReader(in)); }
    String next() {
        try { while (!words.hasMoreTokens()) words = new java.util.StringTokenizer(lines.readLine()); }
        catch (java.io.IOException e) { throw new RuntimeException(e); }
        return words.nextToken();
    }"""  # noqa: E501
_WRITER = "static java.io.PrintWriter {} = new java.io.PrintWriter(System.out);"


def slow_habits(subject: Subject) -> Iterator[Edit]:
    """Speed up input, output and union-find in one edit, since each try can cost a time limit."""
    if not subject.clues.is_slow:
        return
    changes = list(_path_compression(subject))
    quick_streams = {"python": _speed_up_python, "cpp": _speed_up_cpp, "java": _speed_up_java}
    if subject.dialect.grammar in quick_streams and not subject.clues.is_steep:
        changes += quick_streams[subject.dialect.grammar](subject)
    if changes:
        yield make_edit(0, *changes)


def a_deep_recursion(subject: Subject) -> Iterator[Edit]:
    """Allow deeper recursion. Path compression is tried with it, as a deep union-find is slow."""
    if stack := list(_larger_stack(subject)):
        yield make_edit(-1, *stack, *_path_compression(subject))
        yield make_edit(0, *stack)


def _larger_stack(subject: Subject) -> Iterator[Change]:
    if "RecursionError" in subject.clues.errors:
        calls = (node for node in subject.nodes(syntax.CALLS) if node.children[-1].parts)
        limits = [node for node in calls if node.children[0].text.endswith("setrecursionlimit")]
        yield from (put(node.children[-1], "(10**6)") for node in limits)
        if not limits:
            yield _with_sys(subject, "sys.setrecursionlimit(10**6)")
    body = _main(subject) if "StackOverflowError" in subject.clues.errors else None
    if body:
        yield _before(body.parts[0], "new Thread(null, () -> { try {")
        yield _after(
            body.parts[-1],
            '} catch (Exception e) { throw new RuntimeException(e); } }, "", 1 << 28).start();',
        )


def _path_compression(subject: Subject) -> Iterator[Change]:
    """Make a union-find's `return find(parent[x])` store its result in `parent[x]`."""
    for node in subject.nodes({"return_statement"}):
        function = node.within(syntax.FUNCTIONS)
        call = node.parts[0] if node.parts else node
        found = _FINDS_A_ROOT.fullmatch(call.text)
        if not (function and found and re.match(rf"[^(]*\b{found[1]}\s*\(", function.text)):
            continue
        if subject.dialect.grammar != "python":
            yield put(call, f"{found[2]} = {call.text}")
        else:
            yield put(node, f"{found[2]} = {call.text}{_separator(node)}return {found[2]}")


def _speed_up_python(subject: Subject) -> Iterator[Change]:
    """Replace `input()`, which flushes the output on each call, and turn off `flush=True`."""
    names = [node for node in subject.nodes({"identifier"}) if node.text == "input"]
    if names and all(node.parent.text == "input()" for node in names):
        is_plain = all(_TAKES_A_LINE_BREAK.match(_around(node.parent).text) for node in names)
        reader = "sys.stdin.readline" if is_plain else 'lambda: sys.stdin.readline().rstrip("\\n")'
        yield _with_sys(subject, f"input = {reader}")
    for node in subject.nodes({"keyword_argument"}):
        if re.fullmatch(r"flush\s*=\s*True", node.text):
            yield put(node.children[-1], "False")


def _around(call: Node) -> Node:
    return call.parent.parent if call.parent.kind in syntax.ARGUMENTS else call.parent


def _with_sys(subject: Subject, statement: str) -> Change:
    """Add a statement at the top of a Python file, after `import sys`."""
    tops = subject.root.parts
    futures = [at for at, top in enumerate(tops) if "future" in top.kind]  # They must stay first.
    first = tops[futures[-1] + 1] if futures else tops[0]
    if first.text == "import sys":
        return _after(first, statement)
    return Change(first.start, first.start, f"import sys\n{statement}\n")


def _speed_up_cpp(subject: Subject) -> Iterator[Change]:
    """Untie the streams, and replace `endl`, which flushes the output."""
    settings = _missing_stream_settings(subject)
    body = _main(subject)
    if settings and body:
        yield _before(body.parts[0], " ".join(settings))
    for node in subject.nodes(syntax.OPERATIONS):
        if node.operator == "<<" and node.children[-1].text in ("endl", "std::endl"):
            yield put(node.children[-1], r"'\n'")


def _missing_stream_settings(subject: Subject) -> list[str]:
    words = {node.text for node in subject.nodes({"identifier", "field_identifier"})}
    # Keep the synchronisation if stdio uses the same stream, or the text would get out of order.
    mixes_input = "cin" in words and words & {"scanf", "getchar", "gets", "fgets"}
    mixes_output = "cout" in words and words & {"printf", "puts", "putchar"}
    is_synchronised = words & {"cin", "cout"} and "sync_with_stdio" not in words
    missing = []
    if is_synchronised and not (mixes_input or mixes_output):
        missing.append("std::ios::sync_with_stdio(false);")
    if "cin" in words and not re.search(r"\bcin\s*\.\s*tie\b|->\s*tie\b", subject.text):
        missing.append("std::cin.tie(nullptr);")
    return missing


def _speed_up_java(subject: Subject) -> Iterator[Change]:
    """Buffer input and output."""
    body = _main(subject)
    if not body:
        return
    if subject.clues.reads_much:
        yield from _with_a_scanner(subject, body)
    prints = [each for each in subject.nodes(syntax.CALLS) if each.text.startswith("System.out.")]
    may_print_often = any(
        each.within(syntax.LOOPS) or not body.holds(each.start, each.end) for each in prints
    )
    if may_print_often:
        yield from _with_a_writer(subject, body, prints)


def _with_a_scanner(subject: Subject, main: Node) -> Iterator[Change]:
    """Add a fast Scanner. As a nested class it hides the library's, so the calls stay."""
    used = set(re.findall(r"\.(next\w*|hasNext\w*|close)\(", subject.text)) - {"nextToken"}
    has_a_scanner = re.search(r"new\s+Scanner\s*\(\s*System\.in\s*\)", subject.text)
    if has_a_scanner and used <= _SCANNERS_METHODS.keys():
        methods = (code for name, code in _SCANNERS_METHODS.items() if code and name in used)
        yield _before(main.parent, "\n    ".join([_SCANNER, *methods]) + "\n}")


def _with_a_writer(subject: Subject, main: Node, prints: list[Node]) -> Iterator[Change]:
    name = "writer" if re.search(r"(?<!\.)\bout\b", subject.text) else "out"
    yield _before(main.parent, _WRITER.format(name))
    yield from (put(each.children[0], name) for each in prints)
    yield _after(main.parts[-1], f"{name}.flush();")
    for node in subject.nodes({"return_statement", "expression_statement"}):
        is_in_main = main.holds(node.start, node.end)
        if node.text.startswith("System.exit") or (node.text == "return;" and is_in_main):
            yield put(node, f"{{ {name}.flush(); {node.text} }}")


def _main(subject: Subject) -> Node | None:
    """The body of `main`."""
    for function in subject.nodes(syntax.FUNCTIONS):
        body = function.part("body")
        if body and body.parts and re.match(r"[^(]*\bmain\s*\(", function.text):
            return body
    return None


def _separator(node: Node) -> str:
    """The text between this statement and a new one: a line break and indent, where possible."""
    margin = node.source[node.source.rfind("\n", 0, node.start) + 1 : node.start]
    if not margin.strip():
        return f"\n{margin}"
    is_python = node.source[node.end - 1] not in ";}"
    return "; " if is_python else " "


def _before(node: Node, lines: str) -> Change:
    return Change(node.start, node.start, f"{lines}\n".replace("\n", _separator(node)))


def _after(node: Node, line: str) -> Change:
    return Change(node.end, node.end, _separator(node) + line)


ALL = slow_habits, a_deep_recursion
