"""JavaScript and TypeScript on Node.js."""

import re
import sys
from dataclasses import replace
from pathlib import Path

from stress.model.message import Message
from stress.model.verdict import CompileError
from stress.programs.languages import toolchain
from stress.programs.languages.definition import SHIMS, Extra, Language, WarmRuntime
from stress.programs.languages.toolchain import Command

_NODE = ("node", "--stack-size=65536")
_LIKE_THE_JUDGE = "--require", str(SHIMS / "like_linux.cjs")
# --stack-size only tells Node how much stack it may use. On Linux the main thread really has that
# much. Elsewhere the program must run in a worker thread.
IN_A_THREAD = "node", *_LIKE_THE_JUDGE, str(SHIMS / "deep_stack.cjs")
_RUN = (*_NODE, *_LIKE_THE_JUDGE) if sys.platform == "linux" else IN_A_THREAD


def _compile_typescript(command: Command, folder: Path) -> str:
    """Compile, and report only syntax errors. Checking types needs Node's type definitions."""
    try:
        return toolchain.call(command, folder)
    except CompileError as error:
        in_syntax = re.findall(r"^.*\): error TS1\d{3}: .*", str(error), re.MULTILINE)
        in_syntax = [line for line in in_syntax if "TS1208" not in line]  # "Not a module".
        if in_syntax or not (folder / "main.js").exists():
            raise CompileError("\n".join(in_syntax) or str(error)) from None
    return ""


JAVASCRIPT = Language(
    name="javascript",
    extensions=(".js", ".cjs"),
    grammar="javascript",
    install="Node.js",
    version=("node", "--version"),
    source="main.cjs",
    compile=(("node", "--check", "main.cjs"),),
    run=(*_RUN, "{folder}/main.cjs"),
    idle=(*_NODE, "-e", ""),
    warm=WarmRuntime(
        name=Message("a new context for each input"),
        run=(*_NODE, str(SHIMS / "node_contexts.cjs"), "{folder}/main.cjs"),
        unsafe_code=r"\b(async|Promise|import|global(This)?|try|typeof|instanceof|prototype|__proto__)\b",
    ),
    extra=Extra(time=(3, 2), memory=(2, 0), has_a_runtime=True),
)
MODULE = replace(
    JAVASCRIPT,
    name="javascript-module",
    extensions=(".mjs",),
    source="main.mjs",
    compile=(("node", "--check", "main.mjs"),),
    run=(*_RUN, "{folder}/main.mjs"),
    warm=None,
)
_TSC = "tsc", "--target", "es2020", "--module", "commonjs", "--esModuleInterop", "--inlineSourceMap"
TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    extensions=(".ts",),
    grammar="typescript",
    install=Message("TypeScript and Node.js"),
    version=("tsc", "--version"),
    source="main.ts",
    compile=((*_TSC, "--noResolve", "--noLib", "--pretty", "false", "main.ts"),),
    compiler=_compile_typescript,
    run=("node", "--enable-source-maps", *_RUN[1:], "{folder}/main.js"),
    warm=None,
)
