"""Put a problem together from its files. Each source and each judge is wired in here."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from stress.inputs import games
from stress.inputs.fixed import READY, Fixed, Printer
from stress.inputs.games import Deals
from stress.inputs.generators.generator import Generator
from stress.inputs.generators.input_order import Generators
from stress.inputs.single_tests import SingleTests
from stress.inputs.source import Source
from stress.inputs.spread.source import Spread
from stress.inputs.spread.tries import Tries
from stress.inputs.usual import Usual
from stress.inputs.validators import small
from stress.inputs.validators.known_bounds import KnownBounds
from stress.inputs.validators.names import ValidatorsNames
from stress.judges import trials
from stress.judges.compare import Comparison
from stress.judges.interactor import Interactor
from stress.judges.judge import Judge
from stress.judges.no_reference import NoReference
from stress.judges.references import ONE_REFERENCE, References
from stress.judges.validator import Validated
from stress.judges.vote import Panel
from stress.model.evidence import Gap
from stress.model.input import Input, Stored, of_text
from stress.model.limits import MAX_MEGABYTES, MB, Limits
from stress.model.message import Message, one_line
from stress.model.settings.options import Options
from stress.model.verdict import CheckError
from stress.problems import neighbours, samples
from stress.problems.parts import FixedFile, Parts
from stress.problems.problem import Problem
from stress.problems.texts import Texts
from stress.programs import allowance, sanitizers
from stress.programs.languages.python import PYTHON
from stress.programs.processes import system
from stress.programs.program import Program
from stress.programs.solution import Caller, Solution
from stress.programs.tool import Code, File, Role, Tool, close_all
from stress.storage import inputs, text
from stress.storage.cache import digest

if TYPE_CHECKING:
    from stress.problems.constraints import Constraints

_NAMED_TESTS = 10  # The report names at most so many invalid tests.


class Order(NamedTuple):
    """Everything that `load` needs to make a Problem."""

    parts: Parts
    options: Options
    interactor: Interactor | None
    solution: Code | None  # With no reference, it is run to find the tests within an input.
    weakness: Gap | None  # Why a pass will be thin, if the caller already knows.
    constraints: "Constraints | None" = None

    @property
    def is_searched(self) -> bool:
        """False if only the one input of --input runs."""
        return bool(not self.options.input or self.options.repair)

    @property
    def validates_only_failures(self) -> bool:
        """A collection's own generators are trusted, so a pass need not wait for its validator."""
        return self.parts.is_guessed and not (self.options.generator or self.options.validator)

    @property
    def has_an_accepted_reference(self) -> bool:
        return self.parts.is_guessed and not self.options.reference

    @property
    def has_promises(self) -> bool:
        """Whether the reference's crash rules an input out. A validator would decide that."""
        has_a_say = not (self.parts.validator or self.has_an_accepted_reference)
        return bool(self.constraints) and has_a_say


@dataclass
class _Toolbox:
    """Makes a problem's tools, and keeps a list of them so that all can be closed."""

    limits: Limits
    may_be_fast: bool
    caller: Caller  # How to call a reference or a solution that is a Python function.
    tools: list[Tool] = field(default_factory=list)

    def add(self, tool: Tool) -> Tool:
        self.tools.append(tool := tool if self.may_be_fast else tool.without_fast_engine())
        return tool

    def of(self, role: Role, code: Code) -> Tool:
        return self.add(Tool.of(role, code, self.limits, self.caller))


def load(order: Order, meanwhile: Executor) -> Problem:
    """Build the tools in the threads of `meanwhile`, and make the Problem."""
    box = _Toolbox(
        allowance.of_a_tool(order.parts.limits), order.options.engine != "fresh", order.parts.caller
    )
    if interactor := order.interactor:
        box.tools += interactor.with_a_file, interactor.with_a_seed
    with ExitStack() as on_failure:
        on_failure.callback(close_all, box.tools)
        problem = _assembled(order, box, meanwhile)
        on_failure.pop_all()
    return problem


