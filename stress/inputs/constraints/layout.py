"""Read the lines of the layout: what stands on each, and which of them repeat."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from lark import Token, Tree

from stress.inputs.constraints import expressions, parsing, pasted
from stress.inputs.constraints.description import (
    COUNTERS,
    INDEX,
    Field,
    InputLine,
    Item,
    Node,
    Position,
    Repeat,
    Rule,
)
from stress.inputs.constraints.expressions import Expression, combine
from stress.inputs.constraints.parsing import Arithmetic, Parsed, parsed, split_subscript
from stress.inputs.constraints.pasted import Statement
from stress.model.message import Message

_DOTS = "…"
_UNITS = "lines", "tests"
_DEEPEST = 6  # Repeats within repeats.


class _Unread(NamedTuple):
    """The part of a statement that is still to be read."""

    statement: Statement
    start: int = 0  # Its first column.

    @property
    def place(self) -> Position:
        return self.statement.place.at(self.start)


class _Entry(NamedTuple):
    """One thing on a line, as it was written: `N`, `"push"`, `A[N]` or `A_1 … A_N`."""

    word: Token  # With dots, the word after them.
    length: Parsed | None = None  # What stands in square brackets.
    before_dots: str = ""


class Layout:
    """Reads the statements of the layout, and collects the fields that they declare."""

    def __init__(self) -> None:
        self.fields: list[Field] = []
        self._plain: list[Field] = []  # Those with no subscript.

    def nodes(self, statements: Sequence[Statement]) -> tuple[Node, ...]:
        plain = _with_forms(_without_first_rows(statements))
        return self._nodes([_Unread(each) for each in plain], depth=0)

    def _nodes(self, waiting: list[_Unread], depth: int) -> tuple[Node, ...]:
        nodes: list[Node] = []
        while waiting:
            unread = waiting.pop(0)
            place = unread.place
            if depth > _DEEPEST:
                raise place.error(Message("these lines are nested too deeply"))
            if place.text == _DOTS and waiting:
                last_row = waiting.pop(0).statement.place
                nodes.append(self._rows(unread.statement.first_row, last_row))
            elif length := pasted.header_length(place.text[unread.start :]):
                nodes += self._repeat(unread, unread.start + length, waiting, depth)
            else:
                nodes.append(self.line(place))
        return tuple(nodes)

    def _repeat(
        self, header: _Unread, end: int, waiting: list[_Unread], depth: int
    ) -> Iterator[Node]:
        """Read a header such as `N lines:`, which ends at column `end`, and the lines under it."""
        place = header.place
        up_to, tree, unit = parsed("header", place, header.start, end).children
        assert isinstance(tree, Tree)
        is_uncounted = bool(up_to)
        are_tests = not str(unit).startswith(("line", "times"))
        if are_tests and not is_uncounted:
            yield from self._line_for_a_new_count(tree, place)
        count = self._arithmetic(place).read_tree(tree)
        counter = None
        if is_uncounted:
            counter = self._hidden_counter(COUNTERS[are_tests], count, place)
            count = counter.name
        rest = _Unread(header.statement, end)
        body = self._nodes(_take_body(rest, waiting, are_tests, is_uncounted), depth + 1)
        if not body:
            raise place.at(end).error(Message("expected {what}", what=Message("a name")))
        mark = None
        if is_uncounted:
            mark = _mark(waiting[0].statement.place) if waiting else None
            ends_the_input = not waiting and depth == 0
            if mark is None and not ends_the_input:
                raise place.error(Message("a fixed line, such as 0 0, must follow to end these"))
        yield Repeat(count, body, place, are_tests, counter, mark)

    def _line_for_a_new_count(self, count: Parsed, place: Position) -> Iterator[InputLine]:
        """The line that holds T, if `T tests:` is the first to name it."""
        word = str(count.children[0])
        if count.data == "name" and not parsing.find_field(word, self._variables):
            field = self._field(parsing.field_name(word), place)
            self._plain.append(field)
            yield InputLine(((field,),), place)

    def _hidden_counter(self, name: str, most: Expression, place: Position) -> Field:
        """The field for the count of `up to 9 lines:`, which the input does not hold."""
        counter = self._field(name, place)
        counter.rules.append(Rule(combine("<=", 1, name), place))
        counter.rules.append(Rule(combine("<=", name, most), place))
        return counter

    def _rows(self, first: Position | None, last: Position) -> Repeat:
        """The repeat that `u_1 v_1`, dots and `u_M v_M` stand for. The first row is optional."""
        top = _first_word(first) if first else "x_1"
        start, count = self._span(top, _first_word(last), last, at=0)
        line = self.line(last, is_a_row=True)
        for field in line.fields:
            if isinstance(start, int) and field.count is None:
                field.first_index = start
        return Repeat(count, (line,), last)

    def line(self, place: Position, is_a_row: bool = False) -> InputLine:
        forms = parsed("forms", place, place.column).children
        return InputLine(tuple(tuple(self._items(form, place, is_a_row)) for form in forms), place)

    def _items(self, form: Parsed | Token, line: Position, is_a_row: bool) -> Iterator[Item]:
        """The fields and fixed words of one form."""
        assert isinstance(form, Tree)
        entries = _join_dots(_entries(form))
        names: set[str] = set()
        for entry in entries:
            if entry.word.type != "NAME" and not entry.before_dots:
                yield entry.word.strip('"')
                continue
            place = line.at(entry.word.start_pos or 0)
            field = self._declare(entry, place, is_a_row)
            if field.name in _UNITS and names and entry is not entries[-1]:
                raise place.error(Message("put a colon after this, as in `N lines: x y`"))
            if field.name in names:
                raise place.error(Message("{name} has a value here already", name=field.name))
            names.add(field.name)
            yield field

    def _declare(self, entry: _Entry, place: Position, is_a_row: bool) -> Field:
        """Make the field for a name, or for an array such as `A[N]` or `A_1 … A_N`."""
        word = entry.word
        name = split_subscript(word)[0] if is_a_row else parsing.field_name(word)
        start: Expression = 1
        count = None
        if entry.before_dots:
            name = split_subscript(entry.before_dots)[0]
            last = self._with_this_rows_length(word) if is_a_row else word
            start, count = self._span(entry.before_dots, last, place, at=-1)
        elif entry.length:
            count = self._arithmetic(place).read_tree(entry.length)
        if word != name and any(field.name == name for field in self._plain):
            name = f"{name}_i"  # Both t and t_i exist.
        field = self._field(name, place, count)
        if isinstance(start, int):
            field.first_index = start
        if word == name and count is None:
            self._plain.append(field)
        return field

    def _with_this_rows_length(self, word: str) -> str:
        """Turn the last row's `A_{N,L_N}` into `A_{N,L}`, which is true of every row."""
        found = re.fullmatch(r"\w+_\{ ?(\w+) ?,.*?(\w+)_\1\b.*", word)
        if not found or found[2] not in self._variables:
            return word
        return word.replace(f"{found[2]}_{found[1]}", found[2])

    def _span(
        self, first: str, last: str, place: Position, at: int
    ) -> tuple[Expression, Expression]:
        """The first index and the count of `A_1 … A_N`. `at` chooses among several subscripts."""
        _, first_subscript = split_subscript(first)
        _, last_subscript = split_subscript(last)
        if not (first_subscript and last_subscript):
            raise place.error(Message("after dots, a subscript must give the count, as in A_N"))
        start = self._subscripts(first_subscript, place)[at]
        end = self._subscripts(last_subscript, place)[at]
        return start, combine("-", end, combine("-", start, 1))

    def _subscripts(self, text: str, place: Position) -> list[Expression]:
        place = place._replace(text=text, column=0)
        return [self._arithmetic(place).read_tree(tree) for tree in parsing.subscripts(place)]

    def _field(self, name: str, place: Position, count: Expression | None = None) -> Field:
        self.fields.append(Field(name, place, count))
        return self.fields[-1]

    @property
    def _variables(self) -> dict[str, str]:
        return {each.name: each.name for each in self.fields}

    def _arithmetic(self, place: Position) -> Arithmetic:
        return Arithmetic(place, self._variables)


