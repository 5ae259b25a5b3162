"""Tell which hide-and-seek variant a file is for: by its path, leading comment or title."""

import re
from contextlib import suppress
from pathlib import Path

from oracle.variant_files import built_in
from stress.model.message import Message
from stress.model.verdict import CheckError
from stress.problems.finding import naming
from stress.problems.finding.naming import Recognition
from stress.storage import text

# A number by itself, as in BOJ_1697_숨바꼭질, and not part of a hash, a date or 11697.
_NUMBER = re.compile(r"(?<![0-9])(520b(?![a-z])|[0-9]{4,5})(?![0-9])")
_CODEFORCES = re.compile(r"(?<![0-9])0*520[ _./-]*(?:(?:problem|d(?:iv)?.?2)[ _./-]*)?b(?![a-z])")
# Years such as 2021 and dates such as 0314 are not problem numbers.
_DATE = re.compile(r"20[12][0-9]|0[0-9]{3}")
_URL = re.compile(
    r"(?:acmicpc\.net/problem/|boj\.kr/|poj\.org/problem\?id=|codeforces\.com/[a-z/]+)[0-9]+b?"
)
_TITLE = re.compile(
    r"숨바꼭질[\s_(-]*(?:[0-9](?![0-9]))?|catch[\s_-]*that[\s_-]*cow|two[\s_-]*buttons"
)
_TITLES = {
    "숨바꼭질": "1697",
    "숨바꼭질1": "1697",
    "숨바꼭질2": "12851",
    "숨바꼭질3": "13549",
    "숨바꼭질4": "13913",
    "숨바꼭질5": "17071",
    "catchthatcow": "3278",
    "twobuttons": "520B",
}


def recognise(path: Path, variant: str | None = None) -> Recognition:
    """The variants that a file names: by a number in its path, else a comment, else a title.

    If `variant` is the user's own, its name is looked for in the path.
    """
    if variant and variant not in built_in() and _mentions(path, variant):
        return Recognition([variant])
    parts = _parts(path)
    numbered = [part for part in parts if _numbers(part)]
    if numbered and _ours(numbered[0]):
        return _keep_for_judge(_ours(numbered[0]), naming.judge(parts))

    # An address in the comment counts for more than a folder's number, but not the file's own.
    comment = _leading_comment(path)
    urls = " ".join(_URL.findall(comment))
    if urls and not _numbers(parts[0]):
        return _keep_for_judge(_ours(urls), naming.judge([urls]))

    if other_problems := _numbers(parts[0]) or _numbers(parts[1]):
        return _refuse_for_its_number(other_problems[0], parts, comment)

    titled = _find_by_title(parts)
    if named := _find_in_the_comment(comment, titled):
        return _keep_for_judge(named, naming.judge([comment, *parts]))
    if titled == ["1697"] and _is_6118(path):
        return Recognition([], Message("it looks like BOJ 6118, which has the same title as 1697"))
    return _keep_for_judge(titled, naming.judge(parts))


def _refuse_for_its_number(number: str, parts: list[str], comment: str) -> Recognition:
    """No variant, for a file under another problem's number. Say why if it mentions one of ours."""
    if _find_by_title(parts) or _ours(" ".join([*parts, comment])):
        return Recognition([], Message("its path names problem {problem}", problem=number))
    return Recognition([])


def _find_in_the_comment(comment: str, titled: list[str]) -> list[str]:
    """The variants in a comment whose first number is ours. A title chooses among several."""
    numbers = _numbers(comment)
    if not numbers or not _ours(numbers[0]):
        return []
    named = _ours(comment)
    return [name for name in named if name in titled] or named


def _mentions(path: Path, name: str) -> bool:
    """Whether a variant's name is a whole word of the path."""
    word = rf"(?<![a-z0-9]){re.escape(naming.plain(name))}(?![a-z])"
    if name[-1].isdigit():
        word += "(?![0-9])"
    return any(re.search(word, part) for part in _parts(path))


def _parts(path: Path) -> list[str]:
    """The path's parts, the innermost first, with each spelling of 520B, such as 520/B, as one."""
    whole = "/".join(reversed(naming.parts(path)))
    return _CODEFORCES.sub("520b", whole).split("/")[::-1]


def _numbers(words: str) -> list[str]:
    return [number for number in _NUMBER.findall(words) if not _DATE.fullmatch(number)]


def _ours(words: str) -> list[str]:
    """The built-in variants whose numbers are in these words."""
    names = (number.upper().lstrip("0") for number in _numbers(words))
    return [name for name in dict.fromkeys(names) if name in built_in()]


def _find_by_title(parts: list[str]) -> list[str]:
    """The variants whose titles are in the file's name, or else in its folder's."""
    found = _TITLE.findall(parts[0]) or _TITLE.findall(parts[1])
    titles = (re.sub(r"[\W_]", "", title) for title in found)
    return list(dict.fromkeys(_TITLES[title] for title in titles if title in _TITLES))


def _keep_for_judge(names: list[str], judge: re.Match[str] | None) -> Recognition:
    """Keep the variants that belong to the online judge that the file names, if it names one."""
    if not judge:
        return Recognition(names)
    kept = [name for name in names if built_in()[name].title.lower().split()[0] == judge.lastgroup]
    if names and not kept:
        return Recognition(
            [],
            Message(
                "it is filed under {judge}, whose {problem} is another problem",
                judge=judge[0],
                problem=names[0],
            ),
        )
    return Recognition(kept)


def _leading_comment(path: Path) -> str:
    ours = "|".join(name.rstrip("B") for name in built_in()).encode()
    return _CODEFORCES.sub("520b", naming.leading_comment(path, ours))


def _is_6118(path: Path) -> bool:
    """Whether the code looks like BOJ 6118, a graph problem with the same title as 1697."""
    with suppress(CheckError):
        source = text.read(path)
        doubles = re.search(r"[*/]\s*2\b|\b2\s*\*|(<<|>>)\s*1\b", source)
        walks_a_graph = re.search(r"graph|adj|edge|append|push|add", source, re.I)
        return "6118" in source or bool(walks_a_graph and not doubles)
    return False
