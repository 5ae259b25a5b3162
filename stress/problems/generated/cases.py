"""The cases of a generated problem. Each starts with its kind."""

import hashlib
import re
from enum import IntEnum

from stress.model.case import Case, Input, Size

_DIGITS = re.compile(r"\d{1,18}")
_NUMBERS_COMPARED = 10_000  # Characters. Two long inputs seldom have one length.


class Kind(IntEnum):
    SAVED = 0  # The digest of an input's text, and 0. Inputs are counted under this.
    TEXT = 1  # The text itself as one number, and 0.
    FIXED = 2  # The index of a fixed input.
    UNIFORM = 3  # A generator's index, and a seed.
    BIASED = 4  # The same.
    TAPE = 5  # A generator's index, the answers to its draws, and 0.


def key_of(text: str) -> Case:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest()
    return Kind.SAVED.value, int.from_bytes(digest), 0


def of_text(text: str) -> Case:
    return Kind.TEXT, int.from_bytes(b"\1" + text.encode(errors="replace")), 0


def text_in(number: int) -> str:
    return number.to_bytes((number.bit_length() + 7) // 8)[1:].decode()


def size_of(text: str) -> Size:
    """A shorter text is smaller, and then one whose numbers are nearer zero.

    >>> sorted(["10", "-3", "2 1", "7"], key=size_of)
    ['7', '-3', '10', '2 1']
    """
    return len(text), sum(map(int, _DIGITS.findall(text[:_NUMBERS_COMPARED]))), text


def as_input(case: Case, text: str) -> Input:
    return Input(case, key_of(text), text, size_of(text))
