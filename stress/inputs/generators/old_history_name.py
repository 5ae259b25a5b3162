"""The name under which version 2 of the history kept a problem's failures.

That name was a digest of each generator, together with the shims that we add to it. The shims have
changed since, so old_shims.json.gz holds their old text. It is only hashed, and never run.
"""

import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stress.inputs.generators.generator import SHIMS, STEERING_NUMPY
from stress.programs import identity
from stress.programs.builds import testlib
from stress.programs.program import Program
from stress.storage.cache import digest

_HERE = Path(__file__).parent
_SHIMS = SHIMS / "steer.py", SHIMS / "clock.c"
_DRAWS = {
    r"int\s+next\s*\(\s*int\s+n\s*\)": "if (n > 0) return (int) sullae::below(n);",
    r"long long\s+next\s*\(\s*long long\s+n\s*\)": "if (n > 0) return sullae::below(n);",
    r"double\s+next\s*\(\s*\)": "return sullae::below(1LL << 53) / (double) (1LL << 53);",
}


def work_out(problem: str, generators: Sequence[Program]) -> str:
    """The old name of the problem that has this name and these generators."""
    old = json.loads(gzip.decompress((_HERE / "old_shims.json.gz").read_bytes()))

    def hooked_as_it_was(header: str) -> str:
        header = testlib.unhooked(header)
        for member, draw in _DRAWS.items():
            hook = rf"\g<0> if (sullae::is_steering()) {{ {draw} }}"
            header = re.sub(member + r"\s*\{", hook, header)
        return f"{old['steer.h']}#line 1\n{header}"

    def as_it_was(program: Program) -> str:
        if not (source := program.source):
            return program.identity
        files = {name: text for name, text in source.files if name != "steer_numpy.py"}
        if testlib.NAME in files:
            files[testlib.NAME] = hooked_as_it_was(files[testlib.NAME])
        texts = "".join([source.text.removeprefix(STEERING_NUMPY), *files.values()])
        for shim in _SHIMS:
            texts = texts.replace(shim.read_text(encoding="utf-8"), old[shim.name])
        limits = identity.Digested(program.limits.seconds, program.limits.megabytes)
        return identity.of_source(replace(source, text=texts, files=()), limits)

    return digest(problem, list(map(as_it_was, generators)))
