"""The files of a problem, as options or a problem folder name them (docs/any-problem.md)."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from stress.model.limits import MAX_MEGABYTES, Limits
from stress.model.message import Message
from stress.model.options import Options
from stress.model.verdict import CheckError
from stress.programs import languages, testlib
from stress.programs.tool import Code, File
from stress.storage import text

_LANGUAGE_TAGS = {"cpp": "c++", "c": "c", "python": "python", "pypy": "pypy", "java": "java"}
_LANGUAGE_TAGS |= {"nodejs": "javascript", "golang": "go", "kotlin": "kotlin", "rust": "rust"}


_FIXED_INPUT = re.compile(r"\.in(\.|$)|^testcase(?!.*\.(out|ans))")


class FixedFile(NamedTuple):
    """An input that is kept in a file, or that a program prints."""

    file: File
    is_a_program: bool
    answer: Path | None

    @property
    def is_a_sample(self) -> bool:
        return self.file.path.name.lower().startswith("sample")


class Lack(NamedTuple):
    """What a problem cannot be checked without, and the option that gives it."""

    what: str
    option: str


@dataclass(frozen=True)
class Parts:
    name: str = ""
    limits: Limits = Limits(2, 512, MAX_MEGABYTES, least_for_a_runtime=64)  # noqa: RUF009 (it is frozen)
    generators: tuple[Code, ...] = ()
    references: tuple[Code, ...] = ()
    spare_references: tuple[Code, ...] = ()
    validator: Code | None = None
    checker: Code | None = None
    fixed: tuple[FixedFile, ...] = ()
    has_no_input: bool = False
    needs_a_checker: bool = False
    tolerance: float | None = None
    # For a collection's problem that a file's name led to. Its programs are known to be good.
    is_guessed: bool = False
    has_the_users_generators: bool = True
    validates_only_failures: bool = False
    accepted_seconds: float | None = None  # The time limit that the reference kept on the judge.

    def guessed(self) -> "Parts":
        return replace(
            self,
            is_guessed=True,
            has_the_users_generators=False,
            validates_only_failures=True,
            accepted_seconds=self.limits.seconds,
        )

    @property
    def paths(self) -> list[Path]:
        tools = *self.generators, *self.references, *self.spare_references
        files = *tools, self.validator, self.checker, *(each.file for each in self.fixed)
        return [file.path for file in files if isinstance(file, File)]

    def with_options(self, options: Options) -> "Parts":
        """A program that an option names takes the place of the folder's."""

        def code(given: object) -> Code:
            return given if callable(given) else File(Path(str(given)))

        parts = replace(self, tolerance=options.tolerance)
        if options.generator:
            parts = replace(parts, generators=tuple(map(code, options.generator)))
            parts = replace(parts, has_the_users_generators=True, validates_only_failures=False)
        if options.reference:
            parts = replace(parts, references=tuple(map(code, options.reference)))
            parts = replace(parts, spare_references=(), accepted_seconds=None)
        if options.validator:
            parts = replace(parts, validator=code(options.validator), validates_only_failures=False)
        if options.checker:
            parts = replace(parts, checker=code(options.checker))
        return parts

    @property
    def _has_a_testlib_validator(self) -> bool:
        file = self.validator
        return isinstance(file, File) and testlib.NAME in text.read(file.path)

    def lack(self, options: Options) -> Lack | None:
        if not self.references:
            return Lack(Message("has no reference solution"), "--reference")
        has_inputs = self.generators or self.fixed or self.has_no_input or options.input
        if not (has_inputs or self._has_a_testlib_validator):
            return Lack(Message("has no generator and no input"), "--generator")
        if self.needs_a_checker and not self.checker and self.tolerance is None:
            what = Message("has several right outputs and no checker")
            return Lack(what, Message("--checker or --tolerance"))
        return None


class _Metadata(msgspec.Struct, rename="camel"):
    title: str | int | float = ""
    time_limit_ms: Annotated[float, msgspec.Meta(ge=0, le=3_600_000)] = 0
    memory_limit_mb: Annotated[float, msgspec.Meta(ge=0, le=2**20)] = 0
    is_special_judge: bool = False
    output_only: bool = False
    codes: dict[str, str] = {}


def metadata_of(folder: Path) -> _Metadata:
    file = folder / "metadata.yaml"
    try:
        content = text.read(file, may_be_empty=True) if file.exists() else ""
        keys = msgspec.yaml.decode(content, type=dict[Any, Any] | None) or {}
        filled_in = {str(key): value for key, value in keys.items() if value is not None}
        return msgspec.convert(filled_in, _Metadata)
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        cause = " ".join(str(error).split()).replace("`$.", "`")
        raise CheckError("{path}: not valid metadata: {cause}", path=file, cause=cause) from None


def of_folder(folder: Path) -> Parts:
    metadata, names = metadata_of(folder), sorted(path.name for path in folder.iterdir())
    headers = [parent / "third_party/testlib" for parent in folder.resolve().parents]

    def programs(prefix: str) -> tuple[File, ...]:
        return tuple(
            File(folder / name, _language(metadata.codes.get(name, "")), headers)
            for name in names
            if name.lower().startswith(prefix)
            and Path(name).suffix.lower() in languages.BY_EXTENSION
        )

    by_lower_name = {name.lower(): folder / name for name in names}

    def answer(*choices: str) -> Path | None:
        return next(filter(None, (by_lower_name.get(name.lower()) for name in choices)), None)

    fixed = [
        FixedFile(File(path), False, answer(*_answer_names(name)))
        for name, path in by_lower_name.items()
        if _FIXED_INPUT.search(name) and path.is_file()
    ]
    fixed += (
        FixedFile(file, True, answer(f"{file.path.name}.out")) for file in programs("singlegen")
    )
    references, default = programs("correct"), Parts.limits
    return Parts(
        name=" ".join(filter(None, [folder.resolve().name, str(metadata.title)])),
        limits=replace(
            default,
            seconds=metadata.time_limit_ms / 1000 or default.seconds,
            megabytes=metadata.memory_limit_mb or default.megabytes,
        ),
        generators=programs("generator"),
        references=references[:1],
        spare_references=references[1:],
        validator=next(iter(programs("validator")), None),
        checker=next(iter(programs("checker")), None),
        fixed=tuple(fixed),
        has_no_input=metadata.output_only,
        needs_a_checker=metadata.is_special_judge,
    )


def _answer_names(name: str) -> list[str]:
    return [name.replace(".in", ending, 1) for ending in (".out", ".ans") if ".in" in name]


def _language(tag: str) -> str | None:
    """A tag is a language and its version, such as cpp14 or pypy3."""
    return _LANGUAGE_TAGS.get(tag.rstrip("0123456789"))
