"""Small pieces of text that problems and reports share."""

_BRIEF = 40


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def brief(text: str) -> str:
    r"""An input on one short line.

    >>> brief("2\n1 5\n")
    '2 / 1 5'
    """
    line = " / ".join(part.strip() for part in text[: 4 * _BRIEF].strip().split("\n"))
    return line if len(line) <= _BRIEF else f"{line[:_BRIEF]}…"
