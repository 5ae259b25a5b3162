"""Replace each formula and literal of a marked sentence by one character, which tells its kind.

A phrase is then a short regular expression, and never looks inside a formula.
"""

import re
from collections.abc import Collection
from enum import Enum

from stress.inputs.phrases.marking import MARKED, RELATION

_MOST = 512  # Tokens in one sentence.
_FIRST = 0xE000  # Unicode leaves the characters from here on for private use.
_INDEX_LETTERS = frozenset("ijk")
_NAME = (
    r"[A-Za-z][A-Za-z0-9]*(?:_[a-z]{2,}\d*)*'?"
    r"(?:_\{(?:[^{}]|\{[^{}]*\})*\}|_\w|\[[^][]*\])*(?:\.(?:length|size)(?:\(\))?)?"
)
_ONE_NAME = re.compile(rf"{_NAME}|\|{_NAME}\|")
_LISTED = re.compile(rf"\|{_NAME}\||{_NAME}|…")
_A_DEFINITION = re.compile(rf"({_NAME}) ?= ?[(\[{{]?[^=]*…[^=]*")


class Kind(Enum):
    NAMES = 0  # One name, or a list such as `u, v`, `(x, y)` or `A_1, …, A_N`.
    AMOUNT = 1  # A number or other arithmetic.
    COMPARISON = 2
    INDEX = 3  # Such as `i`.
    INDEX_RANGE = 4  # Such as `1 ≤ i ≤ N` or `i ≠ j`.
    LITERAL = 5
    ALPHABET = 6  # Such as "lowercase letters".

    @property
    def pattern(self) -> str:
        """A regular expression for one token of this kind."""
        first = _FIRST + self.value * _MOST
        return f"[{chr(first)}-{chr(first + _MOST - 1)}]"


ANY_TOKEN = re.compile(f"[{chr(_FIRST)}-{chr(_FIRST + len(Kind) * _MOST - 1)}]")


class Tokens:
    """A sentence whose `text` has one character for each formula and literal."""

    def __init__(self, sentence: str, names: Collection[str] = ()) -> None:
        """`names` are the input's. Any other `i`, `j` or `k` is an index."""
        self._indexes = _INDEX_LETTERS.difference(names)
        self._contents: list[str] = []
        self.text = MARKED.sub(self._token_for, ANY_TOKEN.sub("?", sentence))

    def add(self, kind: Kind, content: str) -> str:
        """A new token's character."""
        if len(self._contents) == _MOST:
            return "?"
        self._contents.append(content)
        return chr(_FIRST + kind.value * _MOST + len(self._contents) - 1)

    def content(self, token: str) -> str:
        return self._contents[(ord(token) - _FIRST) % _MOST]

    def all_of(self, kind: Kind, text: str) -> list[str]:
        """The contents of this kind's tokens in a part of the text."""
        return [self.content(token) for token in re.findall(kind.pattern, text)]

    def _token_for(self, span: re.Match[str]) -> str:
        content = span[0][1:-1]
        if span[0][0] == "`":
            return self.add(Kind.LITERAL, content)
        content = content.strip(" ,.;")
        return self.add(self._kind_of(content), content)

    def _kind_of(self, formula: str) -> Kind:
        if formula in self._indexes and formula != "k":
            return Kind.INDEX
        words = _LISTED.findall(formula)
        is_about_indexes = self._indexes.intersection(words[:2]) and not re.search(
            r"[_\[]", formula
        )
        if is_about_indexes and RELATION.search(formula):
            return Kind.INDEX_RANGE
        if is_about_indexes and self._indexes.issuperset(words) and words != ["k"]:
            return Kind.INDEX
        if names_in(formula):
            return Kind.NAMES
        return Kind.COMPARISON if RELATION.search(formula) else Kind.AMOUNT


def kind_of(token: str) -> Kind:
    return Kind((ord(token) - _FIRST) // _MOST)


def listed(formula: str) -> list[str]:
    """The names and the dots of a list, or nothing if the formula is more than a list.

    >>> listed("a_1, …, a_{n-1}"), listed("n-1")
    (['a_1', '…', 'a_{n-1}'], [])
    """
    is_a_list = not _LISTED.sub("", formula).strip(" ,()[]{}")
    is_a_product = re.search(r"\w ?\(", formula)
    return _LISTED.findall(formula) if is_a_list and not is_a_product else []


def names_in(formula: str) -> list[str]:
    """What a list of names is about. The names of a tuple stay together.

    >>> [names_in(each) for each in ("u, v", "A = (A_1, …, A_N)", "x_1, …, x_n", "(x_i, y_i)")]
    [['u', 'v'], ['A'], ['x_i'], ['x_i y_i']]
    """
    if defined := _A_DEFINITION.fullmatch(formula):
        return [defined[1]]
    words = listed(formula)
    if "…" in words:
        bases = dict.fromkeys(word.partition("_")[0] for word in words if word != "…")
        is_of_one_thing = len(bases) == 1 or (bases and formula.count("(") > 1)
        return [" ".join(f"{base}_i" for base in bases)] if is_of_one_thing else []
    if formula.startswith("(") and len(words) > 1:
        return [" ".join(words)]
    return words
