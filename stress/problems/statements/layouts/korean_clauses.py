"""Take apart a Korean clause that gives values, such as "둘째 줄에 N개의 정수가 주어진다"."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from stress.inputs.phrases import table
from stress.inputs.phrases.tokens import ANY_TOKEN, Kind, Tokens, kind_of
from stress.problems.statements.layouts import cells

NAMES = Kind.NAMES.pattern
ASIDE = Kind.ALPHABET.pattern  # Here this kind of token stands for a remark in brackets.
_VALUE = rf"(?:{NAMES}|{Kind.AMOUNT.pattern})"
_SPELT = "한|두|세|네|다섯|여섯|일곱|여덟|아홉|열"
_COUNT = rf"(?:{_VALUE}|(?<![가-힣])(?:{_SPELT}))"
_ORDINALS = {"첫": 1, "둘": 2, "셋": 3, "넷": 4}
_NTH = rf"(?:(?:{_VALUE}|첫|둘|셋|넷|{_SPELT}) ?(?:번 ?째|째|번)?)"
_LINE = r"(?:줄|행(?=에|은|부터)|라인)"
_PARTICLE = (
    r"(?:들?(?:에 걸쳐서?|에 거쳐서?|에 대해|에서|에는|에|엔|마다|은| 동안| 각각에는?|으?로|의"
    r"|에도)?(?![가-힣]))"
)
_NEXT = (
    r"(?:그 ?다음|다음|뒤|이후|그 ?후|이어서|이어지는|이어|그리고|그 ?뒤)(?:의|에는?|으?로)?,? ?"
)

_GIVES = re.compile(
    r"(?:입력으?로 )?(?:(?:주어|제시되어|입력되어)(?:진다|집니다|지며|지고|지는데|져 있다)"
    r"|(?:입력|제시|제공)(?:된다|됩니다|되고|되며|되는데)|입력 ?받는다|들어"
    r"(?:온다|옵니다|오고|오며)"
    rf"|(?P<is>(?:(?<={NAMES})|(?<={ASIDE})) ?(?:이다|이고|이며|[을를] 나타낸다|[이가] 있다))"
    r"|나온다|[적쓰][혀여] ?있다"
    r"|(?P<appears>(?<=[가-힣][이가] )있다|(?<=[을를] )포함한다|나타난다|나타나[며는]데?|표시된다"
    r"|나오[고며]|으?로 시작한다)"
    r"|(?P<consists>으?로 (?:이루어|구성되어?)(?:져 ?|어 ?| )?"
    r"(?:있다|있고|있으며|있는데|진다|지며|지고)|으?로 "
    r"(?:구성된다|구성되[며고]|이뤄진다)))"
)
_ONE_LINE = (
    rf"(?:(?:첫|둘|셋|넷|{_SPELT}|{_VALUE}) ?(?:번 ?째|째)|첫|마지막|(?:그 ?)?다음) ?"
    rf"(?:{_LINE}|(?<=째)(?=에는? ))"
)
_REMARKS = re.compile(rf"[., ]*{ASIDE}+")
_NEW_CLAUSE = re.compile(rf"(?<=[^줄 ]), (?:그리고 )?(?={_ONE_LINE}[에은엔])")
_BETWEEN = re.compile(
    rf"(?P<first>{_NTH}|다음) ?{_LINE}?(?:부터|에서) ?(?P<last>{_NTH}) ?{_LINE} ?"
    r"(?:까지(?:는|에는?|의)?|(?<=째 줄)에는?)"
)
_MANY = re.compile(rf"(?P<count>{_COUNT}) ?(?:개의?)? ?(?:각 )?(?:줄|행|라인){_PARTICLE}")
_FROM = re.compile(rf"(?:{_NTH}|다음) ?{_LINE} ?부터는?")
_EACH = re.compile(
    r"(?:한|각|매) ?줄(?:에|마다|당)? (?:하나|한 ?(?:개|명|행|줄))씩"
    rf"|(?:각|각각의|매) {_LINE}{_PARTICLE}|줄마다"
    rf"|(?:[이그] ?중 )?(?P<row>{_VALUE}) ?{ASIDE}? ?번?째 {_LINE}{_PARTICLE}"
)
_PAIR_OF_LINES = re.compile(r"첫(?:째| ?번째) 줄과 (?:둘째|두 ?번째) 줄에는?")
_ONE = re.compile(rf"(?:{_ONE_LINE}|한 ?줄){_PARTICLE}")
TEST = r"(?:테스트 ?(?:케이스|데이터)?|케이스|데이터 ?(?:세트|셋))"
_A_PLACE = re.compile(
    rf" ?(?:입력의 )?(?:{_NEXT})?(?:{_ONE_LINE}|{_COUNT} ?개?의? ?줄|각각?의? (?:줄|{TEST}))"
    r"(?!.*사이에)"
)
_OF_A_TEST = re.compile(
    rf"(?:각|각각의|매|^) ?{TEST}(?:마다| ?별로|에 대해서?|에는|에서|에|는|의)(?![가-힣])"
    r"(?! ?(?:총 )?(?:개수|수|갯수))"
)
_SPACED = re.compile(
    r"(?:사이에 )?(?:(?:한 개|하나|한 칸)의 )?(?:공백|빈 ?칸|띄어 ?쓰기|스페이스)(?: ?문자)?"
    r"(?: 하나| 한 ?[칸개])?씩?"
    r"(?:[을를] (?:한 칸씩 )?(?:사이[에로] ?)?(?:두고|기준으로)|[을를] 사이로|으?로"
    r"(?! ?(?:구성|이루어))|과 함께)(?: ?(?:구분|분리)(?:되어져?서?|하여|해서?|돼|지어))?"
)
_JOINED = re.compile(r"(?:공백|빈 ?칸|띄어 ?쓰기) ?없이|붙어서")
_FROM_FIRST_TO_LAST = re.compile(
    rf"{_VALUE} ?(?:번(?: ?째)? ?[가-힣]+|[행열])부터"
    rf"(?: {_VALUE} ?(?:번(?: ?째)? ?[가-힣]+|[행열])까지)?(?= |$)"
    r"|(?:제일 |가장 )?(?:왼쪽|앞|위)(?:에서| [가-힣]+)?부터"
)
_MANNER = re.compile(
    rf"(?<![가-힣])(?:{_NEXT}|차례대?로|(?:(?<=[이가] )(?:[가-힣]+ ){{1,2}})?순서대로|각각|하나씩"
    r"|총|입력의|입력으로|입력은|맨|먼저|가장 처음으로|표준 입력으로"
    r"|정수(?: 형태)?로|형태로|하나(?= *$)|모두|값으로|\w+ 단위로)(?![가-힣])"
)
_SO_MANY = re.compile(
    rf"(?P<count>{_COUNT}) ?(?:(?P<letters>글자|자리)|개|명|마리|장|칸|대)"
    r"(?:의|씩|[가이](?= *$)|로)?(?![가-힣]| ?이[하상내])"
    rf"|(?<![가-힣])(?P<spelt>{_SPELT}) "
    r"(?=(?:양의 |음이 아닌 )?(?:정수|자연수|수|숫자|문자열|단어|실수|정점|노드)"
    r"(?:의 번호)?[가이 ])"
)


class Lines(Enum):
    """Which lines a clause is about."""

    ONE = auto()
    MANY = auto()  # It tells how many.
    EACH = auto()  # Of some that another clause may have counted.
    UNTOLD = auto()


class Clause(NamedTuple):
    values: str  # The words that are left when all of the rest is taken out.
    lines: Lines
    repeats: str
    is_of_a_test: bool
    is_spaced: bool
    is_joined: bool  # Whether it says that there are no blanks.
    is_in_order: bool
    only_describes: bool  # As "X는 A와 B로 이루어져 있다" may.


def tokens_of(text: str) -> Tokens:
    """A marked sentence in which each remark in brackets is one token too."""
    tokens = Tokens(text, "ijk")
    tokens.text = re.sub(rf"\(({NAMES})\)", r"\1", tokens.text)
    tokens.text = re.sub(
        r" ?\(([^()]*)\)", lambda found: tokens.add(Kind.ALPHABET, found[1]), tokens.text
    )
    return tokens


def marked(text: str, tokens: Tokens) -> str:
    """The marked text that some tokens stand for."""

    def spelt_out(token: re.Match[str]) -> str:
        content = tokens.content(token[0])
        if kind_of(token[0]) is Kind.ALPHABET:
            return f" ({marked(content, tokens)})"
        return f"`{content}`" if kind_of(token[0]) is Kind.LITERAL else f"${content}$"

    return ANY_TOKEN.sub(spelt_out, text)


def split(tokens: Tokens) -> Iterator[tuple[str, Clause | None]]:
    """The parts of a sentence, each with its clause if it gives values."""
    start = 0
    for verb in _GIVES.finditer(tokens.text):
        if verb["is"] and not re.search(_ONE_LINE, tokens.text[start : verb.start()]):
            continue
        if verb["appears"] and not _A_PLACE.match(tokens.text, start):
            continue
        if remarks := _REMARKS.match(tokens.text, start):  # They are about the last clause.
            yield remarks[0], None
            start = remarks.end()
        parts = _NEW_CLAUSE.split(tokens.text[start : verb.start()])
        for part in parts[:-1]:
            yield part, _clause(part, tokens, only_describes=False)
        yield parts[-1] + verb[0], _clause(parts[-1], tokens, bool(verb["consists"]))
        start = verb.end()
    if rest := tokens.text[start:].strip(" ,."):
        yield rest + ".", None


def take_the_count(values: str, tokens: Tokens) -> tuple[str, str, bool]:
    """The words without "N개의", then N, and whether it counts letters."""
    found = _SO_MANY.search(values)
    if not found or values[: found.start()].endswith("최대 "):
        return values, "", False
    rest = values[: found.start()] + values[found.end() :]
    return (
        re.sub(" +", " ", rest).strip(),
        _amount(found["count"] or found["spelt"], tokens),
        bool(found["letters"]),
    )


def _clause(text: str, tokens: Tokens, only_describes: bool) -> Clause:
    said = text
    text, lines, repeats = _take_the_lines(_OF_A_TEST.sub("", text.strip(" ,")), tokens)
    text = re.sub(r"(?<=[^ ,]),? (?:그리고|및) ", ", ", text)
    for pattern in _SPACED, _JOINED, _FROM_FIRST_TO_LAST, _MANNER:
        text = pattern.sub("", text)
    return Clause(
        values=re.sub(" +", " ", text).strip(" ,"),
        lines=lines,
        repeats=repeats,
        is_of_a_test=bool(_OF_A_TEST.search(said.strip(" ,"))),
        is_spaced=bool(_SPACED.search(said)),
        is_joined=bool(_JOINED.search(said)),
        is_in_order=bool(re.search("차례|순서대로|순으로|[^줄]부터", said)),
        only_describes=only_describes,
    )


def _take_the_lines(text: str, tokens: Tokens) -> tuple[str, Lines, str]:
    """The words without those about lines, which lines those are, and how many."""
    lines, repeats = Lines.UNTOLD, ""
    if between := _BETWEEN.search(text):
        first, last = (_ordinal(between[each], tokens) for each in ("first", "last"))
        repeats = _count_lines(first, last)
        text = text.replace(between[0], "")
    text, pairs = _PAIR_OF_LINES.subn("", text)
    text, starts = _FROM.subn("", text)
    for each in list(_EACH.finditer(text)):
        if each[0].endswith("의") and not (repeats or starts) and _ONE.match(text.lstrip()):
            continue  # In "둘째 줄에 각 줄의 길이", the other lines are the story's.
        if not each["row"] or re.search("[ijk]", tokens.content(each["row"])):
            lines = Lines.EACH
            text = text.replace(each[0], "")
    for many in list(_MANY.finditer(text)):
        count = _amount(many["count"], tokens)
        if count != "1":
            repeats = count
            text = text.replace(many[0], "")
    text, ones = _ONE.subn("", text)
    if repeats or pairs:
        return text, Lines.MANY, repeats or "2"
    if starts:
        return text, Lines.EACH, ""
    return text, Lines.ONE if ones and lines is Lines.UNTOLD else lines, ""


def _count_lines(first: str, last: str) -> str:
    """How many lines there are from one to another.

    >>> [_count_lines(*each) for each in (("2", "N+1"), ("N+2", "N+M+1"), ("2", "1+N"))]
    ['N', 'M', 'N']
    """
    terms = last.split("+")
    offset = 1
    for term in "2" if first == "다음" else first.split("+"):
        if term.isdigit():
            offset -= int(term)
        elif term in terms:
            terms.remove(term)
        else:
            return "?"
    offset += sum(int(term) for term in terms if term.isdigit())
    names = "+".join(term for term in terms if not term.isdigit())
    return f"{names}{offset:+}".removesuffix("+0").removeprefix("+")


def _ordinal(text: str, tokens: Tokens) -> str:
    word = re.sub(" ?(?:번 ?째|째|번)$", "", text.strip())
    if word == "다음":
        return word
    return str(_ORDINALS.get(word) or _amount(word, tokens))


def _amount(text: str, tokens: Tokens) -> str:
    if not ANY_TOKEN.match(text):
        return str(table.load("korean").numbers[text])
    content = tokens.content(text).replace(" ", "").replace("×", "*")
    content = re.sub(r"^\(([^()]*)\)$", r"\1", content)
    return cells.name_of(content) if kind_of(text) is Kind.NAMES else content
