"""The tests that `--save` wrote."""

from pathlib import Path
from typing import NamedTuple


class SavedTest(NamedTuple):
    name: str  # The name of its files, without `.in` and `.out`.
    has_an_answer: bool
    is_new: bool  # False if the folder already had this input under this name.
    catches: tuple[str, ...] = ()  # The solutions that fail on it.


class Suite(NamedTuple):
    folder: Path
    tests: tuple[SavedTest, ...]
    solutions: tuple[str, ...]  # The wrong solutions that were run on each test.
    may_be_invalid: bool = False  # Whether its inputs were made from a guess at a statement.

    def that_catch(self, solution: str) -> list[str]:
        return [each.name for each in self.tests if solution in each.catches]
