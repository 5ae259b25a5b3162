"""Digests that change when a solution or its limits do.

Checkpoints and history hold them, so what goes into each must stay as it is.
"""

from collections import namedtuple
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stress.model.limits import Limits
from stress.programs import allowance
from stress.programs.builds.build import SourceCode
from stress.programs.languages.definition import Extra
from stress.programs.solution import Solution
from stress.storage.cache import digest

Digested = namedtuple("Limits", "seconds megabytes")  # type: ignore[name-match]


def of_limits(stated: Limits, solution: Solution, extra: Extra) -> Digested:
    """The limits to digest. They include a language's extra time, even if the judge gives none."""
    limits = allowance.of_a_solution(replace(stated, has_extra_time=True), solution, extra)
    return Digested(limits.seconds, limits.megabytes)


def of_source(source: SourceCode, limits: Digested) -> str:
    texts = "".join([source.text, *(text for _, text in source.files), source.included])
    return digest(texts, source.language_name, limits, bool(source.flags))


def of_command(command: Sequence[str], files: Sequence[Path], limits: Digested) -> str:
    stamps = [(file.stat().st_mtime_ns, file.stat().st_size) for file in files]
    return digest(list(command), stamps, limits)


def of_function(name_or_pickled: str | bytes, limits: Digested) -> str:
    return digest(name_or_pickled, limits)
