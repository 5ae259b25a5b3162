"""The names on one line of a layout, from the way that statements write them: `A_1 … A_N`."""

import re

_INDEXED = re.compile(
    r"(?P<base>.+?)(?:_\{(?P<braced>.*)\}|_(?P<bare>[^_]{1,3})|(?P<square>\[.*\]))"
)
_OFFSET = re.compile(r"(?P<name>.*?[\w)])(?P<offset>[-+]\d+)")


def split(cell: str) -> tuple[str, list[str]]:
    """A cell's name and its indexes.

    >>> split("A_{i,L_i}"), split("P[0][N-1]"), split("start_time")
    (('A', ['i', 'L_i']), ('P', ['0', 'N-1']), ('start_time', []))
    """
    found = _INDEXED.fullmatch(cell)
    if not found:
        return cell, []
    indexes = found["braced"] or found["bare"] or (found["square"] or "")[1:-1].replace("][", ",")
    return found["base"], re.split(r",(?![^{}]*\})", indexes.replace(" ", ""))


def count_from(first: str, last: str) -> str:
    """How many indexes there are from the first to the last.

    >>> count_from("1", "H_A"), count_from("0", "N-1"), count_from("2", "N"), count_from("3", "8")
    ('H_A', 'N', 'N-1', '6')
    """
    if not first.isdigit():
        return f"{last}-({first})+1"
    if last.isdigit():
        return str(int(last) - int(first) + 1)
    with_an_offset = _OFFSET.fullmatch(last)
    name = with_an_offset["name"] if with_an_offset else last
    offset = int(with_an_offset["offset"] if with_an_offset else 0) + 1 - int(first)
    return f"{name}{offset:+}" if offset else name


def array(first: str, last: str) -> str:
    """The layout of the values from one cell to another. It keeps a first index other than 1.

    >>> array("A_{1,1}", "A_{1,W}"), array("p_2", "p_n"), array("s_0", "s_{n-1}")
    ('A[W]', 'p_2 … p_n', 's_0 … s_{n-1}')
    """
    name, starts = split(first)
    _, ends = split(last)
    if len(starts) == 1 and starts[0] != "1" and ends:
        return f"{first} … {last}"
    return f"{name}[{length(first, last)}]"


def length(first: str, last: str) -> str:
    """The number of values from one cell to another, or `?` if their indexes do not tell."""
    _, starts = split(first)
    _, ends = split(last)
    if not (starts and ends):
        return "?"
    end = ends[-1]
    if len(ends) > 1:  # In `a_{i,L_i}`, the count is the row's own L.
        end = re.sub(rf"_\{{?{re.escape(ends[0])}\}}?", "", end)
    return count_from(starts[-1], end)


def name_of(item: str) -> str:
    """The name that an item of a layout declares.

    >>> [name_of(each) for each in ("A[N]", "p_2 … p_n", "x_1", "u_i")]
    ['A', 'p', 'x_1', 'u']
    """
    if "…" in item or "[" in item:
        return re.split(r"[_\[]", item)[0]
    name, indexes = split(item)
    is_of_any_row = indexes and all(each in ("i", "j") for each in indexes)
    return name if is_of_any_row else item
