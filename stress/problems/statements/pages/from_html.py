"""The blocks of a statement in HTML, before or after its formulas were rendered."""

import re

from lxml import etree

from stress.problems.statements.pages import rendered, sizes
from stress.problems.statements.pages.blocks import (
    FORMULA,
    Block,
    Kind,
    as_code,
    as_formula,
    unmarked,
)
from stress.problems.statements.pages.rendered import Element

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKING = _HEADINGS | {
    *("address", "article", "blockquote", "body", "br", "caption", "center", "dd", "details"),
    *("div", "dl", "dt", "figcaption", "figure", "hr", "html", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"),
}
_CODE = {"code", "tt", "kbd", "samp"}
_UNSEEN = {
    *("aside", "button", "footer", "head", "iframe", "nav", "noscript", "script", "select"),
    *("style", "svg", "template", "textarea", "title"),
}
_UNSEEN_CLASSES = {"btn", "btn-copy", "div-btn-copy", "input-output-copier", "footnotes"}
# Codeforces' sections keep these classes where their headings were removed.
_SECTIONS = {"input-specification": "Input", "output-specification": "Output"}
_OTHER_TAGS = "a|b|i|u|s|em|strong|span|font|sub|sup|var|img|small|big|del|ins|strike|mark|wbr|meta"
_TAGS = "|".join([*sorted(_BREAKING | _CODE | _UNSEEN), _OTHER_TAGS, rendered.TAGS])
# BaekjoonHub saves `<` as it is, as in `a<b`.
_LESS_THAN = re.compile(rf"<(?!!|/?(?:{_TAGS})(?:\s{{0,9}}/?>|\s{{1,99}}[\w:-]{{1,40}}=))")
_RULE = "\ufdef"  # A noncharacter.
_DOCUMENT = re.compile(r"(?i)<!doctype html|<html[ >]")


def is_a_document(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_DOCUMENT.search(text, 0, 2000))


def blocks(text: str) -> list[Block]:
    sizes.TAGS.check(text.count("<"))
    if not is_a_document(text):
        text = "<body>" + _LESS_THAN.sub("&lt;", text)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if root is None:
        return []
    _check_the_depth(root)
    reader = _Reader()
    reader.read(root)
    return reader.finished()


def _check_the_depth(root: Element) -> None:
    """Refuse deep nesting, at which the parser drops the rest of the page."""
    level = [root]
    depth = 0
    while level:
        depth += 1
        sizes.DEPTH.check(depth)
        level = [child for element in level for child in element]


class _Reader:
    """Collects the blocks of an element and of all that it holds."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._pieces: list[str] = []  # Of the paragraph that is being read.

    def finished(self) -> list[Block]:
        self._end_the_paragraph()
        return self._blocks

    def read(self, element: Element) -> None:
        tag = element.tag
        if tag not in _BREAKING and not _wraps_blocks(element):
            self._pieces.append(_text(element))
            return
        self._end_the_paragraph()
        if _is_unseen(element):
            return
        if heading := _SECTIONS.get(element.get("class", "")):
            self._blocks.append(Block(Kind.HEADING, heading))
        if tag in _HEADINGS:
            self._blocks.append(Block(Kind.HEADING, _inner_text(element)))
        elif tag == "pre":
            self._blocks.append(Block(Kind.PRE, _preformatted(element)))
        elif tag == "table" and not _is_for_layout(element):
            self._blocks.append(Block(Kind.TABLE, rows=_rows(element)))
        elif tag == "blockquote" and element.find(".//pre") is None:
            self._blocks += _quotes(element)
        else:
            self.read_inside(element)
            self._end_the_paragraph()

    def read_inside(self, element: Element) -> None:
        self._pieces.append(element.text or "")
        for child in element:
            self.read(child)
            self._pieces.append(child.tail or "")

    def _end_the_paragraph(self) -> None:
        text = "".join(self._pieces).strip()
        self._pieces.clear()
        if text:
            self._blocks.append(Block(Kind.PARAGRAPH, text))


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _is_unseen(element: Element) -> bool:
    if element.tag in _UNSEEN or rendered.is_only_a_picture(element):
        return True
    return not _classes(element).isdisjoint(_UNSEEN_CLASSES)


def _is_code(element: Element) -> bool:
    return element.tag in _CODE or "tex-font-style-tt" in _classes(element)


def _wraps_blocks(element: Element) -> bool:
    """Whether an inline element, such as AtCoder's span for a language, holds paragraphs."""
    if len(element) == 0 or _is_code(element) or rendered.is_a_formula(element):
        return False
    return any(each.tag in _BREAKING for each in element.iterdescendants())


def _is_for_layout(table: Element) -> bool:
    return next(table.iterdescendants("table", "pre", *_HEADINGS), None) is not None


def _text(element: Element) -> str:
    """The text of an element, with its formulas and its code marked."""
    if rendered.is_a_formula(element):
        return as_formula(rendered.latex(element))
    if _is_unseen(element):
        return ""
    text = _inner_text(element)
    if element.tag in ("sub", "sup"):
        return _script(element.tag, text)
    if FORMULA in text:
        return text
    if element.tag == "var":
        return as_formula(text)
    if "tex-span" in _classes(element):
        return as_formula(_literal(text))
    if _is_code(element):
        return as_code(text)
    if element.tag in _BREAKING and not text.endswith("\n"):
        return text + "\n"
    return text


def _inner_text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        pieces += [_text(child), child.tail or ""]
    return "".join(pieces)


def _literal(text: str) -> str:
    """LaTeX for a formula that is set in HTML, whose only commands are our `_{…}` and `^{…}`."""
    parts = re.split(r"([_^]\{[^{}]*\})", text)
    parts[::2] = [re.sub(r"[{}%&#$]", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


def _script(tag: str, text: str) -> str:
    """A subscript or a power. The blanks at its ends belong to the sentence."""
    inside = "".join(unmarked(text).split())
    after = " " if text[-1:].isspace() else ""
    if not inside:
        return after
    if tag == "sup" and inside in ("st", "nd", "rd", "th"):
        return f"-{inside}{after}"
    if len(inside) > 1:
        inside = f"{{{inside}}}"
    return ("_" if tag == "sub" else "^") + inside + after


def _preformatted(element: Element) -> str:
    text = _inner_text(element)
    if (element.text or "").startswith("\n"):  # A browser drops it.
        text = text[1:]
    if element.find("code") is not None and FORMULA not in text:
        return unmarked(text)
    return text


def _rows(table: Element) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(_inner_text(cell).strip() for cell in row.iterchildren("th", "td"))
        for row in table.iter("tr")
    )


def _quotes(element: Element) -> list[Block]:
    """The blocks of a quotation, which a rule parts."""
    for rule in element.iter("hr"):
        rule.text = _RULE
    reader = _Reader()
    reader.read_inside(element)
    lines = []
    for block in reader.finished():
        lines += [block.text.replace("\n", " "), *map(" ".join, block.rows)]
    return [Block(Kind.QUOTE, text.strip()) for text in "\n".join(lines).split(_RULE)]