def _assembled(order: Order, box: _Toolbox, meanwhile: Executor) -> Problem:
    parts, options, interactor, _, weakness, constraints = order
    is_searched = order.is_searched
    gets_a_seed = bool(interactor) and _gets_a_seed(parts, options)
    if gets_a_seed:  # The interactor then writes nothing that could be compared.
        parts = replace(parts, references=(), spare_references=(), checker=None, validator=None)
    panel = _panel(parts, interactor, box)
    validator = box.of(Role.VALIDATOR, parts.validator) if parts.validator else None
    needed = [*panel.references, panel.comparison.checker]
    needed += [interactor.with_a_file] if interactor else []
    needed.append(None if order.validates_only_failures else validator)
    if validator and is_searched and (options.jobs or system.cores()) > 1:
        # It is needed later, pass or fail. A build error is raised again when it is used.
        meanwhile.submit(validator.build)
    codes = parts.generators if is_searched else ()
    generators = _generators(codes, [*filter(None, needed)], options, box, meanwhile)

    fixed = _fixed_inputs(order, parts, box)
    saved, notes = _saved_samples(order, panel, fixed, box)
    fixed = sorted([*fixed, *saved], key=lambda each: not each.origin.is_a_sample)
    if not parts.can_compare:
        fixed = [each._replace(answer=None) for each in fixed]
    stored = [each for each in fixed if isinstance(each, Input)]
    if not (panel.references or parts.checker):
        trials.require_one_answer_each(stored)
    are_the_users = not parts.is_guessed or bool(options.generator)
    usual = Usual(
        [each for each in stored if each.origin.is_a_sample],
        [Generators(generators, are_the_users)] if generators else [],
    )

    reference = next(iter(panel.references), None)
    solver = None if interactor else reference
    if order.solution and not (interactor or reference):
        solver = box.of(Role.REFERENCE, order.solution)
    planner, spread, backwards, makers = None, None, [], list[Source]()
    judge = _judge(order, panel, usual, validator)
    if constraints:
        constraints.require_to_fit(
            e for e in stored if e.origin.is_a_sample or e.answer is not None
        )
        described = constraints.validator(box.limits)
        has_others = generators or options.input or any(each.answer is None for each in fixed)
        judge = Validated(judge, described, usual, spares_passes=not has_others)
        planner = constraints.planner(validator or described, reference, usual)
        if is_searched:
            makers.append(constraints.source(reference, box.limits, options.mode))
            spread = Spread(Tries(constraints.names(box.limits), validator, reference, usual))
    elif validator and not parts.has_no_input:
        planner = KnownBounds.from_validator(validator, reference, usual, generators, box.add)
        is_collections = parts.is_from_a_collection and not options.validator
        planner = replace(planner, is_from_a_collection=is_collections)
        if is_searched and not any(each.is_steered for each in generators):
            backwards = list(small.generators(planner))
        planner = planner if reference else replace(planner, stand_in=solver)
        if is_searched and planner.listener:
            spread = Spread(Tries(ValidatorsNames(planner), None, reference, usual))
    if generators or backwards:
        makers.insert(0, Generators([*generators, *backwards], are_the_users))
    elif interactor and gets_a_seed:
        makers.append(Deals(interactor.with_a_seed.name, interactor.is_steered))
    elif not (makers or fixed or options.input):
        raise CheckError("no input could be made from {tool}; give --generator", tool=validator)
    # Inputs with a stored answer run first, since they also test the reference.
    # The other fixed inputs can be large, so they run last.
    tests = [each for each in fixed if each.origin.is_a_sample or each.answer is not None]
    sources = [Fixed(tests), *makers, Fixed([each for each in fixed if each not in tests])]
    sources += [spread] if spread else []
    if solver and (makers or reference) and not parts.signatures:
        sources.append(SingleTests(solver))

    if is_searched:
        weakness = trials.before_a_search(panel, interactor, sources) or weakness
    has_a_judge = bool(panel.references or panel.comparison.checker or interactor)
    invalid = _invalid_tests(order, validator, stored)
    notes += (_about_an_invalid_test(each, validator) for each in invalid[:_NAMED_TESTS])
    return Problem(
        name=parts.name,
        limits=parts.limits,
        sources=sources if fixed or makers else (),
        judge=judge,
        domain=Texts(fixed, makers, weakness, has_a_judge, spread),
        history_name=_history_name(order, codes, generators),
        old_history_name=_old_history_name(order, generators),
        tools=box.tools,
        usual=usual,
        planner=planner,
        spread=spread,
        may_be_larger=not (parts.has_no_input or gets_a_seed),
        is_guessed=parts.is_guessed,
        has_a_validator=bool(validator or constraints),
        has_a_judge=has_a_judge,
        has_an_answer_key=bool(reference),
        comparison=panel.comparison,
        other_references=[*panel.references[1:], *panel.spares],
        promising_reference=reference if order.has_promises else None,
        invalid_tests=invalid,
        listed=saved if panel.references else stored,
        listed_from=parts.saved_in if saved else None,
        notes=(*parts.notes, *notes, *islice(samples.likely_slips(usual.samples), 1)),
    )


