"""Tell a statement from another text, such as a repository's README, without parsing it."""

import re

from stress.problems.statements.pages import sizes
from stress.problems.statements.pages.headings import Section, section_of

_TAG = re.compile(r"<[^<>]{1,300}>")
_SHORT_LINE = re.compile(r"(?m)^.{2,60}$")
_CALL = re.compile(r"Input:?\s{0,9}\w{1,40} = ")
# The manual of a program has an input, an output and examples too, but hardly these.
_OF_A_PROBLEM = re.compile(
    r"[≤≦⩽]|<=|&lt;=|&le;|\\le|acmicpc\.net/problem|programmers\.co\.kr/learn|```input1"
    r"|[Ff]irst line|Standard Input|[Tt]ime [Ll]imit|첫째? (?:번째 )?줄|이하|시간 제한"
    r"|입출력 ?예|Example 1:"
)
_MOST_LINES = 20_000


def looks_like_a_statement(text: str) -> bool:
    """Whether a text has the sections of a statement, and speaks as one does."""
    text = text[: sizes.CHARACTERS.most]
    if not _OF_A_PROBLEM.search(text):
        return False
    lines = list(dict.fromkeys(_SHORT_LINE.findall(_TAG.sub("\n", text))))
    found = {section_of(line) for line in lines[:_MOST_LINES]}
    if {Section.INPUT, Section.OUTPUT} <= found or Section.SAMPLE_INPUT in found:
        return True
    if Section.EXAMPLES in found and ("입출력" in text or _CALL.search(_TAG.sub("", text))):
        return True
    return Section.CONSTRAINTS in found and bool(found & {Section.INPUT, Section.INTERACTION})
