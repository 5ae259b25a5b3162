"""A file, a command or a function, with a generator and a reference, as a Target."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path

from stress.model.case import Case
from stress.model.limits import MAX_MEGABYTES, MB, Limits
from stress.model.message import Message, one_line
from stress.model.options import Options
from stress.model.problem import Problem
from stress.model.run import trimmed
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.model.words import clauses
from stress.problems.generated import cases, trials
from stress.problems.generated.generator import Generator
from stress.problems.generated.jury import Jury
from stress.problems.generated.parts import Fixed, Parts, of_folder
from stress.problems.generated.problem import Generated
from stress.problems.generated.supply import FixedInput, Supply
from stress.problems.target import Target, as_argument, program_arguments, program_of
from stress.programs import allowance, function_server, hash_seeds, identity, sanitizers
from stress.programs.processes import system
from stress.programs.program import Program
from stress.programs.solution import Function
from stress.programs.tool import Code, File, Role, Tool
from stress.storage import inputs, text
from stress.storage.cache import digest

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

    def load_program(seed: int) -> Program:
        path, function = (None, Function(what)) if callable(what) else (what, None)
        return hash_seeds.varied(program_of(path, parts.limits, options, function), seed)

    def load(seed: int) -> tuple[Problem, Program]:
        problem, program = _loaded(parts, options, seed, only, load_program)
        if all(_is_the_same(what, reference) for reference in parts.references):
            problem.weakness = Thin.OWN_REFERENCE
        return problem, program

    return Target(
        name=function_server.name_of(what) if callable(what) else str(what or options.run),
        problem_name=parts.name,
        options=options,
        load=load,
        path=what if isinstance(what, Path) else None,
        also_watched=tuple(parts.paths),
        replay=_replay(what, folder, options),
    )


def _is_the_same(what: Path | Callable[..., object] | None, reference: Code) -> bool:
    if isinstance(what, Path) and isinstance(reference, File):
        with suppress(CheckError):  # --run takes any file.
            return trimmed(text.read(what)) == trimmed(text.read(reference.path))
    return what == reference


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
    parts: Parts, options: Options, seed: int, only: str | None, load: Callable[[int], Program]
) -> tuple[Generated, Program]:
    limits = allowance.of_a_tool(parts.limits)
    supply = Supply([], [], options.mode, seed)
    # One given input may be among those with a stored answer.
    supply.fixed = [_fixed(each, limits) for each in parts.fixed if only is None or each.answer]
    if only is None:
        supply.generators = [_generator(each, options, limits) for each in parts.generators]
        if parts.has_no_input:
            supply.fixed = [FixedInput(Message("that is empty"), "", is_a_sample=True)]
    jury = _jury(parts, options, limits, supply.stored_answers)
    # A failure that another generator made may not be a valid input any more.
    name = digest(parts.name, [_identity(each.tool.program) for each in supply.generators])
    is_theirs = parts.is_guessed and not options.generator
    problem = Generated(parts.name, name, parts.limits, supply, jury, parts.is_guessed, is_theirs)
    with ExitStack() as on_failure:
        on_failure.callback(problem.close)
        needed = [
            *jury.references,
            None if jury.validates_only_failures else jury.validator,
            jury.checker,
        ]
        with ThreadPoolExecutor(options.jobs or system.cores()) as threads:
            probes = [threads.submit(copy_context().run, each.probed) for each in supply.generators]
            program = threads.submit(copy_context().run, load, seed)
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
        problem.only = problem.jury.answered(cases.as_input(cases.key_of(only), only))
        if (doubt := problem.only.doubt) and doubt.is_invalid:
            raise CheckError(doubt.as_an_error())
        return
    trials.require_output(problem.jury, problem.supply)
    problem.weakness = trials.of_the_checker(problem.jury, problem.edge_cases)


def _jury(parts: Parts, options: Options, limits: Limits, stored: dict[Case, str]) -> Jury:
    def tools(role: Role, origins: Iterable[Code | None]) -> list[Tool]:
        made = (Tool.of(role, origin, limits) for origin in origins if origin)
        return [tool.without_fast_engine() if options.engine == "fresh" else tool for tool in made]

    references = tools(Role.REFERENCE, parts.references)
    spares = tools(Role.REFERENCE, parts.spare_references)
    is_accepted = parts.is_guessed and not options.reference
    return Jury(
        references=references,
        spare_references=spares,
        second_builds={
            tool.name: replace(
                tool, program=sanitizers.unbuilt(tool.program.source, limits, goes_on=True)
            )
            for tool in (*references, *spares)
            if tool.program.source and tool.program.is_c_or_cpp
        },
        validator=next(iter(tools(Role.VALIDATOR, [parts.validator])), None),
        checker=next(iter(tools(Role.CHECKER, [parts.checker])), None),
        tolerance=options.tolerance,
        validates_only_failures=parts.is_guessed and not (options.generator or options.validator),
        accepted_seconds=parts.limits.seconds if is_accepted else None,
        stored_answers=stored,
    )


def _generator(origin: Code, options: Options, limits: Limits) -> Generator:
    generator = Generator.of(origin, limits)
    return (
        replace(generator, tool=generator.tool.without_fast_engine())
        if options.engine == "fresh"
        else generator
    )


def _fixed(fixed: Fixed, limits: Limits) -> FixedInput:
    def read(path: Path) -> str:
        return inputs.read(str(path), MAX_MEGABYTES * MB)

    path = fixed.file.path
    content = (
        Tool.of(Role.GENERATOR, fixed.file, limits).without_fast_engine()
        if fixed.is_a_program
        else read(path)
    )
    answer = read(fixed.answer) if fixed.answer else None
    return FixedInput(one_line(path.name), content, answer, fixed.is_a_sample)


def _identity(program: Program) -> str:
    limits = identity.Digested(program.limits.seconds, program.limits.megabytes)
    return identity.of_source(program.source, limits) if program.source else program.identity
