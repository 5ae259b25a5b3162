"""One way to read how an input is laid out."""

from typing import NamedTuple

from stress.problems.statements.sentences import Sentence


class Guess(NamedTuple):
    lines: tuple[str, ...]  # In the language of constraints.
    sentences: tuple[Sentence, ...]
    implied: tuple[str, ...] = ()  # Constraints that the layout itself shows, such as `|S| = W`.
    words: tuple[str, ...] = ()  # The names that are surely no numbers.
    # What all the samples show. These are supplied, unless the statement says otherwise.
    equal_lengths: tuple[str, ...] = ()  # Such as `|b| = |a|`.
    defaults: tuple[str, ...] = ()  # Each is used only in the place of a missing bound.
