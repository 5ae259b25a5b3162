"""The headings that statements use, and the section that each one starts."""

import re
from enum import Enum, auto


class Section(Enum):
    TOP = auto()  # What comes before the first heading.
    STORY = auto()
    CONSTRAINTS = auto()
    INPUT = auto()
    OUTPUT = auto()
    INTERACTION = auto()
    EXAMPLES = auto()
    ILLUSTRATION = auto()  # It may hold samples, but its tables are not calls.
    SAMPLE_INPUT = auto()
    SAMPLE_OUTPUT = auto()
    LEFT_OUT = auto()


# A heading is matched in lower case, without its blanks and punctuation.
_HEADINGS = {
    Section.STORY: "problem|(problem|task)?(statement|description)|story|문제(설명)?",
    Section.CONSTRAINTS: "constraints?|constrains|[제재]한(사항|조건)?|제약(사항|조건)",
    Section.INPUT: "inputs?(format|specification)?|입력(형식|설명)?|매개변수설명",
    Section.OUTPUT: "outputs?(format|specification)?|ouput|출력(형식|설명)?|return값설명",
    Section.INTERACTION: "interaction(protocol)?|input(and)?output|인터랙션|상호작용",
    Section.EXAMPLES: "(example|sample)s?N?|입출력예[제시]?|예제(입출력)?N?",
    Section.ILLUSTRATION: "예시",
    Section.SAMPLE_INPUT: "(sample|example)inputN?|inputN|(예제입력|입력예[제시]?)N?|입력N",
    Section.SAMPLE_OUTPUT: "(sample|example)outputN?|outputN|(예제출력|출력예[제시]?)N?|출력N",
    Section.LEFT_OUT: (
        "notes?|notice|hints?N?|explanation|scoring|(partial|sub)scores?|subtasks?N?|solutions?N?"
        "|followups?|sample(interaction|inputand?output|inputoutput)N?|editorial|source"
        "|seenthisquestioninarealinterviewbefore|similarquestions|discovermore"
        "|solution(py|java|c|cpp|js|kt)|실행결과"
        "|힌트|노트|출처|(알고리즘)?분류|서브태스크N?(N점)?|성능요약|구분|채점결과|제출일자|풀이"
        "|(입출력예[제시]?|예제)N?(에대한)?설명N?|입출력예N|제한시간안내|문제가잘안풀린다면"
        # AtCoder's page has each section in Japanese too.
        "|問題文|制約|入力|出力|入出力|[入出]力例N?"
    ),
}
_ANY = re.compile("|".join(f"(?P<{section.name}>{words})" for section, words in _HEADINGS.items()))
_FOOTERS = ("RuleGlossary", "Rule Glossary", "Copyright Since", "Codeforces (c)", "Baekjoon Online")
_LONGEST = 60
_HAS_A_VALUE = re.compile(r"[=≤]|:\s*[^\s*]|\w\[")  # As in `Output: 6`.
_BUTTON = re.compile("(?:copy|복사)+$")


def section_of(heading: str) -> Section | None:
    """The section that starts at a heading, if it is a known one.

    >>> [section_of(each) for each in ["[제한 사항]", "Sample Input 2 Copy", "Input is"]]
    [<Section.CONSTRAINTS: 3>, <Section.SAMPLE_INPUT: 9>, None]
    """
    if heading.startswith(_FOOTERS):
        return Section.LEFT_OUT
    if len(heading) > _LONGEST or _HAS_A_VALUE.search(heading):
        return None
    letters = re.sub(r"[\W_]", "", heading.lower())
    letters = re.sub("[0-9]+", "N", _BUTTON.sub("", letters))
    found = _ANY.fullmatch(letters)
    if not found:
        return None
    return Section[str(found.lastgroup)]
