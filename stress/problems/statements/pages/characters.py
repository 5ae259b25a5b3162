"""One spelling for the characters that look alike."""

import re
import unicodedata

_SAME = {
    "": "\u200b\u200c\u200d\u2060\u2061\u2062\u2063\ufeff\xad",
    "≤": "≦⩽",
    "≥": "≧⩾",
    "·": "⋅∙",
    "-": "−",
    "*": "\u2217",
    "|": "\u2223",
    "~": "\u223c",
    "…": "⋯",
    "'": "\u2032",
    "⇒": "⟹",
    "⋮": "︙",
}
_TABLE = {ord(each): usual for usual, others in _SAME.items() for each in others}
_STYLED = re.compile("[\U0001d400-\U0001d7ff\u210e\u2113\uff01-\uff5e]")  # Italic, bold or wide.
_RAISED = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿ]+")
_LOWERED = re.compile("[₀-₋ₐ-ₜᵢⱼ]+")
_THIN_BLANK_IN_A_NUMBER = re.compile(r"(?<=[0-9])[\u2006\u2009\u200a\u202f](?=[0-9]{3}(?![0-9]))")
# A plain blank may part two numbers, unless they are a bound or the second starts with 0.
_GROUPED_BY_BLANKS = re.compile(
    r"[≤<≥>]=? ?-?[0-9]{1,3}(?:\s[0-9]{3})+(?![0-9])"
    r"|(?<![\w.])[0-9]{1,3}\s0[0-9]{2}(?:\s[0-9]{3})*\b"
)
_DOTS = re.compile(r"\.{3,}|(?<=[ \w}])\.\.(?= ?[A-Za-z]+_)|·{3,}|…{2,}")


def usual(text: str) -> str:
    """The text with plain letters, our signs, and our subscripts and powers.

    >>> usual("−10¹⁸ ≦ a₁, ..., aₙ")
    '-10^{18} ≤ a_1, …, a_n'
    """
    if not text.isascii():
        text = _STYLED.sub(_plain, text)
        text = _RAISED.sub(lambda found: "^" + braced(_plain(found)), text)
        text = _LOWERED.sub(lambda found: "_" + braced(_plain(found)), text)
        text = _THIN_BLANK_IN_A_NUMBER.sub("", text).translate(_TABLE)
    return _DOTS.sub("…", text)


def with_numbers_joined(sentence: str) -> str:
    """The sentence with no blanks between a number's groups of digits.

    >>> with_numbers_joined("1 ≤ n ≤ 2 500, up to 100 000 rows such as 1 200")
    '1 ≤ n ≤ 2500, up to 100000 rows such as 1 200'
    """
    return _GROUPED_BY_BLANKS.sub(lambda n: re.sub(r"(?<=[0-9])\s", "", n[0]), sentence)


def visible(text: str) -> str:
    """The text without the characters that have no width."""
    return re.sub(f"[{_SAME['']}]", "", text)


def braced(script: str) -> str:
    """A subscript or a power, in braces if it needs them."""
    if len(script) == 1:
        return script
    return f"{{{script}}}"


def _plain(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])
