"""Write a LaTeX formula in Unicode, with `_` and `^` for its subscripts and powers."""

import re
from functools import cache, lru_cache

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import LatexContextDb, MacroSpec

from stress.problems.statements.pages import characters

# Noncharacters stand for the signs that LaTeX would act on, until the formula is finished.
_SIGNS = "{}_^%&#$\\~"
_STAND_INS = "".join(chr(0xFDE0 + at) for at in range(len(_SIGNS)))
_HIDE = str.maketrans(_SIGNS, _STAND_INS)
_SHOW = str.maketrans(_STAND_INS, _SIGNS)

# The commands without arguments that are common, or that the library spells in another way.
_COMMANDS = {
    "≤": "le leq leqq leqslant",
    "≥": "ge geq geqq geqslant",
    "<": "lt",
    ">": "gt",
    "≠": "ne neq",
    "×": "times",
    "·": "cdot",
    "∈": "in",
    "∑": "sum",
    "…": "dots ldots cdots dotsc dotsb dotsm hdots",
    "⋮": "vdots",
    "|": "vert lvert rvert mid | Vert lVert rVert",
    "[": "lbrack",
    "]": "rbrack",
    "{": "{ lbrace",
    "}": "} rbrace",
    "~": "sim",
    "\\": "backslash textbackslash setminus",
    " % ": "bmod mod",
    ":=": "coloneqq",
    ":": "colon",
    "⇒": "implies",
    "⇔": "iff",
    "←": "gets",
    "∧": "land",
    "\u2228": "lor",
    "¬": "lnot",
    "'": "prime",
    "\u2009": ", thinspace",
    " ": "; : > \\ quad qquad space enspace newline cr",
    "": "! / left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr limits"
    " nolimits displaystyle textstyle scriptstyle rm bf it sf tt cal small large Large hline",
}
_SYMBOLS = {
    command: symbol.translate(_HIDE)
    for symbol, commands in _COMMANDS.items()
    for command in commands.split()
}
_SYMBOLS |= {sign: sign.translate(_HIDE) for sign in "_%&#$"} | {" ": " ", "\n": " "}
_FUNCTIONS = {"min", "max", "gcd", "lcm", "log", "ln", "lg", "deg", "exp", "sin", "cos", "tan"}

_FONTS = (
    "text textrm textbf textit textsf textsc textnormal textup emph mbox hbox mathrm mathbf mathit"
    " mathsf mathcal mathbb mathscr mathfrak boldsymbol bm bold operatorname mathop mathbin mathrel"
    " underline underbrace overbrace boxed"
)
# What each command with arguments becomes, and how many it takes.
_SHAPES = {
    **dict.fromkeys(_FONTS.split(), (1, "%(1)s")),
    **dict.fromkeys(["frac", "dfrac", "tfrac", "cfrac"], (2, "(%(1)s)/(%(2)s)")),
    **dict.fromkeys(["binom", "dbinom", "tbinom"], (2, "C(%(1)s, %(2)s)")),
    **dict.fromkeys(["texttt", "mathtt"], (1, "`%(1)s`")),
    **dict.fromkeys(["hspace", "vspace", "phantom", "hphantom"], (1, " ")),
    **dict.fromkeys(["textcolor", "underset", "overset", "stackrel"], (2, "%(2)s")),
    "color": (1, ""),
    "pmod": (1, " (mod %(1)s)"),
}

_COMMAND = re.compile(r"(?P<before> ?)\\(?P<name>[a-zA-Z]+|.)(?P<after> ?)")
_SIMPLE_FONT = re.compile(rf"\\(?:{_FONTS.replace(' ', '|')}) ?(\{{[^{{}}\\]*\}})")
_TYPEWRITER = re.compile(r"\\(?:texttt|mathtt) ?\{((?:[^{}\\]|\\[^a-zA-Z])*)\}")
_LENGTH = re.compile(r"\\(?:[hv]space\*? ?\{[^{}]*\}|m?kern ?-?[0-9.]+ ?[a-z]{2})")
_GROUPED_DIGITS = re.compile(r"(?<![0-9_^])[0-9]{1,3}(?:[ \u2009]{1,3}[0-9]{3}(?![0-9]))+")
_LIMITS = re.compile(r"[∑∏](?:[_^](?:\{[^{}]*\}|\w)){1,2}+(?![_^])")
_RELATION = re.compile(r" ?(:=|[<>!]=|[≤≥<>≠=∈∉×·≡]) ?")
_COMMA = re.compile(r" ?,(?:(?<![0-9],)|(?![0-9]{3}(?![0-9]))) ?")


