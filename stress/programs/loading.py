"""A source file, or any command, as a Program."""

import os
import shlex
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from stress.model.limits import Limits
from stress.model.message import Message, one_line
from stress.model.options import Options
from stress.model.verdict import CheckError
from stress.model.words import no_such_file
from stress.programs import fresh, languages, warm
from stress.programs.build import Source, build
from stress.programs.fresh import Fresh
from stress.programs.languages.definition import scaled
from stress.programs.processes import scratch
from stress.programs.processes.run import run
from stress.programs.processes.system import Launch
from stress.programs.program import Program, Recipe
from stress.storage import text
from stress.storage.cache import digest

_USUAL_MEGABYTES = 128, 4096  # Every runtime starts with these, so that need not be tried.

# A command may start any runtime, or even a compiler, and their time and memory are not its own.
_FOR_ANY_RUNTIME = (3, 2), (1, 1024)


def of_file(path: Path, stated: Limits, options: Options, edit: Callable[[str], str]) -> Program:
    """`stated` are the problem's limits. The edit is made to our copy."""
    by_name = languages.of_file(path, options.language)  # Say what a file is before it is read.
    code = edit(text.read(path) if options.edited is None else options.edited)
    language = languages.of_file(path, options.language, code)
    source = Source(one_line(path), code, language.name, is_edited=options.edited is not None)
    program = of_source(source, language.limits(stated, options))
    if language is not by_name:  # Its identity does not depend on whether PyPy is installed.
        same = unbuilt(replace(source, language_name=by_name.name), by_name.limits(stated, options))
        return replace(program, identity=same.identity)
    return program


def of_source(source: Source, limits: Limits) -> Program:
    build(source)
    _require_a_start(source, limits)
    return unbuilt(source, limits)


def unbuilt(source: Source, limits: Limits) -> Program:
    """It is built when it first runs."""
    texts = "".join([source.text, *(text for _, text in source.files)])
    plain = Program(
        limits=limits,
        identity=digest(texts, source.language_name, limits.nominal or limits, bool(source.flags)),
        fresh=Recipe(fresh.NAME, partial(Fresh.of_source, source, limits)),
        source=source,
    )
    runtime = source.language.warm
    if not runtime:
        return plain
    if reason := warm.refusal(runtime, source.text):
        return plain.slowed(reason)
    return replace(plain, fast=Recipe(runtime.name, partial(warm.Warm, source, limits)))


def _require_a_start(source: Source, limits: Limits) -> None:
    """A memory limit that the runtime alone passes says nothing about the program."""
    language = source.language
    if language.idle and not _USUAL_MEGABYTES[0] <= limits.megabytes <= _USUAL_MEGABYTES[1]:
        command, patient = source.command(language.idle, limits), replace(limits, seconds=60)
        outcome = run(Launch(command, scratch.environment()), scratch.folder(), patient)
        if outcome.status or outcome.fault:
            raise CheckError(
                Message(
                    "{language} cannot start with a memory limit of {megabytes:g} MB; give "
                    "another --memory-limit",
                    language=language.name,
                    megabytes=limits.megabytes,
                )
            )


def of_command(line: str, path: Path | None, stated: Limits, options: Options) -> Program:
    """`{}` in the command stands for the file, which otherwise comes last."""
    try:
        words = [word.strip('"') for word in shlex.split(line, posix=os.name == "posix")]
    except ValueError:
        raise CheckError(Message("--run: a quotation or an escape is not finished")) from None
    if path and not path.is_file():
        raise CheckError(no_such_file(path))
    program = words and shutil.which(words[0].replace("{}", str(path and path.absolute())))
    if not program:
        raise CheckError(
            Message("--run: no program called '{name}' was found", name="".join(words[:1]))
        )
    if path:
        words += [] if "{}" in line else ["{}"]
        words = [word.replace("{}", str(path.absolute())) for word in words]
    # The command runs in an empty folder, so the paths that it names must not be relative.
    paths = {word: Path(word).absolute() for word in words[1:] if word and os.path.exists(word)}  # noqa: PTH110
    command = [str(Path(program).absolute()), *(str(paths.get(word, word)) for word in words[1:])]
    stamps = [
        (file.stat().st_mtime_ns, file.stat().st_size) for file in (Path(program), *paths.values())
    ]
    limits = scaled(replace(stated, has_extra_time=True), options, *_FOR_ANY_RUNTIME)
    return Program(
        limits=limits,
        identity=digest(command, stamps, scaled(stated, options)),
        fresh=Recipe(fresh.NAME, partial(Fresh, Launch(command, {}), limits)),
    )
