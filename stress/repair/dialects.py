"""What the edits need to know about each language, and which programs are unsafe to edit."""

import re
from dataclasses import dataclass, replace

from stress.model.words import line_uses
from stress.programs.languages import syntax
from stress.programs.languages.code_search import code_of
from stress.storage.text import line_at


@dataclass(frozen=True, kw_only=True)
class Dialect:
    grammar: str
    # A regex for code that can write or delete a file, start a process or use the network.
    reaches_outside: str
    foreign_words: tuple[str, ...]  # Other languages' words, which an edit must not use.
    search_seconds: float  # A generous time for a search of 100,000 positions.
    empty_statement: str = "{}"
    wide_integer: str = ""
    # Pairs of a regex for a whole call and the call that was probably meant.
    calls: tuple[tuple[str, str], ...] = ()


_INTEGER = re.compile(r"(?:(?:unsigned|long|short|int|ll)\b\s*)+")
_PURE_MODULES = """__future__|array|bisect|cmath|collections|contextlib|copy|dataclasses|datetime
    |decimal|enum|fractions|functools|gc|heapq|io|itertools|math|operator|os|pprint|queue|random|re
    |resource|statistics|string|sys|threading|time|types|typing"""
_PYTHON = Dialect(
    grammar="python",
    reaches_outside=rf"""(?mx)
        (?:^|[;:])[ \t]* (?: from | import (?:[ \t]+[\w.]+(?:[ \t]+as[ \t]+\w+)?[ \t]*,)* )
            [ \t]* \b(?!(?:{_PURE_MODULES})\b) [\w.]+
        | \b_?os\b(?![ \t]*(?:[,;\n]|\.(?:read|write|fstat|path\.(?:exists|isfile))\b))
        | \b(?:exec|eval|getattr|__import__|__builtins__|modules|FileIO)\b
        | \bopen\b(?!\(\s*(?:0|["'][^"'\n]*["'])\s*(?:,\s*["']r[tb]?["']\s*)?
            (?:,\s*encoding=[^,)]*)?\))""",
    search_seconds=0.2,
    empty_statement="pass",
    foreign_words=("shift", "unshift", "addFirst", "double"),
    calls=((r"(.*\breadline\(\)|input\(\))", r"\1.strip()"),),
)
_C = Dialect(
    grammar="c",
    reaches_outside=r"""(?x)
        (?<![.>\w])_?w?(?:system|popen|v?fork|clone|exec[lv]\w*|\w*spawn\w*|syscall|socket|kill|dlopen
            |open|openat|creat|fdopen|(?:un|sym)?link|unlinkat|rename|renameat|rmdir|mkdir|f?truncate
            |chmod|mks?temp|tmpfile|f(?:re)?open_s)(?:64)?\s*\(
        | \bf(?:re)?open\w*\b(?!\s*\(\s*"[^"\n]*"\s*,\s*"r[tb]?"\s*[,)])
        | (?<![.>\w])remove\s*\((?!(?:[^;()]|\([^;()]*\))*,)
        | \b(?:w?[o]?fstream\b(?!>)|filebuf|filesystem|[Ww]indows\.h|asm|__asm__)""",
    foreign_words=("//", "popleft", "appendleft", "shift", "unshift", "addFirst"),
    search_seconds=0.03,
    wide_integer="long long",
)
_JAVA = Dialect(
    grammar="java",
    reaches_outside=r"""(?x)
        (?<!import\ java\.io\.)
        \b(?:File|Files|toFile|FileHandler|FileWriter|FileOutputStream|FileChannel|RandomAccessFile|Formatter|Runtime
            |ProcessBuilder|ProcessHandle|javax|lang\.reflect|forName|java\.net|java\.nio\.(?:file|channels))\b
        | \bnew\s+(?:java\.io\.)?Print(?:Writer|Stream)\s*\(
            (?!\s*(?:new\s+(?:Buffered|OutputStream)|System\.(?:out|err)\b|outputStream\b|bw\b))""",
    foreign_words=("//", "popleft", "appendleft", "shift", "unshift"),
    search_seconds=0.05,
    wide_integer="long",
)
_JAVASCRIPT = Dialect(
    grammar="javascript",
    reaches_outside=r"""(?x)
        \brequire\b(?!\.main|\s*\(\s*["'`](?:node:)?(?:fs|readline|path|os|util|process|assert)["'`]\s*\))
        | \b(?:(?:write|append|copy)File|\w*WriteStream|unlink|rmdir|mkdir|mkdtemp|f?truncate|chmod
            |symlink)(?:Sync)?\b
        | \b(?:rm|rename|cp|link|open)(?:Sync\b|\s*\()
        | \b(?:promises|fetch|WebSocket|import|eval|Function|kill|binding)\b""",
    foreign_words=("//", "popleft", "appendleft", "addFirst"),
    search_seconds=0.06,
    calls=(
        (r"(.*\.sort)\(\)", r"\1((a, b) => a - b)"),
        (r"(.*readFileSync\([^()]*\)(\.toString\(\))?)", r"\1.trim()"),
    ),
)
BY_LANGUAGE = {
    "python": _PYTHON,
    "pypy": _PYTHON,
    "c": _C,
    "c++": replace(_C, grammar="cpp"),
    "java": _JAVA,
    "javascript": _JAVASCRIPT,
}


