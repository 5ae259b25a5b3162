"""Name the values that a Korean statement calls only by a noun."""

import re
from dataclasses import replace

from stress.problems.statements.layouts.korean_lines import Line, Outline
from stress.problems.statements.layouts.korean_values import Value

_SPARE_NAMES = *"abcdefghpqrsuvwxyz", "value", "other"
_NAME = re.compile(r"(?<![\w{,\\])[A-Za-z][A-Za-z0-9]*(?!\w*\()")
_A_BOUND = re.compile(r"\$[^$]*[<≤>≥][^$]*\$")


def choose_all(outline: Outline, line: Line) -> None:
    """Name a line's values. "두 정점" are two values, and not an array."""
    first, *others = line.values
    near = _find_unknown(outline, line)
    is_an_edge = line.count == "2" and re.search("정점|노드|번호", first.nouns[0])
    if not (others or first.is_named) and (is_an_edge or line.count == str(len(near))):
        line.values += (replace(first) for _ in range(1, int(line.count)))
    for value in line.values:
        value.name = value.name or choose(outline, line)


def choose(outline: Outline, line: Line) -> str:
    """A new name for a value on this line: one that a bound near it has, or else our own."""
    used = [*re.findall("[A-Za-z]+", outline.text()), *(e.name for e in outline.values())]
    spare = (name for name in _SPARE_NAMES if name not in map(str.lower, used))
    return [*_find_unknown(outline, line), *spare, "?"][0]


def find_bounded(text: str) -> list[str]:
    """The names in the bounds of a marked text."""
    formulas = (each for each in re.findall(r"\$[^$]+\$", text) if _A_BOUND.fullmatch(each))
    return list(dict.fromkeys(_NAME.findall(" ".join(formulas))))


def with_each_numbered_name(text: str, values: list[Value]) -> str:
    """Write `0 ≤ x_i` as `0 ≤ x_1, x_2`, if those are the input's names."""
    numbered: dict[str, list[str]] = {}
    for value in values:
        if found := re.fullmatch(r"(\w+)_\d", value.name):
            numbered.setdefault(found[1], []).append(value.name)
    for base, names in numbered.items():
        alone = re.compile(rf"(?<=[<≤] )(\|?){base}_i\1(?= [<≤])")
        text = alone.sub(", ".join(rf"\g<1>{name}\g<1>" for name in names), text)
    return text


def _find_unknown(outline: Outline, line: Line) -> list[str]:
    prose = line.prose + outline.constraints if line is outline.lines[-1] else line.prose
    texts = [*(value.asides for value in line.values), *(each.text for each in prose)]
    names = find_bounded(" ".join(texts))
    known = {"i", "j", *(value.name for value in outline.values())}
    known |= {name for name in names if name[:-1] in known and name[-1] in "ij"}
    return [name for name in names if name not in known]
