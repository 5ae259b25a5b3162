"""The languages: how to compile and run each, and what the judge adds to its limits."""

import re
from pathlib import Path

from stress.model.message import Message, joined
from stress.model.verdict import CheckError
from stress.programs.languages.code_search import find_in_code
from stress.programs.languages.csharp import CSHARP
from stress.programs.languages.definition import Language
from stress.programs.languages.javascript import JAVASCRIPT, MODULE, TYPESCRIPT
from stress.programs.languages.jvm import JAVA, KOTLIN
from stress.programs.languages.native import CPP, GO, RUST, SWIFT, C
from stress.programs.languages.python import PYPY, PYTHON
from stress.programs.languages.ruby import RUBY

ALL = {
    language.name: language
    for language in (
        *(PYTHON, PYPY, C, CPP, JAVA, KOTLIN, JAVASCRIPT, MODULE, TYPESCRIPT),
        *(RUST, GO, CSHARP, SWIFT, RUBY),
    )
}
BY_EXTENSION = {suffix: language for language in ALL.values() for suffix in language.extensions}

_OTHERS = """ada adb aheui asm awk bas clj cob cr d dart erl ex exs f90 fs groovy gs hs jl kts lisp
    lua m ml mm nim pas php pl pp rkt scala scm sh sql tcl vb zig"""
OTHER_EXTENSIONS = frozenset(f".{extension}" for extension in _OTHERS.split())
# Files that hold a program among other things.
NOT_PROGRAMS = {
    ".ipynb": Message("it is a notebook; save its code as a .py file"),
    **dict.fromkeys(
        [".md", ".markdown", ".html"], Message("it is a post; save its code in a file of its own")
    ),
}


def named(name: str) -> Language:
    language = ALL.get(name.lower()) or BY_EXTENSION.get(f".{name.lower()}")
    if language is None:
        raise CheckError(
            "unknown language '{name}': use one of {known}, or --run",
            name=name,
            known=", ".join(ALL),
        )
    return language


def find(path: Path, name: str | None = None, text: str = "") -> Language | None:
    """The language called `name`, or else the one that the file's extension and text show."""
    language = named(name) if name else BY_EXTENSION.get(path.suffix.lower())
    if language is PYTHON and not name:
        asks_for_pypy = re.match(r"#!.*pypy", text) and PYPY.is_installed()
        if asks_for_pypy or find_in_code(r"(?m)^(import|from) __pypy__", text, "python"):
            return PYPY
    return language


def not_ours(suffix: str) -> Message:
    if suffix.lower() == ".sql":
        return Message("SQL cannot be checked")
    return Message("{suffix} is not one of our languages; give --run", suffix=suffix)


def of_file(path: Path, name: str | None = None, text: str = "") -> Language:
    suffix = path.suffix.lower()
    if suffix in NOT_PROGRAMS:
        raise CheckError(joined(": ", [path, NOT_PROGRAMS[suffix]]))
    if language := find(path, name, text):
        return language
    if suffix in OTHER_EXTENSIONS:
        raise CheckError(joined(": ", [path, not_ours(suffix)]))
    raise CheckError(
        "{path}: the name does not tell the language; give --language or --run", path=path
    )
