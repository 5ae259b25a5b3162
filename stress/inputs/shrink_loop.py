"""The loop that every kind of shrinking runs in."""

from collections.abc import Callable


class OutOfBudget(Exception):
    """The time or the runs for a step of shrinking are used up. Its best result so far stands."""


def repeat_while_shrinking(best: Callable[[], object], *steps: Callable[[], object]) -> None:
    """Run the steps until none of them changes what `best` returns.

    Give the cheapest step first: after any progress, the loop starts again from it.

    >>> letters = list("abaa")
    >>> def drop(letter):
    ...     if letters[-1:] == [letter]:
    ...         letters.pop()
    >>> repeat_while_shrinking(letters.copy, lambda: drop("a"), lambda: drop("b"))
    >>> letters
    []
    """
    at = 0
    while at < len(steps):
        before = best()
        steps[at]()
        at = 0 if best() != before else at + 1
