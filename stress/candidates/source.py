"""A source file, or any command, as a candidate."""

import os
import shlex
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from oracle.variant import Variant
from stress import text
from stress.cache import digest
from stress.candidates import languages, sanitizer, session, warm
from stress.candidates.build import Source, build
from stress.candidates.fresh import Fresh
from stress.candidates.interface import Candidate, Cost
from stress.candidates.processes import scratch
from stress.candidates.processes.run import run
from stress.candidates.processes.watchdog import Limits
from stress.candidates.rows.engine import Rows
from stress.options import Options
from stress.verdict import CheckError

FRESH = "a fresh process for each pair"
_USUAL_MEGABYTES = 128, 4096  # Every runtime starts with these, so that need not be tried.


def of_file(path: Path, variant: Variant, options: Options) -> Candidate:
    program = text.read(path)
    language = languages.named(options.language) if options.language else languages.of_file(path)
    source = Source(str(path), program, language.name)
    limits = language.limits(variant, options)
    build(source)
    _require_a_start(source, limits)
    if options.sanitize and language.sanitizers:
        source, limits = sanitizer.instrumented(source, variant, options)
    plain = Candidate(
        variant=variant,
        limits=limits,
        identity=digest(program, language.name, limits, source.sanitize),
        reference=partial(Fresh.of_source, source, variant, limits),
        engine=FRESH,
        source=source,
    )
    if options.engine == "fresh" or options.case or source.sanitize:
        return plain
    if language is languages.PYTHON and variant.asks != "path":
        return _with_rows(plain, source)
    if kind := warm.KINDS.get(language.name):
        if objection := kind.objection(source):
            return replace(plain, fallback=objection)
        return replace(plain, fast=partial(warm.Warm, source, variant, limits), engine=kind.name)
    return plain


def _require_a_start(source: Source, limits: Limits) -> None:
    """A memory limit that the runtime alone passes says nothing about the program."""
    language = source.language
    if language.idle and not _USUAL_MEGABYTES[0] <= limits.megabytes <= _USUAL_MEGABYTES[1]:
        command, patient = source.command(language.idle, limits), replace(limits, seconds=60)
        ended = run(command, scratch.folder(), scratch.environment(), patient)
        if ended.status or ended.breach:
            raise CheckError(
                f"{language.name} cannot start with a memory limit of {limits.megabytes:g} MB; "
                "give another --memory-limit"
            )


def _with_rows(plain: Candidate, source: Source) -> Candidate:
    rows = partial(Rows, source, plain.limits)
    trial = rows()
    if objection := trial.objection(plain.variant):
        trial.close()
        return replace(plain, fallback=objection)
    candidate = replace(plain, fast=rows, engine="whole rows", cost=Cost.UP_TO_A_SEARCH)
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
        variant=variant,
        limits=limits,
        identity=digest(command, stamps, limits),
        reference=partial(Fresh, command, variant, limits),
        engine=FRESH,
    )
