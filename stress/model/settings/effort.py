"""How long a search goes on, and where it runs."""

import random
from dataclasses import dataclass, fields
from typing import Self

from stress.model.settings.options import (
    DEFAULT_BUDGET,
    DEFAULT_LARGE,
    NAMES,
    EngineChoice,
    Mode,
    Options,
)
from stress.model.settings.tuning import Tuning
from stress.model.verdict import Verdict

NO_TIME = 1e-9  # As a default budget, it lets only the opening run. As a budget, nothing.
DEFAULT_TUNING = Tuning()  # Only `Effort.from_options` reads it.


@dataclass(frozen=True, kw_only=True)
class Effort:
    # Copies of the options with the same names.
    mode: Mode = "auto"
    budget: float | None = None
    cases: int | None = None
    seed: int | None = None
    jobs: int | None = None
    keep_going: bool = False
    checkpoint: str | None = None
    scheduler: str | None = None
    large: float | None = None
    repair: float | None = None
    engine: EngineChoice = "auto"

    default_budget: float = DEFAULT_BUDGET  # Unlike `budget`, it lets the opening finish.
    unshrunk: frozenset[Verdict] = frozenset()  # Failures with these verdicts are not shrunk.
    tuning: Tuning = Tuning()  # noqa: RUF009 (it is frozen)

    @classmethod
    def from_options(cls, options: Options) -> Self:
        shared = [field.name for field in fields(cls) if field.name in NAMES]
        return cls(**{name: getattr(options, name) for name in shared}, tuning=DEFAULT_TUNING)

    @property
    def allows_fast_engines(self) -> bool:
        return self.engine != "fresh"

    @property
    def ends_when_it_has_enough(self) -> bool:
        """Whether the search may end early, since nobody has said how long it should be."""
        is_bounded = self.budget is not None or self.cases is not None or self.keep_going
        return not is_bounded and self.seconds == DEFAULT_BUDGET

    def chosen_seed(self) -> int:
        return random.SystemRandom().randrange(10**6) if self.seed is None else self.seed

    @property
    def large_seconds(self) -> float:
        """The time for large inputs. By default it is proportional to the time for small ones."""
        by_default = DEFAULT_LARGE * self.default_budget / DEFAULT_BUDGET
        return by_default if self.large is None else self.large

    @property
    def seconds(self) -> float | None:
        """The time to search for, if the search is bounded by time."""
        if self.budget is None and self.cases is None and self.mode != "exhaustive":
            return self.default_budget
        return self.budget
