"""Compile C++ against a cached, precompiled <bits/stdc++.h>, which is most of its build time."""

import re
import shutil
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from stress.model.verdict import CompileError
from stress.programs import toolchain
from stress.programs.processes import scratch
from stress.programs.toolchain import Command
from stress.storage import cache

# Each is about 100 MB: one for plain builds and one for sanitized ones, for two standards.
_KEPT_HEADERS = 4
_INCLUDE = re.compile(rb"include\s*<bits/stdc\+\+\.h>")
_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


def compile(command: Command, folder: Path) -> None:
    """If the build with the header fails, a plain one follows and has the last word."""
    source, version = folder / "main.cpp", toolchain.version((command[0], "--version"))
    if "Free Software" in version and source.exists() and _INCLUDE.search(source.read_bytes()):
        with suppress(CompileError, OSError):
            toolchain.call((*command, "-I", str(_includes(command, version))), folder)
            return
    toolchain.call(command, folder)


def _includes(command: Command, version: str) -> Path:
    """GCC takes a header's .gch from an earlier include folder, if it is valid for this file."""
    header = cache.entry("headers-1", f"{cache.digest(command, version)}.gch")
    with _locks[header]:
        if not header.exists():
            _precompile(command, header)
    includes = scratch.folder()
    (includes / "bits").mkdir()
    (includes / "bits/stdc++.h.gch").symlink_to(header)
    return includes


def _precompile(command: Command, header: Path) -> None:
    with cache.replacing(header, _KEPT_HEADERS) as draft:
        draft.touch()  # Spend no time on what cannot be kept.
        folder = scratch.folder()
        (folder / "all.h").write_text("#include <bits/stdc++.h>\n", encoding="ascii")
        flags = tuple(word for word in command if word not in ("main.cpp", "-lm"))
        toolchain.call((*flags, "-x", "c++-header", "all.h"), folder)
        shutil.move(folder / "main.exe", draft)