def _gets_a_seed(parts: Parts, options: Options) -> bool:
    """Whether the interactor is given a seed, because there is no input to give it."""
    if options.input:
        return games.is_a_deal(inputs.read(options.input, MAX_MEGABYTES * MB))
    return not (parts.fixed or parts.saved or parts.makes_inputs)


def _panel(parts: Parts, interactor: Interactor | None, box: _Toolbox) -> Panel:
    """The references, and the way in which outputs are compared."""
    # With --files, a reference may still use stdin and stdout.
    files = replace(parts.files, is_strict=False) if parts.files and parts.files.output else None

    def reference(code: Code) -> Tool:
        if isinstance(code, File):
            code = code._replace(wiring=interactor or files)
        elif interactor:
            raise CheckError("a function has no files and no interactor; give a source file")
        return box.of(Role.REFERENCE, code)

    references = list(map(reference, parts.references))
    spares = list(map(reference, parts.spare_references))
    second_builds = {
        tool.name: replace(tool, program=sanitizers.unbuilt(source, tool.program.limits, True))
        for tool in (*references, *spares)
        if (source := tool.program.source) and source.language.is_c_or_cpp
    }
    box.tools += second_builds.values()
    checker = box.of(Role.CHECKER, parts.checker) if parts.checker else None
    comparison = Comparison(checker, parts.tolerance, parts.ignores_case)
    if parts.signatures:
        is_by_a_table = bool(parts.columns) and not references
        comparison = replace(comparison, is_of_values=True, may_lack_quotes=is_by_a_table)
    return Panel(references, spares, second_builds, comparison)


def _generators(
    codes: Sequence[Code], needed: list[Tool], options: Options, box: _Toolbox, meanwhile: Executor
) -> list[Generator]:
    """Build and probe the generators, while the `needed` tools are built in other threads."""

    def probed(generator: Generator) -> Generator:
        generator = generator.as_it_compiles()
        generator = replace(generator, tool=box.add(generator.tool)).probed()
        box.tools.append(generator.tool)
        if options.mode == "exhaustive" and not generator.is_steered:
            tool, why = generator.tool, generator.why_unsteered
            raise CheckError("--mode exhaustive cannot walk {tool}: {why}", tool=tool, why=why)
        return generator

    unprobed = [Generator.from_code(code, box.limits) for code in codes]
    probes = [meanwhile.submit(probed, generator) for generator in unprobed]
    builds = [meanwhile.submit(tool.build) for tool in needed]
    wait(probes)  # If one fails, the tools are closed. No probe may start a process after that.
    generators = [probe.result() for probe in probes]
    for build in builds:
        build.result()
    return generators


def _saved_samples(
    order: Order, panel: Panel, fixed: list[Input | Printer], box: _Toolbox
) -> tuple[list[Input], list[str]]:
    """The saved samples that are not fixed inputs already, and notes for the report."""
    parts = order.parts
    known = {each.key for each in fixed if isinstance(each, Input) and each.answer is not None}
    answered = {each.key for each in parts.saved if each.answer is not None}
    saved = [each for each in parts.saved if each.key not in known]
    saved = [each for each in saved if each.answer is not None or each.key not in answered]
    if owner := _other_owner(order, panel, saved, box):
        words = Message(
            "the samples in {path} were left out: they are for {name}, which passes them",
            path=parts.saved_in,
            name=owner,
        )
        return [], [words]
    return saved, []


