"""A program that can be run."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from stress.model.limits import Limits
from stress.model.problem import Engine
from stress.programs.build import Source


@dataclass(frozen=True)
class Recipe:
    name: str  # For reports.
    start: Callable[..., Engine]  # For a program with hash seeds, it takes PYTHONHASHSEED.
    # Whether it takes only programs that give one output for each input.
    refuses_unsteady: bool = False


@dataclass(frozen=True, kw_only=True)
class Program:
    """It holds no process, so it can travel to another machine."""

    limits: Limits
    identity: str  # Changes with the program or its limits. Checkpoints store it.
    fresh: Recipe  # The plain way to run it, which has the last word.
    fast: Recipe | None = None  # Asked first.
    fallback: str = ""  # Why there is no fast engine.
    source: Source | None = None
    hash_seeds: tuple[int, ...] = ()
    key: str = field(default_factory=lambda: uuid.uuid4().hex, init=False)

    @property
    def engine(self) -> str:
        return (self.fast or self.fresh).name

    def slowed(self, reason: str) -> "Program":
        return replace(self, fast=None, fallback=reason)
