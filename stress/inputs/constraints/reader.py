"""Check an input against its description, as a validator does."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import floor
from typing import Any

from stress.inputs.constraints import arguments
from stress.inputs.constraints.description import (
    INDEX,
    OF_A_GRAPH,
    Breach,
    Description,
    Field,
    Group,
    InputLine,
    Item,
    Node,
    Position,
    Property,
    Repeat,
)
from stress.inputs.constraints.expressions import (
    MOST_DIGITS,
    Expression,
    Number,
    for_each,
    function,
)
from stress.inputs.constraints.mending import Components
from stress.model.message import Counted, Message
from stress.model.words import brief

_INTEGER = re.compile(rf"-?[0-9]{{1,{MOST_DIGITS}}}")
_INTEGERS = re.compile(rf"(?:{_INTEGER.pattern} )*+")
_MANY = 20  # Fewer lines are read one by one.


Seen = dict[Field, list[Any]]  # The numbers or the words that each field had.


def breach(description: Description, text: str, seen: Seen | None = None) -> Breach | None:
    """The first way in which an input breaks the constraints, or None if it is valid.

    The values that were read are added to `seen`.
    """
    if not description.arguments:
        return in_the_layout(description, text, seen)
    try:
        lines, numbers = arguments.arguments_to_lines(description, text)
    except Breach as error:
        return error
    found = in_the_layout(description, lines, seen)
    return found and replace(found, line=numbers[min(found.line, len(numbers)) - 1])


def in_the_layout(description: Description, text: str, seen: Seen | None = None) -> Breach | None:
    """Like `breach`, for plain lines. Trailing blanks and trailing blank lines are ignored."""
    reader = _Reader(description, text, seen)
    try:
        reader.read(description.nodes)
        if reader.at < reader.end:
            reader.at += 1
            raise Breach(Message("the layout has ended"), description.lines[-1].place)
    except Breach as error:
        return replace(error, line=reader.at)
    return None


class _Reader:
    def __init__(self, description: Description, text: str, seen: Seen | None) -> None:
        self._description, self._lines, self._seen = description, text.split("\n"), seen
        self.at, self.end = 0, text.rstrip().count("\n") + bool(text.strip())
        self._values: dict[str, Number] = {total.name: 0 for total in description.totals}
        self._arrays: dict[str, list[Number]] = {}
        self._tables: dict[Field, list[list[str]]] = {}
        self._checks = {
            field: [(function(rule.comparison), rule) for rule in field.rules]
            for field in description.fields
        }
        self._columns: dict[Field, list[Any]] = {}  # The values so far in the repeated line.

    def read(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if isinstance(node, InputLine):
                self._rows(node, [None])
            elif node.line:
                if node.counter or not self._rows_at_once(node.line, self._count(node.times)):
                    self._rows(node.line, self._turns(node))
            else:
                for _ in self._turns(node):
                    self.read(node.body)

    def _count(self, count: Expression) -> int:
        return max(0, floor(function(count)(self._values)))

    def _rows_at_once(self, line: InputLine, count: int) -> bool:
        """Read many lines of integers quickly. If not all are valid, read none and return False."""
        lines = self._lines[self.at : self.at + count]
        has_an_array = any(field.count is not None for field in line.fields)
        if count < _MANY or len(lines) < count or has_an_array or line.is_ambiguous:
            return False
        text, columns, matched = "\n".join(lines), dict[Field, list[Any]](), 0
        for form in line.forms:
            words = (re.escape(e) if isinstance(e, str) else f"({_INTEGER.pattern})" for e in form)
            found = re.findall(f"(?m)^(){' '.join(words)}() *$", text)
            fields = [field for field in form if isinstance(field, Field)]
            read = {f: [int(row[at]) for row in found] for at, f in enumerate(fields, 1)}
            index = {} if line.forms[1:] else {INDEX: range(1, count + 1)}
            if not self._are_valid(read, index):
                return False
            columns, matched = columns | read, matched + len(found)
        if matched == count:
            self.at += count
            self._check_columns(line.fields, columns)
        return matched == count

    def _are_valid(
        self, columns: dict[Field, list[int]], more: Mapping[str, Sequence[Number]]
    ) -> bool:
        """Whether all the fields are plain integers, and their values meet all their rules."""
        named = {**more, **{field.variable: column for field, column in columns.items()}}
        for field in columns:
            is_plain = not (field.letters or field.choices or field.totals or field.restarts)
            if not is_plain or INDEX in field.needs - named.keys():
                return False
            if not all(all(for_each(rule.comparison, named, self._values)) for rule in field.rules):
                return False
        return True

    def _turns(self, repeat: Repeat) -> Iterator[None]:
        outer, done = self._values.get(INDEX, 0), 0
        total = 0 if repeat.counter else self._count(repeat.times)
        while self._goes_on(repeat.mark) if repeat.counter else done < total:
            self._values[INDEX] = done = done + 1
            yield None
        self._values[INDEX] = outer
        if repeat.counter:
            self._check(repeat.counter, done)

    def _goes_on(self, mark: str | None) -> bool:
        """Whether there is a next line, and it is not the end mark."""
        return self.at < self.end and self._lines[self.at].split() != (mark or "\0").split()

    def _rows(self, line: InputLine, turns: Iterable[None]) -> None:
        single = [field for field in line.fields if field.count is None]
        self._columns = {field: [] for field in single}
        for _ in turns:
            self.at += 1
            if self.at > len(self._lines):
                raise Breach(Message("the input has ended"), line.place)
            text = self._lines[self.at - 1]
            words = text.split()
            self._line(self._form(line, words), words, text, line.place)
        self._check_columns(single, self._columns)

    def _form(self, line: InputLine, words: list[str]) -> Sequence[Item]:
        for form in sorted(line.forms, key=_fields_in) if line.forms[1:] else ():
            has_an_array = any(isinstance(item, Field) and item.count is not None for item in form)
            flat = [w for item in form for w in (item.split() if isinstance(item, str) else [None])]
            is_as_long = has_an_array or len(flat) == len(words)
            if is_as_long and all(a in (None, b) for a, b in zip(flat, words, strict=False)):
                return form
        if line.forms[1:]:
            raise Breach(Message("it is none of these"), line.place)
        return line.forms[0]

    def _line(self, form: Sequence[Item], words: list[str], text: str, place: Position) -> None:
        at = 0
        for item in form:
            if isinstance(item, str):
                if words[at : (at := at + len(item.split()))] != item.split():
                    raise Breach(Message("expected {what}", what=item), place)
            elif item.count is not None:
                length = self._count(item.count)
                if len(cells := words[at : (at := at + length)]) < length:
                    raise Breach(_too_few(item, len(cells), length), item.place)
                self._array(item, cells)
            elif " " in item.letters:  # It takes the rest of the line.
                rest = "".join(text.split(None, at)[at:]).rstrip()
                self._columns[item].append(self._value(item, rest))
                at = len(words)
            elif at < len(words) or item.letters:
                self._columns[item].append(self._value(item, words[at] if words[at:] else ""))
                at += 1
            else:
                raise Breach(Message("{name} is missing", name=item.name), item.place)
        if at < len(words):
            what = Message("{word} is more than the layout has", word=brief(words[at]))
            raise Breach(what, place)

    def _table_row(self, field: Field, words: list[str]) -> list[str]:
        """Check a row's symmetry and diagonal, and return the cells that the bounds apply to."""
        at = int(self._values[INDEX]) - 1
        above = self._tables[field] = [*(self._tables[field] if at else ()), words]
        is_mirrored = not field.is_symmetric or words[:at] == [row[at] for row in above[:at]]
        if not is_mirrored or (field.diagonal is not None and words[at] != str(field.diagonal)):
            raise Breach(Message("the values up to here are not as stated"), field.place)
        return words if field.diagonal is None else words[:at] + words[at + 1 :]

    def _array(self, field: Field, words: list[str]) -> None:
        words = self._table_row(field, words) if field.is_a_table else words
        beside = {name: self._arrays[name] for name in field.needs & self._arrays.keys()}
        are_integers = _INTEGERS.fullmatch(" ".join([*words, ""]))
        array: list[Any] = list(map(int, words)) if are_integers else []
        indexes = range(1, len(array) + 1)
        if not (array and self._are_valid({field: array}, {**beside, INDEX: indexes})):
            array = []
            outer = self._values.get(INDEX, 0)
            for index, word in enumerate(words):
                self._values[INDEX] = index + 1
                self._values |= {name: each[index] for name, each in beside.items()}
                array.append(self._value(field, word))
            self._values[INDEX] = outer
        if not field.letters:
            self._arrays[field.variable] = array
        self._check_columns([field], {field: array})

    def _value(self, field: Field, word: str) -> Number | str:
        if field.letters:
            if strange := word.strip(field.letters):
                what = Message("{name} has the letter {letter}", name=field.name, letter=strange[0])
                raise Breach(what, field.place)
            self._check(field, len(word))
            return word
        if field.choices and word not in field.choices:
            what = Message("{word} is no choice for {name}", word=brief(word), name=field.name)
            raise Breach(what, field.place)
        if field.choices and not field.are_numbers:
            return word
        if _INTEGER.fullmatch(word):
            return self._check(field, int(word))
        whole, _, rest = word.partition(".")
        if field.decimals and _INTEGER.fullmatch(whole + rest) and len(rest) <= field.decimals:
            return self._check(field, Fraction(int(whole + rest), 10 ** len(rest)))
        what = Message("{word} is no number for {name}", word=brief(word), name=field.name)
        raise Breach(what, field.place)

    def _check(self, field: Field, value: Number) -> Number:
        values = self._values
        values[field.variable] = value
        for holds, rule in self._checks[field]:
            if not holds(values):
                what = Message("{name} is {value}", name=field.variable, value=brief(str(value)))
                raise Breach(what, rule.place)
        for total in field.totals:
            values[total.name] += function(total.term)(values)
        values |= {total.name: 0 for total in field.restarts}
        return value

    def _check_columns(self, fields: list[Field], columns: dict[Field, list[Any]]) -> None:
        """Check what holds of whole columns: counts of letters, and properties of groups."""
        for field in (field for field in fields if columns[field]):
            if self._seen is not None:
                self._seen.setdefault(field, []).extend(columns[field])
            for letter, times, is_exact in field.quotas:
                more = (found := "".join(columns[field]).count(letter)) - self._count(times)
                if more < 0 or (more and is_exact):
                    what = Message("it has {count} of {letter}", count=found, letter=letter)
                    raise Breach(what, field.place)
        for group in self._description.groups_of(fields):
            rows = list(zip(*(columns[field] for field in group.fields), strict=True))
            for wanted in sorted(group.properties):
                if not self._has(wanted, rows, group):
                    raise Breach(Message("the values up to here are not as stated"), group.place)

    def _has(self, wanted: Property, rows: list[Any], group: Group) -> bool:
        if wanted is Property.DISTINCT:
            return len(set(rows)) == len(rows)
        if wanted in (Property.SORTED, Property.REVERSED):
            assert group.sorted_by
            at = group.fields.index(group.sorted_by)
            keys = [row[at] for row in rows][:: 1 if wanted is Property.SORTED else -1]
            return all(one <= other for one, other in pairwise(keys))
        low, high = (floor(function(end)(self._values)) for end in group.ends[0])
        if wanted not in OF_A_GRAPH or wanted is Property.TREE:
            return high - low + 1 == len(rows) + (wanted is Property.TREE)
        if wanted is Property.SIMPLE:
            return len({(u, v) if u < v else (v, u) for u, v in rows if u != v}) == len(rows)
        if wanted is Property.ACYCLIC:
            return _is_acyclic(rows)
        if high - low > len(rows):
            return False
        parts = Components(high - low + 1)
        for u, v in rows:
            parts.join(u - low, v - low)
        return parts.count <= 1


def _fields_in(form: Sequence[Item]) -> int:
    return sum(isinstance(item, Field) for item in form)


def _is_acyclic(edges: list[tuple[int, int]]) -> bool:
    sorter = TopologicalSorter[int]()
    for u, v in edges:
        sorter.add(v, u)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def _too_few(field: Field, count: int, wanted: int) -> Message:
    return Counted(
        "{name} has {count} value, and not {wanted}",
        "{name} has {count} values, and not {wanted}",
        name=field.name,
        count=count,
        wanted=wanted,
    )
