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
}
_SPELT_NUMBER = re.compile(rf"(?<![가-힣$])({'|'.join(_UNITS)})(?=보다| ?이[하상]|을 넘)")
_REMARK = re.compile(r"\((?:[^()$]|\$[^$]*\$|\([^()$]*\))*\)[.,]?(?: |$)")


def mended(sentence: Sentence) -> Iterator[Sentence]:
    """A sentence, after any remarks in brackets that followed the last one's full stop."""
    text = marking.MARKED.sub(lambda found: _without_outer_brackets(found[0]), sentence.text)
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


def _marked(piece: str) -> str:
    core = piece.strip(" ,.")
    return piece.replace(core, f"${core}$") if core else piece
