"""Python's packages. A solution may import any that is installed, except on Baekjoon."""

import re
from dataclasses import replace
from importlib.util import find_spec

from stress.model.limits import Limits
from stress.programs.builds.build import SourceCode
from stress.programs.languages.python import PYTHON

_SLOW_TO_LOAD = re.compile(r"(?m)^\s*(?:import|from)\s+(numpy|pandas|scipy|sortedcontainers)\b")


def as_on_the_judge(source: SourceCode, limits: Limits) -> SourceCode:
    """The source with the packages hidden, or else with the slow ones loaded by the warm engine."""
    if source.language.grammar != "python":
        return source
    if not limits.has_packages:
        return _with_a_variable(source, "SULLAE_NO_PACKAGES", "1")
    code = f"{source.entry.prelude}\n{source.text}" if source.entry else source.text
    installed = sorted(filter(find_spec, set(_SLOW_TO_LOAD.findall(code))))
    if installed and source.language is PYTHON:
        return _with_a_variable(source, "SULLAE_PRELOAD", " ".join(installed))
    return source


def _with_a_variable(source: SourceCode, name: str, value: str) -> SourceCode:
    return replace(source, environment=(*source.environment, (name, value)))
