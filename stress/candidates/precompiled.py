"""Compile C++ against a cached, precompiled <bits/stdc++.h>, which is most of its build time."""

import re
import shutil
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from stress import cache
from stress.candidates import toolchain
from stress.candidates.languages import Command, Language
from stress.candidates.processes import scratch
from stress.verdict import CompileError

# Each is about 100 MB: one for plain builds and one for sanitized ones, for two standards.
_KEPT_HEADERS = 4
_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


def compile(command: Command, text: str, language: Language, folder: Path) -> bool:
    """Whether the program was built. If not, a plain build follows and has the last word."""
    version = toolchain.version(language)
    if "Free Software" not in version or not re.search(r"include\s*<bits/stdc\+\+\.h>", text):
        return False
    header = cache.entry("headers-1", f"{cache.digest(command, version)}.gch")
    with suppress(CompileError, OSError):
        with _locks[header]:
            if not header.exists():
                _precompile(command, language, header)
        # GCC takes a header's .gch from an earlier include folder, if it is valid for this file.
        includes = scratch.folder()
        (includes / "bits").mkdir()
        (includes / "bits/stdc++.h.gch").symlink_to(header)
        toolchain.call((*command, "-I", str(includes)), folder)
        return True
    return False


def _precompile(command: Command, language: Language, header: Path) -> None:
    with cache.replacing(header, _KEPT_HEADERS) as draft:
        draft.touch()  # Spend no time on what cannot be kept.
        folder = scratch.folder()
        (folder / "all.h").write_text("#include <bits/stdc++.h>\n", encoding="ascii")
        flags = tuple(word for word in command if word not in (language.source, "-lm"))
        toolchain.call((*flags, "-x", "c++-header", "all.h"), folder)
        shutil.move(folder / "main.exe", draft)
