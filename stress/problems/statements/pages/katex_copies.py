"""Put back together the formulas of KaTeX, which a browser copies over several lines.

`A_i + 10^5` is copied as the lines `A `, `i`, a zero-width space, ` +10 `, `5` and ` `. So a line
that ends in a blank may open a script, and one that starts with a blank closes it. Some browsers
first copy the formula's hidden MathML too, with a line for each of its tokens.
"""

import re
import unicodedata
from bisect import bisect_left
from itertools import accumulate

from stress.problems.statements.pages.characters import braced

_SCRIPT = re.compile(r"(?m)^\u200b$|[≤≦×]10 \n[0-9]{1,2}\n ")
_BREAK = re.compile(r"[a-z:] \n[^\s$\\]")
_DOUBLED = re.compile(r"(?m)^[≤<×]$|^(\w{1,9})\n\1,? [a-z]{2}|^(\w)\n(\w)\n\2 \n\3$")
_NOT_IN_BOTH = re.compile("[\\s\u200b\u2061\u0338\ue020/]")
_MOST_TOKENS = 120
_TOKEN = re.compile(r"[^\u200b]| +|[\w .,'-]{0,30}[\w.]")
_BASE = re.compile(r"[\w)\]}∑∏'\u2032\u2223] $")  # What a script can follow.
_LARGE_OPERATOR = re.compile("[∑∏⨁]|max|min")


def is_one(text: str) -> bool:
    """Whether a copied text has formulas of KaTeX."""
    if _SCRIPT.search(text):
        return True
    return "Standard Input" in text and len(_BREAK.findall(text)) > 1


def has_tokens(text: str) -> bool:
    """Whether the hidden MathML was copied too."""
    return bool(_DOUBLED.search(text))


def without_tokens(lines: list[str]) -> list[str]:
    """The lines without those of the hidden MathML."""
    copy = _Copy(lines)
    kept: list[str] = []
    at = 0
    while at < len(lines):
        formula = copy.formula_after(at)
        kept += lines[formula.start : formula.stop]
        at = formula.stop
    return kept


def start_of_the_formula(lines: list[str], at: int) -> int:
    """Where the tokens start, if a line is one of a formula's tokens or directly follows them."""
    first = max(1, at - _MOST_TOKENS)
    copy = _Copy(lines[first : at + 2 * _MOST_TOKENS])
    formulas = {
        start: first + copy.formula_after(start - first).start for start in range(first, at)
    }
    runs = [(stop - start, start) for start, stop in formulas.items() if stop >= at]
    # A line that equals the formula's last token gives a run as long, which starts too early.
    return max(runs, default=(0, at))[1]


class _Copy:
    """Finds the runs of lines that have the same characters as the formula which follows them."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        signs = [_signs(line) for line in lines]
        self._starts = [0, *accumulate(map(len, signs))]
        # The order differs in a fraction, so compare sums, in which it plays no part.
        self._sums = [0, *accumulate(ord(sign) ** 5 for sign in "".join(signs))]

    def formula_after(self, at: int) -> range:
        """The lines of the formula whose tokens start at a line. If none do, that line itself."""
        formula = range(at, at + 1)
        sums, start = self._sums, self._starts[at]
        for after in range(at + 1, min(len(self._lines), at + _MOST_TOKENS)):
            middle = self._starts[after]
            if middle == start or not _TOKEN.fullmatch(self._lines[after - 1]):
                break
            if self._lines[after] == "\u200b":  # These lines are a subscript.
                break
            stop = 2 * middle - start
            if stop < len(sums) and sums[stop] - sums[middle] == sums[middle] - sums[start]:
                formula = range(after, bisect_left(self._starts, stop))
        return formula


def _signs(line: str) -> str:
    return _NOT_IN_BOTH.sub("", unicodedata.normalize("NFKD", line))


def with_scripts(lines: list[str]) -> list[str]:
    r"""Join the lines of each subscript, power and fraction.

    >>> with_scripts(["A ", "i", "\u200b", " ≤10 ", "18", " "])
    ['A_i≤10^{18}']
    """
    text = "\n".join(lines).replace("\n\ue020\n=", "≠").replace("∈\n/\n", "∉")
    done: list[str] = []
    for line in text.split("\n"):
        if line.startswith(" ") and (closed := _close(done)):
            line = closed + line[1:]
        done.append(line)
    return done


def _close(done: list[str]) -> str:
    """Take the lines of a script off the end, and return them as one. Empty if there is none."""
    if len(done) < 2:
        return ""
    if done[-1] not in ("\u200b", ""):  # An editor may have removed the zero-width space.
        if not _BASE.search(done[-2][-2:]):
            return ""
        power = done.pop()
        return f"{done.pop()[:-1]}^{braced(power)}"
    before = done[-5:-1]
    opening = [at for at, line in enumerate(before[:-1]) if line.endswith(" ")]
    if opening:
        base, *parts = before[opening[-1] :]
        del done[-len(parts) - 2 :]
        return _stacked(base, parts)
    if not done[-1]:
        return ""
    parts = before[-3:]  # The formula starts a paragraph.
    if len(parts) < 3 or not _LARGE_OPERATOR.fullmatch(parts[1]):
        parts = parts[-2:]
    del done[-len(parts) - 1 :]
    return _stacked("", parts)


def _stacked(base: str, parts: list[str]) -> str:
    """Write the parts that stand above one another after `base`. The lowest comes first."""
    low, high = parts[0], parts[-1]
    if len(parts) > 1 and _LARGE_OPERATOR.fullmatch(parts[1]):
        limits = "".join(f"^{braced(part)}" for part in parts[2:])
        return f"{base}{parts[1]}_{braced(low)}{limits} "
    if len(parts) == 1:
        if _BASE.search(base[-2:]):
            return f"{base[:-1]}_{braced(low)}"
        return f"{base}√({low})"
    if base.endswith(("∑ ", "∏ ")):
        return f"{base[:-1]}_{braced(low)}^{braced(high)} "
    if re.search(r"\b[^\W\d] $", base[-3:]):
        if high == "\u2032":
            return f"{base[:-1]}'_{braced(low)}"
        return f"{base[:-1]}_{braced(low)}^{braced(high)}"
    return f"{base}({high})/({low})"