def _other_owner(order: Order, panel: Panel, saved: list[Input], box: _Toolbox) -> Path | None:
    """Another program in the folder that passes the samples, if ours both fail them."""
    parts, solution = order.parts, order.solution
    if not (parts.are_shared and panel.references and isinstance(solution, File)):
        return None
    passes = partial(trials.passes_a_sample, comparison=panel.comparison, samples=saved)
    if not any(each.answer for each in saved) or passes(panel.references[0]):
        return None
    if passes(box.of(Role.REFERENCE, solution)):
        return None
    others = neighbours.solutions_beside(solution.path, parts.paths)
    return next((e for e in others if passes(box.add(neighbours.as_a_tool(e, box.limits)))), None)


def _invalid_tests(order: Order, validator: Tool | None, stored: list[Input]) -> list[Input]:
    """The inputs with a stored answer that the user's validator refuses."""
    if not validator or order.validates_only_failures or not order.is_searched:
        return []
    return [each for each in stored if each.answer is not None and validator.run(each.text).fault]


def _about_an_invalid_test(given: Input, validator: Tool | None) -> Message:
    return Message(
        "{tool} refuses {name}, so one of them is wrong", tool=validator, name=given.origin.name
    )


def _fixed_inputs(order: Order, parts: Parts, box: _Toolbox) -> list[Input | Printer]:
    if parts.has_no_input:
        answers = (each.read_answer() for each in parts.fixed if each.answer)
        answer = None if parts.references else next(answers, None)
        return [of_text("", Stored(Message("that is empty"), is_a_sample=True), answer)]
    fixed = [_fixed(each, box) for each in parts.fixed if order.is_searched or each.answer]
    if order.options.input:  # The input may have a stored answer, so make those inputs now.
        return [next(READY.make([each])) if each.answer else each for each in fixed]
    return fixed


def _fixed(fixed: FixedFile, box: _Toolbox) -> Input | Printer:
    if not fixed.is_a_program:
        return samples.as_input(fixed, fixed.is_a_sample)
    stored = Stored(one_line(fixed.file.path.name), fixed.is_a_sample)
    return Printer(stored, box.of(Role.GENERATOR, fixed.file), fixed.read_answer())


def _judge(order: Order, panel: Panel, usual: Usual, validator: Tool | None) -> Judge:
    judge: Judge = NoReference(panel.comparison)
    if panel.references:
        source = panel.references[0].program.source
        extra = (source.language if source else PYTHON).extra
        on_the_judge = allowance.of_a_solution(order.parts.limits, Solution(), extra)
        # A collection's own reference was accepted under the problem's time limit.
        was_accepted = order.has_an_accepted_reference
        accepted_seconds = order.parts.limits.seconds if was_accepted else None
        judge = References(
            panel,
            usual,
            on_the_judge,
            validator,
            accepted_seconds,
            states_promises=order.has_promises,
            notes=(ONE_REFERENCE,) if was_accepted and not panel.spares else (),
        )
    if validator:
        return Validated(judge, validator, usual, order.validates_only_failures)
    return judge


def _history_name(order: Order, codes: Sequence[Code], generators: list[Generator]) -> str:
    """The name under which a file's earlier failures are stored.

    A name depends on the generators, since another generator's input may not be valid now.
    """
    parts, programs = order.parts, [(each.unchanged or each).tool.program for each in generators]
    own = [
        text.read(code.path) + " ".join(code.arguments or ())
        if isinstance(code, File)
        else program.identity
        for code, program in zip(codes, programs, strict=True)
    ]
    own += [order.constraints.description.text] if order.constraints else []
    if not parts.references:
        # The judge is part of the name, or an old wrong answer could pass when nothing checks it.
        return digest(parts.name, own, str(parts.checker), str(parts.interactor))
    return digest(parts.name, own)


def _old_history_name(order: Order, generators: list[Generator]) -> Callable[[], str] | None:
    """A function that works out the name of format 2, in which every problem had a reference."""
    if not order.parts.references:
        return None
    programs = [(each.unchanged or each).tool.program for each in generators]
    return partial(_work_out_old_name, order.parts.name, programs)


def _work_out_old_name(name: str, generators: list[Program]) -> str:
    from stress.inputs.generators import old_history_name  # Few checks need it.

    return old_history_name.work_out(name, generators)
