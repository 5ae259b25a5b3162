"""Guess an input's layout from its samples alone. No bound is ever guessed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from stress.inputs.many_tests import splits

_MOST_LINES = 12
_WIDEST = 6  # A line with more values than this is taken for an array.
_MOST_SAMPLES = 10
_LONGEST_SAMPLE = 100_000  # Characters.
_NUMBER = re.compile(r"-?[0-9]{1,18}")

Words = list[str]  # Of one line.
Rows = list[tuple[int, Words]]  # Lines, each after the index of its sample.
Counts = dict[str, list[int]]  # For `N` or `N-1`, its value in each sample.


@dataclass
class _Draft:
    layout: list[str] = field(default_factory=list)
    is_a_word: dict[str, bool] = field(default_factory=dict)
    trees: list[str] = field(default_factory=list)  # The names of their edges, such as `a b`.

    def named(self, wanted: Sequence[str], is_a_word: bool = False) -> str:
        """Declare a variable, with the first of the wanted names that is not taken."""
        spares = (f"x{number}" for number in range(999))
        name = next(each for each in chain(wanted, spares) if each not in self.is_a_word)
        self.is_a_word[name] = is_a_word
        return name


def guess(samples: Sequence[str]) -> list[str]:
    r"""The lines of a simple layout that fits these inputs, or [] if there is none.

    >>> guess(["4 2\n5 6 7 8\n1 2\n2 3\n"])
    ['N M', 'A[N]', 'M lines: a b']
    """
    return _fit(samples).layout


def draft(samples: Sequence[str]) -> str:
    r"""Constraints for the user to complete, with a `?` for each bound. "" if no layout fits.

    >>> print(draft(["4\n1 2\n2 3\n2 4\n"]))
    N
    N-1 lines: a b
    ? <= N <= ?
    a b: tree
    """
    fitted = _fit(samples)
    vertices = " ".join(fitted.trees).split()
    lines = list(fitted.layout)
    for name, is_a_word in fitted.is_a_word.items():
        if is_a_word:
            lines += f"? <= |{name}| <= ?", f"{name}: ?"
        elif name not in vertices:
            lines.append(f"? <= {name} <= ?")
    lines += (f"{edges}: tree" for edges in fitted.trees)
    return "\n".join(lines)


def _fit(samples: Sequence[str]) -> _Draft:
    """It is empty if the samples fit no simple layout."""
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
        line = _line(draft, rows, counts, repeats=bool(count))
        header = f"{count} lines: " if count else ""
        draft.layout.append(indent + header + line)
        if count.endswith("-1") and " " in line and _are_trees(rows, lengths):
            draft.trees.append(" ".join(line.split()[:2]))
    has_too_many_names = "x0" in draft.is_a_word
    if any(unread) or has_too_many_names or len(draft.layout) > _MOST_LINES:
        return _Draft()
    return draft


def _are_trees(rows: Rows, edges: list[int]) -> bool:
    """Whether each sample's rows start with the edges of a tree, whose vertices count from 1."""
    import networkx as nx  # It is slow to import.

    graphs = [nx.empty_graph(map(str, range(1, count + 2)), nx.MultiGraph) for count in edges]
    for sample, row in rows:
        if len(row) < 2:
            return False
        graphs[sample].add_edge(*row[:2])
    return all(map(nx.is_tree, graphs))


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
