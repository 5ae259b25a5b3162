"""The five ways in which a check can end. Each holds only what has a meaning for it."""

from dataclasses import dataclass, field
from typing import ClassVar

from stress.model.evidence import Evidence
from stress.model.results.counterexample import Counterexample
from stress.model.results.large import Untried
from stress.model.verdict import LIMITS, Verdict

_FAILING_VERDICTS = LIMITS | {Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR}


@dataclass(frozen=True, kw_only=True)
class Passed:
    """No input failed. The pass is thin if its evidence has a gap."""

    verdict: ClassVar[Verdict] = Verdict.PASS

    evidence: Evidence = field(default_factory=Evidence, repr=False)
    # A large input that it passes, but over the time limit or with undefined behaviour.
    near_miss: Counterexample | None = field(default=None, repr=False)
    # A dropped input that may be a failure.
    unjudged: Counterexample | None = field(default=None, repr=False)
    untried: Untried | None = None
    draft: str = ""  # A guess at the constraints, if none were given.


@dataclass(frozen=True, kw_only=True)
class Failed:
    """The program is wrong on an input."""

    # Usually the counterexample's. It differs if only the sanitizers show the shrunk failure.
    verdict: Verdict
    counterexample: Counterexample
    others: tuple[Counterexample, ...] = ()  # The smallest of each other verdict, smallest first.
    advice: str = ""  # About a second file that it needs.

    def __post_init__(self) -> None:
        if self.verdict not in _FAILING_VERDICTS:
            raise ValueError(f"{self.verdict} is not the verdict of a failure")


@dataclass(frozen=True, kw_only=True)
class Unconfirmed:
    """A failure that counts only if something is true that we could not check."""

    verdict: ClassVar[Verdict] = Verdict.UNCONFIRMED

    failure: Failed
    assumes: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.assumes:
            raise ValueError("a failure that assumes nothing is confirmed")


@dataclass(frozen=True, kw_only=True)
class Disagreed:
    """Solutions give different outputs, and no reference says which is right."""

    ways: tuple[Counterexample, ...]  # The smallest input of each way to disagree, smallest first.
    assumes: tuple[str, ...] = ()  # With any, it is unconfirmed.

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNCONFIRMED if self.assumes else Verdict.DISAGREES

    def __post_init__(self) -> None:
        if not self.ways or any(len(way.sides) < 2 for way in self.ways):
            raise ValueError("a disagreement needs an input with two different outputs")


@dataclass(frozen=True, kw_only=True)
class NotChecked:
    """The program did not compile, or an error or Ctrl-C came before there was a verdict."""

    message: str  # The compiler's words, or why the check could not be made.
    is_a_compile_error: bool = False
    advice: str = ""  # About a second file that it needs to compile.
    failure: Failed | None = None  # Seen before an error ended the search. It is still shown.
    # If only a statement that we found gave it inputs, and they were of no use: the reason.
    reason_to_skip: str = ""

    def __post_init__(self) -> None:
        if self.is_a_compile_error and self.failure:
            raise ValueError("a program that does not compile has not run")

    @property
    def verdict(self) -> Verdict:
        return Verdict.COMPILE_ERROR if self.is_a_compile_error else Verdict.ERROR


Outcome = Passed | Failed | Unconfirmed | Disagreed | NotChecked
