"""Make an input from its description.

Each value is a draw, so inputs are searched and shrunk like those of any generator. A field gives
its values as an iterator. If its range is the same on every line, that is the iterator of the draws
themselves, which makes long inputs fast.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, islice, repeat, tee
from math import ceil, floor
from operator import itemgetter
from typing import Any

from stress.inputs.constraints import expressions, mending
from stress.inputs.constraints.description import (
    INDEX,
    OF_A_GRAPH,
    Description,
    Field,
    Group,
    InputLine,
    Item,
    Node,
    Property,
    Repeat,
)
from stress.inputs.constraints.expressions import HUGE, Expression, Number, function
from stress.inputs.constraints.mending import NoRoom, Row
from stress.inputs.generators.shims.steer import Draws, DrawSite
from stress.inputs.shapes.shape import PARTS, SiteKind
from stress.inputs.spread.names import ANY, Level

Cell = Any  # A number, or a text.
_SPARE_BLANK = re.compile("^ | $|(?<= ) ")  # A blank may only stand between two other letters.
_FEW_TESTS = 2  # A small input has at most this many tests more than the least.


def site_of(description: Description, owner: Field | InputLine) -> int:
    """The id of a field's or a line's site. A word's letters use the next few ids."""
    if isinstance(owner, Field):
        return PARTS * (1 + description.fields.index(owner))
    return PARTS * (1 + len(description.fields) + description.lines.index(owner))


