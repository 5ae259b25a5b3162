"""The values that a Korean clause lists, as in "정점의 개수 N과 간선의 개수"."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Self

from stress.inputs.phrases.tokens import ANY_TOKEN, Kind, Tokens, listed
from stress.problems.statements.layouts import cells, korean_clauses
from stress.problems.statements.layouts.korean_clauses import ASIDE, NAMES

_AS_NAMES = re.compile(
    rf"(?P<names>.*{NAMES}{ASIDE}?) ?(?:[와과] 같은|의)? ?(?:순서|순|형식|형태|꼴|정수)?으?로"
)
_SUBJECT_AND_MANNER = re.compile(
    rf"(?P<subject>.*?[^ ])(?:(?<={NAMES})의 값|(?<={ASIDE})의? 값)? ?들?[이가을를]"
    rf"(?P<asides>{ASIDE}?)"
    r"(?: (?P<manner>(?:(?![이가] |[^는] ?[이가]$).)*(?:로|[게씩]|되어|부터|까지)))? *"
)
_ONE_NOUN = re.compile(r"(?:이루어진|구성된|표시된|나타내는|의미하는) [^,]*$")
_ORDER = re.compile(r" ?(?:오름|내림|비내림)차순으로(?: 정렬되어)?")
_AND = re.compile(
    rf"(?:(?:(?<=[^ ])|(?<={NAMES} )|(?<={ASIDE} ))(?<!결)[와과],? "
    rf"(?!연결|인접|관련|같[이은]|함께)|, ?| 및 |(?<={NAMES}) (?={NAMES})"
    rf"|(?<={ASIDE}) ?(?={NAMES}{ASIDE}))"
)
_NAMED = re.compile(rf"(?P<name>{NAMES})(?: ?(?P<noun>좌표)?값?)(?P<asides>{ASIDE}*) *$")
_AMOUNT = rf"(?:{NAMES}|{Kind.AMOUNT.pattern})"
# Where the words start that say what values a noun may have.
_PROPERTY = re.compile(
    rf"(?:{_AMOUNT}[와과] )?{_AMOUNT} ?(?:글?자 ?)?"
    rf"(?:이상|이하|미만|보다|[을를] 넘지|부터|으?로 이루)|길이[가 ]|절[댓대]값이|최대 {_AMOUNT}"
    r"|서로 다른|양의|음이 아닌"
    rf"|자연수|[짝홀소실]수|순열|{_AMOUNT}의 배수|알파벳|영어|영문|[대소]문자|숫자[와로만]"
    rf"|{Kind.LITERAL.pattern}"
)
_MAY_RESTRICT = re.compile(
    rf"{Kind.COMPARISON.pattern}|{ASIDE}|정렬|차순|순열|중복|겹치|형식|진[수법]|연결 ?그래프"
    r"|[배약]수|제곱|서로소|나누어"
)
_A_TYPE = re.compile(
    r"(?<![가-힣])(?<!의 )(?:수|숫자)$|(?:까지|사이|이하)의 (?:수|숫자)$"
    r"|(?:정수|자연수|[양짝홀소실]수|문자열|단어|문자|문장|이름|순열|이[상하][의인])$"
    r"|[대소]문자 알파벳들?$"
)
_PLAIN_NOUNS = "수", "문자열", "는"
_STANDS_FOR = re.compile(r"(.+)[을를] (?:나타내|의미하|뜻하)는")
_A_WORD = re.compile(r"(?:문자열|단어|문장|이름|문자|글자|알파벳)$")
_A_COUNT = re.compile(r"(?:[개갯횟원]수|(?<![는한된힌은]) 수|길이|크기)인?$")


@dataclass(eq=False)
class Value:
    """A number, a word or an array."""

    name: str  # It is "" until one is chosen.
    words: str  # Those that describe it, with the noun last.
    asides: str = ""  # Marked, as "($1 ≤ N$)" is.
    item: str = ""  # In the layout, if that is more than the name.
    has_an_index: bool = False
    is_named: bool = True  # Whether the statement has named it.
    is_a_word: bool = False
    is_repeated: bool = False
    is_bounded: bool = False  # Whether a sentence has been seen to bound it.
    nouns: list[str] = field(default_factory=list)  # All that it is called, as "간선의 개수".

    @classmethod
    def unnamed(cls, noun: str = "") -> Self:
        return cls("", "", is_named=False, nouns=[noun])

    @property
    def is_one_number(self) -> bool:
        return not (self.is_repeated or self.item or self.is_a_word)

    @property
    def is_a_count(self) -> bool:
        return self.is_one_number and any(map(_A_COUNT.search, self.nouns))


def find(text: str, tokens: Tokens, fixed: Collection[str]) -> list[Value]:
    """The values of a list. The `fixed` names are of earlier lines, and cannot come again."""
    text, manner = _without_the_manner(text)
    parts = [part.strip() for part in _AND.split(text) if part.strip()]
    has_names = any(_names_in(part, tokens, fixed) for part in parts)
    if not has_names and _ONE_NOUN.search(text):
        parts = [text.strip()]
    values: list[Value] = []
    words = ""
    for part in parts:
        named = _NAMED.search(part)
        new = _names_in(part, tokens, fixed)
        if named and new:
            words += part[: named.start()] + (named["noun"] or "")
            values += _described(new, words, named["asides"], tokens, values)
            words = ""
        elif has_names or (_PROPERTY.search(part) and part is not parts[-1]):
            words += f"{part}, "
        else:
            noun = re.sub(f"{ASIDE}+$", "", part)
            values += _described([Value.unnamed()], words + noun, part[len(noun) :], tokens, [])
            words = ""
    for noun in filter(None, words.split(", ")):  # The last have no names, though others have.
        values += _described([Value.unnamed()], noun, "", tokens, [])
    for value in values if manner else []:
        value.asides += f" ({korean_clauses.marked(manner, tokens)})"
    return values


def _without_the_manner(text: str) -> tuple[str, str]:
    """Split "점수가 오름차순으로" at its particle."""
    if found := _AS_NAMES.fullmatch(text):
        return found["names"], ""
    found = _SUBJECT_AND_MANNER.fullmatch(text)
    if found:
        return found["subject"] + found["asides"], found["manner"] or ""
    return _ORDER.sub("", text).strip(), "".join(_ORDER.findall(text))


def _names_in(part: str, tokens: Tokens, fixed: Collection[str]) -> list[Value]:
    """The values that the formula at the end of a part names."""
    named = _NAMED.search(part)
    words = listed(tokens.content(named["name"]).rpartition("=")[2]) if named else []
    if "…" in words and words[0] != "…":
        bases = [cells.split(word)[0] for word in words]
        if len(set(bases)) > 2 or bases[-1] not in bases[:-1]:
            return [Value("?", "")]
        return [Value(bases[0], "", item=cells.array(words[0], words[-1]))]
    values = []
    for word in words:
        base, indexes = cells.split(word)
        has_an_index = bool(re.fullmatch("[ijk]+", "".join(indexes)))
        values.append(Value(base if has_an_index else word, "", has_an_index=has_an_index))
    return [value for value in values if value.name not in fixed]


def _described(
    new: list[Value], words: str, asides: str, tokens: Tokens, earlier: list[Value]
) -> list[Value]:
    """Values with their words. Those that have none share the last one's, as in "정수 A와 B"."""
    names = {value.name for value in new}
    earlier[:] = (value for value in earlier if value.name not in names)
    words = words.strip()
    for value in earlier if words.endswith("좌표") else []:  # As in "x, y좌표".
        value.nouns.append("좌표")
    if words or not earlier:
        nouns = _nouns_in(words)
        words = _with_a_place_for_the_name(words, nouns[0], tokens)
    else:
        words, nouns = earlier[-1].words, earlier[-1].nouns
    return [
        replace(
            value,
            words=words,
            asides=korean_clauses.marked(asides, tokens),
            is_a_word=bool(_A_WORD.search(nouns[0])),
            nouns=list(nouns),
        )
        for value in new
    ]


def _nouns_in(words: str) -> list[str]:
    """The whole noun phrase, and then X if that is "X를 나타내는 정수"."""
    noun = re.sub(" +", " ", ANY_TOKEN.sub("", words)).strip()
    about = _STANDS_FOR.search(noun)
    if about and noun.endswith(_PLAIN_NOUNS):
        return [noun, *re.split(r"(?<=..)[와과],? |, ", about[1])]
    return [noun]


def _with_a_place_for_the_name(words: str, noun: str, tokens: Tokens) -> str:
    """Put `@` before the words that describe the value itself, unlike "10 이상인 칸의 개수"."""
    found = _PROPERTY.search(words)
    is_a_plain_count = _A_COUNT.search(noun) and not ANY_TOKEN.search(words)
    if is_a_plain_count or not (found or _MAY_RESTRICT.search(words)):
        return ""
    if found and _A_TYPE.search(noun):
        before = words[: found.start()]
        words = f"{before if _MAY_RESTRICT.search(before) else ''}@{words[found.start() :]}"
    return korean_clauses.marked(words, tokens)
