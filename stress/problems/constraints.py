"""What a problem gets from its constraints: a validator, small inputs and large ones."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from stress.inputs.constraints import describing, largest, reader, sources, tools
from stress.inputs.constraints.description import Description
from stress.inputs.constraints.names import DescribedNames
from stress.inputs.constraints.stated_bounds import StatedBounds
from stress.inputs.source import Source
from stress.inputs.spread.names import Level, Names
from stress.inputs.usual import Usual
from stress.inputs.validators.known_bounds import KnownBounds
from stress.model.input import Input
from stress.model.limits import Limits
from stress.model.message import Message, joined, one_line
from stress.model.settings.options import Mode
from stress.model.signature import Signature
from stress.model.verdict import CheckError
from stress.model.words import brief
from stress.programs.tool import Tool
from stress.storage import text


class Constraints(NamedTuple):
    description: Description
    largest: largest.Largest

    def validator(self, limits: Limits) -> Tool:
        return tools.validator(self.description, limits)

    def source(self, reference: Tool | None, limits: Limits, mode: Mode) -> Source:
        return sources.small(self.description, reference, limits, mode)

    def names(self, limits: Limits) -> Names:
        return DescribedNames(self.description, limits)

    def planner(self, validator: Tool, reference: Tool | None, usual: Usual) -> KnownBounds:
        writer = tools.generator(self.description, Level(), validator.program.limits)
        return StatedBounds(validator, writer, None, reference, usual, (), **self._asdict())

    def require_to_fit(self, samples: Iterable[Input]) -> None:
        """Raise CheckError if a sample breaks the constraints, which must then have a mistake."""
        for sample in samples:
            if found := reader.breach(self.description, sample.text):
                line = "".join(sample.text.split("\n")[found.line - 1 :][:1])
                what = Message(
                    "line {line} of {sample} does not fit: {what}",
                    line=found.line,
                    sample=sample.origin.name,
                    what=found.what,
                )
                shown = line.strip() and Message("that line is: {line}", line=brief(line))
                raise CheckError(joined("\n  ", [found.place.error(what).message, shown]))


def read(
    given: str, signature_for: Callable[[str], Signature | None] = lambda _: None
) -> Constraints:
    """Parse the constraints, which are given as a text or as a file's path.

    For a problem of functions, `signature_for` takes the text and gives the input's parameters.
    """
    said, name, has_lines = _text_of(given)
    description = describing.described(said, name, has_lines, signature_for(said))
    return Constraints(description, largest.work_out(description))


def has_a_layout(given: str) -> bool:
    """Whether the constraints also say what is on each line of the input."""
    return any(each.is_of_the_layout for each in describing.statements(*_text_of(given)))


def _text_of(given: str) -> tuple[str, str, bool]:
    """The constraints' text, its name in messages, and whether messages give line numbers."""
    is_a_text = not os.path.exists(given) and any(s in given for s in "<>=;:[\n≤≦\\ ")  # noqa: PTH110
    if is_a_text and not given.lower().endswith(".txt"):
        return given, "--constraints", "\n" in given.strip()
    return text.read(Path(given)), one_line(given), True
