"""CPython and PyPy."""

import re
import sys
from functools import partial

from stress.model.message import Message
from stress.programs.languages import toolchain
from stress.programs.languages.definition import SHIMS, Extra, Language, WarmRuntime

# A program that imports these modules may behave differently in each run.
HIDDEN_STATE = r"\b(?:import|from)\b.*\b(?:random|time|datetime)\b"


def _declare_utf8(source: str) -> str:
    """Change a `coding:` comment to UTF-8, since our copy is always in UTF-8."""
    cookie = r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+"
    return re.sub(cookie, r"\1utf-8", source)


def _too_old(program: str, errors: str) -> tuple[str, Message] | None:
    """Python 3.12 allows more in an f-string, such as the same quotes inside it."""
    found = re.search(r"Python 3\.(\d+)", toolchain.version((program, "-VV")))
    if found and int(found[1]) < 12 and "SyntaxError: f-string" in errors:
        return found[0], Message("install a new one")
    return None


def _python(name: str, install: str, program: str, spare_mb: int, *extensions: str) -> Language:
    python = (program, "-X", "utf8", "-W", "ignore")
    server = (*python, str(SHIMS / "python_server.py"), "{folder}/main.py")
    has_pipes = sys.platform == "linux"  # Only Linux lets it open our pipes by a path.
    warm = WarmRuntime(
        name=Message("a warm Python"), run=server, takes_pipes=has_pipes, takes_files=True
    )
    return Language(
        name=name,
        extensions=extensions,
        grammar="python",
        install=install,
        version=(program, "-VV"),
        source="main.py",
        prepare=_declare_utf8,
        compile=((*python, "-I", "-S", str(SHIMS / "syntax.py"), "main.py"),),
        old_compiler=partial(_too_old, program),
        run=(*python, "{driver}", "{folder}/main.py"),
        idle=(*python, "-c", ""),
        environment=(
            ("PYTHONPATH", str(SHIMS / "python_startup")),
            ("PYTHONINTMAXSTRDIGITS", "0"),  # Valid inputs hold numbers of more than 4,300 digits.
            # numpy's idle threads would count as CPU time, and would not survive a fork.
            ("OPENBLAS_NUM_THREADS", "1"),
        ),
        frame=r'(?s).*File "{file}", line (\d+)',
        warm=warm if name == "python" else None,
        extra=Extra(time=(3, 2), memory=(2, spare_mb), has_a_runtime=True),
    )


PYTHON = _python("python", "Python 3", sys.executable, 32, ".py")
PYPY = _python("pypy", "PyPy 3", "pypy3", 128)
