"""C# on Mono."""

import re
from pathlib import Path

from stress.model.message import Message
from stress.model.verdict import CompileError
from stress.programs import toolchain
from stress.programs.languages.definition import Extra, Language, OldCompiler
from stress.programs.toolchain import Command

# What Mono says of statements outside a class, and of members and syntax that it does not know.
_UNKNOWN = re.compile(r"CS(0246|0117|0453|1061|1644|1519|1525)|CS0103: The name `[A-Z]")


def _compile(command: Command, folder: Path) -> str:
    try:
        return toolchain.call(command, folder)
    except CompileError as error:
        if _UNKNOWN.search(str(error)):
            raise OldCompiler("Mono", str(error), Message("give --run for .NET")) from None
        raise


CSHARP = Language(
    name="c#",
    extensions=(".cs",),
    grammar="csharp",
    install="Mono",
    version=("mcs", "--version"),
    source="main.cs",
    compile=(
        (
            *("mcs", "-optimize+", "-debug", "-unsafe", "-warn:0", "-codepage:utf8"),
            *("-langversion:latest", "-r:System.Numerics", "-out:main.exe", "main.cs"),
        ),
    ),
    compiler=_compile,
    run=("mono", "--debug", "{folder}/main.exe"),
    idle=("mono", "--version"),
    extra=Extra(time=(2, 1), memory=(2, 16), has_a_runtime=True),
)
