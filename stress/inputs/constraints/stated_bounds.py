"""The bounds that constraints state."""

from dataclasses import dataclass

from stress.inputs.constraints import tools
from stress.inputs.constraints.description import Description
from stress.inputs.constraints.largest import Largest
from stress.inputs.validators.known_bounds import KnownBounds
from stress.programs.tool import Tool


@dataclass(frozen=True, kw_only=True)
class StatedBounds(KnownBounds):
    """Bounds that are known from a description, whose writer is the `backwards` generator."""

    description: Description
    largest: Largest

    is_described = True

    @property
    def has_bounds(self) -> bool:
        return True

    @property
    def tools(self) -> list[Tool]:
        return [self.validator, tools.validator(self.description, self.validator.program.limits)]

    @property
    def tests(self) -> None:
        """None, so the count of tests is raised like any size: the user gave its bound."""
