"""Gather the clauses of a Korean statement into the lines of its input."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from stress.inputs.phrases.tokens import Tokens
from stress.problems.statements.layouts import korean_clauses, korean_values
from stress.problems.statements.layouts.korean_clauses import TEST, Clause, Lines
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.sentences import Section, Sentence

VAGUE = re.compile(rf"(?:정보|상태|쿼리|질의|질문|명령|연산|관계|지도|행렬|모양|방법|{TEST})$")
_OF_TESTS = re.compile(rf"(?:{TEST}|입력 데이터).{{0,4}}(?:수|숫자)")
_MANY_TESTS = re.compile(rf"여러 ?(?:개의 )?{TEST}|{TEST} 여러 ?개")
_ON_ONE_LINE = re.compile(rf"{TEST}는 한 ?줄로 (?:이루어|구성)")
_LAST_LINE = re.compile(
    r"(?:입력의 )?(?:마지막 ?(?:줄|입력|테스트 케이스)?|(?<=입력의 )끝)(?:에는|에|[은는]) ?"
    r"[$`\"](?P<line>-?\d+(?:\$? \$?-?\d+)*|[#.*]|[A-Za-z]{3})[$`\"] ?[이가]? ?"
    r"(?:\$?(?P<times>하나|두|세|네|[1-4])\$? ?(?:개가?)? ?)?(?:주어|있|이?[다며고]|들어|입력).*"
)
_TIMES = {"두": 2, "세": 3, "네": 4, "2": 2, "3": 3, "4": 4}
_TOPIC = re.compile(r"(?:[가-힣]+ ){0,3}?[가-힣]*[^하있되지오없나이가는 ][은는] |이것?[은는] ")
_A_PROMISE = re.compile(
    r"(?:입력|경우|것|데이터)[은는]$|만$|(?:공백|빈 ?칸)이$|다르게$|^(?:양의|음이 아닌)$"
)
_AN_OUTLINE = re.compile(
    rf"(?:여러 ?개의 )?{TEST}[이가]?|(?:다음|아래|위)[과와] 같[이은] ?(?:입력이|형[식태]으?로)?"
    r"|(?:표준 )?정보가"
)
_DEFINED = re.compile(
    r"\$([A-Za-z]\w*)\$[은는] ([가-힣 ]+?)(?:이다|이고|이며|입니다|[을를] [의나뜻]|로 |,)"
)


@dataclass(eq=False)
class Line:
    said: str
    clause: Clause
    repeats: str  # It is "?" if the line comes many times, and the clause does not say how many.
    values: list[Value]
    count: str = ""  # As in "N개의 정수".
    counts_letters: bool = False
    forms: list[str] = field(default_factory=list)  # Such as `1 x`, if it has several.
    prose: list[Sentence] = field(default_factory=list)  # What is said before the next line.


class Outline:
    """The lines that a statement describes, before their values' names and shapes are settled."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = tuple(sentences)
        self.lines: list[Line] = []
        self.opening: list[Sentence] = []  # What is said before the first line.
        self.constraints: list[Sentence] = []
        self.last_line = ""  # That ends the input, such as "0 0".
        self.unsure: list[str] = []  # The sentences that may have been misread.
        for sentence in self.sentences:
            if sentence.section is Section.INPUT:
                self._read_sentence(sentence)
            elif sentence.section is Section.CONSTRAINTS:
                self.constraints.append(sentence)
        for name, noun in _DEFINED.findall(self.text(Section.INPUT)):
            for value in self.values():
                if value.name == name.removesuffix("_i"):
                    value.nouns.append(noun)

    def values(self, before: Line | None = None) -> list[Value]:
        end = self.lines.index(before) if before else None
        return [value for line in self.lines[:end] for value in line.values]

    def text(self, *sections: Section) -> str:
        """The marked text of some sections, or of all."""
        return " ".join(e.text for e in self.sentences if e.section in sections or not sections)

    def about(self, line: Line) -> str:
        """The marked text that is about a line."""
        own = [each for each in self.sentences if each.said == line.said]
        return " ".join(each.text for each in [*own, *line.prose])

    def count_of_tests(self) -> Value | None:
        if not self.lines or len(self.lines[0].values) > 1:
            return None
        [value] = self.lines[0].values
        is_before_tests = any(line.clause.is_of_a_test for line in self.lines[1:2])
        is_a_count = is_before_tests or any(map(_OF_TESTS.search, value.nouns))
        return value if is_a_count and not self.lines[0].clause.is_of_a_test else None

    def has_uncounted_tests(self) -> bool:
        return bool(self.last_line or _MANY_TESTS.search(self.text(Section.INPUT)))

    def _read_sentence(self, sentence: Sentence) -> None:
        if last := _LAST_LINE.search(sentence.text):
            times = _TIMES.get(last["times"], 1)
            self.last_line = " ".join([last["line"].replace("$", "")] * times)
            sentence = sentence._replace(text=sentence.text[: last.start()])
        tokens = korean_clauses.tokens_of(sentence.text)
        for text, clause in korean_clauses.split(tokens):
            if not (clause and self._read_clause(clause, tokens, sentence.said)):
                part = sentence._replace(text=korean_clauses.marked(text.strip(" ,"), tokens))
                (self.lines[-1].prose if self.lines else self.opening).append(part)

    def _read_clause(self, clause: Clause, tokens: Tokens, said: str) -> bool:
        """Add a line, or say more of the last one. Return False if the clause does neither."""
        text, count, counts_letters = korean_clauses.take_the_count(clause.values, tokens)
        if _A_PROMISE.search(text):
            return False
        count_of_tests = self.count_of_tests() if len(self.lines) == 1 else None
        if _AN_OUTLINE.fullmatch(text) or not (text or count):
            if clause.repeats and self.lines and not (count_of_tests or clause.is_of_a_test):
                self.lines.append(Line(said, clause, clause.repeats, [Value.unnamed("정보")]))
            elif clause.is_in_order and self.lines:  # Then the last line has many values.
                self.lines[-1].clause = self.lines[-1].clause._replace(is_in_order=True)
            return True
        is_new = clause.lines in (Lines.ONE, Lines.MANY) or not self.lines or bool(count_of_tests)
        topic = None if is_new else _TOPIC.match(text)
        fixed = [value.name for value in self.values() if not value.is_repeated]
        values = korean_values.find(text[topic.end() if topic else 0 :], tokens, fixed)
        line = Line(said, clause, clause.repeats, values or [Value.unnamed("")], count)
        line.counts_letters = counts_letters
        is_definite = bool(count) or any(value.is_named for value in values)
        if clause.only_describes and not is_definite:
            return False
        if not is_new and self._fills_the_last_line(line, is_definite, bool(topic)):
            return True
        if not is_new and self._continues_the_last_line(line):
            return True
        starts_rows = clause.lines is Lines.EACH and not (self.lines and self.lines[-1].repeats)
        if not (is_new or starts_rows or (len(self.lines) == 1 and clause.is_of_a_test)):
            new_names = {value.name for value in values} - {each.name for each in self.values()}
            if count or new_names - {""} or (new_names and not topic):
                self.unsure.append(said)
            return False
        if count_of_tests and line.repeats == count_of_tests.name:
            line.repeats = ""
        elif starts_rows and not count_of_tests:
            line.repeats = "?"
        for value in line.values:
            value.is_repeated = bool(line.repeats)
        self.lines.append(line)
        return True

    def _continues_the_last_line(self, new: Line) -> bool:
        """After a count, take "N개의 수" for the rest of its line, if the statement says so."""
        last = self.lines[-1]
        is_counted = len(new.values) == 1 and new.count == last.values[-1].name != ""
        is_beside = "옆에" in new.said or _ON_ONE_LINE.search(self.text(Section.INPUT))
        if last.count or not (is_counted and is_beside):
            return False
        last.values += new.values
        last.count = new.count
        new.values[0].is_repeated = bool(last.repeats)
        return True

    def _fills_the_last_line(self, new: Line, is_definite: bool, has_a_topic: bool) -> bool:
        """After "N개의 줄에 정보가 주어진다", take this clause for what is on those lines."""
        last = self.lines[-1]
        counts_values = last.count not in ("", last.repeats) or not _is_vague(last)
        if (last.count and counts_values) or any(value.is_named for value in last.values):
            return False
        nouns = [noun for value in last.values for noun in value.nouns]
        is_clearer = _is_vague(last) and (len(new.values) > 1 or not has_a_topic)
        if not (is_definite or is_clearer):
            return False
        for value in new.values:
            value.is_repeated = bool(last.repeats)
            if not value.is_named:
                value.nouns += nouns
        last.said, last.values = new.said, new.values
        last.count, last.counts_letters = new.count, new.counts_letters
        last.clause = new.clause._replace(is_spaced=new.clause.is_spaced or last.clause.is_spaced)
        return True


def _is_vague(line: Line) -> bool:
    return all(VAGUE.search(noun) for value in line.values for noun in value.nouns)
