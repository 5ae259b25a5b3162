"""What was read from a statement about its input."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Reading:
    # In the language of --constraints. A `?` stands for each thing that is missing.
    constraints: str = ""
    # What the user must still fill in, as messages that quote the statement.
    missing: tuple[str, ...] = ()
    # The sentences that could restrict the input, and were not understood.
    unread: tuple[str, ...] = ()
    # Bounds that the statement leaves out, such as `1 <= N`. Each allows fewer inputs, never more.
    supplied: tuple[str, ...] = ()
    is_tested: bool = False  # Whether there was a sample. Unless something is missing, all fit.

    @property
    def is_whole(self) -> bool:
        """Whether inputs can be made from it."""
        return not self.missing
