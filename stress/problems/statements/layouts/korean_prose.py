"""The layout from sentences such as "첫째 줄에 N이 주어진다", as Baekjoon has.

A saved Baekjoon statement has no samples. So where the words leave a choice, the sentence that
left it stays unread, unless there are samples to make that choice.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from stress.inputs.phrases import table
from stress.inputs.phrases.tokens import Tokens
from stress.problems.statements.layouts import (
    korean_clauses,
    korean_nouns,
    korean_spelling,
    korean_values,
)
from stress.problems.statements.layouts.guess import Guess
from stress.problems.statements.layouts.korean_clauses import TEST, Clause, Lines
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.page import Page, Paragraph
from stress.problems.statements.sentences import Section, Sentence, split

_MOST_SENTENCES = 60  # About the input. No real statement has more.
_MOST_CHOICES = 6
_UNCOUNTED = "up to 10"
_SPARE_NAMES = *"abcdefghpqrsuvwxyz", "value", "other"
_OF_TESTS = re.compile(rf"{TEST}.{{0,4}}(?:수|갯수)")
_MANY_TESTS = re.compile(rf"여러 ?(?:개의 )?{TEST}|{TEST} 여러 ?개")
_LAST_LINE = re.compile(
    r"마지막 ?(?:줄|입력)(?:에는|에|은) ?[$`\"](?P<line>-?\d+(?:\$? \$?-?\d+)*|[#.*]|[A-Za-z]{3})[$`\"] ?[이가]? ?"
    r"(?:(?P<times>하나|두|세|네|\$\d\$) ?(?:개가?)? ?)?(?:주어|있|이[다며고]|며|들어|입력).*"
)
_TIMES = {"두": 2, "세": 3, "네": 4, "$2$": 2, "$3$": 3, "$4$": 4}
_VAGUE = re.compile(rf"(?:정보|상태|쿼리|질의|질문|명령|연산|관계|지도|행렬|모양|{TEST})$")
_A_TABLE = re.compile(r"행렬|격자|지도|칸|(?<![가-힣])[표판맵]|미로|보드|세로|배열|지역")
_A_SIDE = re.compile(r"가로|(?<![가-힣])열|너비")
_NAME = re.compile(r"(?<![\w{,\\])[A-Za-z][A-Za-z0-9]*(?![\w]*\()")
_A_BOUND = re.compile(r"\$[^$]*[<≤>≥][^$]*\$")
_A_SIGN = re.compile(
    r"`([^`\s])`|\$(-?\d|[A-Z])\$(?= ?(?:[은는] [가-힣]|인 경우|이?면|으?로 (?:표|나타|주어)|또는|혹은)|\)|[이가] 주어)"
)
_LETTERS_GIVEN = re.compile(r"[`$] ?만?으?로만? (?:이루어|이뤄|구성)|중 하나|또는|혹은")
_VERTEX = "정점|노드|도시|마을|컴퓨터"
_AN_EXAMPLE = re.compile(r"예를 들|예시|예제|그림|\$[^$<≤]*=")
_DEFINED = re.compile(
    r"\$([A-Za-z]\w*)\$[은는] ([가-힣 ]+?)(?:이다|이고|이며|입니다|[을를] [의나뜻]|로 |,)"
)


def guesses(page: Page, sentences: tuple[Sentence, ...], has_samples: bool) -> Iterator[Guess]:
    about_the_input = [each.text for each in sentences if each.section is Section.INPUT]
    if len(about_the_input) > _MOST_SENTENCES or not re.search("[가-힣]", "".join(about_the_input)):
        return
    sentences += _promises_among(page.output)
    sentences = tuple(part for each in sentences for part in korean_spelling.mended(each))
    likeliest = _Layout(sentences, has_samples, reversed_choice=None)
    yield from likeliest.guess()
    for choice in range(min(likeliest.choices, _MOST_CHOICES) * has_samples):
        yield from _Layout(sentences, has_samples, choice).guess()


def _promises_among(paragraphs: tuple[Paragraph, ...]) -> tuple[Sentence, ...]:
    """Baekjoon often says only under the output that an answer exists."""
    promises = table.load("korean").promises
    return tuple(each for each in split(Page(story=paragraphs)) if promises.search(each.text))


@dataclass
class _Line:
    said: str
    clause: Clause
    repeats: str
    values: list[Value] = field(default_factory=list)
    count: str = ""  # As in "N개의 정수".
    counts_letters: bool = False

    @property
    def is_open(self) -> bool:
        """Whether a later clause may say what is on it."""
        return not self.count and not any(value.is_named for value in self.values)


@dataclass
class _Layout:
    sentences: tuple[Sentence, ...]
    has_samples: bool
    reversed_choice: int | None  # The one choice, if any, that is made the less likely way.
    choices: int = 0
    lines: list[_Line] = field(default_factory=list)
    # Each other part of a sentence, after the number of lines that came before it.
    prose: list[tuple[int, Sentence]] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)
    implied: list[str] = field(default_factory=list)
    last_line: str = ""  # That ends the input, such as "0 0".

    def guess(self) -> Iterator[Guess]:
        for sentence in self.sentences:
            if sentence.section is Section.INPUT:
                self._read_sentence(sentence)
            elif sentence.section is Section.CONSTRAINTS:
                self.prose.append((0, sentence))
        self.lines = [line for line in self.lines if line.values]
        if not self.lines:
            return
        self._learn_nouns()
        for at, line in enumerate(self.lines):
            self._choose_names(line, at)
            self._choose_the_shape(line, self._values(at))
        sentences = tuple(self._rewritten())
        defaults = tuple(self._usual_bounds())
        sentences += (*self._unread(), *self._story())
        words = tuple(value.name for value in self._values() if value.is_a_word)
        yield Guess(
            tuple(self._written()), sentences, tuple(self.implied), words, defaults=defaults
        )

    def _values(self, lines: int | None = None) -> list[Value]:
        return [value for line in self.lines[:lines] for value in line.values]

    def _choose(self, is_likely: bool, unless_sure: _Line | None = None) -> bool:
        """Make a choice that the samples may reverse."""
        if unless_sure and not self.has_samples:
            self.unsure.append(unless_sure.said)
        self.choices += 1
        return is_likely != (self.choices - 1 == self.reversed_choice)

    # Reading the sentences.

    def _read_sentence(self, sentence: Sentence) -> None:
        if last := _LAST_LINE.search(sentence.text):
            self.last_line = " ".join(
                [last["line"].replace("$", "")] * _TIMES.get(last["times"], 1)
            )
            sentence = sentence._replace(text=sentence.text[: last.start()])
        tokens = korean_clauses.tokens_of(sentence.text)
        for text, clause in korean_clauses.split(tokens):
            if not (clause and self._read_clause(clause, tokens, sentence.said)):
                part = sentence._replace(text=korean_clauses.marked(text.strip(" ,"), tokens))
                self.prose.append((len(self.lines), part))

    def _read_clause(self, clause: Clause, tokens: Tokens, said: str) -> bool:
        """Add a line, or say more of the last one. Return False if the clause does neither."""
        text, count, counts_letters = korean_clauses.take_the_count(clause.values, tokens)
        if re.search(r"(?:입력|경우|것|데이터)[만은는]$|만$", text):
            return False
        fixed = [value.name for value in self._values() if not value.is_repeated]
        topic = re.match(r"(?:[가-힣]+ ){0,3}?(?:[가-힣]*[^하있되지오없나이가는 ])[은는] ", text)
        is_new = clause.lines in (Lines.ONE, Lines.MANY) or not self.lines
        values = korean_values.find(
            text[topic.end() if topic and not is_new else 0 :], tokens, fixed
        )
        has_names = any(value.is_named for value in values)
        last = self.lines[-1] if self.lines else None
        if re.fullmatch(rf"(?:{TEST}[이가]?|.*같[이은] ?(?:입력이|형[식태]으?로)?)", text):
            values, count = [], ""
        if clause.only_describes and not (has_names or count) or not (values or count):
            if clause.lines is Lines.MANY and not clause.is_of_a_test and not self._awaits_tests():
                self.lines.append(_Line(said, clause, clause.repeats))
            return not values
        is_open = last and last.is_open and not self._awaits_tests()
        was_vague = last and all(_VAGUE.search(value.nouns[0]) for value in last.values)
        if last and is_open and not is_new and (has_names or count or (was_vague and not topic)):
            line = last
            line.said = said
            line.clause = clause._replace(is_spaced=clause.is_spaced or last.clause.is_spaced)
            for value in values:
                value.nouns += (noun for old in last.values for noun in old.nouns if not has_names)
        elif (
            is_new
            or self._awaits_tests()
            or (len(self.lines) == 1 and clause.is_of_a_test)
            or (clause.lines is Lines.EACH and last and not last.repeats)
        ):
            line = _Line(said, clause, clause.repeats)
            if self._awaits_tests() and line.repeats == self._values()[0].name:
                line.repeats = ""
            elif clause.lines is Lines.EACH and not self._awaits_tests():
                line.repeats = "?"
            self.lines.append(line)
        else:
            if {value.name for value in values if value.is_named} - {
                v.name for v in self._values()
            }:
                self.unsure.append(said)
            return False
        line.values, line.count, line.counts_letters = values, count, counts_letters
        if not values:
            line.values = [Value("", "", is_named=False, nouns=[""])]
        for value in line.values:
            value.is_repeated = bool(line.repeats)
        return True

    def _awaits_tests(self) -> bool:
        """Whether only the count of tests has been given."""
        values = self._values()
        return len(values) == 1 and any(map(_OF_TESTS.search, values[0].nouns))

    def _learn_nouns(self) -> None:
        """Read sentences such as "N은 도시의 수이다"."""
        for _, sentence in self.prose:
            for name, noun in _DEFINED.findall(sentence.text):
                for value in self._values():
                    value.nouns += [noun] * (value.name == name.removesuffix("_i"))

    # Names and shapes.

    def _choose_names(self, line: _Line, at: int) -> None:
        """Name the values that have only a noun: as the bounds near them do, or else ourselves."""
        if line.count.isdigit() and len(line.values) == 1 and not line.values[0].is_named:
            near = self._unknown_names(line, at)
            if len(near) == int(line.count):
                line.values += (Value(**vars(line.values[0])) for _ in near[1:])
        for value in line.values:
            if not value.name:
                text = " ".join(each.text for each in self.sentences)
                used = {*re.findall("[A-Za-z]+", text), *(each.name for each in self._values())}
                spare = (name for name in _SPARE_NAMES if not {name, name.upper()} & used)
                value.name = [*self._unknown_names(line, at), *spare, "?"][0]

    def _unknown_names(self, line: _Line, at: int) -> list[str]:
        texts = [value.asides for value in line.values]
        texts += (sentence.text for lines, sentence in self.prose if lines == at + 1)
        if at == len(self.lines) - 1:
            texts += (sentence.text for lines, sentence in self.prose if lines == 0)
        known = {"i", "j", *(value.name for value in self._values())}
        names = _NAME.findall(" ".join(_A_BOUND.findall(" ".join(texts))))
        known |= {name for name in names if name[:-1] in known and name[-1] in "ij"}
        return [name for name in dict.fromkeys(names) if name not in known]

    def _choose_the_shape(self, line: _Line, earlier: list[Value]) -> None:
        """Settle how often a line comes, and whether its last value is one of many."""
        counts = [value for value in earlier if value.is_a_count] or [
            value for value in earlier if not (value.is_repeated or value.item or value.is_a_word)
        ]
        if len(counts) > 1 and _OF_TESTS.search(counts[0].nouns[0]):
            del counts[0]
        if line.repeats == "?" and line.clause.lines is Lines.EACH:
            is_alone = len(line.values) == 1 or not line.count.isdigit()
            if line.count and is_alone and (len(counts) < 2 or not line.count.isalpha()):
                line.repeats, line.count = line.count, ""
            else:
                line.repeats = self._choose_a_count(line, counts) if counts else _UNCOUNTED
        value = line.values[-1]
        if value.item or line.count in (str(len(line.values)), "1"):
            return
        if len(line.values) > 1:
            if line.count.isdigit() or not all(each.is_named for each in line.values):
                self._choose(True, line)
            elif line.count and line.count != line.repeats:
                self._make_many(line, line.count, is_spaced=self._choose(True, line))
        elif line.count:
            self._shape_counted(line, earlier)
        elif line.repeats:
            self._shape_a_row(line, earlier)
        elif counts and not value.is_a_word and not _OF_TESTS.search(counts[0].nouns[0]):
            self._shape_a_line(line, counts)

    def _shape_counted(self, line: _Line, earlier: list[Value]) -> None:
        [value] = line.values
        words = " ".join(noun for each in [*earlier, value] for noun in each.nouns)
        is_a_row = line.clause.is_spaced or _A_TABLE.search(words) or line.counts_letters
        is_clear = (
            value.is_a_word or not is_a_row or (line.clause.is_spaced and _A_TABLE.search(words))
        )
        if line.count == line.repeats and not self._choose(
            bool(is_a_row), None if is_clear else line
        ):
            return
        is_of_letters = line.counts_letters or line.clause.is_joined
        is_of_letters |= value.nouns[0].endswith(("문자", "알파벳"))
        is_spaced = line.clause.is_spaced or not is_of_letters
        is_sure = line.clause.is_spaced or is_of_letters or not line.repeats
        is_sure |= value.nouns[0].endswith(("정수", "자연수")) or line.count.isdigit()
        self._make_many(line, line.count, self._choose(is_spaced, None if is_sure else line))

    def _shape_a_row(self, line: _Line, earlier: list[Value]) -> None:
        """A repeated line with one noun may be a row of a table."""
        [value] = line.values
        words = " ".join(noun for each in [*earlier, value] for noun in each.nouns)
        is_vague = not value.is_named and (_VAGUE.search(value.nouns[0]) or "세로" in words)
        may_be_a_row = bool(is_vague or line.clause.is_spaced or line.clause.is_joined)
        may_be_a_row |= not value.is_named and bool(self._legend(line))
        if value.is_a_word or not self._choose(may_be_a_row, line if may_be_a_row else None):
            return
        others = [each for each in earlier if each.name != line.repeats and not each.is_repeated]
        nouns = [[""], *(each.nouns for each in earlier if each.name == line.repeats)]
        sides = [each for each in others if any(map(_A_SIDE.search, each.nouns))]
        sides += (each for each in others if each.name in "MmCcWw" and each.nouns in nouns)
        is_spaced = self._choose(line.clause.is_spaced or not self._has_letters(line))
        self._make_many(line, sides[0].name if sides else line.repeats, is_spaced)

    def _has_letters(self, line: _Line) -> bool:
        is_joined = re.search("공백 ?없이|빈 ?칸 ?(?:없이|이 없)|붙[어여]", self._about(line))
        return bool(is_joined) or not all(map(str.isdigit, self._legend(line)))

    def _about(self, line: _Line) -> str:
        """The marked sentences that are about a line."""
        after = self.lines.index(line) + 1
        texts = [each.text for each in self.sentences if each.said == line.said]
        return " ".join([*texts, *(each.text for lines, each in self.prose if lines == after)])

    def _legend(self, line: _Line) -> list[str]:
        """The signs whose meanings are given, as in "0은 빈 칸, 1은 벽이다"."""
        story = " ".join(each.text for each in self.sentences if each.section is Section.STORY)
        for text in self._about(line), story:
            signs = [quoted or bare for quoted, bare in _A_SIGN.findall(text)]
            signs = [each for each in signs if each not in (v.name for v in self._values())]
            if len(set(signs)) > 1:
                return sorted(set(signs))
        return []

    def _shape_a_line(self, line: _Line, counts: list[Value]) -> None:
        """A single line with one noun may be an array, though nothing says how long."""
        [value] = line.values
        is_many = value.has_an_index or line.clause.is_spaced or line.clause.is_in_order
        is_many |= bool(re.search(r"(?<![가-힣])각 |\$i\$", value.words))
        if not (is_many or value.is_named):
            is_likely = bool(self._owners(line, counts)) and not value.is_a_count
            is_many = self._choose(is_likely, None if is_likely else line)
        else:
            is_many = self._choose(is_many)
        if is_many:
            self._make_many(line, self._choose_a_count(line, counts), not line.clause.is_joined)

    def _owners(self, line: _Line, counts: list[Value]) -> list[Value]:
        """The counts of things that this line speaks of."""
        stems = korean_nouns.stems(" ".join(n for value in line.values for n in value.nouns))
        owners = []
        for count in counts:
            things = [each[-2] for each in map(korean_nouns.stems, count.nouns) if len(each) > 1]
            owners += [count] * any(stem.startswith(tuple(things)) for stem in stems)
        return owners

    def _choose_a_count(self, line: _Line, counts: list[Value]) -> str:
        likely = self._owners(line, counts) or counts
        just_before = self.lines[self.lines.index(line) - 1].values
        likely = [each for each in likely if each in just_before] or likely
        others = [each for each in counts if each is not likely[0]]
        if others and not self._choose(True, line if len(likely) > 1 else None):
            return others[0].name
        return likely[0].name

    def _make_many(self, line: _Line, count: str, is_spaced: bool) -> None:
        value = line.values[-1]
        if is_spaced:
            value.item = f"{value.name}[{count}]"
            self.implied += [f"|{value.name}| = 1"] * value.nouns[0].endswith("문자")
        else:
            value.is_a_word = True
            self.implied.append(f"|{value.name}| = {count}")

    # The guess.

    def _written(self) -> Iterator[str]:
        first, *rest = self.lines
        count = first.values[0]
        has_tests = rest and len(first.values) == 1 and _OF_TESTS.search(" ".join(count.nouns))
        has_tests = has_tests or (len(first.values) == 1 and rest and rest[0].clause.is_of_a_test)
        lines = self.lines
        indent = "  "
        if has_tests and not self.last_line:
            yield f"{count.name} tests:"
            lines = rest
        elif self.last_line or any(_MANY_TESTS.search(each.text) for _, each in self.prose):
            yield f"{_UNCOUNTED} tests:"
        else:
            indent = ""
        for line in lines:
            is_a_test = indent and line is lines[0] and line.repeats in (count.name, _UNCOUNTED)
            header = f"{line.repeats} lines: " if line.repeats and not is_a_test else ""
            yield indent + header + " ".join(value.item or value.name for value in line.values)
        if self.last_line:
            yield self.last_line if self.last_line[-1].isdigit() else f'"{self.last_line}"'

    def _rewritten(self) -> Iterator[Sentence]:
        """The sentences about the input, with a name for each noun."""
        values = self._values()
        bounds = " ".join(_A_BOUND.findall(" ".join(each.text for each in self.sentences)))
        for value in values:
            value.is_bounded = value.name in _NAME.findall(bounds) or "$" in value.words
        for at, line in enumerate([*self.lines, self.lines[-1]], 1):
            at %= len(self.lines) + 1
            for value in line.values if at else []:
                text = value.words.replace("@", f", ${value.name}$는 ")
                text += f", ${value.name}${value.asides}"
                yield from self._with_names(Sentence(line.said, text, Section.INPUT), [value])
            for lines, sentence in self.prose:
                if lines == at:
                    yield from self._with_names(sentence, line.values)

    def _with_names(self, sentence: Sentence, latest: list[Value]) -> Iterator[Sentence]:
        nouns = korean_nouns.Nouns(self._values(), latest)
        text = nouns.with_names(sentence.text)
        self.unsure += [sentence.said] * nouns.is_a_guess
        for value in self._values():
            name = re.escape(f"${value.name}$")
            is_measured = re.search(
                rf"{name}(?:의 길이|[은는] [^$]*(?:길이[가는] \$|문자열이))", text
            )
            value.is_a_word |= bool(is_measured and not value.item)
            value.is_bounded |= bool(
                re.search(rf"{name}[^.]*\$ ?(?:이하|보다 작|[을를] 넘|까지)", text)
            )
        subject = (latest[0].name,) if len(latest) == 1 else ()
        yield sentence._replace(text=text, subject=subject)

    def _usual_bounds(self) -> Iterator[str]:
        """The values of a table by its legend, and the vertices of a graph."""
        whole = " ".join(each.text for each in self.sentences)
        for line in self.lines:
            free = [value for value in line.values if not value.is_bounded]
            signs = self._legend(line) if len(line.values) == 1 else []
            if signs and (line.values[0].is_a_word or line.repeats or line.values[0].item):
                [value] = line.values
                if value.is_a_word or free:
                    self._doubt(line, _LETTERS_GIVEN.search(self._about(line)))
                    spelt = [f"`{each}`" if value.is_a_word else f'"{each}"' for each in signs]
                    choices = (" " if value.is_a_word else " | ").join(spelt)
                    yield f"{value.name}: " + re.sub(r'"(-?\d)"', r"\1", choices)
            elif count := self._count_of_vertices(line, whole):
                for value in free:
                    if _is_a_vertex(value, self._about(line)):
                        self._doubt(
                            line,
                            re.search(
                                rf"\$1\$ ?번?[가-힣 ]{{0,8}}(?:부터|에서|~) ?\${count}\$", whole
                            ),
                        )
                        yield f"1 <= {value.name} <= {count}"

    def _doubt(self, line: _Line, is_sure: object) -> None:
        if not is_sure:
            self.unsure.append(line.said)

    def _count_of_vertices(self, line: _Line, whole: str) -> str:
        earlier = self._values(self.lines.index(line))
        names = [value.name for value in earlier if not (value.is_repeated or value.item)]
        return next((name for name in names if name in ("N", "n", "V")), "")

    def _unread(self) -> Iterator[Sentence]:
        """A constraint that has no known word is unread."""
        return (Sentence(said, "모름", Section.CONSTRAINTS) for said in self.unsure)

    def _story(self) -> Iterator[Sentence]:
        nouns = korean_nouns.Nouns(self._values())
        for sentence in self.sentences:
            if sentence.section is Section.STORY and not _AN_EXAMPLE.search(sentence.text):
                yield sentence._replace(text=nouns.with_names(sentence.text))


def _is_a_vertex(value: Value, about: str) -> bool:
    name = rf"\${re.escape(value.name)}(?:_i)?\$"
    is_numbered = re.search(rf"{name} ?번(?! ?째? ?(?:줄|반복))|(?:{_VERTEX}) {name}", about)
    return bool(is_numbered or re.search(rf"(?:{_VERTEX}|번호)$", value.nouns[0]))
