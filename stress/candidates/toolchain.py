"""Find and run a language's tools."""

import shutil
from functools import cache
from pathlib import Path

from stress.candidates.languages import Command, Language
from stress.candidates.processes import scratch
from stress.candidates.processes.run import run
from stress.candidates.processes.watchdog import Limits
from stress.verdict import CheckError, CompileError

# Kotlin's compiler, the hungriest, takes about 20 s of CPU time and 1 GB.
_LIMITS = Limits(seconds=180, megabytes=4096)


def installed(language: Language) -> bool:
    programs = language.version[0], language.run[0]
    return all(shutil.which(program) for program in programs if "{folder}" not in program)


@cache
def version(language: Language) -> str:
    advice = f"install {language.install} to check {language.name} files"
    if not installed(language):
        raise CheckError(f"{language.version[0]} was not found: {advice}")
    try:
        return call(language.version, Path(scratch.root()))
    except CompileError:
        raise CheckError(f"{language.version[0]} does not work: {advice}") from None


def located(command: Command) -> list[str]:
    """The command with its program's full path, which Windows needs for kotlinc.bat."""
    return [str(Path(shutil.which(command[0]) or command[0]).absolute()), *command[1:]]


def call(command: Command, folder: Path) -> str:
    """What the tool printed. If it failed, that is raised as a CompileError."""
    ended = run(located(command), folder, scratch.environment(everything=True), _LIMITS)
    if ended.breach or ended.status < 0:
        reason = ended.breach[1] if ended.breach else "was killed"
        raise CheckError(f"{command[0]} {reason}")
    words = (ended.output + ended.errors).strip()
    if ended.status:
        raise CompileError(words)
    return words
