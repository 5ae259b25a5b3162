"""Headers that a C or C++ program takes from the user's include path, such as a library's."""

import os
import re
from contextlib import suppress
from pathlib import Path

from stress.storage import cache

_VARIABLES = "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"
_INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">\n]+)', re.MULTILINE)


def environment() -> dict[str, str]:
    """The include variables with absolute paths, since the compiler runs in another folder."""
    folders = {name: _folders(name) for name in _VARIABLES}
    return {name: os.pathsep.join(map(str, each)) for name, each in folders.items() if each}


def digest(code: str) -> str:
    """A digest of the headers that the code includes. A changed header then gives a new build."""
    headers = _headers(code, [folder for name in _VARIABLES for folder in _folders(name)])
    return cache.digest(*headers) if headers else ""


def _folders(variable: str) -> list[Path]:
    return [
        Path(each).absolute() for each in os.environ.get(variable, "").split(os.pathsep) if each
    ]


def _headers(code: str, folders: list[Path]) -> list[str]:
    texts: dict[Path, str] = {}
    waiting = [(code, folders)]
    while waiting:
        code, places = waiting.pop()
        for name in map(Path, _INCLUDE.findall(code)):
            candidates = [name] if name.is_absolute() else [each / name for each in places]
            for candidate in candidates:
                with suppress(OSError, ValueError):
                    path = candidate.resolve()
                    if path not in texts and path.is_file():
                        texts[path] = path.read_text("utf-8", "surrogateescape")
                        waiting.append((texts[path], [path.parent, *folders]))
    return list(texts.values())
