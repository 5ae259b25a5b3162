"""`one line: 2`, which says that a form of a repeated line comes at least once."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from stress.inputs.constraints.description import (
    Description,
    InputLine,
    Position,
    Rule,
    WantedForms,
)
from stress.inputs.constraints.expressions import combine
from stress.inputs.constraints.parsing import parsed
from stress.model.message import Message


def add(place: Position, description: Description) -> Iterator[Rule]:
    """Read the statement into the description. The rules ask for enough lines to hold the forms."""
    start = place.text.index(":") + 1
    forms = parsed("forms", place, start).children
    words = [form.scan_values(bool) for form in forms if not isinstance(form, str)]
    starts = [" ".join(word.strip('"') for word in each).split() for each in words]
    count = len(description.wanted_forms)
    for repeat in description.repeats:
        line = repeat.line
        if not line or len(line.forms) == 1:
            continue
        found = [_forms_that_begin_with(each, line) for each in starts]
        if all(found):
            wanted = WantedForms(line, frozenset().union(*found), place)
            description.wanted_forms += (wanted,)
            yield Rule(combine("<=", _fewest_lines(description, line), repeat.times), place)
    if len(description.wanted_forms) == count:
        what = Message("no repeated line has such a form, as `Q lines: 1 x | 2` has for 2")
        raise place.at(start + 1).error(what)


def _forms_that_begin_with(words: list[str], line: InputLine) -> frozenset[int]:
    found = set()
    for at, form in enumerate(line.forms):
        # A word that a field stands for matches nothing.
        own = " ".join(item if isinstance(item, str) else "\0" for item in form).split()
        if words and own[: len(words)] == words:
            found.add(at)
    return frozenset(found)


def of_line(description: Description, line: InputLine) -> list[frozenset[int]]:
    """The sets of forms that the line must have one of, but for those that another set implies."""
    sets = dict.fromkeys(each.indexes for each in description.wanted_forms if each.line is line)
    return [each for each in sets if not any(other < each for other in sets)]


def _fewest_lines(description: Description, line: InputLine) -> int:
    sets = of_line(description, line)
    do_overlap = any(one & other for one, other in combinations(sets, 2))
    return 1 if do_overlap else len(sets)


def mended(chosen: Iterator[int], count: int, wanted: Sequence[frozenset[int]]) -> Iterator[int]:
    """The drawn forms, of which the last are changed if a wanted one has not come by then."""
    missing = list(wanted)
    while missing:
        form = next(chosen)
        if count <= len(missing) and not any(form in each for each in missing):
            form = min(missing[0])
        missing = [each for each in missing if form not in each]
        count -= 1
        yield form
    yield from chosen