@lru_cache(maxsize=4096)
def written(latex: str) -> str:
    r"""A formula as a reader sees it, on one line.

    >>> written(r"1\leq \mathrm{A}_{{i, 1}}\le2\times10^{5}")
    '1 ≤ A_{i,1} ≤ 2 × 10^5'
    """
    text = re.sub(r"[ \t\n\xa0]+", " ", characters.visible(latex))
    text = _TYPEWRITER.sub(_typewritten, text)
    text = _LENGTH.sub(" ", text)
    text = re.sub(r"\\not ?(?:=|\\eq\b)", "≠", text)
    text = re.sub(r"\\(?:left|right) ?\.", "", text)
    text = _COMMAND.sub(_symbol, _SIMPLE_FONT.sub(r"\1", text))
    text = text.replace("~", " ").replace("&", " ").replace("%", "%".translate(_HIDE))
    if "\\" in text:
        text = _by_the_library(text)
    text = _GROUPED_DIGITS.sub(_number, text)
    parts = text.split("`")
    parts[::2] = [characters.usual(part) for part in parts[::2]]
    parts = _without_needless_braces("`".join(parts).replace("``", "")).split("`")
    parts[::2] = [_LIMITS.sub(r"\g<0> ", _spaced(part)) for part in parts[::2]]
    return " ".join("`".join(parts).translate(_SHOW).split())


def _number(found: re.Match[str]) -> str:
    """Join the groups of a number's digits. But `1 100` may be two numbers."""
    groups = found[0].split()
    if len(groups) == 2 and "\u2009" not in found[0] and not groups[1].startswith("0"):
        return found[0]
    return "".join(groups)


def _typewritten(found: re.Match[str]) -> str:
    text = re.sub(r"\\(.)", r"\1", found[1])
    return f"`{text.translate(_HIDE)}`"


def _symbol(found: re.Match[str]) -> str:
    before, name, after = found.groups()
    if name in _FUNCTIONS:
        is_touching = found.string[found.start() - 1 : found.start()].isalnum()
        return (" " if is_touching else before) + name + after
    symbol = _SYMBOLS.get(name)
    if symbol is None:
        symbol = _library_symbol(name)
    if symbol is None:
        return found[0]
    if name.isalpha() and not before:  # The blank only ends the command's name.
        after = ""
    if not symbol and not before:
        return "{}"  # It keeps a command before it apart from a letter after it.
    return before + symbol + after


def _library_symbol(name: str) -> str | None:
    """What a command without arguments stands for. The library would drop an unknown one."""
    parsing, writing = _contexts()
    if name in ("begin", "end"):
        return None
    spec = writing.get_macro_spec(name)
    if spec is None:
        return name
    syntax = parsing.get_macro_spec(name)
    has_arguments = syntax is not None and syntax.args_parser.argspec
    if has_arguments or not isinstance(spec.simplify_repl, str):
        return None
    return spec.simplify_repl.translate(_HIDE)


def _by_the_library(latex: str) -> str:
    parsing, writing = _contexts()
    walker = latexwalker.LatexWalker(latex, latex_context=parsing, tolerant_parsing=True)
    writer = latex2text.LatexNodes2Text(
        latex_context=writing,
        keep_braced_groups=True,
        keep_braced_groups_minlen=0,
        strict_latex_spaces=False,
    )
    try:
        return str(writer.nodelist_to_text(walker.get_latex_nodes()[0]))
    except Exception:  # It fails in many ways on LaTeX that is broken, which a page shows as it is.
        return latex


@cache
def _contexts() -> tuple[LatexContextDb, LatexContextDb]:
    """What the library needs to parse our commands, and to write them."""
    parsing = latexwalker.get_default_latex_context_db()
    arguments = [MacroSpec(name, "{" * count) for name, (count, _) in _SHAPES.items()]
    parsing.add_context_category("ours", macros=arguments, prepend=True)
    writing = latex2text.get_default_latex_context_db()
    shapes = [latex2text.MacroTextSpec(name, shape) for name, (_, shape) in _SHAPES.items()]
    writing.add_context_category("ours", macros=shapes, prepend=True)
    return parsing, writing


def _without_needless_braces(text: str) -> str:
    """Keep only the braces around a subscript or a power of several characters."""
    groups = [""]  # The text so far of each group that is open.
    for piece in re.split(r"([{}])", re.sub(r" ?([_^]) ?", r"\1", text)):
        if piece == "{":
            groups.append("")
        elif piece != "}":
            groups[-1] += piece
        elif len(groups) > 1:
            inside = groups.pop()
            if groups[-1].endswith(("_", "^")):
                inside = _script(inside)
            groups[-1] += inside
    return "".join(groups)


def _script(inside: str) -> str:
    inside = re.sub(r"(?<!\w) | (?!\w)", "", " ".join(inside.split()))
    return characters.braced(inside)


def _spaced(text: str) -> str:
    """Put blanks around relations and after commas, but not in subscripts and powers."""
    pieces = []
    depth = 0
    for piece in re.split(r"([{}])", " ".join(f"<{text}>".split())[1:-1]):
        depth += {"{": 1, "}": -1}.get(piece, 0)
        if depth == 0:
            piece = _RELATION.sub(r" \1 ", _COMMA.sub(", ", piece))
            piece = re.sub(r"(?<=[(\[⌊⌈]) | (?=[)\]⌋⌉])|(?<=min|max|gcd|lcm) (?=\()", "", piece)
        pieces.append(piece)
    text = "".join(pieces)
    if text.count("|") % 2 == 0:  # Otherwise one of them means "divides".
        text = re.sub(r"\|([^|]*)\|", lambda pair: f"|{pair[1].strip()}|", text)
    return text
