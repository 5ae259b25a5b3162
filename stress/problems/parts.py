"""The files of a problem, as options, a problem folder or saved samples name them."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from stress.model.input import Input
from stress.model.limits import MAX_MEGABYTES, MB, Limits
from stress.model.message import Message
from stress.model.settings.options import Options
from stress.model.signature import Signature
from stress.programs import function_server, languages
from stress.programs.builds import testlib
from stress.programs.functions.entry import Entry
from stress.programs.loading import words_of
from stress.programs.solution import Caller
from stress.programs.tool import Code, File
from stress.programs.wiring import Files
from stress.storage import inputs, text

# The limits for a function. We chose them, since Programmers and LeetCode state none.
SITES_LIMITS = Limits(10, 2048, MAX_MEGABYTES, has_extra_time=False, has_extra_memory=False)


class FixedFile(NamedTuple):
    """An input that is kept in a file, or that a program prints."""

    file: File
    is_a_program: bool
    answer: Path | None

    @property
    def is_a_sample(self) -> bool:
        return self.file.path.name.lower().startswith("sample")

    def read_answer(self) -> str | None:
        return inputs.read(str(self.answer), MAX_MEGABYTES * MB) if self.answer else None


class Lack(NamedTuple):
    """Something that a problem needs before it can be checked, and the option that gives it."""

    what: str
    option: str


@dataclass(frozen=True)
class Parts:
    """A problem's files and settings, before anything is built."""

    name: str = ""
    limits: Limits = Limits(2, 512, MAX_MEGABYTES, least_for_a_runtime=64)  # noqa: RUF009 (it is frozen)
    generators: tuple[Code, ...] = ()
    references: tuple[Code, ...] = ()
    spare_references: tuple[Code, ...] = ()
    validator: Code | None = None
    checker: Code | None = None
    interactor: File | None = None
    constraints: str | None = None  # A path, or the text itself.
    fixed: tuple[FixedFile, ...] = ()
    # Samples that another tool saved. If only found beside the file, they may be another problem's.
    saved: tuple[Input, ...] = ()
    saved_in: Path | None = None
    are_shared: bool = False  # Whether they were only found in a folder of several programs.
    has_no_input: bool = False
    needs_a_checker: bool = False
    needs_an_interactor: bool = False
    tolerance: float | None = None
    ignores_case: bool = False
    files: Files | None = None  # The files that the solution uses in place of stdin and stdout.
    entry: Entry | None = None  # The solution's function, if it is not a whole program.
    signatures: tuple[Signature, ...] = ()  # Of the solution, then the references, if functions.
    columns: tuple[str, ...] = ()  # The parameters, if the saved samples are a table of calls.
    notes: tuple[str, ...] = ()
    # Whether the file's name chose it from a collection, whose programs are trusted.
    is_guessed: bool = False
    is_from_a_collection: bool = False

    def guessed(self) -> "Parts":
        return replace(self, is_guessed=True)

    def on_baekjoon(self) -> "Parts":
        return replace(self, limits=replace(self.limits, has_packages=False))

    @property
    def paths(self) -> list[Path]:
        tools = *self.generators, *self.references, *self.spare_references
        files = *tools, self.validator, self.checker, self.interactor
        paths = [file.path for file in files if isinstance(file, File)]
        if self.constraints and os.path.isfile(self.constraints):  # noqa: PTH113
            paths.append(Path(self.constraints))
        return [*paths, *(each.file.path for each in self.fixed), *filter(None, [self.saved_in])]

    @property
    def caller(self) -> Caller:
        """How to call a solution or a reference that was given to the API as a function."""
        return function_server.call_with_values if self.signatures else function_server.call

    def as_installed(self) -> "Parts":
        """A copy without the programs whose language is not installed on this machine."""
        missing: dict[str, None] = {}

        def usable(*codes: Code | None) -> tuple[File, ...]:
            files = [code for code in codes if isinstance(code, File)]
            known = {file.path: languages.find(file.path, file.language) for file in files}
            lacking = {path: it for path, it in known.items() if it and not it.is_installed()}
            missing.update(dict.fromkeys(each.version[0] for each in lacking.values()))
            return tuple(file for file in files if file.path not in lacking)

        references = usable(*self.references, *self.spare_references)
        parts = replace(
            self,
            generators=usable(*self.generators),
            references=references[:1],
            spare_references=references[1:],
            validator=next(iter(usable(self.validator)), None),
            checker=next(iter(usable(self.checker)), None),
            fixed=tuple(each for each in self.fixed if not each.is_a_program or usable(each.file)),
        )
        if self.checker and not parts.checker:  # A reference is useless without the checker.
            parts = replace(parts, references=(), spare_references=(), needs_a_checker=True)
        notes = (
            Message("the problem's programs that need {tool} were left out; install it", tool=tool)
            for tool in missing
        )
        return replace(parts, notes=tuple(notes))

    def with_options(self, options: Options) -> "Parts":
        """A copy with the options applied. A program that they name replaces the folder's."""

        def code(given: object) -> Code:
            return given if callable(given) else File(Path(str(given)))

        parts = replace(self, tolerance=options.tolerance, ignores_case=options.ignore_case)
        if options.generator:
            parts = replace(parts, generators=tuple(map(_generator, options.generator)))
        if options.reference:
            references = tuple(map(code, options.reference))
            parts = replace(parts, references=references, spare_references=())
        if options.validator:
            parts = replace(parts, validator=code(options.validator))
        if options.constraints is not None:
            parts = replace(parts, constraints=options.constraints)
        if options.checker:
            parts = replace(parts, checker=code(options.checker))
        if options.interactor:
            parts = replace(parts, interactor=File(Path(options.interactor)))
        if options.files:
            parts = replace(parts, files=Files(*options.files, is_strict=True))
        return parts

    @property
    def makes_inputs(self) -> bool:
        """Whether inputs can be made: by a generator, constraints or a testlib validator."""
        file = self.validator
        return bool(self.generators or self.constraints is not None) or (
            isinstance(file, File) and testlib.NAME in text.read(file.path)
        )

    @property
    def can_compare(self) -> bool:
        """Whether an output can be told right or wrong, given a right one."""
        return not self.needs_a_checker or bool(self.checker) or self.tolerance is not None

    def has_inputs(self, options: Options) -> bool:
        are_stored = self.fixed or self.saved or self.has_no_input or options.input
        return bool(are_stored or self.interactor or self.makes_inputs)

    def lack(self, options: Options) -> Lack | None:
        if self.needs_an_interactor and not self.interactor:
            return Lack(Message("is interactive"), "--interactor")
        if not self.has_inputs(options):
            return Lack(
                Message("has no generator and no input"), Message("--constraints or --generator")
            )
        if self.references and not self.can_compare:
            what = Message("has several right outputs and no checker")
            return Lack(what, Message("--checker or --tolerance"))
        return None


def stated_limits(milliseconds: float | None, megabytes: float | None) -> Limits:
    """The limits that a problem's file states. One that is 0 or missing gets the default."""
    default = Parts.limits
    seconds = milliseconds / 1000 if milliseconds else default.seconds
    return replace(default, seconds=seconds, megabytes=megabytes or default.megabytes)


def _generator(given: object) -> Code:
    """The value of --generator: a function, a file, or a file with its arguments.

    A path that exists is never split into a file and arguments.
    """
    if callable(given):
        return given
    with suppress(ValueError):
        file, *arguments = words_of(str(given))
        if not os.path.exists(str(given)) and arguments and os.path.isfile(file):  # noqa: PTH110, PTH113
            return File(Path(file), arguments=tuple(arguments))
    return File(Path(str(given)))
