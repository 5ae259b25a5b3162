"""What stands above a statement's story: its title and its limits. And which site it is from."""

import re
from typing import NamedTuple

from stress.model import online_judges
from stress.model.online_judges import OnlineJudge
from stress.problems.statements.pages.blocks import Block, Kind, plain
from stress.problems.statements.pages.headings import Section
from stress.problems.statements.pages.sections import heading_in

_NUMBER = r"([0-9]{1,7}(?:\.[0-9]{1,3})?)"
_SECONDS = re.compile(
    rf"(?i)(?:time limit(?: per test)?|시간 ?제한)\W{{0,3}}{_NUMBER} ?(ms|mil|s|초)"
)
_MEGABYTES = re.compile(
    rf"(?i)(?:memory limit(?: per test)?|메모리 ?제한)\W{{0,3}}{_NUMBER} ?([kmg])"
)
_UNITS = {"ms": 0.001, "mil": 0.001, "k": 1 / 1024, "g": 1024}
_FIRST_FACT = re.compile(
    r"(?i)(?:time limit|시간 ?제한)(?: per test|\W{0,3}[0-9])|(?:easy|medium|hard)$"
)
_FACT = re.compile(
    r"(?i)(?:memory limit(?: per test)?|메모리 ?제한)\W{0,3}[0-9]+ ?\w+|[0-9.]+ seconds?"
    r"|(?:in|out)put\W{0,2}(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))"
    r"|score ?: \S+ points|topics|premium lock icon|companies|hint"
)
_OF_BAEKJOONHUB = re.compile(r"(?:\[.*?\] *)?(?P<title>.*) - (?P<number>[0-9]+)")
_NUMBERED = re.compile(r"(?:[A-Z][0-9x]?(?:\.| -)|[0-9]{1,4}\.) \S.*")
_LONGEST_LINE = 200
_LONGEST_IN_A_MENU = 80
_MOST_BLOCKS = 500
_SITES = {
    r"acmicpc\.net|Baekjoon Online Judge|맞힌 사람": online_judges.BAEKJOON,
    r"programmers\.co\.kr|leetcode\.com|프로그래머스|코딩테스트 연습": online_judges.FUNCTION_SITE,
    r"atcoder\.jp|codeforces\.com|time limit per test|input-specification"
    r"|from Standard Input in the following|```input1": online_judges.CONTEST_SITE,
}


class Header(NamedTuple):
    title: str
    seconds: float | None
    megabytes: float | None
    length: int  # In blocks, with the site's menus. The statement starts after these.


def header_of(blocks: list[Block]) -> Header:
    lines = [_line(block) for block in blocks[:_MOST_BLOCKS]]
    facts = _where_the_facts_start(blocks, lines)
    if facts is not None:
        title = _title_above(blocks[:facts], lines[:facts])
        length = top = _where_the_facts_end(lines, facts)
    else:
        top = next((at for at, each in enumerate(blocks) if heading_in(each)), len(blocks))
        has_a_story = top < len(blocks) and heading_in(blocks[top]) is Section.STORY
        title, length = _first_title(blocks[:top], lines[:top], has_a_story)
    text = " ".join(lines[:top])
    if found := _OF_BAEKJOONHUB.fullmatch(title):
        title = f"{found['number']} {found['title']}"
    return Header(title, _limit(_SECONDS, text), _limit(_MEGABYTES, text), length)


def _where_the_facts_start(blocks: list[Block], lines: list[str]) -> int | None:
    """The place of the time limit or of LeetCode's difficulty, unless the statement comes first.

    A site's menu has items such as "Problem" and "Editorial", which look like headings.
    """
    last = None
    for at, (block, line) in enumerate(zip(blocks, lines, strict=False)):
        if _FIRST_FACT.match(line):
            return at
        if last is Section.STORY and (line.endswith(".") or len(line) > _LONGEST_IN_A_MENU):
            return None
        last = heading_in(block)
        if last in (Section.INPUT, Section.CONSTRAINTS, Section.EXAMPLES):
            return None
    return None


def _where_the_facts_end(lines: list[str], start: int) -> int:
    end = start + 1
    while end < len(lines):
        if _FACT.fullmatch(" ".join(lines[end : end + 2])):
            end += 2
        elif _FACT.fullmatch(lines[end]):
            end += 1
        else:
            break
    return end


def site_of(text: str, has_calls: bool) -> OnlineJudge:
    """The judge that the text names first, or whose habits it has."""
    if has_calls:
        return online_judges.FUNCTION_SITE
    places = {
        found.start(): site for sign, site in _SITES.items() if (found := re.search(sign, text))
    }
    if not places:
        return online_judges.UNKNOWN
    return places[min(places)]


def _line(block: Block) -> str:
    """A block as a short line. In Baekjoon's table, each value stands under its name."""
    if len(block.rows) == 2:
        text = " ".join(f"{name} {value}" for name, value in zip(*block.rows, strict=False))
    else:
        text = block.text
    return plain(text[:_LONGEST_LINE])


def _limit(pattern: re.Pattern[str], text: str) -> float | None:
    found = pattern.search(text)
    if not found:
        return None
    return float(found[1]) * _UNITS.get(found[2].lower(), 1) or None


def _title_above(blocks: list[Block], lines: list[str]) -> str:
    """The title, which stands just above the limits."""
    near = list(zip(blocks, lines, strict=True))[:-5:-1]
    titles = [line for block, line in near if _is_a_title(block, line)]
    titles += [line for _, line in near if len(line) <= _LONGEST_IN_A_MENU]
    if not titles:
        return ""
    return re.sub("(?: Editorial)?(?: /)?$", "", titles[0])


def _first_title(blocks: list[Block], lines: list[str], has_a_story: bool) -> tuple[str, int]:
    """The title of a statement that states no limits, and how many blocks end with it."""
    for at, (block, line) in enumerate(zip(blocks, lines, strict=False)):
        if _is_a_title(block, line):
            return line, at + 1
        if line.endswith("."):
            return "", 0
    # Programmers has it last in a menu, above the story's own heading.
    if has_a_story and len(lines) > 1 and len(lines[-1]) <= _LONGEST_IN_A_MENU:
        return lines[-1], len(lines)
    return "", 0


def _is_a_title(block: Block, line: str) -> bool:
    if block.kind is Kind.HEADING and not heading_in(block):
        return True
    return bool(_NUMBERED.fullmatch(line))
