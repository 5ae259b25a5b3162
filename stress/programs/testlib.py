"""A tool's own headers, with testlib.h changed so that we can answer its random draws."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from stress.programs.build import Source
from stress.programs.languages.definition import SHIMS
from stress.storage import text

NAME = "testlib.h"
_LOCAL_HEADER = re.compile(r'^\s*#\s*include\s*["<]([\w.-]+\.(?:h|hpp))[">]', re.MULTILINE)
# Every other draw of testlib's `rnd` goes through these three.
_DRAWS = {
    r"\bint\s+next\s*\(\s*int\s+n\s*\)": "if (n > 0) return (int) sullae::below(n);",
    r"\blong long\s+next\s*\(\s*long long\s+n\s*\)": "if (n > 0) return sullae::below(n);",
    r"\bdouble\s+next\s*\(\s*\)": "return sullae::below(1LL << 53) / (double) (1LL << 53);",
}


def with_headers(source: Source, folders: Sequence[Path], must_be_quick: bool) -> Source:
    """With those that it includes from these folders, so that it builds anywhere."""
    headers: dict[str, str] = {}
    wanted = _LOCAL_HEADER.findall(source.text)
    while wanted:
        name = wanted.pop()
        found = [folder / name for folder in folders if (folder / name).is_file()]
        if found and name not in headers:
            headers[name] = _header(found[0], found[0].stat().st_mtime_ns)
            wanted += _LOCAL_HEADER.findall(headers[name])
    flags = ["-I."] if headers else []
    if NAME in headers:
        # On Windows, a validator would otherwise refuse each line that does not end in CRLF.
        flags += "-fwhole-program", "-DFOR_LINUX"
        if not must_be_quick:  # This builds soonest: -O0 compiles all of testlib, used or not.
            flags.append("-Og")
    return replace(source, files=tuple(headers.items()), flags=tuple(flags))


@lru_cache(maxsize=16)
def _header(path: Path, changed_at: int) -> str:
    """Hundreds of programs then share one copy of testlib."""
    return _steerable(text.read(path)) if path.name == NAME else text.read(path)


def _steerable(testlib: str) -> str:
    for member, draw in _DRAWS.items():
        hook = rf"\g<0> if (sullae::is_steering()) {{ {draw} }}"
        testlib = re.sub(member + r"\s*\{", hook, testlib)
    return f"{(SHIMS / 'steer.h').read_text(encoding='utf-8')}#line 1\n{testlib}"
