"""The layout from sentences such as "The first line contains n", as Codeforces has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from stress.inputs.phrases.tokens import Kind, Tokens
from stress.problems.statements.layouts import cells, forms
from stress.problems.statements.layouts.english_items import COUNT, SPELT_COUNT, Items, amount
from stress.problems.statements.layouts.guess import Guess
from stress.problems.statements.sentences import Section, Sentence

_ORDINAL = "first|second|third|fourth|fifth|sixth|last|next|following|final|only|single|another"
_ONE_LINE = re.compile(rf"\b(?:{_ORDINAL}) (?:input |non-empty )?line\b")
_NEW_CLAUSE = re.compile(
    rf"(?:[,;:)] (?:and |then |while )?| and )(?=(?:the |in the |on the )?{_ONE_LINE.pattern})"
    rf"|, (?=followed by (?:the )?{COUNT} lines)"
)
_MANY_LINES = re.compile(
    rf"(?P<count>{COUNT}) (?:more |following |next |subsequent |remaining )?(?:lines|rows)\b"
    rf"|(?:then|next,?|after that,?) (?:the )?(?:descriptions? of )?(?:the )?(?P<things>{COUNT}) "
    r"(?!integers|numbers)\w+ follow"
)
_AN_OUTLINE = re.compile(rf"(?:of|contains|has|in|by|takes) (?:exactly )?(?:{SPELT_COUNT}) lines")
_VERB = re.compile(
    r"\b(?:contains?|containing|consists? of|consisting of|lists?|includes?|ha(?:s|ve)|holds?|with"
    r"|gives?|there (?:is|are|will be)|given(?: by| as)?|(?:described|represented) (?:by|as)"
    r"|(?<=line )is|follows?(?=:? (?:\w+ )?.? ?(?:integ|numb|dist)))\b"
)
_A_PLACE = re.compile(
    r"\b(?:lines?|rows?|tests?|testcases?|description|then)\b"
    r"|^(?:the )?(?:input|first|second|third|next)"
)
_DESCRIPTION = re.compile(
    r"—|–| - |\b(?:where|which|denot|represent|describ|meaning|indicat|standing|specif|correspond)"
)
_TESTS = re.compile(r"test|\bcases\b|\bsets\b")
_BLANK_LINE = re.compile(r"\b(?:empty|blank) line|\bis empty\b")
_INTEGERS = re.compile(r"integers?:? ((?:\$[\w, ]+\$,? ?(?:and )?)+)")


class _Style(NamedTuple):
    """The choices that the words leave to the samples."""

    has_tests: bool
    reads_descriptions: bool  # Whether a line's names may stand after a dash too.
    counts_numbered: bool  # Whether `a_1, a_2, a_3` is an array.


class _Line(NamedTuple):
    text: str
    repeats: str = ""

    def __str__(self) -> str:
        return f"{self.repeats} lines: {self.text}" if self.repeats else self.text


def guesses(sentences: tuple[Sentence, ...]) -> Iterator[Guess]:
    about_the_input = [each for each in sentences if each.section is Section.INPUT]
    has_tests = any(_TESTS.search(each.text) for each in about_the_input)
    queries = " | ".join(forms.listed_in(about_the_input) or forms.listed_in(sentences))
    for style in product([has_tests, not has_tests], [False, True], [False, True]):
        layout = _Layout(_Style(*style), list(sentences))
        layout.read()
        if layout.lines:
            yield from layout.guesses(queries)


@dataclass
class _Layout:
    style: _Style
    sentences: list[Sentence]
    lines: list[_Line] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    lengths: dict[str, str] = field(default_factory=dict)  # Of the words.
    words: list[str] = field(default_factory=list)
    repeats: str = ""  # How many times the next line comes, if that has been said.
    outlined: str = ""  # The count in "each test consists of two lines".
    has_blank_lines: bool = False

    def read(self) -> None:
        for at, sentence in enumerate(self.sentences):
            if sentence.section is Section.INPUT:
                self._read_sentence(at)

    def guesses(self, queries: str) -> Iterator[Guess]:
        """The lines as they were read, and the same with the last repeat as forms of a query."""
        *earlier, last = self.lines
        layouts = [self.lines]
        if queries and self.repeats:
            layouts.insert(0, [*self.lines, _Line(queries, self.repeats)])
        elif queries and last.repeats:
            layouts.append([*earlier, last._replace(text=queries)])
        implied = tuple(f"|{name}| = {length}" for name, length in self.lengths.items())
        for layout in layouts:
            for lines in self._with_tests(list(map(str, layout))):
                yield Guess(lines, tuple(self.sentences), implied, tuple(dict.fromkeys(self.words)))

    def _with_tests(self, lines: list[str]) -> Iterator[tuple[str, ...]]:
        count, *body = lines
        if not self.style.has_tests:
            yield tuple(lines)
        elif body and count.isalnum():
            bodies = [['""', *body], body] if self.has_blank_lines else [body]
            yield from ((f"{count} tests:", *(f"  {line}" for line in each)) for each in bodies)

    def _read_sentence(self, at: int) -> None:
        marked = self.sentences[at].text
        # Where they are listed as values, `i` and `j` are no indexes.
        listed = re.findall(r"\b[ij]\b", " ".join(_INTEGERS.findall(marked)))
        tokens = Tokens(marked, [*self.names, *listed])
        text = tokens.text.lower()
        self.has_blank_lines |= bool(_BLANK_LINE.search(text))
        for clause in _NEW_CLAUSE.split(text):
            listing = self._find_the_listing(clause, self._read_the_count(clause, tokens))
            items = Items(tokens, self.names, self._find_bounded_names(at))
            description = None if self.style.reads_descriptions else _DESCRIPTION.search(listing)
            if description:
                items.read(listing[: description.start()])
            if not items.all:
                items.read(listing)
            if items.all:
                self._add_line(items, at)

    def _read_the_count(self, clause: str, tokens: Tokens) -> int:
        """Note how many lines the clause is about, and return where that count ends."""
        many = _MANY_LINES.search(clause)
        if not many:
            if _ONE_LINE.search(clause):
                self.repeats = ""
            elif clause.startswith("each of these lines"):
                self.repeats = self.repeats or self.outlined
            return 0
        count = amount(many["count"] or many["things"], tokens)
        is_of_tests = self.style.has_tests and self.names and self.names[0] in count
        is_an_outline = _AN_OUTLINE.search(clause) and "each" not in clause[many.end() :]
        self.repeats = "" if is_of_tests or is_an_outline else count
        self.outlined = count if is_an_outline else ""
        return many.end()

    def _find_the_listing(self, clause: str, start: int) -> str:
        """The part of a clause that lists a line's values, or "" if it is about no line."""
        verb = _VERB.search(clause, start)
        if not verb or clause.startswith("if "):
            return ""
        before = clause[: verb.start()]
        if not (_A_PLACE.search(before) or (self.repeats and re.search("each|-th", before))):
            return ""
        return clause[verb.end() :]

    def _find_bounded_names(self, at: int) -> list[str]:
        found: list[str] = []
        for sentence in self.sentences[at : at + 2]:
            tokens = Tokens(sentence.text, self.names)
            for formula in tokens.all_of(Kind.COMPARISON, tokens.text):
                found += re.findall(r"(?<![\w{,`])(?!(?:min|max|i|j)\b)[A-Za-z]+", formula)
        return list(dict.fromkeys(found))

    def _add_line(self, items: Items, at: int) -> None:
        all_items = items.all
        bases = {cells.split(item)[0] for item in all_items}
        if self.style.counts_numbered and len(all_items) > 1 and len(bases) == 1:
            all_items = [f"{bases.pop()}[{len(all_items)}]"]
        if self.style.has_tests and self.names and self.names[0] in all_items:
            self._rename_the_count_of_tests(at)
        names = tuple(map(cells.name_of, all_items))
        self.names += names
        self.words += items.words
        self.lengths |= items.lengths
        self.sentences[at] = self.sentences[at]._replace(subject=names)
        text = " ".join(all_items)
        if self._goes_on_the_last_line(text):
            last = self.lines.pop()
            self.lines.append(last._replace(text=f"{last.text} {text}"))
        else:
            self.lines.append(_Line(text, self.repeats))
        self.repeats = ""

    def _goes_on_the_last_line(self, text: str) -> bool:
        """Whether it is an array whose count is a column of the repeated line before it."""
        if not self.lines or not self.lines[-1].repeats:
            return False
        return any(f"[{column}]" in text for column in self.lines[-1].text.split())

    def _rename_the_count_of_tests(self, at: int) -> None:
        """Make room for a string that is called `t` too."""
        old = self.names[0]
        new = old.swapcase()
        for earlier, sentence in enumerate(self.sentences[:at]):
            if old in sentence.subject:
                text = re.sub(rf"\b{re.escape(old)}\b", new, sentence.text)
                self.sentences[earlier] = sentence._replace(text=text, subject=(new,))
        self.names[0] = new
        self.lines[0] = _Line(new)
