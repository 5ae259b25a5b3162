"""Why an input cannot be judged."""

from typing import NamedTuple

from stress.model.message import Message, joined


class Dropped(NamedTuple):
    """An input that cannot be judged, through no fault of the program."""

    reason: str
    sample: str  # The start of its text.
    detail: str
    outputs: tuple[str, ...] = ()  # Those that may be right.
    is_invalid: bool = False  # Then it does not matter what the program does with it.
    is_slow: bool = False  # It cost a whole time limit.
    discredits_the_reference: bool = False  # It was wrong where the answer is known.

    def __str__(self) -> str:
        return joined("\n", [joined(": ", [self.reason, self.sample]), self.detail])

    def as_an_error(self) -> Message:
        return Message("the input cannot be judged: {why}", why=self)
