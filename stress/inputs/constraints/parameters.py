"""Build the layout from a function's parameters.

Numbers and lengths come first, then strings, and then lists, so that any bound can name them.
"""

import re
from collections.abc import Iterator

from stress.inputs.constraints import layout, parsing, properties
from stress.inputs.constraints.description import (
    Argument,
    Description,
    Field,
    InputLine,
    Node,
    Position,
    Repeat,
    Rule,
)
from stress.inputs.constraints.expressions import combine
from stress.inputs.constraints.pasted import Statement
from stress.model.message import Message
from stress.model.signature import Base, Parameter, Signature, ValueType, at_depth

_BOOLEANS = "false", "true"
_DECIMALS = 2  # For a real parameter, unless the constraints say otherwise.
_WORD = r"\w+(?:\{[^{}]*\})?"
_LENGTH = rf"(?:abs|len) ?\( ?({_WORD}) ?\)"
_SHAPE = re.compile(r"\s*(?:(?P<ragged>ragged\s*$)|(?P<row>\[(?!\w[-~]\w))|(?P<words>words\b))")
_CHOICES = re.compile(r'[|"]')
_ANOTHER_TYPE = Message("its type does not allow that")
_NUMBERS = re.compile(r"(?:[-0-9\s|,]|true|false)*")


