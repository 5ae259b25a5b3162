"""Make users' text safe and short enough to show."""

import unicodedata

_MAX_LINES, _MAX_WIDTH = 14, 200


def printable(text: str) -> str:
    r"""The text with whatever could drive a terminal, or break XML, spelt out.

    >>> print(printable("숨\x1b[2J\ud800"))
    숨\x1b[2J\ud800
    """
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char)[0] == "C" and char not in "\n\t" else char
        for char in text
    )


def excerpt(text: str) -> str:
    """The start and the end of a long text, where a runtime puts the line and the cause."""
    lines = text.strip("\n").rstrip().split("\n")
    if len(lines) > _MAX_LINES:
        half = _MAX_LINES // 2
        lines[half:-half] = [f"… {len(lines) - 2 * half:,} more lines …"]
    return "\n".join(f"{line[:_MAX_WIDTH]}…" if len(line) > _MAX_WIDTH else line for line in lines)
