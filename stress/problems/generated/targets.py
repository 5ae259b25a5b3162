"""A file, a command or a function, with a generator and a reference, as a Target."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import replace
from itertools import islice
from math import inf
from pathlib import Path

from stress.explain import sanitizers
from stress.model.case import Case
from stress.model.limits import MB, Limits
from stress.model.message import Message, joined, one_line
from stress.model.options import Options
from stress.model.problem import Problem
from stress.model.tally import Dropped
from stress.model.verdict import CheckError
from stress.model.words import clauses
from stress.problems.generated import cases
from stress.problems.generated.generator import Generator
from stress.problems.generated.jury import Jury
from stress.problems.generated.parts import Fixed, Parts, of_folder
from stress.problems.generated.problem import Generated
from stress.problems.generated.supply import FixedInput, Supply
from stress.problems.generated.tool import MAX_MEGABYTES, Origin, Tool, generous
from stress.problems.target import Target, as_argument, program_arguments, program_of
from stress.programs import function_server, languages
from stress.programs.languages.python import PYTHON
from stress.programs.processes import system
from stress.programs.program import Program
from stress.storage import inputs
from stress.storage.cache import digest

_CHECKER_TRIALS = 8
_LEAST_FOR_A_RUNTIME = 64  # Megabytes, before the language's extra.


def of(
    what: Path | Callable[..., object] | None,
    folder: Path | None,
    options: Options,
    is_guessed: bool = False,
) -> Target:
    """With no `what`, it is the command of --run by itself."""
    for name in "max", "case", "checkpoint":
        if getattr(options, name) is not None:
            refusal = Message("--{option} is for hide-and-seek problems only", option=name)
            advice = Message("give the input with --input") if name == "case" else ""
            raise CheckError(clauses([refusal, advice]))
    if callable(options.validator) or callable(options.checker):
        raise CheckError(Message("a validator or a checker must be a file"))
    parts = (of_folder(folder) if folder else Parts()).with_options(options)
    parts = replace(parts, is_guessed=is_guessed)
    if lack := parts.lack(options):
        raise CheckError(
            Message(
                "{problem} {lack}; give {option}",
                problem=folder or Message("the problem"),
                lack=lack.what,
                option=lack.option,
            )
        )
    only = inputs.read(options.input, MAX_MEGABYTES * MB) if options.input else None

    def load_program() -> Program:
        if not callable(what):
            return program_of(what, _with_room(parts.limits, what, options), options)
        from stress.programs import function  # Files need not wait for cloudpickle.

        limits = PYTHON.limits(parts.limits, options)
        return function.of_pickled(function.by_value(what), function_server.call, limits)

    return Target(
        name=function_server.name_of(what) if callable(what) else str(what or options.run),
        problem_name=parts.name,
        options=options,
        load=lambda seed: _loaded(parts, options, seed, only, load_program),
        path=what if isinstance(what, Path) else None,
        also_watched=tuple(parts.paths),
        replay=_replay(what, folder, options),
    )


def _with_room(stated: Limits, path: Path | None, options: Options) -> Limits:
    """Some problems allow 4 MB, which a runtime passes by itself."""
    language = languages.find(path, options.language) if path else None
    if language and language.idle:
        return replace(stated, megabytes=max(stated.megabytes, _LEAST_FOR_A_RUNTIME))
    return stated


def _replay(what: object, folder: Path | None, options: Options) -> tuple[str, ...]:
    if any(map(callable, [what, *options.reference])):
        return ()
    words = [as_argument(what)] if isinstance(what, Path) else []
    named = [("problem", folder), *(("reference", each) for each in options.reference)]
    named += ((name, getattr(options, name)) for name in ("validator", "checker", "tolerance"))
    for name, value in named:
        if value is not None:
            words += f"--{name}", str(value)
    return *words, *program_arguments(options)


def _loaded(
    parts: Parts, options: Options, seed: int, only: str | None, load: Callable[[], Program]
) -> tuple[Problem, Program]:
    limits = generous(parts.limits)
    supply = Supply([], [], options.mode, seed)
    if only is None:
        supply.generators = [_generator(each, options, limits) for each in parts.generators]
        supply.fixed = [_fixed(each, limits) for each in parts.fixed]
        if parts.has_no_input:
            supply.fixed = [FixedInput(Message("that is empty"), "", is_a_sample=True)]
    jury = _jury(parts, options, limits, supply.stored_answers)
    # A failure that another generator made may not be a valid input any more.
    identity = digest(parts.name, [each.tool.program.identity for each in supply.generators])
    problem = Generated(parts.name, identity, parts.limits, supply, jury, parts.is_guessed)
    with ExitStack() as on_failure:
        on_failure.callback(problem.close)
        needed = [*jury.references, None if parts.is_guessed else jury.validator, jury.checker]
        with ThreadPoolExecutor(options.jobs or system.cores()) as threads:
            probes = [threads.submit(copy_context().run, each.probed) for each in supply.generators]
            program = threads.submit(copy_context().run, load)
            builds = [threads.submit(copy_context().run, tool.build) for tool in needed if tool]
            supply.generators = [probe.result() for probe in probes]
            for build in builds:
                build.result()
        _prepare(problem, options, only)
        loaded = problem, program.result()
        on_failure.pop_all()
    return loaded


def _prepare(problem: Generated, options: Options, only: str | None) -> None:
    for generator in problem.supply.generators if options.mode == "exhaustive" else ():
        if not generator.is_steered:
            why = generator.why_unsteered
            raise CheckError(
                Message("--mode exhaustive cannot walk {tool}: {why}", tool=generator.tool, why=why)
            )
    if only is not None:
        answered = problem.jury.answered(cases.as_input(cases.key_of(only), only))
        if isinstance(answered, Dropped):
            raise CheckError(answered.as_an_error())
        problem.only = answered
    elif problem.jury.checker:  # It is not asked while the outputs are equal.
        refusal = None
        for given in islice(problem.edge_cases(), _CHECKER_TRIALS):
            if not (refusal := problem.jury.checkers_refusal(given)):
                break
        if refusal:
            raise CheckError(joined("", [refusal]))


def _jury(parts: Parts, options: Options, limits: Limits, stored: dict[Case, str]) -> Jury:
    def tools(role: str, origins: Iterable[Origin | None]) -> list[Tool]:
        made = (Tool.of(role, origin, limits) for origin in origins if origin)
        return [tool.slowed() if options.engine == "fresh" else tool for tool in made]

    references, checked = tools("reference", parts.references), None
    if sanitizers.suit(first := references[0].program):
        checked = replace(references[0], program=sanitizers.unbuilt(first, limits))
    return Jury(
        references=references,
        spare_references=tools("reference", parts.spare_references),
        sanitized_reference=checked,
        validator=next(iter(tools("validator", [parts.validator])), None),
        checker=next(iter(tools("checker", [parts.checker])), None),
        tolerance=options.tolerance,
        validates_only_failures=parts.is_guessed,
        accepted_seconds=parts.limits.seconds if parts.is_guessed else inf,
        stored_answers=stored,
    )


def _generator(origin: Origin, options: Options, limits: Limits) -> Generator:
    generator = Generator.of(origin, limits)
    return (
        replace(generator, tool=generator.tool.slowed()) if options.engine == "fresh" else generator
    )


def _fixed(fixed: Fixed, limits: Limits) -> FixedInput:
    def read(path: Path) -> str:
        return inputs.read(str(path), MAX_MEGABYTES * MB)

    path = fixed.file.path
    content = (
        Tool.of("generator", fixed.file, limits).slowed() if fixed.is_a_program else read(path)
    )
    answer = read(fixed.answer) if fixed.answer else None
    return FixedInput(one_line(path.name), content, answer, fixed.is_a_sample)
