"""A case is a tuple of integers, and its problem turns it into an input."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from stress.model.dropped import Dropped

Case = tuple[int, ...]
Size = tuple[Any, ...]  # Of two inputs of a problem, the one with the lesser size is smaller.
Span = tuple[int, int]  # Integers from the first up to, and not including, the second.


class Input(NamedTuple):
    case: Case  # What made it.
    key: Case  # What it is counted under, since several cases may make one text.
    text: str
    size: Size
    pair: tuple[int, int] | None = None  # Its two numbers, where that is what it is.
    expected: str = ""  # A right output, where the problem needs one to grade.
    doubt: Dropped | None = None  # Why it cannot be judged.
    notes: tuple[str, ...] = ()  # To show with a failure on it.

    @property
    def is_valid(self) -> bool:
        return not (self.doubt and self.doubt.is_invalid)

    def __repr__(self) -> str:
        """A case can hold an integer of more digits than Python will print."""
        return f"Input({self.text!r})"


class Batch(NamedTuple):
    """The cases that are `prefix` and one more integer from the ascending `spans`.

    No object is made for each, so a batch can hold very many.
    """

    prefix: Case
    spans: list[Span]
    thorough: bool = True  # If not, the problem may leave out cases that would be slow.

    def cases(self) -> Iterator[Case]:
        return ((*self.prefix, last) for span in self.spans for last in range(*span))


Plan = Iterator[Batch]  # It depends on the seed alone, never on timing.


def singly(cases: Iterable[Case]) -> Plan:
    return (Batch(case[:-1], [(case[-1], case[-1] + 1)]) for case in cases)