def _take_body(
    rest: _Unread, waiting: list[_Unread], are_tests: bool, is_uncounted: bool
) -> list[_Unread]:
    """Remove a repeat's body from `waiting`, and return it. `rest` follows the header's colon."""
    inline = [rest] if rest.place.text[rest.start :].strip() else []
    indent = rest.statement.indent
    block = list(takewhile(lambda each: each.statement.indent > indent, waiting))
    if not block and (are_tests or not inline):  # Nothing is indented, so all the rest repeats.
        block = list(waiting)
        if is_uncounted and block and _mark(block[-1].statement.place) is not None:
            block.pop()
    del waiting[: len(block)]
    return inline + block


def _entries(form: Parsed) -> list[_Entry]:
    entries = []
    for item in form.children:
        match item:
            case Tree(children=[Token() as word, Tree() as length]):
                entries.append(_Entry(word, length))
            case Tree(children=[Token() as word, *_]):
                entries.append(_Entry(word))
    return entries


def _join_dots(entries: list[_Entry]) -> list[_Entry]:
    """Make one entry of each run such as `A_1 A_2 … A_N`."""
    runs: list[list[_Entry]] = [[]]
    base = ""
    for entry in entries:
        if entry.word != _DOTS and split_subscript(entry.word)[0] != base:
            base = split_subscript(entry.word)[0]
            runs.append([])
        runs[-1].append(entry)
    joined = []
    for run in runs:
        if any(entry.word == _DOTS for entry in run):
            joined.append(_Entry(run[-1].word, before_dots=str(run[0].word)))
        else:
            joined += run
    return joined


