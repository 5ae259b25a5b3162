"""What stands above a statement's story: its title and its limits. And which site it is from."""

import re
from typing import NamedTuple

from stress.model import online_judges
from stress.model.online_judges import OnlineJudge
from stress.problems.statements.pages.blocks import Block, Kind, plain

_NUMBER = r"([0-9]{1,7}(?:\.[0-9]{1,3})?)"
_SECONDS = re.compile(
    rf"(?i)(?:time limit(?: per test)?|시간 ?제한)\W{{0,3}}{_NUMBER} ?(ms|mil|s|초)"
)
_MEGABYTES = re.compile(
    rf"(?i)(?:memory limit(?: per test)?|메모리 ?제한)\W{{0,3}}{_NUMBER} ?([kmg])"
)
_UNITS = {"ms": 0.001, "mil": 0.001, "k": 1 / 1024, "g": 1024}
_LIMIT = re.compile(r"(?i)time limit|시간 ?제한")
_LAST_LINE = re.compile(
    r"(?i)(?:time|memory) limit.{0,60}|(?:시간|메모리) ?제한.{0,40}|[0-9.]+ (?:second|megabyte)s?"
    r"|(?:(?:in|out)put ?)?(?:standard (?:in|out)put|std(?:in|out))|score ?:.{0,30}"
    r"|easy|medium|hard|topics|(?:premium lock icon)?companies|hint|solved|attempted"
)
_OF_BAEKJOONHUB = re.compile(r"(?:\[.*?\] *)?(?P<title>.*) - (?P<number>[0-9]+)")
_NUMBERED = re.compile(r"(?:[A-Z][0-9x]?(?:\.| -)|[0-9]{1,4}\.) \S.*")
_LONGEST_LINE = 200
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
    length: int  # In blocks. If the story has no heading, it starts after these.


def header_of(top: list[Block]) -> Header:
    """Read the blocks that come before the first section."""
    lines = [_line(block) for block in top]
    text = " ".join(lines)
    at, title = _title(top, lines)
    length = at + 1
    for at, line in enumerate(lines):
        if at >= length and _LAST_LINE.fullmatch(line) and (at == length or _LIMIT.match(line)):
            length = at + 1
    return Header(title, _limit(_SECONDS, text), _limit(_MEGABYTES, text), length)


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


def _title(top: list[Block], lines: list[str]) -> tuple[int, str]:
    """The title and its place, which is -1 if there is none."""
    headings = [at for at, block in enumerate(top) if block.kind is Kind.HEADING]
    for at in headings[:1]:
        if found := _OF_BAEKJOONHUB.fullmatch(lines[at]):
            return at, f"{found['number']} {found['title']}"
    limits = [at for at, line in enumerate(lines) if _LIMIT.match(line)]
    numbered = [at for at, line in enumerate(lines) if _NUMBERED.fullmatch(line)]
    if limits:  # A site's menu may list other problems.
        above = [at for at in range(limits[0]) if lines[at] != "Editorial"]
        places = [at for at in numbered + headings if at in above[-4:]] or above[-1:]
    else:
        places = headings or numbered
    if not places:
        return -1, ""
    return places[0], lines[places[0]].removesuffix(" Editorial")
