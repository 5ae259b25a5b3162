"""The name under which history 2 kept a problem's failures.

It was a digest of each generator as it was built, so it took in the code that we add to one. That
code has changed since, and old_shims.json.gz holds it as it was, only to be hashed.
"""

import gzip
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stress.programs import identity
from stress.programs.languages.definition import SHIMS
from stress.programs.program import Program
from stress.storage.cache import digest

_HERE = Path(__file__).parent
_SHIMS = _HERE / "steer.py", _HERE / "clock.c", SHIMS / "steer.h"


def of(problem: str, generators: Sequence[Program]) -> str:
    old = json.loads(gzip.decompress((_HERE / "old_shims.json.gz").read_bytes()))

    def as_it_was(program: Program) -> str:
        if not (source := program.source):
            return program.identity
        texts = "".join([source.text, *(text for _, text in source.files)])
        for shim in _SHIMS:
            texts = texts.replace(shim.read_text(encoding="utf-8"), old[shim.name])
        limits = identity.Digested(program.limits.seconds, program.limits.megabytes)
        return identity.of_source(replace(source, text=texts, files=()), limits)

    return digest(problem, list(map(as_it_was, generators)))
