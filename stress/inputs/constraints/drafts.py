"""Guess an input's layout, for the user to complete as constraints. No bound is ever guessed."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from stress.inputs.many_tests import splits

_MOST_LINES = 12
_WIDEST = 6  # A line with more values than this is taken for an array.
_MOST_SAMPLES = 10
_LONGEST_SAMPLE = 100_000  # Characters.
_READS = re.compile(r"\b(?:input|readline)\(")
_NUMBER = re.compile(r"-?[0-9]{1,18}")

Words = list[str]  # Of one line.
Rows = list[tuple[int, Words]]  # Lines, each after the index of its sample.
Counts = dict[str, list[int]]  # For `N` or `N-1`, its value in each sample.


@dataclass
class _Draft:
    layout: list[str] = field(default_factory=list)
    is_a_word: dict[str, bool] = field(default_factory=dict)
    sizes: list[str] = field(default_factory=list)  # The last line of single numbers.
    counts: set[str] = field(default_factory=set)  # The names that count something already.
    lengths: dict[str, str] = field(default_factory=dict)  # Of the rows of a grid.

    def named(self, wanted: Sequence[str], is_a_word: bool = False) -> str:
        """Declare a variable, with the first of the wanted names that is not taken."""
        spares = (f"x{number}" for number in range(999))
        name = next(each for each in chain(wanted, spares) if each not in self.is_a_word)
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
        bound = f"|{name}| = {length}" if length else f"? <= |{name}| <= ?"
        return f"{bound}\n{name}: ?"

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
    draft = _Draft()
    texts = [each for each in samples if len(each) < _LONGEST_SAMPLE][:_MOST_SAMPLES]
    indent = ""
    if tests := _split_into_tests(texts):
        draft.layout.append(f"{draft.named('T')} tests:")
        texts = tests
        indent = "  "
    unread = [_split_into_words(text) for text in texts]
    counts: Counts = {}
    while unread and all(unread) and len(draft.layout) <= _MOST_LINES:
        count, lengths = _find_repeat(unread, counts)
        rows: Rows = []
        for sample, length in enumerate(lengths):
            rows += ((sample, row) for row in unread[sample][:length])
            del unread[sample][:length]
        header = f"{count} lines: " if count else ""
        draft.layout.append(indent + header + _line(draft, rows, counts, repeats=bool(count)))
    has_too_many_names = "x0" in draft.is_a_word
    if any(unread) or has_too_many_names:
        return ""
    return str(draft)


def _split_into_tests(samples: list[str]) -> list[str]:
    """The tests in the samples, if each sample starts with a count of them. Otherwise none."""
    all_tests = []
    for sample in samples:
        ways = (tests for _, tests in splits(sample) if all(map(_has_several_lines, tests)))
        tests = next(ways, [])
        if not tests and not sample.startswith("1\n"):
            return []
        all_tests += tests
    return all_tests


def _has_several_lines(text: str) -> bool:
    return "\n" in text[:-1]


def _split_into_words(text: str) -> list[Words]:
    return [line.split() for line in text.strip().split("\n")]


def _find_repeat(unread: list[list[Words]], counts: Counts) -> tuple[str, list[int]]:
    """The name that counts the next lines, and its value in each sample.

    If several names fit, the one that covers most lines is taken. If none does, the name is "".
    """
    next_widths = [len(lines[0]) for lines in unread]
    is_an_array = next_widths in counts.values()

    def fits(lines: list[Words], count: int) -> bool:
        are_as_wide = len({len(row) for row in lines[:count]}) < 2
        are_commands = count == len(lines) > 2 and not is_an_array
        return 0 <= count <= len(lines) and (are_as_wide or are_commands)

    fitting = [name for name, each in counts.items() if any(each) and all(map(fits, unread, each))]
    if fitting:
        name = max(fitting, key=lambda name: sum(counts[name]))
        is_the_last_line = all(len(lines) == 1 for lines in unread)
        if max(counts[name]) > 1 or (is_the_last_line and not is_an_array):
            return name, counts[name]
    return "", [1] * len(unread)


def _line(draft: _Draft, rows: Rows, counts: Counts, repeats: bool) -> str:
    """The layout of one line, such as `N M` or `A[N]`. Its numbers are added to `counts`."""
    widest = max(len(row) for _, row in rows)
    are_words = [_is_a_column_of_words(rows, column) for column in range(widest)]
    if length := _find_array_length(rows, counts, repeats):
        return f"{draft.named('ABCD', any(are_words))}[{length}]"
    names = []
    for column, is_a_word in enumerate(are_words):
        if is_a_word:
            names.append(draft.named("SWU", is_a_word=True))
        elif repeats:
            names.append(draft.named("abcdef"))
        else:
            name = draft.named("NMKQ")
            counts[name] = [int(row[column]) for _, row in rows]
            counts[f"{name}-1"] = [each - 1 for each in counts[name]]
            names.append(name)
    return " ".join(names)


def _is_a_column_of_words(rows: Rows, column: int) -> bool:
    cells = (row[column] for _, row in rows if column < len(row))
    return any(not _NUMBER.fullmatch(cell) or cell.startswith(("00", "01")) for cell in cells)


def _find_array_length(rows: Rows, counts: Counts, repeats: bool) -> str:
    """The name for the rows' length. It is "?" if none fits, and "" if they are no array."""
    widths = {len(row) for _, row in rows}
    widest = max(widths)
    shortest_array = 3 if repeats else 2
    if widest >= shortest_array:
        # Rows such as `u v w` have N-1 values only by chance.
        are_short_rows = repeats and len(widths) == 1 and widest <= 3
        for name, values in counts.items():
            if are_short_rows and name.endswith("-1"):
                continue
            if all(len(row) == values[sample] for sample, row in rows):
                return name
    return "?" if widest > _WIDEST or len(widths) > 1 else ""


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
    """The lines of the layout that these statements read."""
    for statement in body:
        if not _READS.search(ast.unparse(statement)):
            continue
        match statement:
            case ast.For(iter=ast.Call(ast.Name("range"), ends), body=inner):
                yield from _loop(ends, inner, draft)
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


