"""Change a copy of a C or C++ generator, so that we answer `rand()` and the standard engines."""

import re
from dataclasses import replace

from stress.programs.builds import testlib
from stress.programs.builds.build import SourceCode
from stress.programs.languages.code_search import code_of
from stress.programs.languages.definition import SHIMS

_ENGINE = r"\b(?:mt19937(?:_64)?|minstd_rand0?|default_random_engine|random_device)\b"
_DRAWS = rf"{_ENGINE}|\b(?:rand|random_shuffle)\s*\("
_HEADERS = "sites.h", "steer.h", "usual.h"
# GCC uses this header's precompiled form only if it is included first.
_ALL_HEADERS = r"#\s*include\s*<bits/stdc\+\+\.h>"


def hooked(source: SourceCode) -> SourceCode | None:
    """The source with our hooks, or None if it has no such draws. The result may not compile."""
    if not (source.language.is_c_or_cpp and source.find(_DRAWS)):
        return None
    text = source.text
    code = code_of(text, source.language.grammar)
    names = "|".join(["rand", *re.findall(rf"{_ENGINE}[\s&]+(\w+)", code)])
    calls = re.finditer(rf"(?<![\w.>:])(?:(?:std)?::)?(?:{names})(?=\s*\(\s*\)\s*%(?!=))", code)
    for call in reversed(list(calls)):
        text = f"{text[: call.start()]}sullae::later({call[0]}){text[call.end() :]}"
    first = re.findall(_ALL_HEADERS, source.text)[:1]
    if re.search(_ENGINE, code):
        first.append("#define SULLAE_ENGINES")
    if re.search(r"define\s+random_device\b", code):
        first.append("#define SULLAE_OWN_DEVICE")
    first += ['#include "sullae-usual.h"', "#line 1"]
    header = "".join((SHIMS / name).read_text(encoding="utf-8") for name in _HEADERS)
    source = replace(
        source,
        text="\n".join([*first, text]),
        language_name="c++",
        files=(*source.files, ("sullae-usual.h", header)),
    )
    return testlib.in_mode(source, testlib.Mode.STEERING)
