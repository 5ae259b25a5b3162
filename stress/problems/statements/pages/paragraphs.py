"""Write blocks as the paragraphs of a `Page`."""

import html
import re
from collections.abc import Iterable, Iterator

from stress.problems.statements.page import Paragraph
from stress.problems.statements.pages import characters, dollars, formulas
from stress.problems.statements.pages.blocks import (
    CODE,
    END_CODE,
    END_FORMULA,
    FORMULA,
    Block,
    Kind,
    as_formula,
    unmarked,
)

_SPAN = re.compile(
    f"({FORMULA}[^{FORMULA}{END_FORMULA}]*{END_FORMULA}|{CODE}[^{CODE}{END_CODE}]*{END_CODE})"
)
_QUOTED_CODE = re.compile(f"[\"'“\u2018«]({CODE}[^{CODE}{END_CODE}]*{END_CODE})[\"'”\u2019»]")
_QUOTES_IN_CODE = re.compile("\"([^\"]+)\"|'([^']+)'")
_ESCAPED_SIGN = re.compile("&(?:amp;)?([lg]t);")  # As a tool that saves pages may leave `<`.
_PROSE = re.compile(r"[^\W\d_]{2}\W+[^\W\d_]{2,20}\W+[^\W\d_]{2}|[가-힣]")
_VERTICAL_DOTS = re.compile(r"[:⋮.… ]+")


def with_formulas_marked(block: Block) -> Block:
    """The block, with the formulas between dollar signs marked as those of elements are."""
    rows = tuple(tuple(map(_marked, row)) for row in block.rows)
    return Block(block.kind, _marked(block.text), rows)


def formulas_in(block: Block) -> set[str]:
    spans = _SPAN.findall("".join([block.text, *map("".join, block.rows)]))
    return {span for span in spans if span.startswith(FORMULA)}


def written(blocks: Iterable[Block]) -> tuple[Paragraph, ...]:
    return tuple(each for block in blocks for each in _paragraphs(block) if each.text)


def _marked(text: str) -> str:
    parts = _SPAN.split(text)
    parts[::2] = [dollars.DELIMITED.sub(_as_formula, part) for part in parts[::2]]
    return "".join(parts)


def _as_formula(found: re.Match[str]) -> str:
    latex = dollars.latex_of(found)
    return as_formula(latex) if latex else found[0]


def _paragraphs(block: Block) -> Iterator[Paragraph]:
    if block.kind is Kind.TABLE:
        for row in block.rows:
            yield Paragraph(_sentence(" ".join(row)))
    elif block.kind is Kind.QUOTE and _PROSE.search(_SPAN.sub("0", block.text)):
        for line in block.text.split("\n"):
            yield Paragraph(_sentence(line))
    elif block.kind in (Kind.PRE, Kind.QUOTE):
        yield Paragraph(_lines(block.text), is_a_block=True)
    else:
        yield Paragraph(_sentence(block.text))


def _sentence(text: str) -> str:
    text = text.replace(END_FORMULA + FORMULA, "{}")  # Two that touch are seen as one.
    pieces = []
    for at, part in enumerate(_SPAN.split(_QUOTED_CODE.sub(r"\1", text))):
        if at % 2 == 0:
            pieces.append(re.sub(r"\\?(\$+)", r"`\1`", characters.usual(unmarked(part))))
        elif part.startswith(CODE):
            pieces.append(_code(part))
        else:
            pieces.append(_between_dollars(formulas.written(unmarked(part))))
    parts = " ".join("".join(pieces).split()).split("`")
    parts[::2] = map(characters.with_numbers_joined, parts[::2])
    return "`".join(parts)


def _between_dollars(formula: str) -> str:
    if not formula or re.fullmatch("`[^`]*`", formula):
        return formula
    parts = formula.split("`")
    parts[::2] = [part.replace("$", "`$`") for part in parts[::2]]
    return f"${'`'.join(parts)}$"


def _code(span: str) -> str:
    text = characters.visible(unmarked(span))
    code = text.strip()
    if not code:
        return text
    before, _, after = text.partition(code)
    if quoted := _QUOTES_IN_CODE.fullmatch(code):
        code = quoted[1] or quoted[2]
    if escaped := _ESCAPED_SIGN.fullmatch(code):
        code = html.unescape(f"&{escaped[1]};")
    return f"{before}`{code}`{after}"


def _lines(text: str) -> str:
    """The lines of a block. Beside formulas, any other text is fixed text."""
    has_formulas = FORMULA in text
    pieces = []
    for at, part in enumerate(_SPAN.split(text)):
        if at % 2 and part.startswith(CODE):
            pieces.append(_code(part))
        elif at % 2:
            pieces.append(formulas.written(unmarked(part)))
        elif has_formulas:
            pieces.append(re.sub(r"\S+", _fixed, characters.usual(unmarked(part))))
        else:
            pieces.append(re.sub(r"\$+", r"`\g<0>`", characters.usual(unmarked(part))))
    lines = [" ".join(line.split()) for line in "".join(pieces).split("\n")]
    if has_formulas:
        lines = ["⋮" if _VERTICAL_DOTS.fullmatch(line) else line for line in lines]
    return "\n".join(line for line in lines if line)


def _fixed(word: re.Match[str]) -> str:
    if _VERTICAL_DOTS.fullmatch(word[0]):
        return word[0]
    return f"`{word[0]}`"