def _loop(ends: list[ast.expr], body: list[ast.stmt], draft: _Draft) -> Iterator[str]:
    """The lines of the layout that a loop over `range(*ends)` reads."""
    count = _count(ends, draft)
    sizes = draft.sizes
    if not count:
        yield f"{draft.named('T')} tests:"
    lines = list(_statements(body, draft))
    if count and len(lines) == 1 and ":" not in lines[0]:
        yield _rows(count, lines[0], sizes, draft)
        return
    if count and lines:
        yield f"{count} times:"
    for line in lines:
        yield f"  {line}"


def _count(ends: list[ast.expr], draft: _Draft) -> str:
    """How many times a loop over this `range` runs. "" if the loop itself reads the count."""
    *start, end = (ast.unparse(each).replace(" ", "") for each in ends[:2])
    if _READS.search(end):
        return ""
    draft.counts.add(end.removesuffix("+1"))
    return f"{end}-{start[0]}".removesuffix("+1-1").removesuffix("-0") if start else end


def _read(target: ast.expr, value: ast.expr, draft: _Draft) -> str:
    """The line of the layout that `target = value` reads."""
    if isinstance(value, ast.ListComp) and _READS.search(ast.unparse(value.elt)):
        return _read_comprehension(target, value, draft)
    code = ast.unparse(value)
    is_split = "split" in code
    has_numbers = re.search(r"\b(?:int|float)\b", code)
    are_digits = "map" in code and not is_split  # As in `map(int, input())`.
    is_a_word = not has_numbers or are_digits
    names = []
    for variable in getattr(target, "elts", [target]):
        words = re.findall(r"[^\W\d_][^\W_]*", ast.unparse(variable))
        names.append(draft.named(words[:1], is_a_word))
    if is_split and not hasattr(target, "elts"):
        return f"{names[0]}[{draft.guessed_length()}]"
    if not is_a_word:
        draft.sizes = names
    return " ".join(names)


def _read_comprehension(target: ast.expr, rows: ast.ListComp, draft: _Draft) -> str:
    loop = rows.generators[0].iter
    count = _count(loop.args, draft) if isinstance(loop, ast.Call) and loop.args else ""
    sizes = draft.sizes
    row = _read(target, rows.elt, draft)
    return _rows(count or "?", row, sizes, draft)


def _rows(count: str, row: str, sizes: list[str], draft: _Draft) -> str:
    """A repeated line. One word in each, after a line such as `n m`, is taken for a grid."""
    draft.sizes = sizes
    if draft.is_a_word.get(row) and len(sizes) > 1:
        draft.lengths[row] = draft.guessed_length()
    return f"{count} lines: {row}"
