"""A problem that is ready for a search."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from stress.inputs.source import Source, Terms, in_turn, inputs_of
from stress.inputs.spread.source import Spread
from stress.inputs.usual import Usual
from stress.inputs.validators.known_bounds import KnownBounds
from stress.judges.compare import Comparison
from stress.judges.judge import Judge
from stress.model.input import Input, Origin
from stress.model.limits import Limits
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Explanation
from stress.model.results.what_ran import Covered
from stress.model.ruling import Ruling
from stress.model.tally import AnyTally
from stress.model.words import Noun
from stress.programs.engines.session import Session
from stress.programs.program import Program
from stress.programs.tool import Tool, close_all
from stress.storage.checkpoint import TallyFormat


class Domain(Protocol):
    """How a problem's inputs are counted and described: as texts, or as hide-and-seek's pairs.

    A new source or judge does not need a new Domain.
    """

    noun: Noun
    keeps_the_verdict: bool  # Whether shrinking must keep the verdict, or takes any failure.

    @property
    def total(self) -> float:
        """How many different inputs this check could run."""

    def coverage(self) -> Any:
        """An empty record of which inputs have run."""

    def parse(self, text: str, origin: Origin) -> Input | None:
        """The Input for this text, or None if this check cannot run it."""

    def fit(self, program: Program, seed: int, may_be_fast: bool) -> Program:
        """The program with the fast engine or the hash seeds that suit these inputs."""

    def describe(self, failure: Ruling, tally: AnyTally, start: Input | None) -> Counterexample:
        """The failure as reports show it. `start` is what it was shrunk from, if anything."""

    def covered(self, tally: AnyTally, terms: Terms | None) -> Covered:
        """A summary of the inputs that ran. `terms` is None if the user asked for one input."""


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A problem's limits, sources of inputs and judge. It can be sent to another machine."""

    name: str
    limits: Limits  # Before a language's extra time and memory.
    sources: Sequence[Source]  # Their openings run in this order.
    judge: Judge
    domain: Domain
    history_name: str  # A file's earlier failures are stored under it.

    old_history_name: Callable[[], str] | None = None  # Works out the name that format 2 used.
    tools: Sequence[Tool] = ()  # The programs that its sources and its judge run.
    usual: Usual = Usual()  # noqa: RUF009 (it is frozen)
    planner: KnownBounds | None = None  # The inputs at the limits are planned from it.
    spread: Spread | None = None  # If the bounds of its names are known. It is a source too.
    may_be_larger: bool = False  # Whether valid inputs may be larger than those of its sources.
    is_guessed: bool = False  # Whether it was chosen only by the file's name.
    has_a_validator: bool = True
    has_a_judge: bool = True  # Whether an output with no stored answer can be judged.
    has_an_answer_key: bool = True  # Whether its judge can give the right output.
    comparison: Comparison = Comparison()  # noqa: RUF009 (it is frozen)
    other_references: Sequence[Tool] = ()  # Beside the first.
    promising_reference: Tool | None = None  # One whose crash rules an input out.
    # Stored inputs that the validator refuses. They still run.
    invalid_tests: Sequence[Input] = ()
    listed: Sequence[Input] = ()  # Stored inputs that all run, and each get a line in the report.
    listed_from: Path | None = None
    notes: tuple[str, ...] = ()

    # Only hide-and-seek has these.
    is_proved: bool = False  # Whether its judge and its inputs need no second witness.
    hints: Callable[[Session, Counterexample], Explanation] | None = None
    checkpoints: TallyFormat | None = None
    bound_for: Callable[[Terms, int], int] | None = None  # The --max that leaves so many inputs.

    def extremes(self) -> Iterator[Input]:
        return in_turn(inputs_of([each], lambda source: source.extremes()) for each in self.sources)

    def close(self) -> None:
        close_all(self.tools)
