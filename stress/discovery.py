"""Find solutions in a folder, and each one's problem, from their paths alone."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from oracle.variant_files import built_in
from stress.candidates.languages import BY_EXTENSION
from stress.verdict import CheckError

_SKIPPED_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
# A number by itself, as in BOJ_1697_숨바꼭질, and not part of a hash, a date or 11697.
_NUMBER = re.compile(r"(?<![0-9])(520[ _-]?b(?![a-z])|[0-9]{4,5})(?![0-9])", re.IGNORECASE)
# Years, and months with their day, name a time and not a problem.
_DATE = re.compile(r"20[12][0-9]|0[0-9]{3}")
# Numbers are only unique within a judge.
_JUDGES = {
    "poj": r"poj|pku",
    "codeforces": r"codeforces|(?<![a-z])cf(?![a-z])",
    "boj": r"boj|ba[ce]?e?k_?joon|백준|acmicpc",
    "other": r"leet_?code|swea|programmers|프로그래머스|jungol|정올|codeup|hdu|luogu",
}


def solutions(folder: Path, exclude: Sequence[str] = ()) -> Iterator[Path]:
    """Source files under the folder whose path mentions one of our problems, in order."""

    def kept(path: Path) -> bool:
        relative = path.relative_to(folder).as_posix()
        names = path.name, relative, path.as_posix()
        globs = (glob.removeprefix("./").rstrip("/") for glob in exclude)
        return not any(fnmatch(name, glob) for glob in globs for name in names)

    for parent, folders, files in os.walk(folder):
        here = Path(parent)
        if here != folder and ("pyvenv.cfg" in files or "conda-meta" in folders):
            folders.clear()
            continue
        visible = (name for name in folders if name[0] != "." and name not in _SKIPPED_FOLDERS)
        folders[:] = sorted(name for name in visible if kept(here / name))
        inherited = _named_by(here)
        for name in sorted(files):
            stem, suffix = os.path.splitext(name)  # noqa: PTH122 (a Path for each file is slow)
            if suffix.lower() in BY_EXTENSION and name[0] != "." and stem != "__init__":
                hopeful = inherited or _ours(stem)
                if hopeful and problems(here / name) and kept(here / name):
                    yield here / name


def problems(path: Path) -> list[str]:
    """Our problems that the path names. The innermost part that names any problem decides."""
    return _named_by(path.with_suffix(""))


def problem_of(path: Path) -> str:
    match problems(path):
        case [only]:
            return only
        case []:
            raise CheckError(f"{path}: the path names none of our problems; give --variant")
        case several:
            raise CheckError(f"{path}: the path names {' and '.join(several)}; give --variant")


def _named_by(path: Path) -> list[str]:
    parts = Path(os.path.abspath(path)).parts[::-1]  # noqa: PTH100 (links keep their own names)
    judges = (
        judge for part in parts for judge, words in _JUDGES.items() if re.search(words, part, re.I)
    )
    for part in parts:
        if any(not _DATE.fullmatch(number) for number in _NUMBER.findall(part)):
            names = _ours(part)
            judge = next(judges, None) if names else None
            return [name for name in names if _is_from(name, judge)]
    return []


def _ours(part: str) -> list[str]:
    numbers = (re.sub(r"[ _-]", "", number).upper().lstrip("0") for number in _NUMBER.findall(part))
    return [number for number in dict.fromkeys(numbers) if number in built_in()]


def _is_from(name: str, judge: str | None) -> bool:
    own = built_in()[name].title.split()[0].lower()
    return judge in (None, own)
