"""Show an edit as a diff that `patch` can apply to the user's file."""

import codecs
import difflib
import re
from contextlib import suppress
from pathlib import Path

_NO_LINE_BREAK = "\n\\ No newline at end of file\n"


def make_diff(path: Path, original: str, edited: str) -> tuple[int, str]:
    """The number of the first changed line, and the diff.

    The diff has no context lines, since they would not match a file that is saved in CP949.
    """
    saved = _lines_as_saved(path, original)
    ending = saved[0][len(saved[0].rstrip("\r\n")) :] or "\n"
    new = edited.split("\n")
    steps = difflib.SequenceMatcher(None, original.split("\n"), new).get_opcodes()
    changes = [span for kind, *span in steps if kind != "equal"]
    changed = list(saved)
    for start, stop, new_start, new_stop in reversed(changes):
        changed[start:stop] = (line + ending for line in new[new_start:new_stop])
    if not original.endswith("\n"):
        changed[-1] = changed[-1].removesuffix(ending)
    first_line = changes[0][0] + 1
    return first_line, _unified_diff(path.name, saved, changed)


def _unified_diff(name: str, before: list[str], after: list[str]) -> str:
    name += "\t"  # The tab tells `patch` where a name with spaces ends.
    before = [line for line in before if line]
    after = [line for line in after if line]
    lines = difflib.unified_diff(before, after, name, name, n=0)
    return "".join(line if line.endswith("\n") else line + _NO_LINE_BREAK for line in lines)


def _lines_as_saved(path: Path, content: str) -> list[str]:
    """The lines of `content`, with the line breaks and the BOM that the file has on disk."""
    lines = content.split("\n")
    saved = b""
    with suppress(OSError):  # An editor may remove the file for a moment while saving.
        saved = path.read_bytes()
    breaks = [each.decode() for each in re.findall(rb"\r?\n", saved)]
    if len(breaks) != len(lines) - 1:  # UTF-16 or CR line breaks, which `patch` cannot read anyway.
        breaks = ["\n"] * (len(lines) - 1)
    if saved.startswith(codecs.BOM_UTF8):
        lines[0] = f"\ufeff{lines[0]}"
    return [line + end for line, end in zip(lines, [*breaks, ""], strict=True)]
