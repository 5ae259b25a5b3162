"""Make any text safe to show."""

import unicodedata

from stress.reports.language import translated


def printable(text: str) -> str:
    r"""In the user's language, with whatever could drive a terminal, or break XML, spelt out.

    >>> print(printable("숨\x1b[2J\ud800"))
    숨\x1b[2J\ud800
    """
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char)[0] == "C" and char not in "\n\t" else char
        for char in translated(text)
    )
