"""What is known of the answers at the limits."""

from typing import NamedTuple

from stress.limits.fair_runner import JudgedRun
from stress.model.evidence import Finding, Gap
from stress.model.message import Message

_FASTER = Message("give a faster reference")
NO_COPY = Gap(
    Message("the reference gave no answer at the limits, where an integer may overflow"), _FASTER
)
FLOATS = Gap(
    Message("the reference gave no answer at the limits, where numbers are too long for a float"),
    _FASTER,
)


class Answers(NamedTuple):
    finding: Finding
    is_by_a_copy: bool = False
    failure: JudgedRun | None = None  # The bench's judge is then the copy.
    replay: tuple[str, ...] = ()  # The arguments that make the copy a reference.
