"""Change drawn words as little as possible to give them their properties."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from stress.inputs.constraints.description import Field
from stress.inputs.constraints.mending import NoRoom, Unused

_CHANGED_LETTERS = 8  # A repeated word is changed only in its last so many letters.
_SPARE_BLANK = re.compile("^ | $|(?<= ) ")  # A blank may only stand between two other letters.


def well_formed(word: str, field: Field) -> str:
    """The word with no spare blank, and with no leading zero or repeated letter if it must not."""
    letters = field.drawn_letters
    if " " in letters:
        word = _SPARE_BLANK.sub(lambda _: letters.strip()[:1], word)
    if field.has_no_leading_zero and word.startswith("0"):
        word = letters.replace("0", "")[:1] + word[1:]
    if field.has_distinct_letters and len(set(word)) < len(word):
        unused = Unused(len(letters))
        word = "".join(letters[unused.take(letters.index(each))] for each in word)
    return word


def unlike(word: str, others: list[str], field: Field) -> str:
    """The word or choice, or else one like it that is none of the others."""
    if word not in others:
        return word
    near = field.choices or [
        well_formed(word[:-1] + letter, field) for letter in field.drawn_letters if word
    ]
    for each in near:
        if each not in others:
            return each
    raise NoRoom


class Distinct:
    """Replaces each repeated word by the next unused one, which is longer if it has to be."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._letters = field.drawn_letters
        if field.has_no_leading_zero:  # Then the words to leave out are the first in order.
            self._letters = "".join(sorted(self._letters, key=lambda letter: letter != "0"))
        # A word's ending is taken as a number, whose digits are the letters.
        self._digits = {letter: at for at, letter in enumerate(self._letters)}
        self._unused: dict[Hashable, Unused] = {}

    def take(self, word: str, beside: Hashable = None) -> str:
        """A word that has not yet been taken with the same values `beside` it."""
        while True:
            try:
                found = self._next_unused(word, beside)
            except NoRoom:
                word = well_formed(word + self._letters[0], self._field)
                if len(word) > self._field.longest:
                    raise
                continue
            if not self._field.has_distinct_letters or len(set(found)) == len(found):
                return found

    def _next_unused(self, word: str, beside: Hashable) -> str:
        letters, base = self._letters, len(self._letters)
        start, ending = word[:-_CHANGED_LETTERS], word[-_CHANGED_LETTERS:]
        number = 0
        for letter in ending:
            number = number * base + self._digits[letter]
        least = 0
        if self._field.has_no_leading_zero and letters[0] == "0" and ending and not start:
            least = base ** (len(ending) - 1)
        key = beside, start, len(ending)
        if key not in self._unused:
            self._unused[key] = Unused(base ** len(ending) - least)
        free = least + self._unused[key].take(number - least)
        if free == number:
            return word
        powers = reversed(range(len(ending)))
        return start + "".join(letters[free // base**power % base] for power in powers)


def with_quotas(
    words: list[str], field: Field, times: Iterable[int], places: Iterator[int]
) -> list[str]:
    """The words with each counted letter as often as it must be. `times` has each quota's count."""
    letters = list("".join(words))
    unused = Unused(len(letters))
    counted = list(zip(field.quotas, times, strict=True))
    for quota, count in counted:
        if not quota.is_a_most:
            for place in islice(places, count):
                letters[unused.take(place)] = quota.letter
    for quota, count in counted:
        if quota.is_a_most:
            _thin_out(letters, quota.letter, count, field)
    each = iter(letters)
    return ["".join(islice(each, len(word))) for word in words]


def _thin_out(letters: list[str], letter: str, most: int, field: Field) -> None:
    """Replace a letter where it comes too often. Those that stay are evenly spread."""
    places = [at for at, each in enumerate(letters) if each == letter]
    if len(places) <= most:
        return
    limited = {quota.letter for quota in field.quotas if quota.is_a_most or quota.is_exact}
    free = [each for each in field.letters if each not in limited]
    if not free:
        raise NoRoom
    kept = {places[len(places) * turn // most] for turn in range(most)}
    for turn, at in enumerate(places):
        if at not in kept:
            letters[at] = free[turn % len(free)]
