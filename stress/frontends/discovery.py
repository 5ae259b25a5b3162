"""Find the solutions in a folder, and say why each other source file is left out."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from stress.frontends import targets
from stress.model.options import Options
from stress.model.result import Skipped
from stress.problems.hide_and_seek import variants
from stress.problems.hide_and_seek.recognise import recognise
from stress.programs.languages import BY_EXTENSION

_SKIPPED_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
_OTHER_LANGUAGES = """ada adb aheui asm awk bas clj cob cr cs d dart erl ex exs f90 fs groovy gs hs
    jl kts lisp lua m ml mjs mm nim pas php pl pp py3 pyw r rb rkt scala scm sh swift tcl ts vb
    zig"""
_SOURCES = {*BY_EXTENSION, *(f".{extension}" for extension in _OTHER_LANGUAGES.split())}


def survey(
    folder: Path, options: Options, exclude: Sequence[str] = (), problem: str | None = None
) -> tuple[list[Path], list[Skipped]]:
    """The source files under the folder, in order: those to check, and the others."""
    solutions, skipped = [], []
    is_for_all = targets.is_generated(problem, options)
    variant = variants.named(problem).name if problem and not is_for_all else None
    for path in _sources(folder, options.collection):
        if exclude and _is_excluded(path, folder, exclude):
            left_out: Skipped | None = Skipped(str(path), "matches --exclude")
        elif is_for_all:
            left_out = _for_another_number(path, problem, options)
        else:
            left_out = _for_another_variant(path, variant) if variant else _for_none(path, options)
        if left_out := left_out or _in_another_language(path):
            skipped.append(left_out)
        else:
            solutions.append(path)
    return solutions, skipped


def _sources(folder: Path, collection: str | None) -> Iterator[Path]:
    theirs = collection and Path(collection).resolve()
    for parent, folders, files in os.walk(folder):
        here = Path(parent)
        is_foreign = "pyvenv.cfg" in files or "conda-meta" in folders
        if here != folder and (is_foreign or (theirs and here.resolve() == theirs)):
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _SKIPPED_FOLDERS)
        for name in sorted(files):
            stem, suffix = os.path.splitext(name)  # noqa: PTH122 (a Path for each file is slow)
            if suffix.lower() in _SOURCES and name[0] != "." and stem != "__init__":
                yield here / name


def _for_none(path: Path, options: Options) -> Skipped | None:
    choice = targets.choose(path, options)
    if choice.problem or choice.is_ambiguous:  # That is an error, and is reported as one.
        return None
    return Skipped(str(path), choice.reason, choice.is_notable)


def _for_another_variant(path: Path, variant: str) -> Skipped | None:
    names, doubt = recognise(path, variant)
    if variant in names:
        return None
    return Skipped(str(path), doubt or f"is not for {variant}", notable=bool(doubt))


def _for_another_number(path: Path, problem: str | None, options: Options) -> Skipped | None:
    """A problem that is given by its number in the collection picks out its own files."""
    if not (options.collection and problem and problem.isdigit()):
        return None
    chosen = targets.choose(path, options).problem
    return (
        None
        if chosen and Path(chosen).name == problem
        else Skipped(str(path), f"is not for {problem}")
    )


def _in_another_language(path: Path) -> Skipped | None:
    if path.suffix.lower() not in BY_EXTENSION:
        reason = f"{path.suffix} is not one of our languages; name the file, with --run"
        return Skipped(str(path), reason, notable=True)
    return None


def _is_excluded(path: Path, folder: Path, exclude: Sequence[str]) -> bool:
    relative = path.relative_to(folder)
    levels = relative, *relative.parents[:-1]
    names = [name for at in levels for name in (at.name, at.as_posix(), (folder / at).as_posix())]
    globs = (glob.removeprefix("./").rstrip("/") for glob in exclude)
    return any(fnmatch(name, glob) for glob in globs for name in names)
