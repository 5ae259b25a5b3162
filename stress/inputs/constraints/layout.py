"""Read the lines of the layout: what stands on each, and which of them repeat."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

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
from stress.inputs.constraints.parsing import Arithmetic, Parsed, parsed, split
from stress.inputs.constraints.pasted import Statement
from stress.model.message import Message

_DOTS = "…"
_UNITS = "lines", "tests"
_DEEPEST = 6  # Repeats within repeats.


class Layout:
    def __init__(self) -> None:
        self.fields: list[Field] = []
        self._plain: list[Field] = []  # Those with no subscript.

    def nodes(self, statements: Sequence[Statement]) -> tuple[Node, ...]:
        return self._nodes([(each, 0) for each in _without_first_rows(statements)], depth=0)

    def _nodes(self, waiting: list[tuple[Statement, int]], depth: int) -> tuple[Node, ...]:
        """Read statements into nodes. Each comes with the column where its unread part starts."""
        nodes: list[Node] = []
        while waiting:
            statement, start = waiting.pop(0)
            place = statement.place.at(start)
            if depth > _DEEPEST:
                raise place.error(Message("these lines are nested too deeply"))
            if place.text == _DOTS and waiting:
                nodes.append(self._rows(statement.first_row, waiting.pop(0)[0].place))
            elif length := pasted.header_length(place.text[start:]):
                nodes += self._repeat(statement, start, start + length, waiting, depth)
            else:
                nodes.append(self.line(place))
        return tuple(nodes)

    def _repeat(
        self,
        statement: Statement,
        start: int,
        end: int,
        waiting: list[tuple[Statement, int]],
        depth: int,
    ) -> Iterator[Node]:
        place = statement.place.at(start)
        is_uncounted, tree, unit = parsed("header", place, start, end).children
        assert isinstance(tree, Tree)
        are_tests = not str(unit).startswith(("line", "times"))
        if are_tests and not is_uncounted and tree.data == "name":
            word = str(tree.children[0])
            if not parsing.known(word, self._variables):
                self._plain.append(self._field(parsing.field_name(word), place))
                yield InputLine(((self._plain[-1],),), place)
        count, counter = self._arithmetic(place).read_tree(tree), None
        if is_uncounted:
            counter = self._field(COUNTERS[are_tests], place)
            ends = combine("<=", 1, counter.name), combine("<=", counter.name, count)
            counter.rules, count = [Rule(each, place) for each in ends], counter.name
        inline = [(statement, end)] if place.text[end:].strip() else []
        block = list(takewhile(lambda each: each[0].indent > statement.indent, waiting))
        if not block and (are_tests or not inline):
            has_a_mark = is_uncounted and waiting and _mark(waiting[-1][0].place) is not None
            block = waiting[: -1 if has_a_mark else None]
        del waiting[: len(block)]
        if not (body := self._nodes(inline + block, depth + 1)):
            raise place.at(end).error(Message("expected {what}", what=Message("a name")))
        mark = _mark(waiting[0][0].place) if is_uncounted and waiting else None
        if is_uncounted and mark is None and (waiting or depth):
            raise place.error(Message("a fixed line, such as 0 0, must follow to end these"))
        yield Repeat(count, body, place, are_tests, counter, mark)

    def _rows(self, first: Position | None, last: Position) -> Repeat:
        """The repeat that `u_1 v_1`, dots and `u_M v_M` stand for. The first row is optional."""
        words = [_words(parsed("forms", each))[:1] for each in (first or last, last)]
        top, bottom = map("".join, words)
        start, count = self._span(top if first else "x_1", bottom, last, at=0)
        line = self.line(last, is_a_row=True)
        for field in line.fields:
            if isinstance(start, int) and field.count is None:
                field.first_index = start
        return Repeat(count, (line,), last)

    def line(self, place: Position, is_a_row: bool = False) -> InputLine:
        forms = parsed("forms", place, place.column).children
        return InputLine(tuple(tuple(self._items(form, place, is_a_row)) for form in forms), place)

    def _items(self, form: Parsed | Token, line: Position, is_a_row: bool) -> Iterator[Item]:
        """The fields and fixed words of one form. `A_1 … A_N` becomes one array."""
        assert isinstance(form, Tree)
        items = [item.children for item in form.children if isinstance(item, Tree)]
        has_dots = any(item[0] == _DOTS for item in items)
        base, names = "", set[str]()

        def base_of(item: list[Parsed | Token]) -> object:
            nonlocal base
            base = base if item[0] == _DOTS else split(str(item[0]))[0]
            return base if has_dots else id(item)

        for _, alike in groupby(items, base_of):
            run = list(alike)
            for word, *count in run if all(item[0] != _DOTS for item in run) else [run[-1]]:
                assert isinstance(word, Token)
                place, length = line.at(word.start_pos or 0), None
                start: Expression = 1
                name = split(word)[0] if is_a_row else parsing.field_name(word)
                if any(item[0] == _DOTS for item in run):
                    name, (start, length) = base, self._span(str(run[0][0]), word, place, at=-1)
                elif word.type != "NAME":
                    yield word.strip('"')
                    continue
                elif isinstance(count[0], Tree):
                    length = self._arithmetic(place).read_tree(count[0])
                if word != name and any(f.name == name for f in self._plain):
                    name = f"{name}_i"  # Both t and t_i exist.
                if name in _UNITS and names and items[-1][0] is not word:
                    raise place.error(Message("put a colon after this, as in `N lines: x y`"))
                if name in names:
                    raise place.error(Message("{name} has a value here already", name=name))
                names.add(name)
                yield (field := self._field(name, place, length))
                field.first_index = start if isinstance(start, int) else 1
                self._plain += [field] * (word == name and length is None)

    def _span(
        self, first: str, last: str, place: Position, at: int
    ) -> tuple[Expression, Expression]:
        """The first index and the count of `A_1 … A_N`. `at` chooses among several subscripts."""
        if not (split(first)[1] and split(last)[1]):
            raise place.error(Message("after dots, a subscript must give the count, as in A_N"))
        start, end = (self._subscripts(split(word)[1], place)[at] for word in (first, last))
        return start, combine("-", end, combine("-", start, 1))

    def _subscripts(self, text: str, place: Position) -> list[Expression]:
        place = place._replace(text=text, column=0)
        trees = parsed("subscript", place).children
        return [self._arithmetic(place).read_tree(tree) for tree in trees if isinstance(tree, Tree)]

    def _field(self, name: str, place: Position, count: Expression | None = None) -> Field:
        self.fields.append(Field(name, place, count))
        return self.fields[-1]

    @property
    def _variables(self) -> dict[str, str]:
        return {each.name: each.name for each in self.fields}

    def _arithmetic(self, place: Position) -> Arithmetic:
        return Arithmetic(place, self._variables)


def _words(tree: Parsed) -> list[Token]:
    fields = (each.children[0] for each in tree.find_data("field"))
    return sorted((w for w in fields if isinstance(w, Token)), key=lambda w: w.start_pos or 0)


def _mark(place: Position) -> str | None:
    """The line's text if it can be an end mark such as `0 0`, which has no field."""
    if pasted.header_length(place.text) or _words(tree := parsed("forms", place)):
        return None
    tokens = tree.scan_values(lambda value: isinstance(value, Token))
    return " ".join(token.strip('"') for token in tokens) if len(tree.children) == 1 else None


