"""Put a problem together from its files. Each source and each judge is wired in here."""

from collections.abc import Callable
from concurrent.futures import Executor, wait
from contextlib import ExitStack
from dataclasses import replace

from stress.inputs import old_history_name
from stress.inputs.fixed import READY, Fixed, Printer, Stored
from stress.inputs.generator import Generator
from stress.inputs.generators import Generators
from stress.inputs.shapes import small
from stress.inputs.shapes.planning import Planner
from stress.inputs.source import Source
from stress.inputs.usual import Usual
from stress.judges import trials
from stress.judges.compare import Comparison
from stress.judges.judge import Judge
from stress.judges.references import References
from stress.judges.validator import Validated
from stress.judges.vote import Panel
from stress.model.input import Input, of_text
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.message import Message, one_line
from stress.model.options import Options
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.problems.parts import FixedFile, Parts
from stress.problems.problem import Problem
from stress.problems.texts import Texts
from stress.programs import allowance, sanitizers
from stress.programs.languages.python import PYTHON
from stress.programs.solution import Solution
from stress.programs.tool import Code, File, Role, Tool, close_all
from stress.storage import inputs, text
from stress.storage.cache import digest


def load(parts: Parts, options: Options, meanwhile: Executor, weakness: Thin | None) -> Problem:
    """`weakness` is why no pass will say much, if the caller knows of a reason."""
    is_searched = not options.input or options.repair
    codes, limits = parts.generators if is_searched else (), allowance.of_a_tool(parts.limits)
    tools: list[Tool] = []

    def used(tool: Tool) -> Tool:
        tools.append(tool := tool.without_fast_engine() if options.engine == "fresh" else tool)
        return tool

    def tool_of(role: Role, code: Code) -> Tool:
        return used(Tool.of(role, code, limits))

    def probed(generator: Generator) -> Generator:
        generator = replace(generator, tool=used(generator.tool)).probed()
        tools.append(generator.tool)
        if options.mode == "exhaustive" and not generator.is_steered:
            tool, why = generator.tool, generator.why_unsteered
            raise CheckError("--mode exhaustive cannot walk {tool}: {why}", tool=tool, why=why)
        return generator

    with ExitStack() as on_failure:
        on_failure.callback(close_all, tools)
        unprobed = [Generator.of(code, limits) for code in codes]
        fixed = [_fixed(each, tool_of) for each in parts.fixed if is_searched or each.answer]
        if options.input:  # It may be among those with a stored answer.
            fixed = [next(READY.make([each])) if each.answer else each for each in fixed]
        panel = _panel(parts, tool_of)
        tools += panel.second_builds.values()
        validator = tool_of(Role.VALIDATOR, parts.validator) if parts.validator else None
        needed = [*panel.references, panel.comparison.checker]
        needed.append(None if parts.validates_only_failures else validator)
        probes = [meanwhile.submit(probed, generator) for generator in unprobed]
        builds = [meanwhile.submit(tool.build) for tool in needed if tool]
        wait(probes)  # So that none starts a process after the others have been closed.
        generators = [probe.result() for probe in probes]
        for build in builds:
            build.result()

        if parts.has_no_input:
            fixed = [of_text("", Stored(Message("that is empty"), is_a_sample=True))]
        fixed.sort(key=lambda each: not each.origin.is_a_sample)
        samples = [each for each in fixed if isinstance(each, Input) and each.origin.is_a_sample]
        are_the_users = parts.has_the_users_generators
        usual = Usual(samples, [Generators(generators, are_the_users)] if generators else [])

        planner, backwards = None, []
        if validator and not parts.has_no_input:
            planner = Planner.of(validator, panel.references[0], usual, generators, used)
            if is_searched and not any(each.is_steered for each in generators):
                backwards = list(small.generators(planner))
        makers: list[Source] = []
        if generators or backwards:
            makers.append(Generators([*generators, *backwards], are_the_users))
        elif not (fixed or options.input):
            raise CheckError("no input could be made from {tool}; give --generator", tool=validator)
        # A stored answer tests the reference, so it is first. Other fixed inputs can be large.
        tests = [each for each in fixed if each.origin.is_a_sample or each.answer is not None]
        sources = [Fixed(tests), *makers, Fixed([each for each in fixed if each not in tests])]

        source = panel.references[0].program.source
        extra = (source.language if source else PYTHON).extra
        on_the_judge = allowance.of_a_solution(parts.limits, Solution(), extra)
        judge: Judge = References(panel, usual, validator, on_the_judge, parts.accepted_seconds)
        if validator:
            judge = Validated(judge, validator, usual, parts.validates_only_failures)

        if is_searched:
            weakness = trials.before_a_search(panel, sources) or weakness
        on_failure.pop_all()
    # A failure that another generator made may not be a valid input any more.
    programs = [each.tool.program for each in generators]
    own = [
        text.read(c.path) if isinstance(c, File) else p.identity
        for c, p in zip(codes, programs, strict=True)
    ]
    return Problem(
        name=parts.name,
        limits=parts.limits,
        sources=sources if fixed or makers else (),
        judge=judge,
        domain=Texts(fixed, makers, weakness),
        history_names=(digest(parts.name, own), old_history_name.of(parts.name, programs)),
        tools=tools,
        usual=usual,
        planner=planner,
        may_be_larger=not parts.has_no_input,
        is_guessed=parts.is_guessed,
        has_a_validator=bool(validator),
    )


def _fixed(fixed: FixedFile, tool_of: Callable[[Role, Code], Tool]) -> Input | Printer:
    stored = Stored(one_line(fixed.file.path.name), fixed.is_a_sample)
    answer = inputs.read(str(fixed.answer), MAX_MEGABYTES * MB) if fixed.answer else None
    if fixed.is_a_program:
        return Printer(stored, tool_of(Role.GENERATOR, fixed.file), answer)
    return of_text(inputs.read(str(fixed.file.path), MAX_MEGABYTES * MB), stored, answer)


def _panel(parts: Parts, tool_of: Callable[[Role, Code], Tool]) -> Panel:
    references = [tool_of(Role.REFERENCE, code) for code in parts.references]
    spares = [tool_of(Role.REFERENCE, code) for code in parts.spare_references]
    second_builds = {
        tool.name: replace(tool, program=sanitizers.unbuilt(source, tool.program.limits, True))
        for tool in (*references, *spares)
        if (source := tool.program.source) and source.language.is_c_or_cpp
    }
    checker = tool_of(Role.CHECKER, parts.checker) if parts.checker else None
    return Panel(references, spares, second_builds, Comparison(checker, parts.tolerance))
