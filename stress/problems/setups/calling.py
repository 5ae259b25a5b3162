"""The ways in which a solution gets its input and gives its output."""

from dataclasses import dataclass, replace

from stress.judges.interactor import Interactor
from stress.model.signature import Signature
from stress.model.verdict import CheckError
from stress.programs import function_server
from stress.programs.functions.entry import Entry
from stress.programs.solution import Caller
from stress.programs.tool import Code, File
from stress.programs.wiring import Files, Wiring


@dataclass(frozen=True)
class Stdio:
    """On stdin and stdout. A function that was given to the API takes a text and returns one."""


@dataclass(frozen=True)
class InFiles:
    files: Files


@dataclass(frozen=True)
class Interactive:
    interactor: Interactor


@dataclass(frozen=True)
class Called:
    """As a function's arguments and its answer. A whole program reads and prints those."""

    signatures: tuple[Signature, ...]  # The solution's comes first, and then the references'.
    entry: Entry | None  # The solution's function, if it is in a file.
    signature: Signature | None  # The solution's, if it is a function.
    has_a_table: bool  # Whether the samples are a table of calls.


Calling = Stdio | InFiles | Interactive | Called


def wiring_of(calling: Calling) -> Wiring | None:
    match calling:
        case InFiles(files):
            return files
        case Interactive(interactor):
            return interactor
    return None


def entry_of(calling: Calling) -> Entry | None:
    return calling.entry if isinstance(calling, Called) else None


def caller_of(calling: Calling) -> Caller:
    """How to call a solution or a reference that was given to the API as a function."""
    if isinstance(calling, Called):
        return function_server.call_with_values
    return function_server.call


def wire_reference(code: Code, calling: Calling) -> Code:
    """A reference that gets its input as the solution does."""
    match calling:
        case Interactive(interactor) if isinstance(code, File):
            return code._replace(wiring=interactor)
        case Interactive():
            raise CheckError("a function has no files and no interactor; give a source file")
        case InFiles(files) if isinstance(code, File) and files.output:
            # It may still use stdin and stdout.
            return code._replace(wiring=replace(files, is_strict=False))
    return code