def _words(tree: Parsed) -> list[Token]:
    """The names on a line, from left to right."""
    firsts = (field.children[0] for field in tree.find_data("field"))
    words = (word for word in firsts if isinstance(word, Token))
    return sorted(words, key=lambda word: word.start_pos or 0)


def _first_word(row: Position) -> str:
    words = _words(parsed("forms", row))
    return words[0] if words else ""


def _mark(place: Position) -> str | None:
    """The line's text if it can be an end mark such as `0 0`, which has no field."""
    if pasted.header_length(place.text):
        return None
    forms = parsed("forms", place)
    if _words(forms) or len(forms.children) > 1:
        return None
    tokens = forms.scan_values(lambda value: isinstance(value, Token))
    return " ".join(token.strip('"') for token in tokens)


def _without_first_rows(statements: Sequence[Statement]) -> list[Statement]:
    """Drop the rows above a line of dots, since the row below it describes them all."""
    kept: list[Statement] = []
    for at, statement in enumerate(statements):
        if statement.place.text == _DOTS and kept and at + 1 < len(statements):
            bases = _subscripted_names(statements[at + 1])
            while bases and kept and _subscripted_names(kept[-1]) == bases:
                statement = statement._replace(first_row=kept.pop().place)
        kept.append(statement)
    return kept


def _subscripted_names(row: Statement) -> set[str]:
    """The row's names without their subscripts. "" stands for any name that has none."""
    if pasted.header_length(row.place.text):
        return set()
    words = _words(parsed("forms", row.place))
    return {base if subscript else "" for base, subscript in map(split_subscript, words)}


def _with_forms(statements: list[Statement]) -> list[Statement]:
    """Rewrite AtCoder's `⋮`, `query_Q` and the forms below it as `Q lines: form | form`.

    `case_T` and `test_T` likewise become `T tests:`.
    """
    for at, (dots, last) in enumerate(pairwise(statements)):
        above, below = statements[:at], statements[at + 2 :]
        if dots.place.text != _DOTS or not below:
            continue
        base, count = split_subscript(last.place.text)
        if base.lower() == "query":
            forms = " | ".join(each.place.text for each in below)
            return [*above, last.with_text(f"{count} lines: {forms}")]
        if base.lower() in ("case", "test"):
            return [*above, last.with_text(f"{count} tests:"), *below]
    return statements


def set_scopes(nodes: Sequence[Node]) -> None:
    """Set each field's `visible` and `counts`, and check that every count is known in time."""
    _Scope(frozenset(), ()).visit(nodes)


class _Scope:
    """What is known while the lines of one repeat, or of the whole input, are read."""

    def __init__(self, outer: frozenset[str], counts: tuple[Expression, ...]) -> None:
        self._counts = counts  # Of each repeat around these lines.
        self._reserved = outer  # The names that must not get a value again.
        self._visible = outer | {INDEX} if counts else outer
        self._arrays: dict[str, Expression] = {}  # The count of each array so far.

    def visit(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            if isinstance(node, Repeat):
                self._visit_repeat(node)
            elif len(node.forms) == 1:
                self._visible = self._visit_form(node.forms[0])
            else:  # No name of a form is visible later, since another form may have been read.
                self._reserved |= self._visible
                for form in node.forms:
                    self._visit_form(form)

    def _visit_repeat(self, repeat: Repeat) -> None:
        known = self._visit_form([repeat.counter]) if repeat.counter else self._visible
        _require(repeat.times, known, repeat.place)
        _Scope(known, (*self._counts, repeat.times)).visit(repeat.body)

    def _visit_form(self, form: Sequence[Item]) -> frozenset[str]:
        """Visit each field of the form, and return the names that are known after it."""
        known = self._visible
        for field in form:
            if not isinstance(field, Field):
                continue
            may_be_read_again = field.count is None and field.variable not in self._reserved
            if field.variable in known and not may_be_read_again:
                raise field.place.error(Message("{name} has a value here already", name=field.name))
            if field.count is None:
                self._visit_value(field, known)
                known |= {field.variable}
            else:
                self._visit_array(field, field.count, known)
        return known

    def _visit_value(self, field: Field, known: frozenset[str]) -> None:
        for name, count in list(self._arrays.items()):
            if field.variable in expressions.names(count):
                del self._arrays[name]  # Its count is read again, so a later array may be longer.
        field.visible = known
        field.counts = self._counts

    def _visit_array(self, field: Field, count: Expression, known: frozenset[str]) -> None:
        _require(count, known, field.place)
        as_long = {name for name, other in self._arrays.items() if other == count}
        field.visible = known | as_long | {INDEX}
        field.counts = (*self._counts, count)
        self._arrays[field.variable] = count


def _require(count: Expression, known: frozenset[str], place: Position) -> None:
    """Raise an error unless every name in the count is known."""
    if unknown := expressions.names(count) - known:
        name = min(unknown).lstrip("#")
        raise place.error(Message("{name} is not one number here, so it is no count", name=name))
