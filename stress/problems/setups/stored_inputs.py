"""The inputs that are kept in files: a problem folder's, and saved samples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from stress.inputs.fixed import READY, Printer
from stress.judges import trials
from stress.judges.vote import Panel
from stress.model.input import Input, Stored, make_input
from stress.model.message import Message, one_line
from stress.problems.finding import neighbours
from stress.problems.finding.parts import FixedFile, SavedSamples
from stress.problems.setups.toolbox import Toolbox
from stress.programs.tool import File, Role, Tool


class Scope(Enum):
    """Which inputs a check runs."""

    SEARCH = auto()
    ONE_INPUT = auto()  # That of --input.
    ONE_INPUT_AND_A_REPAIR = auto()  # A repair must pass a whole search.

    @property
    def needs_sources(self) -> bool:
        return self is not Scope.ONE_INPUT


@dataclass(frozen=True)
class StoredInputs:
    fixed: tuple[FixedFile, ...] = ()
    samples: SavedSamples = field(default_factory=SavedSamples)
    is_one_empty_input: bool = False  # For a problem that has no input.

    def known_to_be_valid(self) -> list[Input]:
        """The samples, and the other files that have an answer."""
        files = [each for each in self.fixed if not each.is_a_program]
        tests = [each for each in files if each.answer or each.is_a_sample]
        return [*self.samples.inputs, *(each.read_input(each.is_a_sample) for each in tests)]

    def read_fixed(
        self, box: Toolbox, scope: Scope, has_a_reference: bool
    ) -> list[Input | Printer]:
        if self.is_one_empty_input:
            return [self._empty_input(has_a_reference)]
        wanted = [each for each in self.fixed if scope.needs_sources or each.answer]
        inputs = [_read(each, box) for each in wanted]
        if scope is Scope.SEARCH:
            return inputs
        # The user's input may be a printed one that has a stored answer, so print those now.
        return [next(READY.make([each])) if each.answer else each for each in inputs]

    def _empty_input(self, has_a_reference: bool) -> Input:
        answered = [each for each in self.fixed if each.answer]
        answer = answered[0].read_answer() if answered and not has_a_reference else None
        return make_input("", Stored(Message("that is empty"), is_a_sample=True), answer)

    def new_samples(self, fixed: Sequence[Input | Printer]) -> list[Input]:
        """The saved samples, without those that add nothing to an input with an answer."""
        known = {each.key for each in fixed if isinstance(each, Input) and each.answer is not None}
        answered = {each.key for each in self.samples.inputs if each.answer is not None}
        new = [each for each in self.samples.inputs if each.key not in known]
        return [each for each in new if each.answer is not None or each.key not in answered]


def _read(fixed: FixedFile, box: Toolbox) -> Input | Printer:
    if not fixed.is_a_program:
        return fixed.read_input(fixed.is_a_sample)
    origin = Stored(one_line(fixed.file.path.name), fixed.is_a_sample)
    return Printer(origin, box.make(Role.GENERATOR, fixed.file), fixed.read_answer())


def find_other_owner(
    samples: list[Input], solution: File, own_files: Sequence[Path], panel: Panel, box: Toolbox
) -> Path | None:
    """Another program in the folder that passes the samples, if both of the user's fail them."""

    def passes(tool: Tool) -> bool:
        return trials.passes_a_sample(tool, panel.comparison, samples)

    if not any(each.answer for each in samples):
        return None
    if passes(panel.references[0]) or passes(box.make(Role.REFERENCE, solution)):
        return None
    for other in neighbours.solutions_beside(solution.path, own_files):
        if passes(box.add(neighbours.as_a_tool(other, box.limits))):
            return other
    return None
