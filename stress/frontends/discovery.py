"""Find the solutions in a folder, and say why each other source file is left out."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from stress.model.result import Skipped
from stress.problems.hide_and_seek.recognise import recognise
from stress.programs.languages import BY_EXTENSION

_SKIPPED_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
_OTHER_LANGUAGES = """ada adb aheui asm awk bas clj cob cr cs d dart erl ex exs f90 fs groovy gs hs
    jl kts lisp lua m ml mjs mm nim pas php pl pp py3 pyw r rb rkt scala scm sh swift tcl ts vb
    zig"""
_SOURCES = {*BY_EXTENSION, *(f".{extension}" for extension in _OTHER_LANGUAGES.split())}


def survey(
    folder: Path, exclude: Sequence[str] = (), variant: str | None = None
) -> tuple[list[Path], list[Skipped]]:
    """The source files under the folder, in order: those to check, and the others."""
    solutions, skipped = [], []
    for path in _sources(folder):
        if left_out := _left_out(path, folder, exclude, variant):
            skipped.append(left_out)
        else:
            solutions.append(path)
    return solutions, skipped


def every_source(folder: Path, exclude: Sequence[str]) -> tuple[list[Path], list[Skipped]]:
    """As `survey`, where all the files are for one problem."""
    solutions, skipped = [], []
    for path in _sources(folder):
        if _is_excluded(path, folder, exclude):
            skipped.append(Skipped(str(path), "matches --exclude"))
        elif left_out := _in_another_language(path):
            skipped.append(left_out)
        else:
            solutions.append(path)
    return solutions, skipped


def _sources(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        here = Path(parent)
        if here != folder and ("pyvenv.cfg" in files or "conda-meta" in folders):
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _SKIPPED_FOLDERS)
        for name in sorted(files):
            stem, suffix = os.path.splitext(name)  # noqa: PTH122 (a Path for each file is slow)
            if suffix.lower() in _SOURCES and name[0] != "." and stem != "__init__":
                yield here / name


def _left_out(
    path: Path, folder: Path, exclude: Sequence[str], variant: str | None
) -> Skipped | None:
    if exclude and _is_excluded(path, folder, exclude):
        return Skipped(str(path), "matches --exclude")
    names, doubt = recognise(path, variant)
    if not names:
        return Skipped(str(path), doubt or "names none of our problems", notable=bool(doubt))
    if variant and variant not in names:
        return Skipped(str(path), f"is not for {variant}")
    return _in_another_language(path)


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
