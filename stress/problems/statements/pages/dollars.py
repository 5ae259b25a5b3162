"""Find the formulas that stand between dollar signs, or between `\\(` and `\\)`."""

import re

# A formula cannot hold its own opening, so a search for the end stops at the next one.
_INSIDE = r"(?:[^$\\\ufdd0-\ufdd3]|\\.)++"
DELIMITED = re.compile(
    rf"(?<!\\)(?P<dollars>\${{6}}|\${{1,3}})(?P<latex>{_INSIDE})(?P=dollars)"
    r"|\\[(\[](?P<bracketed>(?:[^\\\ufdd0-\ufdd3]|\\[^()\[\]])++)\\[)\]]",
    re.DOTALL,
)
_WORDS = re.compile(r"[a-z]{2} [a-z]{2,20} |[가-힣] ")


def latex_of(found: re.Match[str]) -> str | None:
    """The formula in a match of DELIMITED, unless its dollar signs are those of two prices."""
    latex = found["latex"] or found["bracketed"]
    if found["dollars"] != "$" or re.search(r"[\\_^]", latex):
        return latex
    follows = found.string[found.end() : found.end() + 1]
    if latex[0].isdigit() and follows.isdigit() and not latex[-1].isalnum():
        return None
    if _WORDS.search(latex):
        return None
    return latex
