"""What it takes to define a language."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.options import Options
from stress.model.verdict import CheckError, CompileError
from stress.programs import toolchain
from stress.programs.toolchain import Command

SHIMS = Path(__file__).parent.with_name("shims")
MAIN_FILE = "main-class"  # A compiler may leave it in the build's folder.
WARNINGS_FILE = "warnings"

Scale = tuple[float, float]  # The problem's limit is multiplied by one, and the other is added.


class OldCompiler(Exception):
    """A compiler that is older than the judge's, by its name, its errors, and what to do."""


def scaled(
    stated: Limits, options: Options, time: Scale = (1, 0), memory: Scale = (1, 0)
) -> Limits:
    limits = replace(
        stated,
        seconds=options.time_limit or stated.seconds * time[0] + time[1],
        megabytes=options.memory_limit or stated.megabytes * memory[0] + memory[1],
    )
    if stated.has_extra_time or options.time_limit:
        return limits
    return replace(limits, seconds=stated.seconds, nominal=limits)


@dataclass(frozen=True, kw_only=True)
class WarmRuntime:
    """A server that runs the program once for each request. {shim} is where its shim is built."""

    name: str
    run: Command
    environment: tuple[tuple[str, str], ...] = ()
    shim: tuple[str, str, Command] | None = None  # Its file, its language, and flags to build it.
    # Source text that could reach past the shim, or leave state behind for the next run.
    escapes: str = r"(?!)"


@dataclass(frozen=True, kw_only=True)
class Language:
    """In a command, {folder} is the build, {memory} the limit in MB, {main} MAIN_FILE's text."""

    name: str
    extensions: tuple[str, ...]
    install: str  # What to install when the tools are missing.
    version: Command
    source: str  # The name that the user's file is copied to.
    prepare: Callable[[str], str] = str  # Changes the copy's text.
    compile: tuple[Command, ...]  # Tried in order. The first one's errors are shown.
    standards: tuple[str, ...] = ()  # The judge's name for each of those.
    compiler: Callable[[Command, Path], str] = toolchain.call  # Runs one of those in a folder.
    run: Command = ("{folder}/main.exe",)
    idle: Command = ()  # Starts the runtime and does nothing, to see that it fits in the limits.
    environment: tuple[tuple[str, str], ...] = ()
    # Finds the number of the innermost line of {file} in what a crash writes.
    frame: str = r"{file}:(\d+)"
    warm: WarmRuntime | None = None
    time: Scale = (1, 0)
    memory: Scale = (1, 0)
    # Whether a bad index or a missing file can go unnoticed, as in C.
    fails_silently: bool = False

    def limits(self, stated: Limits, options: Options) -> Limits:
        return scaled(stated, options, self.time, self.memory)

    def is_installed(self) -> bool:
        programs = self.version[0], self.run[0]
        return all(shutil.which(program) for program in programs if "{folder}" not in program)

    def installed_version(self) -> str:
        advice = Message(
            "install {tools} to check {language} files", tools=self.install, language=self.name
        )
        if not self.is_installed():
            raise CheckError(
                Message("{tool} was not found: {advice}", tool=self.version[0], advice=advice)
            )
        try:
            return toolchain.version(self.version)
        except CompileError:
            raise CheckError(
                Message("{tool} does not work: {advice}", tool=self.version[0], advice=advice)
            ) from None
