"""Put a problem together from its files. Each source and each judge is wired in here."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from stress.inputs import old_history_name
from stress.inputs.fixed import Fixed, Printer, Stored
from stress.inputs.generator import Generator
from stress.inputs.generators import Generators
from stress.inputs.source import Source, inputs_of, opening_inputs
from stress.inputs.usual import Usual
from stress.judges import trials
from stress.judges.compare import Comparison
from stress.judges.judge import Judge
from stress.judges.references import References
from stress.judges.validator import Validated
from stress.judges.vote import Panel
from stress.model.input import Input, of_text
from stress.model.limits import MAX_MEGABYTES, MB, Limits
from stress.model.message import Message, one_line
from stress.model.thin import Thin
from stress.model.verdict import CheckError
from stress.problems.parts import FixedFile, Parts
from stress.problems.problem import Problem
from stress.problems.texts import Texts
from stress.programs import allowance, sanitizers
from stress.programs.tool import Code, File, Role, Tool
from stress.storage import inputs, text
from stress.storage.cache import digest


@dataclass(frozen=True, kw_only=True)
class Assembly:
    """The statement of any problem but hide-and-seek."""

    parts: Parts
    arguments: tuple[str, ...] | None
    is_its_own_reference: bool = False
    is_searched: bool = True  # If not, only one given input is judged.
    is_walked: bool = False  # With --mode exhaustive.
    allows_fast_engines: bool = True

    @property
    def name(self) -> str:
        return self.parts.name

    @property
    def limits(self) -> Limits:
        return self.parts.limits

    @property
    def paths(self) -> Sequence[Path]:
        return self.parts.paths

    def load(self, meanwhile: Executor) -> Problem:
        parts, codes = self.parts, self.parts.generators if self.is_searched else ()
        fixed = self._fixed()
        stored = [each for each in fixed if isinstance(each, Input)]
        generators = [self._generator(code) for code in codes]
        panel, validator = self._panel(), self._tool(Role.VALIDATOR, parts.validator)
        with ExitStack() as on_failure:
            on_failure.callback(panel.close)
            on_failure.callback(Generators(generators).close)
            probes = [meanwhile.submit(generator.probed) for generator in generators]
            needed = *panel.references, panel.comparison.checker
            needed += (None if parts.validates_only_failures else validator,)
            builds = [meanwhile.submit(tool.build) for tool in needed if tool]
            generators[:] = [self._required(probe.result()) for probe in probes]
            for build in builds:
                build.result()

            makers: list[Source] = []
            if generators:
                makers.append(Generators(generators, parts.has_the_users_generators))
            # A stored answer tests the reference, so it is first. Other fixed inputs can be large.
            sources = [Fixed(_tests(fixed, True)), *makers, Fixed(_tests(fixed, False))]
            usual = Usual([each for each in stored if each.origin.is_a_sample], makers)

            judge: Judge = References(panel, usual, validator, parts.accepted_seconds)
            if validator:
                judge = Validated(judge, validator, usual, parts.validates_only_failures)

            weakness = self._tried(panel, sources)
            on_failure.pop_all()
        return Problem(
            name=parts.name,
            limits=parts.limits,
            sources=sources if fixed or makers else (),
            judge=judge,
            domain=Texts(stored, makers, weakness),
            history_names=self._history_names(codes, generators),
            usual=usual,
            is_guessed=parts.is_guessed,
            has_a_validator=bool(validator),
        )

    def _tools(self, role: Role, codes: Iterable[Code]) -> list[Tool]:
        made = (Tool.of(role, code, allowance.of_a_tool(self.limits)) for code in codes)
        return [tool if self.allows_fast_engines else tool.without_fast_engine() for tool in made]

    def _tool(self, role: Role, code: Code | None) -> Tool | None:
        return self._tools(role, [code])[0] if code else None

    def _generator(self, code: Code) -> Generator:
        made = Generator.of(code, allowance.of_a_tool(self.limits))
        return made if self.allows_fast_engines else made.without_fast_engine()

    def _required(self, generator: Generator) -> Generator:
        if self.is_walked and not generator.is_steered:
            tool, why = generator.tool, generator.why_unsteered
            raise CheckError(
                Message("--mode exhaustive cannot walk {tool}: {why}", tool=tool, why=why)
            )
        return generator

    def _fixed(self) -> list[Input | Printer]:
        if self.parts.has_no_input:
            return [of_text("", Stored(Message("that is empty"), is_a_sample=True))]
        # One given input may be among those with a stored answer.
        return [self._read(each) for each in self.parts.fixed if self.is_searched or each.answer]

    def _read(self, fixed: FixedFile) -> Input | Printer:
        def read(path: Path) -> str:
            return inputs.read(str(path), MAX_MEGABYTES * MB)

        stored = Stored(one_line(fixed.file.path.name), fixed.is_a_sample)
        answer = read(fixed.answer) if fixed.answer else None
        if not fixed.is_a_program:
            return of_text(read(fixed.file.path), stored, answer)
        [tool] = self._tools(Role.GENERATOR, [fixed.file])
        return Printer(stored, tool.without_fast_engine(), answer)

    def _panel(self) -> Panel:
        references = self._tools(Role.REFERENCE, self.parts.references)
        spares = self._tools(Role.REFERENCE, self.parts.spare_references)
        second_builds = {
            tool.name: replace(tool, program=sanitizers.unbuilt(source, limits, goes_on=True))
            for tool in (*references, *spares)
            for source, limits in [(tool.program.source, tool.program.limits)]
            if source and source.language.is_c_or_cpp
        }
        checker = self._tool(Role.CHECKER, self.parts.checker)
        return Panel(references, spares, second_builds, Comparison(checker, self.parts.tolerance))

    def _tried(self, panel: Panel, sources: list[Source]) -> Thin | None:
        """Why no pass will say much, if that is known before the search."""
        weakness = None
        if self.is_searched:
            trials.require_output(panel.references[0], opening_inputs(sources))
        if self.is_searched and panel.comparison.checker:
            extremes = inputs_of(sources, lambda source: source.extremes())
            weakness = trials.of_the_checker(panel, extremes)
        return Thin.OWN_REFERENCE if self.is_its_own_reference else weakness

    def _history_names(self, codes: Sequence[Code], made: list[Generator]) -> tuple[str, ...]:
        """A failure that another generator made may not be a valid input any more."""
        programs = [each.tool.program for each in made]
        own = [
            text.read(code.path) if isinstance(code, File) else program.identity
            for code, program in zip(codes, programs, strict=True)
        ]
        return digest(self.name, own), old_history_name.of(self.name, programs)


def _tests(fixed: list[Input | Printer], are_wanted: bool) -> list[Input | Printer]:
    """The samples and then the others with an answer, or else the rest."""

    def is_a_sample(each: Input | Printer) -> bool:
        return bool(each.origin.is_a_sample)

    chosen = (e for e in fixed if (is_a_sample(e) or e.answer is not None) == are_wanted)
    return sorted(chosen, key=is_a_sample, reverse=True)
