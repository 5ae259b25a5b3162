"""One way to read how an input is laid out."""

from typing import NamedTuple

from stress.problems.statements.sentences import Sentence


class Guess(NamedTuple):
    lines: tuple[str, ...]  # In the language of constraints.
    sentences: tuple[Sentence, ...]
    implied: tuple[str, ...] = ()  # Constraints that the layout itself shows, such as `|S| = W`.
    words: tuple[str, ...] = ()  # The names that are surely no numbers.
