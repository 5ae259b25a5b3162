"""Mend the ways in which Korean statements mark their formulas, before they are read."""

import re
from collections.abc import Iterator

from stress.inputs.phrases import marking
from stress.problems.statements.sentences import Sentence

_UNITS = {"천": "1000", "만": "10000", "십만": "100000", "백만": "1000000", "천만": "10000000"}
_SPELLINGS = {
    r"(?<=\d)\$ \$(?=000\b)": "",
    r"\$( ?[<≤] ?)\$": r"\1",
    r"(?<=\d)\$([만억])(?= ?이[하상]|보다|을)": r"\1$",
    r"(?i:\$test\$ \$cases?\$)": "테스트 케이스",
    r"(?<=\d) ?\$ \$[ck]?m\$": "$",
    r"\$([^$]+)\$ ?의 길이 ?([<≤]) ?\$": r"$\1| \2 ",
    r"([<≤] ?)(\w+)\| ([<≤])": r"\1|\2| \3",
    r"`([A-Za-z](?: [A-Za-z])+)`(?=[이가] 주어|[와과] 같은 형)": r"$\1$",
    r"(?<=[\d}]), ?((?:[A-Za-z]\w*, ?)*[A-Za-z]\w*\$[은는] )": r"$, $\1",
    r" \$and\$ ": ", ",
    r"둘 ?다": "모두",
    r"\$(\w+) ?= ?(-?\d+)\$ (?:또는|혹은) (\$-?\d+\$)(?=[,)])": r"$\1$는 $\2$ 또는 \3 중 하나",
    r"((?:개수|갯수|의 수) \$\w+\$(?: ?\(\$[^$]+\$\))?) ?개(?=[가,와])": r"\1",
    r"([이가] (?:공백|빈 ?칸)[가-힣 ]{0,8}구분되어)(?:져 ?| )있다": r"\1 주어진다",
    r"(\$[와과] \$\w+\$)[이가] 같은 (?:경우|입력)[은는] (?:없|주어지지 않는)다": (
        r"\1는 서로 다르다"
    ),
    r"(?<=개) ?만큼": "",
    r"(?<![가-힣])이 (수|값|정수)들?도 ": r"이 \1는 ",
    r"(?<![^ ])\$10\$진수 (?=\$)": "정수 ",
    r"\$(\w+)\[(\w+)\]\$, …, \$\1\[(\w+)\]\$": r"$\1_\2, …, \1_\3$",
    r"길이가? (\$\w+\$)[인의] (?=(?:정수 )?(?:수열|배열) )": r"\1개의 ",
}
_SPELT_NUMBER = re.compile(rf"(?<![가-힣$])({'|'.join(_UNITS)})(?=보다| ?이[하상]|을 넘)")
_COMMA = re.compile(r", |,(?!\d{3})")
_INEQUALITY = re.compile("[<≤]")
_REMARK = re.compile(r"\((?:[^()$]|\$[^$]*\$|\([^()$]*\))*\)[.,]?(?: |$)")


def mended(sentence: Sentence) -> Iterator[Sentence]:
    """A sentence, after any remarks in brackets that followed the last one's full stop."""
    text = marking.MARKED.sub(lambda found: _without_outer_brackets(found[0]), sentence.text)
    text = marking.MARKED.sub(lambda found: _split_at_commas(found[0]), text)
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    text = _SPELT_NUMBER.sub(lambda found: f"${_UNITS[found[1]]}$", text)
    said = sentence.said
    while remark := _REMARK.match(text):
        yield sentence._replace(said=marking.unmarked(remark[0]).strip(), text=remark[0].strip())
        text = text[remark.end() :].lstrip(" ,")
        said = marking.unmarked(text)
    if text:
        yield sentence._replace(said=said, text=text)


def _without_outer_brackets(span: str) -> str:
    """Split a formula at each `;`, and at the brackets that hold bounds or have no partner.

    >>> _without_outer_brackets("$(1 ≤ N;$"), _without_outer_brackets("$N(1 ≤ N), K(K ≤ (N-1))$")
    ('($1 ≤ N$;', '$N$($1 ≤ N$), $K$($K ≤ (N-1)$)')
    """
    if span[0] == "`":
        return span
    formula = span[1:-1]
    cuts = {found.start() for found in re.finditer(";", formula)}
    opened = []
    for at, sign in enumerate(formula):
        if sign == "(":
            opened.append(at)
        elif sign == ")" and not opened:
            cuts.add(at)
        elif sign == ")":
            start = opened.pop()
            if not opened and marking.RELATION.search(formula, start, at):
                cuts |= {start, at}
    ends = [*sorted(cuts.union(opened)), len(formula)]
    if len(ends) == 1:
        return span
    pieces = zip([-1, *ends], ends, strict=False)
    marked = (_marked(formula[start + 1 : end]) + formula[end : end + 1] for start, end in pieces)
    return "".join(marked)


def _split_at_commas(span: str) -> str:
    """Part a whole bound from what follows it, which may be no bound that can be read.

    >>> _split_at_commas("$1 ≤ a, b ≤ 9, c = 0$"), _split_at_commas("$1 ≤ a ≤ b, c ≤ 9$")
    ('$1 ≤ a, b ≤ 9$, $c = 0$', '$1 ≤ a ≤ b, c ≤ 9$')
    """
    if span[0] == "`":
        return span
    formulas = []
    start = 1
    for comma in _COMMA.finditer(span):
        before = span[start : comma.start()]
        after = span[comma.end() : -1]
        if len(_INEQUALITY.findall(before)) < 2 or not after or _is_open(before):
            continue
        ends_with_a_number = re.search(r"[<≤=] ?-?\d[^A-Za-z<≤=]*$", before)
        if ends_with_a_number or re.match(r"-?\d|[^<≤,]*[=≠]", after):
            formulas.append(before)
            start = comma.end()
    return ", ".join(f"${each}$" for each in [*formulas, span[start:-1]])


def _is_open(formula: str) -> bool:
    return len(re.findall(r"[(\[{]", formula)) != len(re.findall(r"[)\]}]", formula))


def _marked(piece: str) -> str:
    core = piece.strip(" ,.")
    return piece.replace(core, f"${core}$") if core else piece
