"""Translate the few sentences that problem statements use word for word into our notation."""

import re
from collections.abc import Iterator
from itertools import combinations

_NAME = r"[^\W\d_]\w*(?:\{[^{}]*\})?"
_NAMES = rf"{_NAME}(?:(?: ?, ?|,? and |[와과] )(?:{_NAME}|…))*"
_IS = rf"(?i:each |all )?(?P<name>{_NAMES}) (?:is|are) (?:an? |all |pairwise )*"
_EVERY_VALUE = (
    r"(?i:(?:all|every|each|of|the|input|given|values?|numbers?|elements?|in) )+"
    r"|(?:(?:모든|입력으로|주어지는|입력되는) )*(?:입력 ?)?(?:값|수|입력)"
)
# These say only that numbers are whole, which is the default.
_NOTHING_NEW = re.compile(
    r"(?i:input|constraints|입력|제한)[\s:]*"
    rf"|(?:{_EVERY_VALUE}|(?i:each |all )?{_NAMES} ?)"
    r"(?:(?:is an|are(?: all)?) integers?|[은는] (?:모두 )?정수(?:이다|입니다)?)\.?"
)
_STRING = (
    re.compile(
        rf"(?P<name>{_NAMES})(?:\[\w+\])* "
        r"(?:only )?(?:consists?|contains?) (?P<rest>.*?)\.?"
    ),
    re.compile(rf"{_IS}strings?,? (?P<rest>.*?)\.?"),
)
_ONLY = r"(\w+)(?:\[i\])?[은는] (?:알파벳 |영어? ?)?{}로만? (?:이루어져|구성되어) ?있습니다"
_COPULA = r"(?:입니다|이다)?"
_IS_AN_INTEGER = rf"(?:인 정수)?{_COPULA}"
_IS_WHOLE = rf"(?:[인의] ?(?:자연수|정수))?{_COPULA}"
_VALUES = "(?:values|integers|numbers|elements|strings|words)"
_CELL = r"[_{{[]*{}[], []*{}[]}}]?"
_II, _IJ, _JI = (_CELL.format(*indexes) for indexes in ("ii", "ij", "ji"))
_SAID = {
    rf"([^\W\d_]+?){_IJ} ?= ?\1{_JI}": r"\1: symmetric",
    rf"([^\W\d_]+?){_II} ?= ?(-?[0-9]+)": r"\1: diagonal \2",
    rf"{_IS}(even|odd|distinct)(?: integers?| numbers?)?": r"\1: \2",
    rf"({_NAMES})[은는] (?:모두 )?서로 (?:다르다|다른 (?:정)?수{_COPULA})": r"\1: distinct",
    rf"({_NAMES})[은는] 짝수{_IS_AN_INTEGER}": r"\1: even",
    rf"({_NAMES})[은는] 홀수{_IS_AN_INTEGER}": r"\1: odd",
    rf"({_NAME}) contains (at least|exactly) (\S+) (?:occurrences? of )?`(.)`": r"\1: \2 \3 \4",
    # The rest are from Programmers and LeetCode.
    rf"(.+?)[은는] (\S+) ?이상,? (\S+) ?이하{_IS_WHOLE}": r"\2 <= \1 <= \3",
    _ONLY.format("소문자"): r"\1: a-z",
    _ONLY.format("대문자"): r"\1: A-Z",
    rf"All (?:the )?(?:{_VALUES} (?:of|in) )?(\w+)(?:\[i\])? are (?:unique|distinct)": (
        r"\1: distinct"
    ),
    r"(\w+)\[i\] = (\[.*\])": r"\1: \2",
}
_END = r"(?=,| consisting| and (?:consists|`)|$)"
_LENGTHS = {
    rf"(?:of|with) (?:a )?length between (.+?) and (.+?){_END}": r"\1 <= |{}| <= \2",
    rf"(?:of|with) (?:a )?length at most (.+?){_END}": r"|{}| <= \1",
    rf"(?:of|with) (?:a )?length (.+?){_END}": r"|{}| = \1",
}
_LETTERS = {"lowercase": "a-z", "uppercase": "A-Z", "digits": "0-9"}
_FILLERS = {"consisting", "of", "and", "or", "only", "english", "latin", "letters", "inclusive"}


def statements(text: str) -> list[str] | None:
    """The statements that a sentence means, or None unless all of it is understood.

    >>> statements("S is a string of length N consisting of `0` and `1`.")
    ['|S| = N', 'S: `0` `1`']
    """
    if _NOTHING_NEW.fullmatch(text):
        return []
    for pattern, meaning in _SAID.items():
        if found := re.fullmatch(rf"{pattern}\.?", text):
            return list(_for_each_name(found.expand(meaning)))
    for sentence in _STRING:
        if found := sentence.fullmatch(text):
            return _describe_strings(_split(found["name"]), found["rest"])
    return None


def _for_each_name(statement: str) -> Iterator[str]:
    """Give a property to each name by itself. The values of one array count as one name.

    >>> list(_for_each_name("N and M: even")), list(_for_each_name("A_1, …, A_N: distinct"))
    (['N: even', 'M: even'], ['A: distinct'])
    """
    subject, colon, said = statement.partition(": ")
    names = _split(subject)
    if not colon or len(names) == 1:
        yield statement
    elif "…" in names and len({name.partition("_")[0] for name in names}) == 2:
        yield f"{names[0].partition('_')[0]}: {said}"
    elif said == "distinct":
        yield from (f"{one} != {other}" for one, other in combinations(names, 2))
    else:
        yield from (f"{name}: {said}" for name in names)


def _split(names: str) -> list[str]:
    return re.split(r"(?:,? and | ?, ?|[와과] )(?![^{}]*\})", names)


def _describe_strings(names: list[str], rest: str) -> list[str] | None:
    """The statements for the length and the letters that the rest of a sentence gives, or None."""
    said: list[str] = []
    for pattern, meaning in _LENGTHS.items():
        if length := re.search(pattern, rest):
            bound = length.expand(meaning)
            said += (bound.replace("|{}|", f"|{name}|") for name in names)
            rest = rest.replace(length[0], "")
    words = re.findall(r"`.`|[^\s,]+", rest)
    letters = [_as_letters(word) for word in words if word.lower() not in _FILLERS]
    if not letters or not all(letters):
        return None
    return [*said, f"{', '.join(names)}: {' '.join(letters)}"]


def _as_letters(word: str) -> str:
    """The letters that a word such as `lowercase` stands for, or "" if it is not understood."""
    word = re.sub(r'^"(.)"$|^(.)$', r"`\1\2`", word)
    return word if word.startswith("`") else _LETTERS.get(word.lower(), "")
