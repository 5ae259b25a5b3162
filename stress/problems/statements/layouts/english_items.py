"""The items of one line, from words such as "an integer k and k integers a_1, …, a_k"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from stress.inputs.phrases import table
from stress.inputs.phrases.tokens import ANY_TOKEN, Kind, Tokens, kind_of, listed
from stress.problems.statements.layouts import cells

_NAMES = Kind.NAMES.pattern
SPELT_COUNT = "two|three|four|five|six|seven|eight|nine|ten"
COUNT = rf"(?:{_NAMES}|{Kind.AMOUNT.pattern}|\b(?:{SPELT_COUNT}))"
_VALUES = re.compile(
    rf"(?P<count>{COUNT})[- ](?:(?!of |with |and )[a-z-]+,? ){{0,3}}?"
    r"(?:(?P<letters>characters?|letters|digits?|symbols)|integers|numbers|values|elements|strings)\b"
)
_A_WORD = re.compile(r"\b(?:strings?|word)\b")
_BEFORE_A_WORD = re.compile(r"\b(?:string|word):? $")
_ONE_VALUE = re.compile(r"\b(?:an?|one|single|the) (?:[a-z-]+ ){0,2}(?:integer|number)\b")
_BEFORE_AN_AMOUNT = re.compile(r"(?:length(?: of)?|size|from|to|between|than|most|exceed\w*) $")
_MOST_UNNAMED = 5  # More values than this with no names are an array.


@dataclass
class Items:
    """Reads the items of one line. `taken` has the names of the earlier lines."""

    tokens: Tokens
    taken: Sequence[str]
    bounded: Sequence[
        str
    ]  # The names in the next comparisons, for values that the words leave bare.
    all: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    lengths: dict[str, str] = field(default_factory=dict)  # Of the words.

    def read(self, text: str) -> None:
        values = _VALUES.search(text)
        if not values:
            self._read_names(text)
        elif values["letters"] or not amount(values["count"], self.tokens).isdigit():
            self._read_names(text[: values.start()])
            self._read_counted(text, values)
        else:
            self._read_names(text)
            self.all = self.all or self._name_several(amount(values["count"], self.tokens))
        if not self.all and _A_WORD.search(text):
            self.all = [self._name_one("s")]
            self.words += self.all
        elif not self.all and _ONE_VALUE.search(text):
            self.all = [self._name_one("n")]

    def _read_names(self, text: str) -> None:
        for token in re.finditer(_NAMES, text):
            before = text[: token.start()]
            if _BEFORE_AN_AMOUNT.search(before):
                continue
            is_a_word = bool(_BEFORE_A_WORD.search(before))
            may_be_taken = is_a_word or before.endswith(("integers ", "integer ")) or before == " "
            items = _items_of(self.tokens.content(token[0]))
            items = [e for e in items if may_be_taken or cells.name_of(e) not in self.taken]
            if is_a_word and items:
                items = [cells.name_of(items[0])]
                self.words += items
            listed_before = set(map(cells.name_of, self.all))
            self.all += (item for item in items if cells.name_of(item) not in listed_before)

    def _read_counted(self, text: str, values: re.Match[str]) -> None:
        """Read an array or a word from its count on. A word may have been named before that."""
        count = amount(values["count"], self.tokens)
        at = len(self.all)
        if values["letters"] and self.words:
            at = self.all.index(self.words[-1])
        self._read_names(text[values.end() :])
        if at == len(self.all):
            self.all.append(self._name_one("s" if values["letters"] else "a"))
        item = self.all[at]
        name = cells.split(cells.name_of(item))[0]
        if values["letters"]:
            self.all[at] = name
            self.words.append(name)
            self.lengths[name] = count
        elif "?" in item or not re.search(r"[…\[]", item):
            self.all[at] = f"{name}[{count}]"

    def _name_several(self, count: str) -> list[str]:
        if int(count) <= min(len(self._free), _MOST_UNNAMED):
            return self._free[: int(count)]
        return [f"{self._name_one('a')}[{count}]"]

    def _name_one(self, wanted: str) -> str:
        spare = (name for name in f"{wanted}bcdefghpuvwxyz" if name not in self._used)
        return next(iter(self._free), None) or next(spare, wanted.upper())

    @property
    def _used(self) -> set[str]:
        return {*self.taken, *map(cells.name_of, self.all)}

    @property
    def _free(self) -> list[str]:
        return [name for name in self.bounded if name not in self._used]


def _items_of(formula: str) -> list[str]:
    """The items that a formula such as `n, m` or `k, a_1, …, a_k` declares."""
    words = [word for word in listed(formula.rpartition("=")[2]) if word[0] != "|"]
    if "…" not in words:
        return [cells.name_of(word) for word in words]
    last = words[-1]
    first = next(word for word in words if cells.split(word)[0] == cells.split(last)[0])
    if "…" in (first, last):
        return []
    return [*map(cells.name_of, words[: words.index(first)]), cells.array(first, last)]


def amount(text: str, tokens: Tokens) -> str:
    """A count in the language of constraints. `text` is one token, or a word such as "two"."""
    if not ANY_TOKEN.match(text):
        return str(table.load("english").numbers[text])
    content = tokens.content(text)
    return cells.name_of(content) if kind_of(text) is Kind.NAMES else content.replace(" ", "")
