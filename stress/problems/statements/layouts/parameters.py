"""Guess the form of a function's parameters, from its examples and its statement.

The signature is the layout. What is left is which lists are rows such as `edges: [u, v]`, which
are ragged, and which of the statement's words stand for each name.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from stress.inputs.constraints import parsing
from stress.inputs.phrases import marking
from stress.model import values
from stress.model.signature import Base, Signature, ValueType, at_depth
from stress.problems.statements.layouts import korean_parameters as korean
from stress.problems.statements.layouts.guess import Guess
from stress.problems.statements.layouts.parameter_names import Shape, any_of, renamed, with_names
from stress.problems.statements.page import Page
from stress.problems.statements.sentences import Section, Sentence

Shapes = Mapping[str, Shape]
Examples = Mapping[str, list[Any]]  # Each parameter's value in each sample.

_MOST_SENTENCES = 200  # Any later ones stay as they are.
_LONGEST_SENTENCE = 500
_MOST_COLUMNS = 8
_NAME = r"[A-Za-z]\w*(?:\{[^{}]*\})?"
_ROW = re.compile(r"(?<![A-Za-z0-9_\]])\[([^][,]+(?:, ?[^][,]+)+)\]")
_SAYS_IT_IS_A_ROW = (
    r"(?:\d개의 정수 )?ROW(?:의? ?(?:형태|형식|꼴))?(?:의 길이가 \d인)?(?:의? (?:\d차원 )?정수 배열)?"
    r"(?:입니다|이며|으?로(?: 주어집니다| 이루어져 있습니다)?|이?라고? (?:했을|할) 때|(?=\W*$))"
)
_SAYS_NOTHING = re.compile(
    r"(\d+)(?:(?: ?=+|,|[은는]) ?\1)+ ?(?:입니다)?\W*|(?:\w+(?:\[i\])?(?:의 각 행)?(?:[은는를]| ?=+))?\W*",
    re.ASCII,
)
_ENGLISH_WORDINGS = {
    r"(\S+) ==? (\S+) or \1 ==? (\S+?)(?=\.?$)": r"\1 is \2 or \3",
    r"^(\S+) ==? (?=\S+ or \S+$)": r"\1 is ",
    r"^STRING\[i\](?= is )": r"Each character of \1",
}


def guesses(
    page: Page, said: tuple[Sentence, ...], samples: Sequence[str], signature: Signature
) -> Iterator[Guess]:
    plain = {each.name: _shape_of(each.name, each.kind) for each in signature.parameters}
    examples = _read_examples(samples, list(plain))
    # A solution may have renamed the statement's parameters.
    own_names = dict(zip(page.parameters, plain, strict=False))
    if set(own_names) == set(plain):
        own_names = {}
    is_short = [len(each.text) <= _LONGEST_SENTENCE for each in said[:_MOST_SENTENCES]]
    usual = [each for each, is_usual in zip(said, is_short, strict=False) if is_usual]
    others = tuple(each for each in said if each not in usual)
    bare = _without_marks(usual, own_names, plain)
    with_rows = {name: _as_a_row(each, bare, examples, plain) for name, each in plain.items()}
    for shapes in with_rows, plain:
        yield Guess(
            lines=tuple(_say_the_forms(shapes, examples)),
            sentences=(*_reword(bare, shapes), *others),
            words=tuple(_name_the_words(shapes)),
            equal_lengths=tuple(_find_equal_lengths(shapes, examples)),
            defaults=tuple(_find_defaults(shapes, examples)),
        )


def _shape_of(name: str, kind: ValueType | None) -> Shape:
    base, depth = kind or ValueType(Base.LONG)
    if base is Base.CHARACTER and depth == 1:  # The language takes it for a word.
        depth = 0
    return Shape(name, depth, base in (Base.STRING, Base.CHARACTER))


def _read_examples(samples: Sequence[str], names: list[str]) -> Examples:
    examples: dict[str, list[Any]] = {name: [] for name in names}
    for sample in samples:
        for name, line in zip(names, values.lines_of(sample), strict=False):
            examples[name].append(values.or_a_string(line))
    return examples


def _lengths(value: Any, level: int) -> list[int]:
    """The lengths of the lists or strings that are so many levels within a value."""
    if not isinstance(value, list | str):
        return []
    if level == 0:
        return [len(value)]
    return [length for each in value for length in _lengths(each, level - 1)]


def _only_length(examples: list[Any], level: int) -> int | None:
    """The length at this level, if it is the same in every example."""
    lengths = {length for each in examples for length in _lengths(each, level)}
    return lengths.pop() if len(lengths) == 1 else None


def _is_ragged(examples: list[Any]) -> bool:
    return any(len(set(_lengths(each, 1))) > 1 for each in examples)


def _without_marks(
    said: list[Sentence], own_names: Mapping[str, str], shapes: Shapes
) -> list[Sentence]:
    """The sentences with no dollar signs, and with backquotes only around what may be letters."""
    texts = [renamed(marking.unmarked(each.text), own_names) for each in said]
    compared = re.findall(r"[<≤=] (\w+)|(\w+)(?:,| [<≤=])", " ".join(texts).replace("`", ""))
    names = any_of(name for pair in compared for name in pair if name.isidentifier())
    no_letters = rf"`({names}|\[.+?\]|[^`]*[가-힣][^`]*)`|`([^`]+)`(?= ?(?:이[상하]|미만|[<≤]))"
    if not any(each.is_a_text for each in shapes.values()):
        no_letters = "`([^`]+)`()"
    return [
        each._replace(text=re.sub(no_letters, r"\1\2", text))
        for each, text in zip(said, texts, strict=True)
    ]


def _as_a_row(shape: Shape, said: list[Sentence], examples: Examples, shapes: Shapes) -> Shape:
    """The shape with a name for each column, if the statement tells the columns apart."""
    width = _only_length(examples[shape.name], shape.depth - 1) if shape.depth else None
    if not width or width > _MOST_COLUMNS:
        return shape
    numbered = [f"{shape.name}{at}" for at in range(width)]
    for sentence in said:
        for row in _ROW.finditer(sentence.text):
            owner = re.findall(any_of(shapes), sentence.text[: row.start()])[-1:]
            labels = [re.sub(r"\(.*\)", "", each).strip(" `") for each in row[1].split(",")]
            if owner == [shape.name] and len(set(labels)) == width and _are_new(labels, shapes):
                pairs = zip(labels, numbered, strict=True)
                columns = ((e, e if re.fullmatch(_NAME, e, re.ASCII) else n) for e, n in pairs)
                return replace(shape, columns=tuple(columns))
    last = re.escape(f"{at_depth(shape.name, shape.depth - 1)}[{width - 1}]")
    if any(re.search(last, each.text) for each in said if each.section is not Section.STORY):
        return replace(shape, columns=tuple(zip(numbered, numbered, strict=True)))
    return shape


def _are_new(labels: list[str], shapes: Shapes) -> bool:
    """Whether these can be the columns' names, and are not values or parameters."""
    return all(e[:1].isalpha() and parsing.field_name(e) not in shapes for e in labels)


