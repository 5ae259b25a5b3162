"""Spell a word from the texts that programs quote, since random letters seldom make "the"."""

from collections.abc import Sequence
from random import Random

_WHOLE_WORDS = 0.6  # How often a quoted text is taken whole, if one has the right length.
_QUOTED_PARTS = 0.7  # Otherwise, how often the next part is a quoted text and not another letter.
_OTHER_LETTERS = 1, 2, 3, 26  # How many of those one input may have. With few, they repeat.


class Speller:
    def __init__(self, quoted: Sequence[str], letters: str, seed: int) -> None:
        self._letters = letters
        self._quoted = [each for each in quoted if set(each) <= set(letters)]
        self._chance = Random(seed)
        self._others = self._chance.choices(letters, k=self._chance.choice(_OTHER_LETTERS))

    def __bool__(self) -> bool:
        return bool(self._quoted)

    def draws_for(self, length: int) -> list[int]:
        """The answers that give a word of this length."""
        return list(map(self._letters.index, self._word(length)))

    def _word(self, length: int) -> str:
        chance = self._chance
        whole = [each for each in self._quoted if len(each) == length]
        if whole and chance.random() < _WHOLE_WORDS:
            return chance.choice(whole)
        word = ""
        while len(word) < length:
            word += chance.choice(self._quoted if chance.random() < _QUOTED_PARTS else self._others)
        return word[:length]
