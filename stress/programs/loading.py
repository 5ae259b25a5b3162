"""Turn a Solution into a Program."""

import os
import shlex
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from stress.model.limits import Limits
from stress.model.message import Message, one_line
from stress.model.verdict import CheckError
from stress.model.words import no_such_file
from stress.programs import allowance, identity, languages, sanitizers
from stress.programs.builds import packages
from stress.programs.builds.build import SourceCode, build
from stress.programs.builds.local_file import with_stdin_for_files
from stress.programs.engine import Recipe
from stress.programs.engines import fresh, hash_seeds, warm
from stress.programs.engines.fresh import Fresh
from stress.programs.languages import include_path
from stress.programs.languages.definition import Extra
from stress.programs.languages.python import PYTHON
from stress.programs.processes import scratch
from stress.programs.processes.run import run
from stress.programs.processes.system import Launch
from stress.programs.program import Program
from stress.programs.solution import Function, Solution
from stress.storage import text

_USUAL_MEGABYTES = 128, 4096  # Every runtime can start with a memory limit in this range.


def load(solution: Solution, stated: Limits) -> Program:
    """Build a solution, and choose its engines. `stated` are the problem's limits."""
    if solution.function:
        limits = allowance.of_a_solution(stated, solution, PYTHON.extra)
        digested = identity.of_limits(stated, solution, PYTHON.extra)
        return of_function(solution.function, limits, digested)
    if solution.run is not None or solution.path is None:
        return _load_command(solution.run or "", solution, stated)
    return _load_file(solution.path, solution, stated)


def source_of(path: Path, solution: Solution) -> SourceCode:
    languages.of_file(path, solution.language)  # Refuse an unknown kind of file before reading it.
    code = solution.edited
    if code is None:
        code = solution.as_read or text.read(path)
    if solution.stdin_for_files:
        code = with_stdin_for_files(code)
    language = languages.of_file(path, solution.language, code)
    source = SourceCode(one_line(path), code, language.name, included=include_path.digest(code))
    is_edited = solution.edited is not None
    return replace(source, is_edited=is_edited, wiring=solution.wiring, entry=solution.entry)


def unbuilt(source: SourceCode, limits: Limits) -> Program:
    """A Program for the source. It is built when it first runs."""
    engine = Recipe(fresh.NAME, partial(Fresh.of_source, source, limits))
    plain = Program(limits=limits, fresh=engine, source=source)
    if not source.language.warm:
        return plain
    if reason := warm.refusal(source):
        return plain.without_fast_engine(reason)
    return replace(plain, fast=warm.recipe(source, limits))


def _load_file(path: Path, solution: Solution, stated: Limits) -> Program:
    source = packages.as_on_the_judge(source_of(path, solution), stated)
    limits = allowance.of_a_solution(stated, solution, source.language.extra)
    build(source)
    _require_that_the_runtime_starts(source, limits)
    program = unbuilt(source, limits)
    # The identity does not depend on whether PyPy is installed.
    by_name = languages.of_file(path, solution.language)
    named = replace(source, language_name=by_name.name)
    extra = by_name.extra
    if solution.sanitize and program.is_c_or_cpp:
        extra = allowance.FOR_SANITIZERS
        program = sanitizers.built(source, allowance.of_a_solution(stated, solution, extra))
        named = program.source or source
    return replace(
        program,
        identity=identity.of_source(named, identity.of_limits(stated, solution, extra)),
        may_use_sets=source.language is PYTHON and hash_seeds.text_may_use_sets(source.text),
    )


def _require_that_the_runtime_starts(source: SourceCode, limits: Limits) -> None:
    """Refuse a memory limit that is too small or too large for the runtime itself."""
    language = source.language
    if language.idle and not _USUAL_MEGABYTES[0] <= limits.megabytes <= _USUAL_MEGABYTES[1]:
        command = source.command(language.idle, limits)
        patient = replace(limits, seconds=60)
        idle = run(Launch(command, scratch.environment()), scratch.folder(), patient)
        if idle.status or idle.fault:
            raise CheckError(
                "{language} cannot start with a memory limit of {megabytes:g} MB; give "
                "another --memory-limit",
                language=language.name,
                megabytes=limits.megabytes,
            )


def of_function(
    what: Function, limits: Limits, digested: identity.Digested | None = None
) -> Program:
    from stress.programs.engines import function_calls  # cloudpickle is slow to import.

    pickled, codes = function_calls.pickled(what)
    start = partial(function_calls.Calls, pickled, what.caller, limits)
    digested = digested or identity.Digested(limits.seconds, limits.megabytes)
    return Program(
        limits=limits,
        fresh=Recipe(Message("function calls"), start),
        # A bundled solver keeps its identity when its code changes.
        identity=identity.of_function(what.bundled_name or pickled, digested),
        may_use_sets=any(map(hash_seeds.may_use_sets, codes)),
    )


def words_of(line: str) -> list[str]:
    """Split a command line as this system's shell would."""
    return [word.strip('"') for word in shlex.split(line, posix=os.name == "posix")]


def _split_command(line: str, path: Path | None) -> list[str]:
    """The words of `--run`, with the program that was found first.

    The file goes in place of `{}`, or else at the end.
    """
    try:
        words = words_of(line)
    except ValueError:
        raise CheckError("--run: a quotation or an escape is not finished") from None
    if path and not path.is_file():
        raise CheckError(no_such_file(path))
    name = words[0] if words else ""
    if path:
        if words and "{}" not in line:
            words.append("{}")
        words = [word.replace("{}", str(path.absolute())) for word in words]
    program = shutil.which(words[0]) if words else None
    if not program:
        raise CheckError("--run: no program called '{name}' was found", name=name)
    return [program, *words[1:]]


def _load_command(line: str, solution: Solution, stated: Limits) -> Program:
    """The Program for `--run`."""
    program, *arguments = _split_command(line, solution.path)
    # The command runs in an empty folder, so the paths that it names must not be relative.
    paths = {word: Path(word).absolute() for word in arguments if os.path.exists(word)}  # noqa: PTH110
    command = [str(Path(program).absolute())]
    command += [str(paths.get(word, word)) for word in arguments]
    limits = allowance.of_a_solution(stated, solution, allowance.FOR_A_COMMAND)
    digested = identity.of_limits(stated, solution, Extra())
    launch = Launch(command, {}, wiring=solution.wiring)
    return Program(
        limits=limits,
        fresh=Recipe(fresh.NAME, partial(Fresh, launch, limits, str)),
        identity=identity.of_command(command, [Path(program), *paths.values()], digested),
    )
