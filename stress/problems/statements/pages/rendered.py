"""Get the LaTeX back from a formula that KaTeX or MathJax has rendered."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

TAGS = (
    "mjx-[a-z-]{1,20}|math|semantics|annotation|nobr|none|m(?:[inos]|row|sub|sup|subsup|text|space"
    "|style|frac|sqrt|root|over|under|underover|table|tr|td|padded|phantom|enclose|error)"
)
_PICTURES = ("MathJax", "MJX_Assistive_MathML")  # MathJax 2 keeps the LaTeX in a script after them.
_SHAPES = {
    "msub": "{}_{{{}}}",
    "munder": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "mover": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
}


def is_a_formula(element: Element) -> bool:
    if element.tag == "script":
        return element.get("type", "").startswith("math/tex")
    return element.tag in ("mjx-container", "math") or element.get("class") == "katex"


def is_only_a_picture(element: Element) -> bool:
    return element.get("class", "").startswith(_PICTURES)


def latex(formula: Element) -> str:
    if formula.tag == "script":
        return formula.text or ""
    for each in formula.iter("annotation", "span"):
        if each.get("encoding") == "application/x-tex":
            return each.text or ""
        if "mjx-copytext" in each.get("class", ""):  # Baekjoon adds it.
            source = _all_text(each).strip()
            if source.startswith(("\\(", "\\[")):
                return source[2:-2]
            return source.strip("$")
    for math in formula.iter("math"):
        return _of_mathml(math)
    return _all_text(formula)


def _all_text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _of_mathml(element: Element) -> str:
    parts = [_of_mathml(child) for child in element]
    shape = _SHAPES.get(element.tag, "")
    if shape and shape.count("{}") == len(parts):
        return shape.format(*parts)
    if element.tag == "mspace":
        return r"\,"
    text = (element.text or "").replace("{", r"\{").replace("}", r"\}") + "".join(parts)
    if element.tag == "msqrt":
        return rf"\sqrt{{{text}}}"
    if element.get("mathvariant") == "monospace":
        return rf"\texttt{{{text}}}"
    if text == "mod":
        return r"\bmod "
    return text
