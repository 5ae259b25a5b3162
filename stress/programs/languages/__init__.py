"""The languages: how to compile and run each, and what the judge adds to its limits."""

from pathlib import Path

from stress.model.verdict import CheckError
from stress.programs.languages.definition import Language
from stress.programs.languages.javascript import JAVASCRIPT
from stress.programs.languages.jvm import JAVA, KOTLIN
from stress.programs.languages.native import CPP, GO, RUST, C
from stress.programs.languages.python import PYPY, PYTHON

ALL = {
    language.name: language
    for language in (PYTHON, PYPY, C, CPP, JAVA, KOTLIN, JAVASCRIPT, RUST, GO)
}
BY_EXTENSION = {suffix: language for language in ALL.values() for suffix in language.extensions}


def named(name: str) -> Language:
    language = ALL.get(name.lower()) or BY_EXTENSION.get(f".{name.lower()}")
    if language is None:
        raise CheckError(f"unknown language '{name}': use one of {', '.join(ALL)}, or --run")
    return language


def of_file(path: Path) -> Language:
    if path.suffix.lower() not in BY_EXTENSION:
        raise CheckError(f"{path}: the name does not tell the language; give --language or --run")
    return BY_EXTENSION[path.suffix.lower()]
