"""Look for a pattern in a program's code, and not in its comments or strings."""

import re
from functools import lru_cache

_TEXT = re.compile(r"string_(content|fragment|literal_content)|_text$|heredoc_content")


def find_in_code(
    pattern: str | re.Pattern[str], text: str, grammar: str, in_strings_too: bool = False
) -> re.Match[str] | None:
    """The first match in the code. The text is parsed only if a plain search finds a match."""
    return re.search(pattern, text) and re.search(pattern, code_of(text, grammar, in_strings_too))


@lru_cache(maxsize=8)
def code_of(text: str, grammar: str, keeps_strings: bool = False) -> str:
    """The text with spaces in place of comments and strings. Offsets and lines stay the same.

    >>> code_of('f("try", try_) // first try', "javascript")
    'f("   ", try_)             '
    """
    from ast_grep_py import SgRoot

    letters = list(text)
    waiting = [SgRoot(text, grammar).root()]
    while waiting:
        node = waiting.pop()
        if "comment" in node.kind() or (not keeps_strings and _TEXT.search(node.kind())):
            start, end = node.range().start.index, node.range().end.index
            letters[start:end] = re.sub(".", " ", text[start:end])
        else:
            waiting += node.children()
    return "".join(letters)