class Parameters:
    """Builds the layout. It removes from `statements` those that only give a row's form."""

    def __init__(self, signature: Signature, statements: list[Statement], where: str) -> None:
        self._signature, self._statements, self._where = signature, statements, where
        self._names = [each.name for each in signature.parameters]
        self.rules: list[Rule] = []
        self._sizes: list[Field] = []
        self._aliases: dict[str, str] = {}
        self._counts: dict[str, str] = {}
        self._equal = list(self._equations())
        self._arguments = list(map(self._argument, signature.parameters))

    def description(self, text: str) -> Description:
        for each in self._statements:
            if each.is_of_the_layout:
                what = Message("expected a bound or a property; the parameters are the layout")
                raise each.place.error(what)
        numbers = (each.node for each in self._arguments if each.is_a_number)
        sizes = (
            InputLine(((field,),), field.place) for field in [*self._named_lengths(), *self._sizes]
        )
        others = (each for each in self._arguments if not each.is_a_number)
        nodes = *numbers, *sizes, *(e.node for e in sorted(others, key=lambda e: e.depth > 0))
        description = Description(self._where, f"{text}\n{self._signature!r}", nodes, [])
        description.fields = [field for line in description.lines for field in line.fields]
        description.arguments, description.aliases = self._arguments, self._aliases
        return description

    def require_their_types(self) -> None:
        """Raise an error if a parameter's letters or choices do not fit its type.

        Call it after the properties have been applied.
        """
        for each in self._arguments:
            for field in each.leaf.fields:
                are_booleans = {*field.choices} <= {*_BOOLEANS}
                is_a_text = field.letters or not (field.are_numbers or are_booleans)
                if each.is_a_word and not field.letters:
                    what = Message("say which letters it has, as in `{name}: a-z`", name=each.name)
                    raise field.place.error(what)
                if is_a_text and not each.is_a_text:
                    raise field.place.error(_ANOTHER_TYPE)

    def _equations(self) -> Iterator[tuple[str, str, Position]]:
        """Yield each length that equals a name or another length, as in `n == nums.length`."""

        def name_of(side: str) -> str:
            if length := re.fullmatch(_LENGTH, side):
                return f"|{at_depth(*parsing.depth_of(length[1], self._names))}|"
            return side if side.isidentifier() and side != "i" else ""

        for each in (each for each in self._statements if each.is_a_comparison):
            for chain in re.split(r"[<>!]=?| and |, ", each.place.text):
                sides = sorted(filter(None, map(name_of, map(str.strip, chain.split("=")))))
                yield from ((sides[0], e, each.place) for e in sides[1:] if e[0] == "|")

    def _named_lengths(self) -> Iterator[Field]:
        """A field for each new name that equals a length, like `n` in `n == nums.length`."""
        taken = {field.name for each in self._arguments for field in each.leaf.fields}
        for name, length, place in self._equal:
            if name[0] != "|" and name not in {*taken, *self._names, *self._aliases}:
                self._aliases[name] = length
                yield Field(name, place)

    def _count(self, length: str) -> str:
        """The name of the count for a length.

        Lists of equal length share one count, so their values can be compared, and a table can be
        square.
        """
        earlier = {field.name for field in self._sizes}
        pairs = [(a, b) for one, other, _ in self._equal for a, b in [(one, other), (other, one)]]
        equal = [a for a, b in pairs if b == length and (a[0] != "|" or a in earlier)]
        return self._counts.setdefault(
            length, self._counts.get(equal[0], equal[0]) if equal else length
        )

    def _argument(self, parameter: Parameter) -> Argument:
        name, call = parameter.name, str(self._signature)
        place = Position(self._where, call, re.sub("[(,)]", " ", call).rindex(f" {name} ") + 1)
        shape, given_line = self._shape(name)
        base, depth = parameter.kind or self._kind(name, shape, given_line)
        self._read_properties_of_rows(name, depth - (base is Base.CHARACTER), given_line)
        if (shape == "row" and not depth) or (shape == "words" and base is not Base.STRING):
            raise place.error(_ANOTHER_TYPE)
        is_a_text, is_ragged = base in (Base.STRING, Base.CHARACTER), shape == "ragged"
        has_choices = any(map(_CHOICES.search, self._said_of(name)))
        is_a_word = is_a_text and not (has_choices or given_line)
        is_a_row = shape == "row" if given_line else not (is_a_word and base is Base.STRING)
        rows = depth - bool(depth and is_a_row)  # How many levels of its lists become repeats.
        levels = range(rows if given_line or is_a_word else depth)
        lengths = [Field(f"|{at_depth(name, at)}|", place) for at in levels]
        counts = []
        for at, field in enumerate(lengths):
            counts.append(field.name if at and is_ragged else self._count(field.name))
            self._sizes += [] if at and is_ragged else [field]
        if given_line:
            leaf = given_line
        elif is_a_word:
            leaf = self._word(name, ValueType(base, depth), rows, place, is_ragged)
        else:
            field = Field(name, place, counts[-1] if depth else None)
            field.choices = _BOOLEANS if base is Base.BOOLEAN and not has_choices else ()
            field.decimals = _DECIMALS if base is Base.REAL and not has_choices else 0
            leaf = InputLine(((field,),), place)
        node: Node = leaf
        for at in reversed(range(rows)):
            inner = (InputLine(((each,),), place) for each in lengths[at + 1 :][:1] if is_ragged)
            node = Repeat(counts[at], (*inner, node), place)
        return Argument(name, node, leaf, depth, is_a_text, rows < depth, is_a_word)

    def _word(
        self, name: str, kind: ValueType, rows: int, place: Position, is_ragged: bool
    ) -> InputLine:
        """The line for a string or a list of characters. Both are made as a word."""
        field = Field(at_depth(name, rows), place)
        length = f"|{field.name}|"
        if kind == ValueType(Base.CHARACTER):
            self.rules.append(Rule(combine("=", length, 1), place))
        elif kind.base is Base.CHARACTER and rows and not is_ragged:
            self._sizes.append(Field(width := f"|{name}[0]|", place))
            self._aliases[width] = length
            self.rules.append(Rule(combine("=", length, width), place))
        return InputLine(((field,),), place)

    def _shape(self, name: str) -> tuple[str, InputLine | None]:
        """Read `x: ragged`, `x: [u, v]` or `x: words "I" n | "D"`.

        Return "ragged", "row", "words" or "", and for a row or words the line that was given.
        """
        for statement in self._about(name):
            if found := _SHAPE.match(said := statement.properties or ""):
                self._statements.remove(statement)
                if found["ragged"]:
                    return "ragged", None
                start = len(statement.place.text) - len(said) + found.end()
                text = re.sub(r"[][]", " ", statement.place.text)
                line = layout.Layout().line(statement.place._replace(text=text, column=start))
                # Drop a statement that only repeats the row's length.
                row = rf"abs\({re.escape(name)}_{{\w}}\) ?= ?{len(line.forms[0])}"
                self._statements[:] = [
                    e for e in self._statements if not re.fullmatch(row, e.place.text)
                ]
                return found.lastgroup or "", line
        return "", None

    def _read_properties_of_rows(self, name: str, depth: int, given_line: InputLine | None) -> None:
        """Rewrite `points: distinct` as `x y: distinct`, since it is about whole rows."""
        for each in self._about(name) if depth > 1 else ():
            subject, said = each.place.text.partition(":")[0], each.properties or ""
            if subject.strip() == name and properties.is_of_a_group(said):
                if not given_line:
                    raise each.place.error(
                        Message(
                            "if this is of whole rows, add `{name}: [x, y]`; if it holds within "
                            "each, write {name}[i]",
                            name=name,
                        )
                    )
                text = f"{' '.join(field.name for field in given_line.fields)}:{said}"
                self._statements[self._statements.index(each)] = each._replace(
                    place=each.place._replace(text=text)
                )

    def _about(self, name: str) -> list[Statement]:
        """The statements that give this name a property."""

        def subjects(statement: Statement) -> Iterator[str]:
            words = re.findall(_WORD, statement.place.text.partition(":")[0])
            return (parsing.depth_of(word, [name, *self._names])[0] for word in words)

        return [e for e in self._statements if e.properties is not None and name in subjects(e)]

    def _said_of(self, name: str) -> list[str]:
        """The texts that list this name's letters or choices."""
        said = (each.properties or "" for each in self._about(name))
        return [re.sub("`.`", "x", each) for each in said if properties.gives_values(each)]

    def _kind(self, name: str, shape: str, given_line: InputLine | None) -> ValueType:
        """Infer a parameter's type from the constraints, if no file and no sample gives it."""
        text = " ".join(each.place.text for each in self._statements if each.is_a_comparison)

        def deepest(pattern: str) -> int:
            found = (parsing.depth_of(word, self._names) for word in re.findall(pattern, text))
            return max((depth for word, depth in found if word == name), default=-1)

        lengths = deepest(_LENGTH) + 1
        names = [field.name for field in given_line.fields] if given_line else [name]
        said = [each for word in names for each in self._said_of(word)]
        is_a_text = not all(_CHOICES.search(e) and _NUMBERS.fullmatch(e) for e in said)
        base = Base.STRING if is_a_text or shape == "words" else Base.LONG
        if given_line:
            return ValueType(base, lengths + (shape == "row"))
        if is_a_text and not any(map(_CHOICES.search, said)):  # The last length is a string's.
            return ValueType(base, max(0, lengths - 1))
        return ValueType(base, max(lengths, deepest(_WORD)))
