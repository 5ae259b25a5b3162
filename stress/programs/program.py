"""A program that can be run."""

import uuid
from dataclasses import dataclass, field, replace

from stress.model.limits import Limits
from stress.programs.builds.build import SourceCode
from stress.programs.engine import BatchCost, Recipe


@dataclass(frozen=True, kw_only=True)
class Program:
    """A program's limits and engines. It holds no process, so it can go to another machine."""

    limits: Limits
    fresh: Recipe  # The plain engine. Its result is final.
    fast: Recipe | None = None  # It is tried before the plain engine.
    # Run the first input fresh, so a program that always hangs is not waited for twice.
    starts_fresh: bool = True
    fallback: str = ""  # Why there is no fast engine.
    source: SourceCode | None = None
    identity: str = ""  # A solution's digest. It changes with the code or the limits.
    may_use_sets: bool = False  # Whether it is Python whose sets may differ in order between runs.
    hash_seeds: tuple[int, ...] = ()
    key: str = field(default_factory=lambda: uuid.uuid4().hex, init=False)

    @property
    def engine(self) -> str:
        return (self.fast or self.fresh).name

    @property
    def batch_cost(self) -> BatchCost:
        return (self.fast or self.fresh).batch_cost

    @property
    def is_c_or_cpp(self) -> bool:
        return bool(self.source and self.source.language.is_c_or_cpp)

    def without_fast_engine(self, reason: str = "") -> "Program":
        return replace(self, fast=None, fallback=reason)