class Writer:
    def __init__(self, description: Description, draws: Draws, level: Level) -> None:
        self._description, self._draws, self._level = description, draws, level
        self._values: dict[str, Number] = {INDEX: 1}
        self._arrays: dict[str, list[Number]] = {}  # For comparing with later arrays.
        self._sums: dict[str, Number] = {total.name: 0 for total in description.totals}
        self._left: list[int] = []  # How many turns each running repeat has left.
        self._tables: dict[Field, list[list[Cell]]] = {}  # The rows so far.
        self._sites: dict[object, DrawSite] = {}

    def text(self) -> str:
        return "\n".join([*self._lines(self._description.nodes), ""])

    def _lines(self, nodes: Iterable[Node]) -> Iterator[str]:
        for node in nodes:
            if isinstance(node, Repeat):
                if node.counter:
                    self._summed(node.counter, next(self._steps(node.counter, set())))
                count = self._count(node.times)
                if node.line:
                    yield from self._rows(node.line, count, self._turns(count))
                else:
                    for _ in self._turns(count):
                        yield from self._lines(node.body)
            else:
                yield from self._rows(node, 1, [None])

    def _count(self, count: Expression) -> int:
        self._draws.expect(value := floor(function(count)(self._values)))
        if value < 0:
            raise NoRoom
        return value

    def _turns(self, count: int, beside: Iterable[str] = ()) -> Iterator[None]:
        """Yield `count` times, and set the index and the `beside` arrays' values each time."""
        values, outer = self._values, self._values[INDEX]
        arrays = [(name, self._arrays[name]) for name in beside]
        if not (arrays or self._sums or INDEX in self._description.needed):
            yield from repeat(None, count)
            return
        self._left.append(0)
        for index in range(count):
            values[INDEX], self._left[-1] = index + 1, count - index - 1
            for name, array in arrays:
                values[name] = array[index]
            yield None
        values[INDEX] = outer
        self._left.pop()

    def _rows(self, line: InputLine, count: int, turns: Iterable[None]) -> Iterator[str]:
        varying = {field.variable for field in line.fields}
        forms = [zip(*self._columns(form, count, varying), strict=False) for form in line.forms]
        each: Iterator[tuple[Cell, ...]] = forms[0]
        if forms[1:]:
            chosen = self._draws.values(self._site(line, SiteKind.BRANCH), 0, len(forms) - 1)
            each = map(next, map(forms.__getitem__, chosen))
        rows = list(map(itemgetter(1), zip(turns, each, strict=False)))
        for at, field in enumerate(() if forms[1:] else line.forms[0]):
            if isinstance(field, Field) and field.count is None:
                self._sort(rows, field, itemgetter(at))
                if field.quotas:
                    words = self._with_quotas(field, [row[at] for row in rows])
                    rows = [(*r[:at], w, *r[at + 1 :]) for r, w in zip(rows, words, strict=True)]
        if any(field.count is not None for field in line.fields):  # An array can be empty.
            return (" ".join(filter(None, map(str, row))) for row in rows)
        if forms[1:]:
            return (" ".join(map(str, row)) for row in rows)
        return map(" ".join(["%s"] * len(line.forms[0])).__mod__, rows)

    def _columns(self, form: Iterable[Item], count: int, varying: set[str]) -> list[Iterator[Cell]]:
        single = [field for field in form if isinstance(field, Field) and field.count is None]
        columns = self._cells(single, count, varying)
        return [
            repeat(item)
            if isinstance(item, str)
            else columns.get(item) or iter(partial(self._array, item), None)
            for item in form
        ]

    def _array(self, field: Field) -> str:
        assert field.count is not None
        count, beside = self._count(field.count), field.needs & self._arrays.keys()
        cells = self._cells([field], count, beside)[field]
        array = list(map(itemgetter(1), zip(self._turns(count, beside), cells, strict=False)))
        self._sort(array, field, lambda cell: cell)
        if field.is_a_table:
            at = int(self._values[INDEX]) - 1
            above = self._tables[field] = [*(self._tables[field] if at else ()), array]
            array[:at] = [row[at] for row in above[:at]] if field.is_symmetric else array[:at]
            array[at] = array[at] if field.diagonal is None else field.diagonal
        if field.variable in self._description.needed and not field.letters:
            are_texts = field.decimals or field.choices
            self._arrays[field.variable] = list(map(Fraction, array)) if are_texts else array
        return " ".join(map(str, self._with_quotas(field, array)))

    def _cells(
        self, fields: list[Field], count: int, varying: set[str]
    ) -> dict[Field, Iterator[Cell]]:
        """Each field's cells. `varying` has the names that change from one cell to the next."""
        steps = {field: self._steps(field, varying) for field in fields}
        for group in self._description.groups_of(fields):
            if group.is_mended:
                noted = [map(partial(self._remembered, f), steps[f]) for f in group.fields]
                drawn = noted if group.fields[1:] else [steps[group.fields[0]]]
                rows = self._mended(group, drawn, count)
                for at, copy in enumerate(tee(rows, len(group.fields))):
                    steps[group.fields[at]] = map(itemgetter(at), copy)
        return {field: self._printed(field, each) for field, each in steps.items()}

    def _steps(self, field: Field, varying: set[str]) -> Iterator[int]:
        """A field's drawn values, without end."""

        def steady(field: Field) -> Iterator[int]:
            if field.is_fixed:
                return repeat(self._range(field)[0])
            return self._draws.values(self._site(field), *self._range(field))

        if field.choices:
            return self._draws.values(self._site(field, SiteKind.BRANCH), 0, len(field.choices) - 1)
        changing = {name for name in field.range_needs if name in varying or name[0] == "#"}
        if not changing:  # Lazily, since the range may use values that are not drawn yet.
            steps: Iterator[int] = chain.from_iterable(map(steady, [field]))
        elif self._draws.is_shaped and field.counts and not field.is_a_size:
            steps = self._scaled(field, changing)
        else:
            steps = iter(partial(self._number, field), None)
        return self._passing(field, steps) if field.tests or field.limits else steps

    def _passing(self, field: Field, drawn: Iterator[int]) -> Iterator[int]:
        """Replace each value that fails a test by the nearest one that passes."""
        values, site = self._values, self._site(field)
        for steps in drawn:
            if field.passes(steps, values):
                yield steps
                continue
            if (near := field.nearest(steps, *field.range(values), values)) is None:
                raise NoRoom
            site.greatest = near if site.visits == 1 else site.greatest  # Reports show this value.
            yield near

    def _scaled(self, field: Field, changing: set[str]) -> Iterator[int]:
        """Draw in the widest range, and scale each value to its line's range.

        This takes half the time of a draw in each line's own range.
        """
        values, widest = self._values, field.apart_from(frozenset(changing))
        if not (widest.lows and widest.highs) or any(n[0] == "#" for n in changing - {INDEX}):
            yield from iter(partial(self._number, field), None)
        first, last = sorted(widest.range(values))
        for drawn in self._draws.values(self._site(field), first, last):
            low, high = field.range(values)
            if low > high:
                raise NoRoom
            yield low + (drawn - first) * (high - low + 1) // (last - first + 1)

    def _number(self, field: Field) -> int:
        for total in self._description.totals:
            reserved = total.least * sum(self._left[total.depth :])  # For the terms to come.
            self._values[total.name] = self._sums[total.name] + reserved
        return next(self._draws.values(self._site(field), *self._range(field)))

    def _range(self, field: Field) -> tuple[int, int]:
        """The field's range, narrowed to the level."""
        low, high = field.range(self._values)
        if low > high or max(-low, high) >= HUGE:
            raise NoRoom
        sizes, values = self._level.sizes, self._level.reach_of(field.variable)
        if field.is_a_size:
            is_few = sizes < ANY and field.variable in self._description.counts_of_tests
            return low, min(high, low + (min(_FEW_TESTS, sizes) if is_few else sizes))
        middle, reach = min(max(0, low), high), values * 10**field.decimals
        return max(low, middle - reach), min(high, middle + reach)

    def _printed(self, field: Field, steps: Iterator[int]) -> Iterator[Cell]:
        """Turn steps into what is printed, and remember the values that later fields need."""
        is_needed = field.variable in self._description.needed
        if field.choices:
            chosen = map(field.choices.__getitem__, steps)
            return map(partial(self._choice, field), chosen) if is_needed else chosen
        keep = self._summed if field.totals or field.restarts else self._remembered
        steps = map(partial(keep, field), steps) if is_needed else steps
        if field.decimals:
            return map(partial(_with_decimals, field.decimals), steps)
        return self._words(field, steps) if field.letters else steps

    def _choice(self, field: Field, choice: str) -> str:
        self._summed(field, int(choice))
        return choice

    def _remembered(self, field: Field, steps: int) -> int:
        self._values[field.variable] = field.value_of(steps) if field.decimals else steps
        return steps

    def _summed(self, field: Field, steps: int) -> int:
        """Remember the value, and update the sums that it adds to or restarts."""
        self._remembered(field, steps)
        for total in field.totals:
            self._sums[total.name] += function(total.term)(self._values)
        self._sums |= {total.name: 0 for total in field.restarts}
        return steps

    def _words(self, field: Field, lengths: Iterator[int]) -> Iterator[str]:
        counted = {quota.letter for quota in field.quotas if quota.is_exact}
        letters = "".join(each for each in field.letters if each not in counted) or field.letters
        site = self._site(field, SiteKind.LETTER, part=2)
        drawn = map(letters.__getitem__, self._draws.values(site, 0, len(letters) - 1))

        def word(length: int) -> str:
            self._draws.expect(length)
            text = "".join(islice(drawn, length))
            return _SPARE_BLANK.sub(lambda _: letters.strip()[:1], text) if " " in letters else text

        words, groups = map(word, lengths), self._description.groups_of([field])
        if any(Property.DISTINCT in group.properties for group in groups):
            return mending.distinct_words(words, letters, field.longest)
        return words

    def _with_quotas(self, field: Field, words: list[Cell]) -> list[Cell]:
        """Write the letters that must appear into drawn positions of the words."""
        if not field.quotas:
            return words
        letters = list("".join(words))
        unused, site = mending.Unused(len(letters)), self._site(field, SiteKind.NUMBER, part=3)
        places = self._draws.values(site, 0, max(0, len(letters) - 1))
        for quota in field.quotas:
            for place in islice(places, self._count(quota.times)):
                letters[unused.take(place)] = quota.letter
        each = iter(letters)
        return ["".join(islice(each, len(word))) for word in words]

    def _mended(self, group: Group, columns: Sequence[Iterator[int]], count: int) -> Iterator[Row]:
        """The group's rows, changed as needed to be distinct or to form its graph."""
        values, fields = self._values, group.fields
        ends = [
            (ceil(function(low)(values) * unit), floor(function(high)(values) * unit))
            for unit, (low, high) in zip((10**f.decimals for f in fields), group.ends, strict=True)
        ]
        known = self._description.known_before(group)
        comparisons = [rule.comparison for field in fields for rule in field.rules]
        checks = [function(each) for each in comparisons if _is_a_relation(each, known)]

        def fits(row: Row) -> bool:
            for field, steps in zip(fields, row, strict=True):
                values[field.variable] = field.value_of(steps)
            return all(check(values) for check in checks)

        allowed = fits if checks else bool
        if not group.properties & OF_A_GRAPH:
            return mending.distinct(zip(*columns, strict=True), ends, allowed)
        if count and ends[0][0] > ends[0][1]:
            raise NoRoom
        drawn = (self._draws.values(self._site(field), *ends[0]) for field in fields)
        return mending.edges(zip(*drawn, strict=True), count, ends[0], group.properties, allowed)

    def _sort(self, rows: list[Cell], field: Field, cell_of: Callable[[Cell], Cell]) -> None:
        for group in self._description.groups:
            if group.sorted_by is field:
                is_a_numeral = field.decimals or (field.choices and field.are_numbers)
                key = (lambda row: Fraction(cell_of(row))) if is_a_numeral else cell_of
                rows.sort(key=key, reverse=Property.REVERSED in group.properties)

    def _site(
        self, owner: Field | InputLine, kind: SiteKind = SiteKind.NUMBER, part: int = 0
    ) -> DrawSite:
        if not (site := self._sites.get((owner, part))):
            name = "command"
            if isinstance(owner, Field):
                name = "" if owner.decimals else owner.name  # Or a report would show its steps.
                kind = SiteKind.LENGTH if owner.letters and not part else kind
            site = self._draws.site(site_of(self._description, owner) + part, name, kind)
            self._sites[owner, part], site.may_stretch = site, False
        return site


def _is_a_relation(comparison: Expression, known: frozenset[str]) -> bool:
    """Whether values that are within their group's ranges can still break the comparison."""
    assert isinstance(comparison, expressions.Operation)
    others = expressions.names(comparison) - known
    is_a_sum = any(name[0] == "#" and name != INDEX for name in others)
    return not is_a_sum and (len(others) > 1 or "<" not in comparison.sign)


def _with_decimals(decimals: int, steps: int) -> str:
    """
    >>> _with_decimals(2, -5), _with_decimals(1, 120)
    ('-0.05', '12.0')
    """
    whole, rest = divmod(abs(steps), 10**decimals)
    return f"{'-' * (steps < 0)}{whole}.{rest:0{decimals}}"
