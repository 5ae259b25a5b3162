"""Inputs that are the same in every run: kept in files, or printed by a program."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stress.inputs.source import Source, Terms
from stress.model.input import Input, Plan, Stored, make_input
from stress.model.run import Request
from stress.model.tally import AnyTally
from stress.model.verdict import CheckError
from stress.programs.tool import Tool, failure_of


class Printer(NamedTuple):
    """A program that prints one fixed input."""

    origin: Stored
    tool: Tool
    answer: str | None


@dataclass(frozen=True)
class Fixed(Source):
    inputs: Sequence[Input | Printer] = ()

    def opening(self, terms: Terms) -> Iterable[Plan]:
        return [iter(self.inputs)]

    def make(self, origins: Sequence[Input | Printer]) -> Iterator[Input]:
        return (each if isinstance(each, Input) else _printed(each) for each in origins)

    def further(self, terms: Terms, tally: AnyTally) -> Iterable[Plan]:
        """Repeat the opening if a failure ended it, for --keep-going."""
        return () if tally.has_opened else self.opening(terms)

    def extremes(self) -> Plan:
        return (each for each in self.inputs if isinstance(each, Input))


READY = Fixed()  # The source for a plan whose origins are inputs already.


def _printed(printer: Printer) -> Input:
    stored, tool, answer = printer
    if (run := tool.run_fresh(Request(""))).fault:
        raise CheckError("{tool} failed: {how}", tool=tool, how=failure_of(run))
    return make_input(run.output.replace("\r\n", "\n"), stored, answer)