def reach_outside(root: syntax.Node, dialect: Dialect) -> str:
    """Say which line may write a file, start a process or use the network; "" if none does."""
    code = code_of(root.source, dialect.grammar, keeps_strings=True)
    texts = [node for node in root.walk() if node.kind in ("string_content", "string_fragment")]
    for found in re.finditer(dialect.reaches_outside, code.replace("\\\n", "  ") + "\n"):
        word = found[0].strip(" ;:(")
        start = found.start()
        is_text = any(text.holds(start, start + 1) for text in texts)
        if not is_text and not _is_user_function(root.innermost(start, start + 1), root, dialect):
            return line_uses(line_at(root.source, found.end() - 1), word)
    return ""


def _is_user_function(name: syntax.Node, root: syntax.Node, dialect: Dialect) -> bool:
    """Whether a name surely refers to the program's own function, and not the library's."""
    definitions = _find_definitions(name.text, root)
    if any(_name_of(each) is name for each in definitions):
        return True
    call = name.parent
    is_a_member = call.kind in syntax.MEMBERS | {"qualified_identifier"}
    if is_a_member or call.kind not in syntax.CALLS:
        return False
    # Only a top-level function that is defined earlier hides the library's function.
    hiding = [each for each in definitions if each.parent is root and each.start < name.start]
    if not hiding:
        return False
    if dialect.grammar != "cpp":
        return True
    # In C++ it does not hide the library's function, but overloads it. The library's overloads take
    # a path, or more integers.
    arguments = call.children[-1]
    is_as_long = any(_takes(function, len(arguments.parts)) for function in hiding)
    return is_as_long and _has_only_integers(arguments, root)


def _find_definitions(name: str, root: syntax.Node) -> list[syntax.Node]:
    """The program's functions that have this name."""
    definitions = []
    for node in root.walk():
        own_name = _name_of(node)
        if own_name and own_name.text == name:
            definitions.append(node)
    return definitions


def _takes(function: syntax.Node, count: int) -> bool:
    """Whether a C++ function has a list of this many parameters."""
    lists = (node for node in function.walk() if node.kind == "parameter_list")
    return any(len(parameters.parts) == count for parameters in lists)


def _has_only_integers(arguments: syntax.Node, root: syntax.Node) -> bool:
    integers = _integers(root)
    leaves = (node for node in arguments.walk() if node.is_named and not node.children)
    return all(leaf.kind in syntax.NUMBERS or leaf.text in integers for leaf in leaves)


def _integers(root: syntax.Node) -> set[str]:
    """The names in a C++ program that are declared only as integers or arrays of integers."""
    integers: set[str] = set()
    others: set[str] = set()
    for node in root.walk():
        declared_type = node.part("type")
        if not declared_type and node.kind != "preproc_def":
            continue
        is_an_integer = declared_type and _INTEGER.fullmatch(declared_type.text)
        names = integers if is_an_integer else others
        for child in node.children:
            if child.role in ("declarator", "name"):
                names.update(re.findall(r"\w+", child.text)[:1])
    return integers - others


def _name_of(node: syntax.Node) -> syntax.Node | None:
    """The name in a function definition. None for any other node."""
    if node.kind not in syntax.FUNCTIONS:
        return None
    declarator = node.part("declarator")
    return declarator.part("declarator") if declarator else node.part("name")
