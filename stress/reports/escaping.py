"""Make any text safe to show."""

import unicodedata

from stress.reports.language import translated


def printable(text: str) -> str:
    r"""In the user's language, with whatever could drive a terminal, or break XML, spelt out.

    >>> print(printable("숨\x1b[2J\ud800"))
    숨\x1b[2J\ud800
    """
    text = translated(text)
    unsafe = (char for char in set(text) - {"\n", "\t"} if unicodedata.category(char)[0] == "C")
    return text.translate({ord(char): ascii(char)[1:-1] for char in unsafe})
