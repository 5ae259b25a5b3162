"""How long a search goes on, and where it runs."""

import random
from dataclasses import dataclass
from typing import Self

from stress.model.settings.options import DEFAULT_BUDGET, DEFAULT_LARGE, Mode, Options
from stress.model.verdict import Verdict

_OPTIONS = "mode budget cases seed jobs keep_going checkpoint scheduler large"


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

    default_budget: float = DEFAULT_BUDGET  # Unlike `budget`, it lets the opening finish.
    unshrunk: frozenset[Verdict] = frozenset()  # Failures with these verdicts are not shrunk.

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(**{name: getattr(options, name) for name in _OPTIONS.split()})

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