def _say_the_forms(shapes: Shapes, examples: Examples) -> Iterator[str]:
    for name, shape in shapes.items():
        if shape.columns:
            yield f"{name}: [{shape.value}]"
        elif shape.depth > 1 and _is_ragged(examples[name]):
            yield f"{name}: ragged"


def _name_the_words(shapes: Shapes) -> Iterator[str]:
    for shape in shapes.values():
        if shape.is_a_text:
            yield from [parsing.field_name(name) for _, name in shape.columns] or [shape.name]


def _find_equal_lengths(shapes: Shapes, examples: Examples) -> Iterator[str]:
    """The lengths that are equal in every example. A story often says so only by the way."""
    lists = [each for each in shapes.values() if each.depth and each.size(0).startswith("|")]
    for one, other in combinations(lists, 2):
        lengths = [[_lengths(each, 0) for each in examples[e.name]] for e in (one, other)]
        if lengths[0] and lengths[0] == lengths[1]:
            yield f"{other.size(0)} = {one.size(0)}"
    for shape in lists:
        given = examples[shape.name]
        has_rows = any(len(_lengths(each, 1)) > 1 for each in given)
        if shape.is_a_text and shape.depth == 1 and has_rows and not _is_ragged(given):
            yield f"{shape.size(1)} = {shape.name}_width"


def _find_defaults(shapes: Shapes, examples: Examples) -> Iterator[str]:
    """What every example shows of a length, for a statement that does not bound it."""
    for name, shape in shapes.items():
        given = examples[name]
        if shape.depth == 2 and given and not shape.columns:
            if all(_lengths(each, 0) * len(each) == _lengths(each, 1) for each in given):
                yield f"{shape.size(1)} = {shape.size(0)}"
            if width := _only_length(given, 1):
                yield f"{shape.size(1)} = {width}"
        if shape.is_a_text and not shape.columns and _only_length(given, shape.depth) == 1:
            yield f"{shape.size(shape.depth)} = 1"


def _reword(said: list[Sentence], shapes: Shapes) -> Iterator[Sentence]:
    """The sentences with names in them, and without those that only explain."""
    story = [each for each in said if each.section is Section.STORY]
    limits = [each for each in said if each.section is not Section.STORY]
    story_texts = [each.text for each in story]
    texts = korean.with_names_for_nouns(list(_name_all(limits, shapes)), story_texts, shapes)
    names = [*shapes, *(name for each in shapes.values() for _, name in each.columns)]
    for sentence, text in zip(limits, texts, strict=True):
        if not _SAYS_NOTHING.fullmatch(text):
            marked = marking.marked(korean.without_units(text), names)
            yield Sentence(sentence.said, marked, Section.CONSTRAINTS)
    for text in korean.letters_in_the_story(story_texts, shapes):
        yield Sentence(text, marking.marked(text, names), Section.STORY)
    for sentence in story:
        text = sentence.text
        if korean.is_an_order(text):  # Only what comes before "주어질 때" is about the input.
            text = "".join(text.rpartition("주어")[:2])
        yield sentence._replace(text=marking.marked(with_names(text, shapes), names))


def _name_all(limits: list[Sentence], shapes: Shapes) -> Iterator[str]:
    strings = any_of(name for name, each in shapes.items() if each.is_a_text and not each.depth)
    last: list[Shape] = []  # The parameters that were named last.
    for sentence in limits:
        text = korean.reworded(korean.with_its_subject(sentence.text, last, shapes), shapes)
        last = [shapes[name] for name in re.findall(any_of(shapes), text)[:1]] or last
        text = korean.without_explanations(_without_rows(text, shapes))
        for pattern, wording in _ENGLISH_WORDINGS.items():
            text = re.sub(pattern.replace("STRING", f"({strings})"), wording, text)
        yield with_names(text, shapes)


def _without_rows(text: str, shapes: Shapes) -> str:
    """Take out "[u, v] 형태입니다", which a row's form now says."""
    for shape in shapes.values():
        labels = (rf"`?{re.escape(label)}`?(?:\([^()]*\))?" for label, _ in shape.columns)
        pattern = _SAYS_IT_IS_A_ROW.replace("ROW", rf"\[ ?{', ?'.join(labels)} ?\]")
        if found := re.search(pattern, text):
            before = re.sub(r"^[^≤<]*?(?:[은는를]|=+) ", "", text[: found.start()])
            text = before + text[found.end() :].lstrip(" ,")
    return text
