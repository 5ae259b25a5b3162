"""The samples that oj, cph, Competitive Companion or SWEA save (docs/any-problem.md)."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import md5
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from stress.model import online_judges
from stress.model.input import Input, Stored, make_input
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message, one_line
from stress.model.settings.options import are_file_names
from stress.model.verdict import CheckError
from stress.problems.finding import folder, listing
from stress.problems.finding.parts import Facts, FixedFile, Parts, SavedSamples
from stress.programs import languages
from stress.programs.languages.code_search import find_in_code
from stress.programs.wiring import Files
from stress.storage import inputs, text

_SUFFIXES = ".prob", ".json", ".txt", ".md"


class Found(NamedTuple):
    """Where a solution's samples are saved."""

    path: Path
    is_shared: bool  # Whether the folder has other programs, which may be for other problems.


class _SavedTest(msgspec.Struct):
    input: str
    output: str = ""


class _Stream(msgspec.Struct, rename="camel"):
    file_name: str = ""


class _Problem(msgspec.Struct, rename="camel"):
    """A problem in the JSON that Competitive Companion sends and cph saves."""

    tests: list[_SavedTest]
    name: str = ""
    url: str = ""
    interactive: bool = False
    time_limit: Annotated[float, msgspec.Meta(ge=0, le=3_600_000)] | None = None
    memory_limit: Annotated[float, msgspec.Meta(ge=0, le=2**20)] | None = None
    input: _Stream | None = None
    output: _Stream | None = None


def is_a_file_of_them(path: Path) -> bool:
    """Whether this file's extension is one that saved samples have."""
    return path.suffix.lower() in _SUFFIXES


def beside(solution: Path) -> Found | None:
    """Find the samples that are saved beside a solution.

    cph's samples belong to one file, so they are tried first. The others belong to a whole folder.
    """
    here = listing.entries(solution.parent)
    if ".cph" in here and (saved := _saved_by_cph(solution, here[".cph"])):
        return Found(saved, False)
    found, programs = _in_the_folder(solution.parent, listing.stamp(solution.parent))
    if not (found and found.answer):
        return None
    path = found.file.path
    is_shared = bool(programs - {solution.stem.lower()})
    if path.parent != solution.parent:
        return Found(path.parent, is_shared)
    # If the solution itself writes output.txt, that file does not hold the right answers.
    return None if _name_in(solution, found.answer.name) else Found(path, is_shared)


def _saved_by_cph(solution: Path, cph_folder: Path) -> Path | None:
    own = re.compile(rf"\.{re.escape(listing.plain(solution.name))}_[0-9a-f]+\.prob")
    saved = [path for name, path in listing.entries(cph_folder).items() if own.fullmatch(name)]
    # cph names each by the MD5 of the solution's path, so a moved solution has several.
    digest = md5(os.fsencode(solution.absolute()), usedforsecurity=False).hexdigest()
    return max(saved, key=lambda path: (digest in path.name, path.stat().st_mtime_ns), default=None)


@lru_cache(maxsize=64)
def _in_the_folder(parent: Path, stamp: object) -> tuple[FixedFile | None, set[str]]:
    """One sample of a folder that has an answer, and the names of the programs there.

    It is cached, since a folder can hold thousands of programs. `stamp` is part of the cache key.
    """
    here, stored = listing.entries(parent), list[FixedFile]()
    for name in listing.SAMPLE_FOLDERS:
        with suppress(OSError):
            stored += folder.stored_in(here[name]) if name in here else []
    if any(map(folder.SWEA_INPUT.fullmatch, here)):
        files = folder.stored_in(parent)
        stored += (each for each in files if folder.SWEA_INPUT.fullmatch(each.file.path.name))
    sources = (path for path in here.values() if path.suffix.lower() in languages.BY_EXTENSION)
    return next((each for each in stored if each.answer), None), {e.stem.lower() for e in sources}


def _name_in(solution: Path, name: str) -> str:
    """This file name as the solution's code spells it, or "" if the code does not have it."""
    with suppress(CheckError):
        if language := languages.find(solution):
            quoted = rf"""(?i)["'](?:\./)?({re.escape(name)})["']"""
            found = find_in_code(quoted, text.read(solution), language.grammar, in_strings_too=True)
            return found[1] if found else ""
    return ""


def read(path: Path) -> Parts:
    """Read the samples in a file or a folder, and whatever it says about their problem."""
    if path.suffix.lower() in (".prob", ".json") and not path.is_dir():
        return _of_a_companion_file(path)
    if path.is_dir():
        stored = folder.stored_in(path)
    else:
        text.read(path, MAX_MEGABYTES * MB, may_be_empty=True)
        stored = [each for each in folder.stored_in(path.parent) if each.file.path == path]
    if not stored:
        raise CheckError("{path}: name an input.txt that has an output.txt beside it", path=path)
    stored.sort(key=lambda each: (len(each.file.path.name), each.file.path.name))
    saved = tuple(each.read_input(is_a_sample=True) for each in stored)
    return Parts(samples=SavedSamples(saved, path))


def likely_slips(samples: Iterable[Input]) -> Iterator[Message]:
    """A warning for each sample that may have been pasted with an extra blank line."""
    for each in samples:
        if any(re.match(r"[ \t]*\n\s*\S", text or "") for text in (each.text, each.answer)):
            yield Message(
                "{name} or its answer starts with a blank line; remove that if it is a slip",
                name=each.origin.name,
            )


def files_for(solution: Path, parts: Parts) -> Files | None:
    """The input file that the solution opens, if it reads SWEA's sample as SWEA's template does."""
    names = [each.file.path.name for each in parts.fixed]
    names += (each.origin.name for each in parts.samples.inputs)
    opened = (_name_in(solution, name) for name in names if folder.SWEA_INPUT.fullmatch(name))
    return next((Files(name) for name in opened if name), None)


def _of_a_companion_file(path: Path) -> Parts:
    try:
        problem = msgspec.json.decode(text.read(path, MAX_MEGABYTES * MB), type=_Problem)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise CheckError(
            "{path}: not a file of cph or Competitive Companion: {cause}",
            path=path,
            cause=str(error).replace("`$.", "`"),
        ) from None
    # An interactive problem's tests are dialogues, not inputs. cph also saves empty tests.
    tests = [] if problem.interactive else problem.tests
    saved = [
        make_input(
            inputs.as_typed(test.input.replace("\r\n", "\n")),
            Stored(Message("test {number}", number=number), is_a_sample=True),
            test.output.replace("\r\n", "\n") if test.output.strip() else None,
        )
        for number, test in enumerate(tests, 1)
        if test.input.strip() or test.output.strip()
    ]
    return Parts(facts=_facts(problem), samples=SavedSamples(tuple(saved), path))


def _facts(problem: _Problem) -> Facts:
    given = problem.input.file_name if problem.input else ""
    written = problem.output.file_name if problem.output else ""
    return Facts(
        title=one_line(problem.name),
        site=online_judges.at_address(problem.url),
        seconds=problem.time_limit / 1000 if problem.time_limit else None,
        megabytes=problem.memory_limit or None,
        is_interactive=problem.interactive,
        files=Files(given, written, is_strict=True) if are_file_names(given, written) else None,
    )
