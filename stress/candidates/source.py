"""A source file, or any command, as a candidate."""

import os
import shlex
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from oracle.variant import Variant
from stress import text
from stress.cache import digest
from stress.candidates import languages, sanitizer, session, warm
from stress.candidates.build import Source, build
from stress.candidates.fresh import Fresh
from stress.candidates.interface import Candidate, Cost, Engine
from stress.candidates.rows.engine import Rows
from stress.options import Options
from stress.verdict import CheckError

FRESH = "a fresh process for each pair"


def of_file(path: Path, variant: Variant, options: Options) -> Candidate:
    program = text.read(path)
    language = languages.named(options.language) if options.language else languages.of_file(path)
    source = Source(str(path), program, language.name)
    limits = language.limits(variant, options)
    build(source)
    if options.sanitize and language.sanitizers:
        source, limits = sanitizer.instrumented(source, variant, options)
    fast: list[Callable[[], Engine]] = []
    engine, fallback, trial = FRESH, "", None
    if options.engine == "auto" and not options.case and not source.sanitize:
        kind = warm.KINDS.get(language.name)
        if kind and not (fallback := kind.objection(source)):
            fast, engine = [partial(warm.Warm, source, variant, limits)], kind.name
        if language is languages.PYTHON and variant.asks != "path":
            trial = Rows(source, limits)
            if fallback := trial.objection(variant):
                trial.close()
                trial = None
            else:
                fast, engine = [partial(Rows, source, limits), *fast], "whole rows"
    candidate = Candidate(
        name=str(path),
        variant=variant,
        limits=limits,
        identity=digest(program, language.name, limits, source.sanitize),
        reference=partial(Fresh.of_source, source, variant, limits),
        fast=tuple(fast),
        engine=engine,
        fallback=fallback,
        cost=Cost.UP_TO_A_SEARCH if trial else Cost.PER_PAIR,
        source=source,
    )
    if trial:
        session.donate(candidate, trial)
    return candidate


def of_command(line: str, path: Path | None, variant: Variant, options: Options) -> Candidate:
    """`{}` in the command stands for the file, which otherwise comes last."""
    try:
        words = [word.strip('"') for word in shlex.split(line, posix=os.name == "posix")]
    except ValueError as error:
        raise CheckError(f"--run: {str(error).lower()}") from None
    if path and not path.is_file():
        raise CheckError(f"{path}: no such file")
    program = words and shutil.which(words[0].replace("{}", str(path and path.absolute())))
    if not program:
        raise CheckError(f"--run: no program called '{''.join(words[:1])}' was found")
    if path:
        words += [] if "{}" in line else ["{}"]
        words = [word.replace("{}", str(path.absolute())) for word in words]
    # The command runs in an empty folder, so the paths that it names must not be relative.
    paths = {word: Path(word).absolute() for word in words[1:] if word and os.path.exists(word)}  # noqa: PTH110
    command = [str(Path(program).absolute()), *(str(paths.get(word, word)) for word in words[1:])]
    stamps = [
        (file.stat().st_mtime_ns, file.stat().st_size) for file in (Path(program), *paths.values())
    ]
    limits = languages.limits(variant, options)
    return Candidate(
        name=str(path or line),
        variant=variant,
        limits=limits,
        identity=digest(command, stamps, limits),
        reference=partial(Fresh, command, variant, limits),
        engine=FRESH,
    )