def _without_first_rows(statements: Sequence[Statement]) -> list[Statement]:
    """Drop the rows above a line of dots, since the row below it describes them all."""

    def bases(statement: Statement) -> set[str]:
        text = statement.place.text
        words = [] if pasted.header_length(text) else _words(parsed("forms", statement.place))
        return {base if subscript else "" for base, subscript in map(split, words)}

    kept: list[Statement] = []
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        while statement.place.text == _DOTS and following and kept:
            if not bases(following) or bases(kept[-1]) != bases(following):
                break
            statement = statement._replace(first_row=kept.pop().place)
        kept.append(statement)
    return _with_forms(kept)


def _with_forms(statements: list[Statement]) -> list[Statement]:
    """Rewrite AtCoder's `⋮`, `query_Q` and the forms below it as `Q lines: form | form`.

    `case_T` and `test_T` likewise become `T tests:`.
    """
    for at, (dots, last) in enumerate(pairwise(statements)):
        base, count = split(last.place.text)
        forms = [each.place.text for each in statements[at + 2 :]]
        if dots.place.text == _DOTS and forms and base.lower() in ("query", "case", "test"):
            is_a_query = base.lower() == "query"
            text = f"{count} lines: {' | '.join(forms)}" if is_a_query else f"{count} tests:"
            header = last._replace(place=last.place._replace(text=text))
            return [*statements[:at], header, *([] if is_a_query else statements[at + 2 :])]
    return statements


def scope(nodes: Sequence[Node], visible: frozenset[str], counts: tuple[Expression, ...]) -> None:
    """Set each field's `visible` and `counts`, and check that every count is known in time."""
    arrays: dict[str, Expression] = {}
    outer, visible = visible, visible | ({INDEX} if counts else set())

    def reach(field: Field, known: frozenset[str]) -> frozenset[str]:
        if field.variable in known and (field.variable in outer or field.count is not None):
            raise field.place.error(Message("{name} has a value here already", name=field.name))
        if field.count is None:
            for name, count in list(arrays.items()):
                if field.variable in expressions.names(count):
                    del arrays[name]  # Its count is read again, so a later array may be longer.
            field.visible, field.counts = known, counts
            return known | {field.variable}
        _require(field.count, known, field.place)
        beside = {name for name, count in arrays.items() if count == field.count}
        field.visible, field.counts = known | beside | {INDEX}, (*counts, field.count)
        arrays[field.variable] = field.count
        return known

    for node in nodes:
        if isinstance(node, Repeat):
            known = reach(node.counter, visible) if node.counter else visible
            _require(node.times, known, node.place)
            scope(node.body, known, (*counts, node.times))
            continue
        outer |= visible if node.forms[1:] else set()
        for form in node.forms:
            known = visible
            for item in form:
                known = reach(item, known) if isinstance(item, Field) else known
            visible = known if len(node.forms) == 1 else visible


def _require(count: Expression, known: frozenset[str], place: Position) -> None:
    """Raise an error unless every name in the count is known."""
    if unknown := expressions.names(count) - known:
        name = min(unknown).lstrip("#")
        raise place.error(Message("{name} is not one number here, so it is no count", name=name))
