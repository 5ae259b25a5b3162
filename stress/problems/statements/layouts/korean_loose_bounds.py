"""The bounds of a Korean statement that may be a value's, though their nouns do not show it."""

import re
from collections.abc import Iterator

from stress.problems.statements.layouts.guess import LooseBound
from stress.problems.statements.layouts.korean_lines import Line, Outline
from stress.problems.statements.layouts.korean_nouns import Nouns
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.sentences import Section, Sentence

_MOST = 12  # For one value.
_NUMBER = r"\$-?\d[^$<≤=]*\$"
_AMOUNT = r"\$[^$<≤=]+\$"
_CLAUSES = re.compile(r"(?<=[이되있지으않][고며]),? (?!\$[^$]+\$ ?(?:이[하상]|보다|미만))")
_A_RANGE = re.compile(
    rf"(?:(?<![가-힣])절[댓대]값[이은] (?:최대 )?|최대 (?:길이는 )?(?={_NUMBER}))"
    rf"{_AMOUNT}.*|{_AMOUNT}[가-힣]? ?(?:이[하상내]|미만|보다 [크작]|[을를] 넘|[을를] 초과"
    rf"|(?:부터|에서|[와과]|~) ?{_AMOUNT} ?(?:까지|사이)).*"
)
_A_UNIT = re.compile(
    r"(?<=\$)(?: ?[개명번회점원]| ?글?자리?|\$[gm]\$)(?= ?(?:이[하상내다]|[을를] |보다))"
)
_A_FORMULA = re.compile(
    r"\$(?P<low>-?\d[^$<≤]*[<≤] ?)(?P<base>[A-Za-z]+)\w*(?P<high> ?[<≤][^$<≤]+)\$"
)
_AN_ALPHABET = re.compile(r"대[ ,/·]*소문자|[대소]문자")
_DIGITS = re.compile("(?:숫자|정수|(?<![가-힣])수)[가는로이 ]")
_A_LENGTH = re.compile(r"길이|\$ ?글?자(?!연)")
_OF_A_COUNT = re.compile("(?:개수|횟수|의 수)[은는가] ")
_OF_A_NAME = re.compile(r"(?<![와과] )\$([A-Za-z]\w*)\$[은는] ")
_NO_VALUE = re.compile(r"합[은이]|답[은이]|결과|출력|예를 들|예시|예제|그림|[라다으하]면|경우|때")
_A_GRAPH = re.compile(
    r"그래프|간선|도로|관계|연결|잇는|경로|번호|\$ ?번(?! ?째)[^.]{0,12}\$ ?번(?! ?째)"
)
_AN_UPPER_BOUND = re.compile(r"[<≤]|\$ ?(?:이하|보다 작|[을를] 넘)")


def find(outline: Outline, has_samples: bool) -> Iterator[LooseBound]:
    """Each value's, the likeliest first. A statement that has lost its bounds has none."""
    if not _AN_UPPER_BOUND.search(outline.text(Section.INPUT, Section.CONSTRAINTS)):
        return
    for line in outline.lines:
        if line.said in outline.unsure and not has_samples:
            continue  # It would be a guess about a guess.
        for value in line.values:
            # A size that has a name and no bounds had them in a section that is lost.
            has_its_own = value.is_named and value.is_one_number
            if not has_its_own and value is not outline.count_of_tests():
                yield from list(_find_for(value, line, outline))[:_MOST]


def _find_for(value: Value, line: Line, outline: Outline) -> Iterator[LooseBound]:
    numbering = _find_the_numbering(outline, line)
    if numbering and value in line.values[:2] and _is_an_edge(line, outline):
        yield LooseBound(value.name, numbering, line.said)
    described = [each for each in outline.sentences if each.section is not Section.STORY]
    start = next((at for at, each in enumerate(described) if each.said == line.said), 0)
    yield from _find_in(described[start:], value, outline)
    if numbering and any("번호" in noun for noun in value.nouns):
        yield LooseBound(value.name, numbering, line.said)
    if _DIGITS.search(outline.about(line)):
        yield LooseBound(value.name, "숫자로 이루어져 있다", line.said)
    story = [each for each in outline.sentences if each.section is Section.STORY]
    yield from _find_in(story, value, outline)


def _find_the_numbering(outline: Outline, line: Line) -> str:
    """Things are numbered from 1 to their count, which usually comes first."""
    earlier = [each for each in outline.values(before=line) if each.is_one_number]
    counts = [each.name for each in earlier if each is not outline.count_of_tests()]
    return f"$1$ 이상 ${counts[0]}$ 이하이다" if counts else ""


def _is_an_edge(line: Line, outline: Outline) -> bool:
    is_a_pair = len(line.values) in (2, 3) and bool(line.repeats)
    return is_a_pair and bool(_A_GRAPH.search(outline.about(line)))


def _find_in(sentences: list[Sentence], value: Value, outline: Outline) -> Iterator[LooseBound]:
    nouns = Nouns(outline.values())
    others = [each for each in outline.values() if each is not value]
    # What is said of one array is often said of the others too, but not what is said of a size.
    taken = {each.name for each in others if each.is_one_number or value.is_one_number}
    for sentence in sentences:
        for clause in _CLAUSES.split(nouns.with_names(sentence.text)):
            if _NO_VALUE.search(clause) or not taken.isdisjoint(_OF_A_NAME.findall(clause)):
                continue
            if _OF_A_COUNT.search(clause) and not value.is_one_number:
                continue
            may_be_a_length = bool(_A_LENGTH.search(clause))
            for words in _find_in_a_clause(clause, {e.name.partition("_")[0] for e in others}):
                yield LooseBound(value.name, words, sentence.said, may_be_a_length)


def _find_in_a_clause(clause: str, others: set[str]) -> Iterator[str]:
    formulas = [each for each in _A_FORMULA.finditer(clause) if each["base"] not in others]
    if len(formulas) == 1:
        yield f"${formulas[0]['low']}@{formulas[0]['high']}$"
    found = _A_RANGE.search(_A_UNIT.sub("", clause))
    # The noun may be that of another name, as in "9 이하의 자연수 N".
    if found and others.isdisjoint(re.findall(r"수 \$(\w+)\$", found[0])):
        yield found[0].replace("최대 길이는", "최대")
    alphabets = dict.fromkeys(_AN_ALPHABET.findall(clause))
    if alphabets:
        yield "와 ".join(alphabets) + "로 이루어져 있다"
