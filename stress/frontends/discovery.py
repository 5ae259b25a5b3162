"""Find the solutions in a folder, and say why each other source file is left out."""

import os
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from stress.frontends import modules
from stress.model.message import Message, one_line
from stress.model.results.result import Skipped
from stress.model.settings.options import Options
from stress.model.verdict import CheckError
from stress.model.words import both
from stress.problems.resolving import choosing
from stress.programs import languages
from stress.programs.languages.definition import Language
from stress.programs.languages.javascript import TYPESCRIPT

_SKIPPED_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
_SOURCES = {*languages.BY_EXTENSION, *languages.OTHER_EXTENSIONS, ".py3", ".pyw"}


def survey(
    folder: Path, options: Options, exclude: Sequence[str] = (), problem: str | None = None
) -> tuple[list[Path], list[Skipped]]:
    """The source files under the folder, in order: those to check, and the others."""
    solutions: list[Path] = []
    skipped: list[Skipped] = []
    for_another_problem = choosing.left_out(problem, options)
    for path in _files(folder, options.collection, _SOURCES):
        if exclude and _is_excluded(path, folder, exclude):
            left_out: Skipped | None = Skipped(str(path), Message("matches --exclude"))
        else:
            left_out = for_another_problem(path)
        left_out = left_out or _in_another_language(path, options)
        if left_out:
            skipped.append(left_out)
        else:
            solutions.append(path)
    late = _modules(solutions) | _not_for_the_command(folder, solutions, options.run)
    skipped += (Skipped(str(path), reason, notable=True) for path, reason in late.items())
    return [path for path in solutions if path not in late], skipped


def _modules(solutions: list[Path]) -> dict[Path, str]:
    siblings = defaultdict(list)
    for path in solutions:
        siblings[path.parent, path.suffix].append(path)
    users = {path: modules.user_of(path, siblings[path.parent, path.suffix]) for path in solutions}
    return {
        path: Message("is a module that {name} uses", name=one_line(user.name))
        for path, user in users.items()
        if user
    }


def _not_for_the_command(folder: Path, solutions: list[Path], run: str | None) -> dict[Path, str]:
    """The files that --run must skip, each with the reason.

    If the command is a known language's, it gets that language's files. Otherwise it gets the
    rest, which must all have one extension.
    """
    if run is None:
        return {}
    first_word = (run.split() or [""])[0]
    program = Path(first_word.strip("\"'")).stem
    taken = _choose_for_the_command(program, folder, solutions)
    reason = Message("is not in the language of {program}", program=program)
    return {path: reason for path in solutions if path not in taken}


def _choose_for_the_command(program: str, folder: Path, solutions: list[Path]) -> set[Path]:
    own = {each.source for each in languages.ALL.values() if _is_run_by(each, program)}
    known = {path: languages.find(path) for path in solutions}
    in_its_language = {path for path, found in known.items() if found and found.source in own}
    if in_its_language:
        return in_its_language
    others = {path for path, found in known.items() if not (own and found)}
    suffixes = {path.suffix.lower() for path in others}
    if len(suffixes) > 1:
        raise CheckError(
            "{folder} has {suffixes} files, and --run is one command; name the files,"
            " or leave the others out with --exclude",
            folder=folder,
            suffixes=both(sorted(suffixes)),
        )
    return others


def not_programs(folder: Path, options: Options) -> list[Skipped]:
    """Notebooks and posts that name a problem, for a folder that has nothing else."""
    files = _files(folder, options.collection, languages.NOT_PROGRAMS.keys())
    return [
        Skipped(str(path), languages.NOT_PROGRAMS[path.suffix.lower()], notable=True)
        for path in files
        if choosing.choose(path, options).problem
    ]


def _files(folder: Path, collection: str | None, suffixes: Container[str]) -> Iterator[Path]:
    collection_folder = Path(collection).resolve() if collection else None
    for parent, folders, files in os.walk(folder):
        here = Path(parent)
        is_an_environment = "pyvenv.cfg" in files or "conda-meta" in folders
        is_the_collection = collection_folder is not None and here.resolve() == collection_folder
        if here != folder and (is_an_environment or is_the_collection):
            folders.clear()
            continue
        folders[:] = sorted(filter(_is_entered, folders))
        yield from (here / name for name in sorted(files) if _is_listed(name, suffixes))


def _is_entered(folder: str) -> bool:
    return not folder.startswith(".") and folder not in _SKIPPED_FOLDERS


def _is_listed(file: str, suffixes: Container[str]) -> bool:
    stem, suffix = os.path.splitext(file)  # noqa: PTH122 (a Path for each file is slow)
    return suffix.lower() in suffixes and not file.startswith(".") and stem != "__init__"


def _in_another_language(path: Path, options: Options) -> Skipped | None:
    if options.run is not None:
        return None
    if not (own := languages.find(path)):
        return Skipped(str(path), languages.not_ours(path.suffix), notable=True)
    named = languages.find(path, options.language) or own
    if named.source != own.source and (own.name, named.name) != ("c", "c++"):
        return Skipped(str(path), Message("is not in {language}", language=named.name))
    return None


def _is_run_by(language: Language, program: str) -> bool:
    """Whether the program is the language's compiler or runtime, as python3.12 is Python's."""
    names = Path(language.version[0]).stem, Path(language.run[0]).stem
    return language is not TYPESCRIPT and program.rstrip("0123456789.") in [
        name.rstrip("0123456789.") for name in names
    ]


def _is_excluded(path: Path, folder: Path, exclude: Sequence[str]) -> bool:
    relative = path.relative_to(folder)
    levels = relative, *relative.parents[:-1]
    names = [name for at in levels for name in (at.name, at.as_posix(), (folder / at).as_posix())]
    globs = (glob.removeprefix("./").rstrip("/") for glob in exclude)
    return any(fnmatch(name, glob) for glob in globs for name in names)
