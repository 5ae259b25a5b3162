"""Put the language's names in the place of a statement's words for a parameter and its parts.

So "prices의 길이" and `prices.length` become `|prices|`, and "prices의 원소" becomes `prices[i]`.
The texts here have no dollar signs.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from stress.model.signature import at_depth

_INDEXES = r"(?:\[[^][]{1,20}\]){0,4}"
_AND = r"(?:, ?|[와과] )"
_KIND = r"(?: (?:배열|리스트|문자열))?"
_SIZE = r"(?:길이|크기|개수|갯수|자릿수)"
_ELEMENT = r"(?:원소|요소|칸|숫자|수|값)들?"
_ENDS = r"(?=[은는이가의와과을를도보]|에는|입니다|[^가-힣]|$)"
_OF = r"(?:의|에 (?:담긴|들어 ?있는))? (?:각 |모든 )?"
_ROWS = r"(?:세로\(행\)|세로|행)의?"
_COLUMNS = r"(?:가로\(열\)|가로|열)의?"
# Whether several values are the same or in order. Of a table, that may be about whole rows.
_AMONG_VALUES = re.compile("다[르른릅]|중복|정렬|차순|distinct|unique|different|sorted")
_ABOUT_A_ROW = re.compile("길이|배열입니다|리스트입니다")


@dataclass(frozen=True)
class Shape:
    """What the names of one parameter's parts depend on."""

    name: str
    depth: int  # How many levels of lists it has.
    is_a_text: bool
    # If its innermost list is a row: each column's name, by what the statement calls it.
    columns: tuple[tuple[str, str], ...] = ()

    @property
    def value(self) -> str:
        """The name of its innermost values."""
        return ", ".join(name for _, name in self.columns) or at_depth(self.name, self.depth)

    def size(self, level: int) -> str:
        """The length of a list or a string at this level. A number's size is the number."""
        if self.columns and level == self.depth - 1:
            return str(len(self.columns))
        if level < self.depth:
            return f"|{at_depth(self.name, level)}|"
        if self.is_a_text:
            return ", ".join(f"|{name}|" for name in self.value.split(", "))
        return self.value


Shapes = Mapping[str, Shape]  # By each parameter's name.

# The words after a name, and the levels below it whose sizes they mean. None means the values.
_PARTS: dict[str, tuple[int, ...] | None] = {
    rf"의 행과 열의 {_SIZE}": (0, 1),
    rf"의 {_ROWS} {_SIZE}(?:\([가-힣 ]+\))?": (0,),
    rf"의 {_COLUMNS} {_SIZE}(?:\([가-힣 ]+\))?": (1,),
    rf"{_OF}(?:원소|숫자)의? (?:개수|갯수|수)": (0,),
    rf"{_OF}(?:원소|요소|문자열|단어)들?(?:\(문자열\))?의 (?:길이|크기)": (1,),
    rf"의 각 행의 {_SIZE}": (1,),
    rf"의? {_SIZE}": (0,),
    rf"{_OF}{_ELEMENT}(?:의 값|의 원소)?": None,
    r"\.(?:length|size)(?:\(\))?": (0,),
}


def any_of(names: Iterable[str]) -> str:
    """A regular expression for one of these names, as a whole word."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return f"(?<![A-Za-z0-9_])(?:{choices})(?![A-Za-z0-9_])"


def all_names(shapes: Shapes) -> list[str]:
    """Those of the parameters and of their columns."""
    return [*shapes, *(name for each in shapes.values() for _, name in each.columns)]


def renamed(text: str, names: Mapping[str, str]) -> str:
    return re.sub(any_of(names), lambda found: names[found[0]], text)


def with_names(text: str, shapes: Shapes) -> str:
    """The text with a name for each part of a parameter that it mentions.

    >>> with_names("1 ≤ a, b의 원소 ≤ a의 길이", {name: Shape(name, 1, False) for name in "ab"})
    '1 ≤ a[i], b[i] ≤ |a|'
    """
    one = f"({any_of(shapes)})({_INDEXES})"
    is_among_values = bool(_AMONG_VALUES.search(text))
    is_about_a_row = bool(_ABOUT_A_ROW.search(text))

    def name_parts(listed: str, levels: tuple[int, ...] | None) -> Iterable[str]:
        for name, indexes in re.findall(one, listed):
            shape, level = shapes[name], indexes.count("[")
            if levels and not re.fullmatch(r"(?:\[[ij0]\])*", indexes):
                yield f"|{name}{indexes}|"
            elif levels:
                yield from (shape.size(level + below) for below in levels)
            elif shape.depth > 1 and is_about_a_row and "≤" not in text:
                yield at_depth(name, level + 1)
            else:
                yield name + indexes if shape.depth <= level else at_depth(name, shape.depth)

    for words, levels in _PARTS.items():
        several = f"(?:{one}{_AND}){{0,8}}" if words[0] != "\\" else ""
        pattern = f"(?P<listed>{several}{one}){_KIND}{words}{_ENDS}"
        text = re.sub(pattern, lambda e: ", ".join(name_parts(e["listed"], levels)), text)  # noqa: B023
    text = re.sub(
        one, lambda found: _name_a_value(shapes[found[1]], found[2], is_among_values), text
    )
    return renamed(text, {label: name for e in shapes.values() for label, name in e.columns})


def _name_a_value(shape: Shape, indexes: str, is_among_values: bool) -> str:
    """Give `edges[i][0]` its column's name."""
    name = shape.name + indexes
    if is_among_values and shape.depth > 1 and name == at_depth(shape.name, shape.depth):
        return shape.name
    if not shape.columns:
        return name
    row = at_depth(shape.name, shape.depth - 1)
    names = {f"{row}[{at}]": column for at, (_, column) in enumerate(shape.columns)}
    names |= {row: shape.name, at_depth(shape.name, shape.depth): shape.value}
    return names.get(name, name)
