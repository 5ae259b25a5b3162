"""The layout from sentences such as "The first line contains n", as Codeforces has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from stress.inputs.phrases import table
from stress.inputs.phrases.tokens import ANY_TOKEN, Kind, Tokens, kind_of, listed
from stress.problems.statements.layouts import cells
from stress.problems.statements.layouts.guess import Guess
from stress.problems.statements.sentences import Section, Sentence

_NAMES = Kind.NAMES.pattern
_SPELT = "two|three|four|five|six|seven|eight|nine|ten"
_COUNT = rf"(?P<count>{_NAMES}|{Kind.AMOUNT.pattern}|\b(?:{_SPELT}))"
_ORDINAL = "first|second|third|fourth|fifth|sixth|last|next|following|final|only|single|another"
_ONE_LINE = re.compile(rf"\b(?:{_ORDINAL}) (?:input |non-empty )?line\b")
_NEW_CLAUSE = re.compile(
    rf"(?:[,;:)] (?:and |then |while )?| and )(?=(?:the |in the |on the )?{_ONE_LINE.pattern})"
    rf"|, (?=followed by (?:the )?{_COUNT.replace('?P<count>', '?:')} lines)"
)
_MANY_LINES = re.compile(
    rf"{_COUNT} (?:more |following |next |subsequent |remaining )?(?:lines|rows)\b"
    r"|(?:then|next,?|after that,?) (?:the )?(?:descriptions? of )?(?:the )?"
    rf"(?P<things>{_NAMES}|{Kind.AMOUNT.pattern}) (?!integers|numbers)\w+ follow"
)
_DESCRIBES_A_TEST = re.compile(
    rf"(?:consists? of|contains|has|in|by|takes) (?:exactly )?(?:{_SPELT}) lines"
)
_VERB = re.compile(
    r"\b(?:contains?|containing|consists? of|consisting of|lists?|includes?|ha(?:s|ve)|holds?|with"
    r"|gives?|there (?:is|are|will be)|given(?: by| as)?|(?:described|represented) (?:by|as)"
    r"|(?<=line )is|follows?(?=:? (?:\w+ )?.? ?(?:integ|numb)))\b"
)
_DESCRIPTION = re.compile(
    r"—|–| - |\b(?:where|which|denot|represent|describ|meaning|indicat|standing|specif|correspond)"
)
_VALUES = re.compile(
    rf"{_COUNT}[- ](?:[a-z-]+,? ){{0,3}}?"
    r"(?:(?P<letters>characters?|letters|digits?|symbols)|integers|numbers|values|elements|strings)\b"
)
_A_WORD = re.compile(r"\b(?:string|word)\b")
_ONE_VALUE = re.compile(r"\b(?:an?|one|single|the) (?:[a-z-]+ ){0,2}(?:integer|number)\b")
_BEFORE_AN_AMOUNT = re.compile(r"(?:length(?: of)?|size|from|to|between|than|most|exceed\w*) $")
_TESTS = re.compile(r"test|\bcases\b|\bsets\b")
_BLANK_LINE = re.compile(r"\b(?:empty|blank) line")


class _Style(NamedTuple):
    """The choices that the words leave to the samples."""

    has_tests: bool
    reads_descriptions: bool  # Whether a line's names may stand after a dash too.
    counts_numbered: bool  # Whether `a_1, a_2, a_3` is an array.


def guesses(sentences: tuple[Sentence, ...]) -> Iterator[Guess]:
    about_the_input = " ".join(each.text for each in sentences if each.section is Section.INPUT)
    has_tests = bool(_TESTS.search(about_the_input))
    for style in product([has_tests, not has_tests], [False, True], [False, True]):
        if guess := _Layout(_Style(*style), list(sentences)).guess():
            yield guess


@dataclass
class _Layout:
    style: _Style
    sentences: list[Sentence]
    lines: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    lengths: dict[str, str] = field(default_factory=dict)  # Of the words.
    words: list[str] = field(default_factory=list)
    repeats: str = ""  # How many times the next line comes, if that has been said.
    has_blank_lines: bool = False

    def guess(self) -> Guess | None:
        for at, sentence in enumerate(self.sentences):
            if sentence.section is Section.INPUT:
                self._read_sentence(at)
        if not self.lines:
            return None
        lines = self.lines
        if self.style.has_tests:
            count, *body = lines
            if not (body and count.isalnum()):
                return None
            blank = ['""'] if self.has_blank_lines else []
            lines = [f"{count} tests:", *(f"  {line}" for line in [*blank, *body])]
        implied = tuple(f"|{name}| = {length}" for name, length in self.lengths.items())
        return Guess(tuple(lines), tuple(self.sentences), implied, tuple(self.words))

    def _read_sentence(self, at: int) -> None:
        tokens = Tokens(self.sentences[at].text, self.names)
        text = tokens.text.lower()
        self.has_blank_lines |= bool(_BLANK_LINE.search(text))
        for clause in _NEW_CLAUSE.split(text):
            verb = self._read_the_count(clause, tokens)
            items = self._read_items(clause[verb:], tokens, at) if verb else []
            if items:
                self._add_line(items, at)

    def _read_the_count(self, clause: str, tokens: Tokens) -> int | None:
        """Note how many lines the clause is about. Return where it starts to list their values."""
        many = _MANY_LINES.search(clause)
        verb = _VERB.search(clause, many.end() if many else 0)
        if many:
            count = _amount(many["count"] or many["things"], tokens)
            is_of_tests = self.style.has_tests and self.names and self.names[0] in count
            is_an_outline = _DESCRIBES_A_TEST.search(clause) and "each" not in clause[many.end() :]
            self.repeats = "" if is_of_tests or is_an_outline else count
        elif _ONE_LINE.search(clause):
            self.repeats = ""
        before = clause[: verb.start()] if verb else ""
        is_about_a_line = re.search(
            r"\blines?\b|\brows?\b|test ?case|^(?:the )?input|\bthen\b", before
        )
        if verb and (is_about_a_line or (self.repeats and re.search(r"each|-th", before))):
            return verb.end()
        return None

    def _read_items(self, text: str, tokens: Tokens, at: int) -> list[str]:
        description = _DESCRIPTION.search(text)
        if description and not self.style.reads_descriptions:
            text = text[: description.start()]
        values = _VALUES.search(text)
        count = _amount(values["count"], tokens) if values else ""
        items = []
        is_waiting = bool(values) and not (count.isdigit() and not values["letters"])  # type: ignore[index]
        for token in re.finditer(_NAMES, text):
            before = text[: token.start()]
            if (values and token.start() == values.start()) or _BEFORE_AN_AMOUNT.search(before):
                continue
            new = self._items_of(tokens.content(token[0]), before, at)
            follows_the_count = values and (token.start() > values.start() or values["letters"])
            if new and values and is_waiting and follows_the_count:
                new = [self._counted(new[0], count, bool(values["letters"])), *new[1:]]
                is_waiting = False
            elif new and _A_WORD.search(before[-12:]):
                new = [self._as_a_word(new[0]), *new[1:]]
            items += new
        if values and is_waiting:
            wanted = "s" if values["letters"] else "a"
            [name] = self._find_names(at, 1, wanted, items)
            items.append(self._counted(name, count, bool(values["letters"])))
        elif not items and values:
            items = self._numbered(self._find_names(at, min(int(count), 5), "a", []), count)
        elif not items and _A_WORD.search(text):
            items = [self._as_a_word(*self._find_names(at, 1, "s", []))]
        elif not items and _ONE_VALUE.search(text):
            items = self._find_names(at, 1, "n", [])
        return items

    def _items_of(self, formula: str, before: str, at: int) -> list[str]:
        """The items that a formula such as `n, m` or `a_1, …, a_n` declares."""
        words = [word for word in listed(formula.rpartition("=")[2]) if word[0] != "|"]
        if "…" in words and words[0] != "…":
            start = next(w for w in words if cells.split(w)[0] == cells.split(words[-1])[0])
            words = [*words[: words.index(start)], cells.array(start, words[-1])]
        if self.style.has_tests and words[:1] == self.names[:1] and _A_WORD.search(before[-12:]):
            self._rename_the_count_of_tests(at)
        may_come_again = before.endswith(("integers ", "integer "))
        new = [w for w in words if may_come_again or cells.name_of(w) not in self.names]
        return [word if "…" in word or "[" in word else cells.name_of(word) for word in new]

    def _counted(self, item: str, count: str, is_a_word: bool) -> str:
        name = cells.split(cells.name_of(item))[0]
        if is_a_word:
            self.lengths[name] = count
            return self._as_a_word(name)
        is_an_array = ("…" in item or "[" in item) and "?" not in item
        return item if is_an_array else f"{name}[{count}]"

    def _as_a_word(self, item: str) -> str:
        self.words.append(cells.name_of(item))
        return cells.name_of(item)

    def _numbered(self, names: list[str], count: str) -> list[str]:
        """The items for so many values that the sentence does not name."""
        is_named = all(f"{name}" in " ".join(e.text for e in self.sentences) for name in names[1:])
        return names if is_named and len(names) == int(count) else [f"{names[0]}[{count}]"]

    def _find_names(self, at: int, count: int, wanted: str, taken: list[str]) -> list[str]:
        """Names for values that have none yet: the next ones that are bounded, or else our own."""
        known = {*self.names, *map(cells.name_of, taken), "i", "j", "min", "max"}
        found: list[str] = []
        for sentence in self.sentences[at : at + 2]:
            tokens = Tokens(sentence.text, self.names)
            for formula in tokens.all_of(Kind.COMPARISON, tokens.text):
                names = re.findall(r"(?<![\w{,])[A-Za-z]+", formula)
                found += (name for name in names if name not in known)
        spare = next(
            name for name in f"{wanted}bcdefghpuvwxyz{wanted.upper()}" if name not in known
        )
        return list(dict.fromkeys(found))[:count] or [spare]

    def _rename_the_count_of_tests(self, at: int) -> None:
        """Make room for a string that is called `t` too."""
        old = self.names[0]
        new = old.upper()
        for earlier in range(at):
            sentence = self.sentences[earlier]
            if old in sentence.subject:
                text = re.sub(rf"\b{old}\b", new, sentence.text)
                self.sentences[earlier] = sentence._replace(text=text, subject=(new,))
        self.names[0] = self.lines[0] = new

    def _add_line(self, items: list[str], at: int) -> None:
        items = list(dict.fromkeys(items))
        bases = {cells.split(item)[0] for item in items}
        if self.style.counts_numbered and len(items) > 1 and len(bases) == 1:
            items = [f"{bases.pop()}[{len(items)}]"]
        names = tuple(map(cells.name_of, items))
        self.names += names
        header = f"{self.repeats} lines: " if self.repeats else ""
        self.lines.append(header + " ".join(items))
        self.repeats = ""
        self.sentences[at] = self.sentences[at]._replace(subject=names)


def _amount(text: str, tokens: Tokens) -> str:
    if not ANY_TOKEN.match(text):
        return str(table.load("english").numbers[text])
    content = tokens.content(text)
    return cells.name_of(content) if kind_of(text) is Kind.NAMES else content.replace(" ", "")
