"""The cases of a generated problem. Each starts with its kind."""

import hashlib
import re
from enum import IntEnum
from functools import total_ordering
from typing import Any

from stress.model.case import Case, Input, Size

_DIGITS = re.compile(r"\d{1,18}")
_NUMBERS_COMPARED = 10_000  # Characters. Two long inputs seldom have one length.


class Kind(IntEnum):
    SAVED = 0  # Two numbers that add up to the digest of a text. Inputs are counted under this.
    TEXT = 1  # The text itself as one number, and 0.
    FIXED = 2  # The index of a fixed input.
    UNIFORM = 3  # A generator's index, and a seed.
    BIASED = 4  # The same.
    TAPE = 5  # A generator's index, the answers to its draws, and 0.
    GREATEST = 6  # A generator's index, and 0. Each of its draws gets the greatest answer.


_SAVED, _LAST_OF_A_KEY = Kind.SAVED.value, 2**42


def key_of(text: str) -> Case:
    digest = int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest())
    # Keys then share a few thousand prefixes, and a `Coverage` holds each in 16 bytes.
    return _SAVED, digest - digest % _LAST_OF_A_KEY, digest % _LAST_OF_A_KEY


def digest_in(key: Case) -> int:
    return key[1] + key[2]


def of_text(text: str) -> Case:
    return Kind.TEXT, int.from_bytes(b"\1" + text.encode(errors="replace")), 0


def text_in(number: int) -> str:
    return number.to_bytes((number.bit_length() + 7) // 8)[1:].decode()


def size_of(text: str) -> Size:
    """A shorter text is smaller, and then one whose numbers are nearer zero.

    >>> sorted(["10", "-3", "2 1", "7"], key=size_of)
    ['7', '-3', '10', '2 1']
    """
    return len(text), _Numbers(text[:_NUMBERS_COMPARED]), text


@total_ordering
class _Numbers:
    """Their sum. Most sizes are never compared, and finding it takes as long as a short run."""

    def __init__(self, text: str) -> None:
        self._text, self._sum = text, -1

    def __int__(self) -> int:
        if self._sum < 0:
            self._sum = sum(map(int, _DIGITS.findall(self._text)))
        return self._sum

    def __eq__(self, other: Any) -> bool:
        return int(self) == int(other)

    def __lt__(self, other: Any) -> bool:
        return int(self) < int(other)

    def __hash__(self) -> int:
        return int(self)


def as_input(case: Case, text: str) -> Input:
    return Input(case, key_of(text), text, size_of(text))
