"""The user's source, with a line and an edit marked."""

import difflib
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from stress.model.results.result import Result

_MOST_LINES, _GAP = 24, 6


class Row(NamedTuple):
    number: int | None  # A line that an edit adds has none.
    sign: str  # "-", "+" or " ".
    text: str
    is_the_place: bool = False


def of(result: Result) -> list[Row]:
    place = result.trouble and result.trouble.line
    rows = _rows(
        result.diagnosis.source, result.repair.edited if result.repair else result.diagnosis.source
    )
    return [row._replace(is_the_place=bool(place) and row.number == place) for row in rows]


def change(original: str, edited: str) -> list[str]:
    """An edit as a short diff, without the indentation that its lines share."""
    rows = list(_rows(original, edited))
    changed = [index for index, row in enumerate(rows) if row.sign != " "]
    shown = [rows[changed[0]]]
    for before, index in pairwise(changed):
        shown += rows[before + 1 : index] if index - before <= _GAP else [Row(None, " ", "…")]
        shown.append(rows[index])
    texts = [row.text.expandtabs(4) for row in shown]
    margin = min((len(t) - len(t.lstrip()) for t in texts if t.strip(" …")), default=0)
    lines = [
        f"{row.sign} {text if text == '…' else text[margin:]}".rstrip()
        for row, text in zip(shown, texts, strict=True)
    ]
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "  …"]


def _rows(original: str, edited: str) -> Iterator[Row]:
    old, new = (text.removesuffix("\n").split("\n") for text in (original, edited))
    matcher = difflib.SequenceMatcher(None, old, new)
    for kind, start, stop, new_start, new_stop in matcher.get_opcodes():
        sign = " " if kind == "equal" else "-"
        yield from (Row(index + 1, sign, old[index]) for index in range(start, stop))
        if kind != "equal":
            yield from (Row(None, "+", text) for text in new[new_start:new_stop])
