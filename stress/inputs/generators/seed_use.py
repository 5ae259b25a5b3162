"""Find out whether a generator's output depends only on its draws, and not on its seed.

Trial runs cannot show that, since a generator may treat one seed in a thousand differently. So we
read its source, and answer no if there is any doubt.
"""

import ast

from stress.programs.builds.build import SourceCode

_PURE_MODULES = {"bisect", "collections", "heapq", "itertools", "math", "random", "string", "sys"}
_SEEDERS = {"seed", "Random"}
READS_ITS_ARGUMENTS = r"\bargv\s*\[\s*\w|\bopt\s*[<(]|\bhas_opt\b"
_OTHER_RANDOMNESS = r"mt19937|random_device|_engine\b|\btime\s*\(|chrono|\bclock\b"


def only_draws_in_cpp(source: SourceCode) -> bool:
    return not source.find(f"{READS_ITS_ARGUMENTS}|{_OTHER_RANDOMNESS}")


def only_draws_in_python(code: str) -> bool:
    """Whether the seed is only passed to `random`, directly or through a variable."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, RecursionError):
        return False
    holders = {"argv"}  # The names that hold the seed.
    harmless: set[ast.AST] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names) if {alias.name for alias in names} - _PURE_MODULES:
                return False
            case ast.ImportFrom(module) if module not in _PURE_MODULES:
                return False
            case ast.alias("argv", str(other_name)):
                holders.add(other_name)
            case ast.Call(function) if _name(function) in _SEEDERS:
                harmless |= {*ast.walk(node)}
            case ast.Call(ast.Name("len"), [counted]) if _name(counted) == "argv":
                harmless |= {*ast.walk(node)}
            case ast.Assign([ast.Name(name)], value) if _is_the_seed(value):
                holders.add(name)
                harmless |= {*ast.walk(node)}
    return not any(_name(node) in holders for node in {*ast.walk(tree)} - harmless)


def _is_the_seed(value: ast.expr) -> bool:
    names = {_name(node) for node in ast.walk(value)}
    return "argv" in names and names.isdisjoint(_SEEDERS)


def _name(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)
