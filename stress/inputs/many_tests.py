"""Tell whether an input holds several independent tests.

If a statement does not bound the number of tests, a validator often invents a bound that even
accepted solutions are too slow for. So that number is raised only in `most_tests.py`.
"""

from collections.abc import Callable, Sequence
from itertools import cycle, islice, pairwise

from msgspec import Struct

from stress.programs.tool import Tool

_JOINS = 20

Join = Callable[[str, str], str]


class Tests(Struct, frozen=True):
    most: int  # The most tests in one of the usual inputs.
    is_counted: bool  # Whether the first line counts them. If not, a mark or the end follows them.
    has_a_mark: bool = False


def among(usual: Sequence[str], validator: Tool, reference: Tool) -> Tests | None:
    """How these inputs hold several tests, or None if they do not.

    They do if the output for two joined inputs is their two outputs joined.
    """
    texts = sorted((text for text in dict.fromkeys(usual) if text.strip() != "0"), key=len)
    counts = [count_in(text) for text in texts]
    if texts and all(counts) and _are_independent(_counted, texts, validator, reference):
        return Tests(max(counts), is_counted=True)
    has_a_mark = len({_split(text)[1] for text in texts}) == 1
    joins = [_marked, str.__add__] if has_a_mark else [str.__add__]
    found = next((e for e in joins if _are_independent(e, texts, validator, reference)), None)
    return found and Tests(1, is_counted=False, has_a_mark=found is _marked)


def joined(tests: Tests, texts: Sequence[str], count: int) -> str:
    r"""One input of at most `count` tests, which are those of these inputs, again and again.

    >>> joined(Tests(1, is_counted=True), ["1\na\n", "2\nb\nc\n"], 5)
    '4\na\nb\nc\na\n'
    """
    if not tests.is_counted:
        bodies = [_split(text)[0] for text in texts] if tests.has_a_mark else texts
        mark = _split(texts[0])[1] if tests.has_a_mark else ""
        return "".join([*islice(cycle(bodies), count), mark])
    parts, total = list[str](), 0
    for own, body in cycle((count_in(text) or 1, text.partition("\n")[2]) for text in texts):
        if parts and total + own > count:
            break
        parts.append(body)
        total += own
    return "".join([f"{total}\n", *parts])


def count_in(text: str) -> int:
    """The number that is alone on the text's first line, or 0."""
    first = text[:20].partition("\n")[0].strip()
    return int(first) if first.isdecimal() else 0


def _counted(first: str, second: str) -> str:
    (one, _, head), (other, _, tail) = first.partition("\n"), second.partition("\n")
    return f"{int(one) + int(other)}\n{head}{tail}"


def _marked(first: str, second: str) -> str:
    return _split(first)[0] + second


def _split(text: str) -> tuple[str, str]:
    """Split the text before its last line."""
    at = text.rstrip("\n").rfind("\n") + 1
    return text[:at], text[at:]


def _are_independent(join: Join, texts: list[str], validator: Tool, reference: Tool) -> bool:
    """Whether the reference answers joined inputs as it answers each alone.

    Two short inputs can be independent by chance, so each is joined to all the earlier ones where
    that is valid.
    """
    tried, so_far = 0, ""
    for last, second in reversed(list(pairwise([*texts[:1], *texts]))):
        if tried == _JOINS:
            break
        joins = ((first, join(first, second)) for first in (so_far, last) if first)
        if valid := next((each for each in joins if not validator.run(each[1]).fault), None):
            first, both = valid
            runs = [reference.run(text) for text in (first, second, both)]
            if not any(run.fault for run in runs):
                if not are_joined(*(run.output.split() for run in runs)):
                    return False
                tried, so_far = tried + 1, both
    return bool(tried)


def are_joined(first: list[str], second: list[str], both: list[str]) -> bool:
    """Whether the words of `both` are those of `first` and then `second`.

    Outputs may number their tests, so numbers in `second` may all be higher by the same amount.
    """
    if both[: len(first)] != first or len(both) != len(first) + len(second):
        return False
    shifts = set()
    for alone, joined in zip(second, both[len(first) :], strict=True):
        if alone != joined:
            one, other = ("".join(filter(str.isdecimal, word))[:18] for word in (alone, joined))
            shifts.add(int(other) - int(one) if one and other else 0)
    return not shifts or (len(shifts) == 1 and 0 < min(shifts) <= len(first) and len(second) > 1)
