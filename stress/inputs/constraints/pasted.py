"""Split pasted text into statements, and rewrite LaTeX, Unicode and Korean in our notation."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from stress.inputs.constraints import sets
from stress.inputs.constraints.description import Position
from stress.model.message import Message

_RAISED = "[⁰¹²³⁴-⁹⁺⁻ⁿ]+"
_LOWERED = "[₀-₉₊₋ᵢⱼₖₘₙ]+"
_BRACED = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_QUOTED = r'"[^"]*"|`.`'
# The limits of a sum that leaves out no term. Any others stay, and are refused.
_OVER_ALL = r"(?:_\{\w ?= ?0\}\^\{\w ?- ?1\}|(?:_\{\w(?: ?= ?1)?\}|_\w)?(?:\^\{\|?\w\|?\}|\^\w)?)"
_KOREAN_UNITS = {"": 1, "십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8}
_DIGITS = r"\d{1,9}(?:,\d{3}){0,3}"
_KOREAN_NUMBER = (
    rf"(?<![\w.,])(?:{_DIGITS}(?:[십백천]?[만억]|[십백천]) ?)*"
    rf"{_DIGITS}(?:[십백천]?[만억]|[십백천])(?: ?{_DIGITS})?"
)


def _in_digits(found: re.Match[str]) -> str:
    """A Korean number in digits.

    >>> [re.sub(_KOREAN_NUMBER, _in_digits, each) for each in ("2만 500", "1억 5천만", "2만5천")]
    ['20500', '150000000', '25000']
    """
    total, group = 0, 0
    for digits, small, large in re.findall(r"(\d[\d,]*)([십백천]?)([만억]?)", found[0]):
        group += int(digits.replace(",", "")) * _KOREAN_UNITS[small]
        if large:
            total += group * _KOREAN_UNITS[large]
            group = 0
    return str(total + group)


# Each pattern is replaced in this order, in every statement.
_SPELLINGS = {
    r"(?<=[\w}])(?: _ ?|_ )(?=[{\\]|\w(?![a-z]))": "_",
    rf"\\[dt]?frac{_BRACED} ?(\d)": r"((\1)/\2)",
    rf"\\[dt]?frac{_BRACED}{_BRACED}": r"((\1)/(\2))",
    rf"\\(?:text|math|operatorname)[a-z]*{_BRACED}": r"\1",
    r"\$|\\[()]|\\(?:left|right|displaystyle|limits|rm)(?![a-z])": "",
    r"(_\{[^{}]*_)\{(\w+)\}": r"\1\2",
    r"\\\{|\\lbrace(?![a-z])": "{",
    r"\\\}|\\rbrace(?![a-z])": "}",
    r"\\lfloor|⌊": " floor(",
    r"\\lceil|⌈": " ceil(",
    r"\\rfloor|\\rceil|[⌋⌉]": ")",
    r"\\in(?![a-z])|[∈∊]": " in ",
    r"\\ell(?![a-z])": "l",
    r"\\[,;!: ]|\\q?quad|\\enspace|~|\t": " ",
    r"\{,\}": ",",
    r"\\leq?(?:q|slant)?(?![a-z])|[≤≦⩽]|=<": "<=",
    r"\\geq?(?:q|slant)?(?![a-z])|[≥≧⩾]": ">=",
    r"\\lt(?![a-z])": "<",
    r"\\gt(?![a-z])": ">",
    r"\\neq?(?![a-z])|≠": "!=",
    r"==": "=",
    r"\\[clv]?dots[bc]?|…|\.{3,}|[⋯⋮]": " … ",
    r"\*\*": "^",
    r"\\times|\\cdot|[×·⋅∙\u2217]|(?<=\d) ?[xX] ?(?=10)|(?<=\d)\.(?=10\^)": "*",
    r"[−–—]": "-",
    r"^(\w+) ?(?:\\mid(?![a-z])|\u2223) ?(\w+)$": r"\2 % \1 = 0",
    r"\\[lr]?vert|\\mid|\u2223": "|",
    r"(?:\\sum|[∑Σ])" + _OVER_ALL + r"|(?i:\b(?:the )?sum of\b)": " sum ",
    r"\\(min|max)": r" \1",
    r"(\w+)의 (?:각 |모든 )?(?:원소|요소)(?:의 (?:값|크기))?": r"\1[i]",
    r"(\w+)([와과]) (?=\w+의 길이)": r"|\1|\2 ",
    r"(\w+)의 열의 (?:길이|개수|크기)": r"|\1[i]|",
    r"(\w+(?:\[\w+\])*)의 (?:행의 )?(?:길이|개수|크기)": r"|\1|",
    _KOREAN_NUMBER: _in_digits,
    r"\\bmod|\bmod\b": "%",
    r"[“”\u2018\u2019]|'(?!\d{3})|(?<!\d)'": '"',
}
_INDEXES = {r"(?<=\w)(?:\[[^][]*\])+": lambda found: "_{" + found[0][1:-1].replace("][", ",") + "}"}
_IN_A_COMPARISON = {
    r"^(i ?!= ?j) ?(?:\\implies|\\Rightarrow|\\Longrightarrow|[⇒⟹]|=>)": r"\1 and ",
    r"(?<=\d) ?\( ?= ?[-+*^\d{}, …]+\)": "",  # The same number again, as in `1000 (= 10^3)`.
    # After a comma and a blank, only a group such as 000 is surely no number of its own.
    r"(?<![\w.])\d{1,3}(?:(?:[,'_]| +|, +(?=0))\d{3}(?![\d^]))+": (
        lambda found: re.sub(r"\D", "", found[0])
    ),
    **_INDEXES,
    r"(?<=\+)\s*sum\b": "",
    r"\|([^|]+)\|": r"abs(\1)",
    r"\b(\w+(?:\{[^{}]*\})?)\.(?:length|size)\b(?:\(\))?": r"abs(\1)",
    r"(?i:\s(?:over|across) all (?:the )?test ?(?:case)?s)|[\s.,]+$": "",
    # A comparison in brackets, such as `(1 <= i <= N)`, becomes a separate one.
    r"\(((?:[^()<>=]|\([^()]*\))*[<>=](?:[^()]|\([^()]*\))*)\)": r" and \1 and ",
    r"^\s*and |(?<= and )[\s,]*and | and \s*$|,(?=\s*and )": "",
}
_STATEMENT = re.compile(rf"(?:{_QUOTED}|\\;|[^;])+")
_NOTHING = re.compile(r"(?:(?i:input|constraints|입력|제한)[\s:]*)?")
_A_SENTENCE = re.compile(r"^[^:]*(?: (?:is|are|has|have|consists?|contains?) |[은는] )")
_CELL = r"[_{{[]*{}[], []*{}[]}}]?"
_II, _IJ, _JI = (_CELL.format(*indexes) for indexes in ("ii", "ij", "ji"))
_PROPERTIES_AS_FORMULAS = {
    rf"([^\W\d_]+?){_IJ} ?= ?\1{_JI}": r"\1: symmetric",
    rf"([^\W\d_]+?){_II} ?= ?(-?[0-9]+)": r"\1: diagonal \2",
    r"(\w+)\[i\] = (\[.*\])": r"\1: \2",
}
_PROSE = re.compile(r"\b(?:is|are|the|of|has|contains)\b|[가-힣]{2}다\b")
_WANTED_FORMS = re.compile(r"(?:at least )?one line\s*:")
_HEADER = re.compile(r'[^:"]+\b(?:lines?|times|tests?|(?:test ?)?cases)\s*:')


class Statement(NamedTuple):
    """One statement: a comparison, a name with properties, or a line of the layout."""

    place: Position
    indent: int
    is_a_comparison: bool = False
    properties: str | None = None  # What follows the colon, as it was typed.
    first_row: Position | None = None  # For a line of dots: the first of the rows above it.
    wants_forms: bool = False  # Whether it is like `one line: 2`.
    is_a_set: bool = False  # Whether its choices were written as in `t in {1, 2}`.
    about: str = ""  # For what followed such a set: its names, with blanks between them.

    @property
    def is_of_the_layout(self) -> bool:
        return self.properties is None and not (self.is_a_comparison or self.wants_forms)

    def with_text(self, text: str) -> Self:
        return self._replace(place=self.place._replace(text=text))


def statements(text: str, name: str, has_lines: bool) -> Iterator[Statement]:
    """Split the text into statements. An error names its line only if `has_lines` is set."""
    text = re.sub(_LOWERED, r"_{\g<0>}", text)
    text = re.sub(_RAISED, r"^{\g<0>}", text)
    text = re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFKC", text))
    # In `- 9 ≤ x ≤ 9` the dash is a minus sign, and not a bullet.
    text = re.sub(r"(?m)^([ \t]*)- +(?=([^\s$]+)\s.*[<=≤≦] *\2(?![\d^]))", r"\1-", text)
    are_dashes_bullets = len(re.findall(r"(?m)^\s*- ", text)) > 1
    bullet = r"^[•*-] " if are_dashes_bullets else r"^(?:[•*]|-(?= *\$)) "
    declared: set[str] = set()  # The words of the layout so far.
    for number, line in enumerate(text.expandtabs(4).splitlines(), 1):
        where = Message("{name}, line {line}", name=name, line=number) if has_lines else name
        indent = len(line) - len(line.lstrip())
        line = re.sub(bullet, "", line.strip())
        if not line.isprintable():
            raise Position(where, "").error(Message("it has a character that cannot be printed"))
        if line.startswith("- "):
            what = Message("remove this if it is a bullet, or the blank after it if it is a minus")
            raise Position(where, line).error(what)
        for typed in _STATEMENT.findall(line):
            for each in _statements(Position(where, _with_primes(typed.strip())), indent):
                yield _as_a_divisor(each, declared)
                if each.is_of_the_layout:
                    declared.update(re.findall(r"[^\W_]+", each.place.text))


def _with_primes(text: str) -> str:
    """Make the mark in a name such as `S'` a letter, unless the text has a quotation."""
    if re.search(r"(?<![\w'])'|[\"`]", text):
        return text
    names, colon, rest = text.partition(":")
    if _HEADER.match(text):
        names, colon, rest = text, "", ""
    return re.sub(r"(?<=\b[A-Za-z])'(?![^\W_])", "\u02b9", names) + colon + rest


def _as_a_divisor(statement: Statement, declared: set[str]) -> Statement:
    """Read `2 | N` as a bound if the layout has N already, and not as a line with two forms."""
    found = re.fullmatch(r"([2-9]|[1-9][0-9]+) ?\| ?(([^\W_]+)(?:_i)?)", statement.place.text)
    if not (found and found[3] in declared):
        return statement
    return statement.with_text(f"{found[2]} % {found[1]} = 0")._replace(is_a_comparison=True)


def _statements(typed: Position, indent: int) -> Iterator[Statement]:
    """The statements that one piece of a line stands for. A sentence may stand for several."""
    plain = _respelt(typed.text, _SPELLINGS)
    meant = _meaning_of(plain)
    unquoted = re.sub(_QUOTED, "", plain)
    if meant is not None:
        for each in meant:
            yield from _statements(typed._replace(text=each), indent)
    elif plain == ":":
        yield Statement(typed._replace(text="…"), indent)
    elif _WANTED_FORMS.match(plain):
        yield Statement(typed._replace(text=plain), indent, wants_forms=True)
    elif ":" in unquoted and not _HEADER.match(plain):
        names, _, properties = typed.text.partition(":")
        names = _respelt(_respelt(names, _SPELLINGS), _INDEXES)
        yield Statement(typed._replace(text=f"{names}:{properties}"), indent, properties=properties)
    elif (ranged := sets.with_ranges(plain)) != plain:
        yield from _statements(typed._replace(text=ranged), indent)
    elif found := sets.choices(plain):
        yield from _statements_of_a_set(found, typed, indent)
    elif re.search("[<>=]", unquoted):
        place = typed._replace(text=_respelt(plain, _IN_A_COMPARISON))
        _refuse_prose(place)
        yield Statement(place, indent, is_a_comparison=True)
    else:
        place = typed._replace(text=plain)
        _refuse_prose(place)
        yield Statement(place, indent)


def _statements_of_a_set(found: sets.Choices, typed: Position, indent: int) -> Iterator[Statement]:
    names = _respelt(found.names, _INDEXES)
    listed = " " + " | ".join(found.items * 2 if len(found.items) == 1 else found.items)
    place = typed._replace(text=f"{names}:{listed}")
    yield Statement(place, indent, properties=listed, is_a_set=True)
    about = re.sub(r",(?![^{}]*\})", " ", names.replace(" ", ""))
    for each in _statements(typed._replace(text=found.rest), indent):
        if each.is_of_the_layout:
            raise each.place.error(Message("expected {what}", what=Message("a sign such as <=")))
        yield each._replace(about=about)


def _meaning_of(text: str) -> list[str] | None:
    """What a sentence or a formula such as `D_ij = D_ji` stands for. None if it is neither."""
    if _NOTHING.fullmatch(text):
        return []
    for pattern, meaning in _PROPERTIES_AS_FORMULAS.items():
        if found := re.fullmatch(rf"{pattern}\.?", text):
            return [found.expand(meaning)]
    if not _A_SENTENCE.search(re.sub(_QUOTED, "", text)):
        return None
    from stress.inputs.phrases import reader  # Its tables are slow to load.

    return reader.constraints_in(text)


def _refuse_prose(place: Position) -> None:
    if _PROSE.search(re.sub(_QUOTED, "", place.text)):
        raise place.error(
            Message(
                "expected a bound or a property, as in `1 <= |S| <= 9` or `S: a-z`, not a sentence"
            )
        )


def header_length(text: str) -> int:
    """The length of a header such as `N lines:` at the start of the text, or 0."""
    found = _HEADER.match(text)
    return found.end() if found else 0


def _respelt(text: str, spellings: Mapping[str, object]) -> str:
    for pattern, spelling in spellings.items():
        # Quoted text stays as it is.
        parts = re.split(f"({_QUOTED})", text)
        parts[::2] = (re.sub(pattern, spelling, part) for part in parts[::2])  # type: ignore[call-overload]
        text = "".join(parts)
    return re.sub(" +", " ", text).strip()
