"""Guess an input's layout, for the user to complete as constraints. No bound is ever guessed."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from stress.inputs.many_tests import splits

_MOST_LINES, _WIDEST = 12, 6
_READS = re.compile(r"\b(?:input|readline)\(")
_NUMBER = re.compile(r"-?[0-9]{1,18}")

Words = list[str]  # Of one line.


@dataclass
class _Draft:
    layout: list[str] = field(default_factory=list)
    is_a_word: dict[str, bool] = field(default_factory=dict)
    sizes: list[str] = field(default_factory=list)  # The last line of single numbers.
    counts: set[str] = field(default_factory=set)  # The names that count something already.
    lengths: dict[str, str] = field(default_factory=dict)  # Of the rows of a grid.

    def named(self, wanted: Sequence[str], is_a_word: bool = False) -> str:
        """Declare a variable, with the first of the wanted names that is not taken."""
        name = next(
            n for n in chain(wanted, (f"x{k}" for k in range(999))) if n not in self.is_a_word
        )
        self.is_a_word[name] = is_a_word
        return name

    def guessed_length(self) -> str:
        """The likeliest length of an array: the first size that counts nothing else yet."""
        length = min(self.sizes, key=self.counts.__contains__, default="?")
        self.counts.add(length)
        return length

    def _bounds(self, name: str) -> str:
        if not self.is_a_word[name]:
            return f"? <= {name} <= ?"
        length = self.lengths.get(name)
        return (f"|{name}| = {length}" if length else f"? <= |{name}| <= ?") + f"\n{name}: ?"

    def __str__(self) -> str:
        bounds = map(self._bounds, self.is_a_word)
        is_usable = 0 < len(self.layout) <= _MOST_LINES
        return "\n".join([*self.layout, *bounds]) if is_usable else ""


def of_samples(samples: Sequence[str]) -> str:
    r"""A draft from sample inputs, or "" if they fit no simple layout.

    >>> print(of_samples(["4 2\n5 6 7 8\n1 2\n2 3\n"]).partition("?")[0].strip())
    N M
    A[N]
    M lines: a b
    """
    draft, texts = _Draft(), [each for each in samples if len(each) < 100_000][:10]
    found = [
        next((t for _, t in splits(each) if all("\n" in one[:-1] for one in t)), [])
        for each in texts
    ]
    are_tests = any(found) and all(
        t or e.startswith("1\n") for t, e in zip(found, texts, strict=True)
    )
    if are_tests:
        draft.layout.append(f"{draft.named('T')} tests:")
        texts = [*chain(*found)]
    left = [[line.split() for line in each.strip().split("\n")] for each in texts]
    counts: dict[str, list[int]] = {}
    while left and all(left) and len(draft.layout) <= _MOST_LINES:
        name, lengths = _repeated(left, counts)
        rows = [(at, row) for at, lines in enumerate(left) for row in lines[: lengths[at]]]
        header = f"{name} lines: " if name else ""
        draft.layout.append("  " * are_tests + header + _line(draft, rows, counts, bool(name)))
        left = [lines[length:] for lines, length in zip(left, lengths, strict=True)]
    has_too_many_names = "x0" in draft.is_a_word
    return "" if any(left) or has_too_many_names else str(draft)


def _repeated(left: list[list[Words]], counts: dict[str, list[int]]) -> tuple[str, list[int]]:
    """The name that counts the next lines, and its value in each sample.

    If several names fit, the one that covers most lines is taken. If none does, the name is "".
    """

    is_an_array = any(each == [len(lines[0]) for lines in left] for each in counts.values())

    def fits(lines: list[Words], count: int) -> bool:
        is_even = len({len(row) for row in lines[:count]}) < 2
        are_commands = count == len(lines) > 2 and not is_an_array
        return 0 <= count <= len(lines) and (is_even or are_commands)

    fitting = [(n, each) for n, each in counts.items() if all(map(fits, left, each)) and any(each)]
    is_last = all(len(lines) == 1 for lines in left)
    name, lengths = max(fitting, key=lambda each: sum(each[1]), default=("", [1]))
    if max(lengths) > 1 or (name and is_last and not is_an_array):
        return name, lengths
    return "", [1] * len(left)


def _line(
    draft: _Draft, rows: list[tuple[int, Words]], counts: dict[str, list[int]], repeats: bool
) -> str:
    """The layout of one line, such as `N M` or `A[N]`. Its numbers are added to `counts`."""
    widths = {len(row) for _, row in rows}
    are_words = [
        not all(
            _NUMBER.fullmatch(row[at]) and row[at][:2] not in ("00", "01")
            for _, row in rows
            if row[at:]
        )
        for at in range(max(widths))
    ]
    for name, values in counts.items():
        is_plain = repeats and len(widths) == 1 and max(widths) <= 3 and name.endswith("-1")
        if (
            all(len(row) == values[at] for at, row in rows)
            and max(widths) > 1 + repeats
            and not is_plain
        ):
            return f"{draft.named('ABCD', any(are_words))}[{name}]"
    if max(widths) > _WIDEST or len(widths) > 1:
        return f"{draft.named('ABCD', any(are_words))}[?]"
    names = [draft.named("SWU" if w else "abcdef" if repeats else "NMKQ", w) for w in are_words]
    for at, name in enumerate(names):
        if not (repeats or are_words[at]):
            counts[name] = [int(row[at]) for _, row in rows]
            counts[f"{name}-1"] = [each - 1 for each in counts[name]]
    return " ".join(names)


def of_python(code: str) -> str:
    r"""A draft from the lines of a Python program that call `input()`, in their order.

    >>> print(of_python("n = int(input())\nrows = [input() for _ in range(n)]"))
    n
    n lines: rows
    ? <= n <= ?
    ? <= |rows| <= ?
    rows: ?
    """
    draft = _Draft()
    try:
        draft.layout += _statements(ast.parse(code).body, draft)
    except (SyntaxError, RecursionError, ValueError, MemoryError):
        return ""
    return str(draft)


def _statements(body: list[ast.stmt], draft: _Draft) -> Iterator[str]:
    for statement in (each for each in body if _READS.search(ast.unparse(each))):
        match statement:
            case ast.For(iter=ast.Call(ast.Name("range"), ends), body=inner):
                count, sizes = _count(ends, draft), draft.sizes
                if not count:
                    yield f"{draft.named('T')} tests:"
                lines = list(_statements(inner, draft))
                if count and len(lines) == 1 and ":" not in lines[0]:
                    yield _rows(count, lines[0], sizes, draft)
                elif lines:
                    yield from [f"{count} times:"] * bool(count)
                    yield from (f"  {line}" for line in lines)
            case ast.Assign([target], value):
                yield _read(target, value, draft)
            case ast.Expr(ast.Call(ast.Attribute(target, "append"), [value])):
                yield _read(target, value, draft)
            case ast.Expr(value):
                yield _read(ast.Name("x"), value, draft)
            # A function with one statement is probably a wrapper of `input`, and is skipped.
            case ast.FunctionDef(body=[_, _, *_] as inner) | ast.If(body=inner):
                yield from _statements(inner, draft)
            case _:
                raise ValueError  # A draft with a line missing would mislead.


def _count(ends: list[ast.expr], draft: _Draft) -> str:
    """How many times a loop over this `range` runs. "" if the loop itself reads the count."""
    *start, end = (ast.unparse(each).replace(" ", "") for each in ends[:2])
    if _READS.search(end):
        return ""
    draft.counts.add(end.removesuffix("+1"))
    return f"{end}-{start[0]}".removesuffix("+1-1").removesuffix("-0") if start else end


def _read(target: ast.expr, value: ast.expr, draft: _Draft) -> str:
    if isinstance(value, ast.ListComp) and _READS.search(ast.unparse(value.elt)):
        loop = value.generators[0].iter
        count = _count(loop.args, draft) if isinstance(loop, ast.Call) and loop.args else ""
        sizes = draft.sizes
        return _rows(count or "?", _read(target, value.elt, draft), sizes, draft)
    text, parts = ast.unparse(value), getattr(target, "elts", [target])
    is_a_word = not re.search(r"\b(?:int|float)\b", text) or ("split" not in text and "map" in text)
    wanted = (re.findall(r"[^\W\d_][^\W_]*", ast.unparse(each))[:1] for each in parts)
    names = " ".join(draft.named(each, is_a_word) for each in wanted)
    if "split" in text and not hasattr(target, "elts"):
        return f"{names}[{draft.guessed_length()}]"
    if not is_a_word:
        draft.sizes = names.split()
    return names


def _rows(count: str, row: str, sizes: list[str], draft: _Draft) -> str:
    """A repeated line. One word in each, after a line such as `n m`, is taken for a grid."""
    draft.sizes = sizes
    if draft.is_a_word.get(row) and len(sizes) > 1:
        draft.lengths[row] = draft.guessed_length()
    return f"{count} lines: {row}"
