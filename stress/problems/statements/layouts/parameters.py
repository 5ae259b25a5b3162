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
    r"(?:\d개의 정수 )?ROW(?: \d개의 정수)?(?:의? ?(?:형태|형식|꼴))?(?:의 길이가 \d인)?(?:의? (?:\d차원 )?정수 배열)?"
    r"(?:입니다|이며|으?로(?: 주어집니다| 이루어져 있(?:습니다|으며))?|이?라고? (?:했을|할) 때|(?=\W*$))"
)
# What is left of a sentence that only gave a row's form or its length.
_SAYS_NOTHING = re.compile(
    r"(?:(\S+)(?:(?: ?=+|,|[은는]) ?\1)+ ?(?:입니다)?|다음을 만족합니다)?[ .,]*"
    r"|(\S+) == \(\2 \+ 1\) - 1|All \|\w+\[i\]\| are equal\."
    r"|(?:모든 )?\|\w+\[i\]\|[은는] (?:모두 )?(?:같습니다|동일합니다)\.?"
)
# LeetCode says so if lengths are equal, and Programmers often does not.
_MAY_MEAN_EQUAL_LENGTHS = re.compile(
    r"[가-힣]|(?:same|equal) (?:length|size)|(?:length|size) [mn]\b|are equal|grid|matrix"
)
_ENGLISH_WORDINGS = {
    r"(\S+) ==? (\S+) or \1 ==? (\S+?)(?=\.?$)": r"\1 is \2 or \3",
    r"^(\S+) ==? (?=\S+ or \S+$)": r"\1 is ",
    r"^(STRING)\[[ij]\](?= is )": r"Each character of \1",
}
# How LeetCode ties a letter that is no parameter to a length, and what then stands for the letter.
_LETTERS_FOR_LENGTHS = {
    r"(?P<name>NAME)\.length == (?P<letter>[a-z]) - 1\b": r"(\g<name>.length + 1)",
    r"(?P<name>NAME) of (?:size|length) (?P<letter>[a-z])\b(?! ?[-+*x])": r"\g<name>.length",
    r"\b(?P<letter>k) == (?P<name>NAME)\.length": "K",  # A `k` would be taken for an index.
}


def guesses(
    page: Page, said: tuple[Sentence, ...], samples: Sequence[str], signature: Signature
) -> Iterator[Guess]:
    plain = {each.name: _shape_of(each.name, each.kind) for each in signature.parameters}
    examples = _read_examples(samples, list(plain))
    is_short = [len(each.text) <= _LONGEST_SENTENCE for each in said[:_MOST_SENTENCES]]
    usual = [each for each, is_usual in zip(said, is_short, strict=False) if is_usual]
    others = tuple(each for each in said if each not in usual)
    bare = _without_marks(usual, _find_own_names(page, usual, list(plain)), plain)
    bare = _with_lengths_for_letters(bare, plain)
    with_rows = {name: _as_a_row(each, bare, examples, plain) for name, each in plain.items()}
    may_be_equal = any(_MAY_MEAN_EQUAL_LENGTHS.search(each.text) for each in bare)
    for shapes in with_rows, plain:
        yield Guess(
            lines=tuple(_say_the_forms(shapes, examples)),
            sentences=(*_reword(bare, shapes), *others),
            implied=tuple(_find_implied(shapes, examples)),
            words=tuple(_name_the_words(shapes)),
            equal_lengths=tuple(_find_equal_lengths(shapes, examples) if may_be_equal else ()),
            defaults=tuple(_find_defaults(shapes, examples)),
        )


def _shape_of(name: str, kind: ValueType | None) -> Shape:
    base, depth = kind or ValueType(Base.LONG)
    if base is Base.CHARACTER and depth == 1:  # The language takes it for a word.
        depth = 0
    return Shape(name, depth, base in (Base.STRING, Base.CHARACTER))


def _find_own_names(page: Page, said: list[Sentence], names: list[str]) -> dict[str, str]:
    """The signature's names, by the statement's. A solution may have renamed its parameters."""
    if page.parameters and set(page.parameters) != set(names):
        return dict(zip(page.parameters, names, strict=False))
    limits = " ".join(each.said for each in said if each.section is Section.CONSTRAINTS)
    mentioned = set(re.findall(r"[A-Za-z]\w*(?=`?[은는의])", limits, re.ASCII))
    if len(names) == len(mentioned) == 1 and not re.search(any_of(names), limits):
        return {mentioned.pop(): names[0]}  # The table of examples has another name for it.
    return {}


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
    bounds = " ".join(each for each in texts if re.search("[<≤]", each)).replace("`", "")
    names = any_of(re.findall(r"[A-Za-z]\w*", bounds, re.ASCII))
    no_letters = rf"`({names}|\[.+?\]|[^`]*[가-힣][^`]*|(?:\w+ ?[-+*] ?)?\d[\d,^{{}}]*)`"
    if not any(each.is_a_text for each in shapes.values()):
        no_letters = "`([^`]+)`"
    return [
        each._replace(text=re.sub(no_letters, r"\1", text))
        for each, text in zip(said, texts, strict=True)
    ]


def _with_lengths_for_letters(said: list[Sentence], shapes: Shapes) -> list[Sentence]:
    """Rewrite the `n` of `edges.length == n - 1`, since the language knows only `n == |edges|`."""
    text = "\n".join(each.text for each in said)
    taken = {*shapes, *re.findall(r"\b([a-jl-z]) == \S+\.length", text)}
    taken.update(re.findall(r"\.length == ([a-jl-z])(?: [<=]|$)", text, re.MULTILINE))
    lengths: dict[str, str] = {}
    for pattern, length in _LETTERS_FOR_LENGTHS.items():
        for found in re.finditer(pattern.replace("NAME", any_of(shapes)), text):
            if found["letter"] not in taken:
                lengths.setdefault(found["letter"], found.expand(length))
    return [
        each if each.section is Section.STORY else each._replace(text=renamed(each.text, lengths))
        for each in said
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


def _find_implied(shapes: Shapes, examples: Examples) -> Iterator[str]:
    """A word is not empty unless a constraint allows it, so an example that is must say so."""
    for name, shape in shapes.items():
        lengths = (length for each in examples[name] for length in _lengths(each, shape.depth))
        if shape.is_a_text and 0 in lengths:
            yield f"0 <= {shape.size(shape.depth)}"
        if examples[name] and all(isinstance(each, bool) for each in examples[name]):
            yield f"{name}: false | true"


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
        has_rows = any(len(each) > 1 and max(each) > 1 for each in (_lengths(e, 1) for e in given))
        if shape.is_a_text and shape.depth == 1 and has_rows and not _is_ragged(given):
            yield f"{shape.size(1)} = {shape.name}_width"


def _find_defaults(shapes: Shapes, examples: Examples) -> Iterator[str]:
    """What every example shows of a length, for a statement that does not bound it."""
    for name, shape in shapes.items():
        given = examples[name]
        if shape.depth == 2 and given and not shape.columns:
            if all(_lengths(each, 0) * len(each) == _lengths(each, 1) for each in given):
                yield f"{shape.size(1)} = {shape.size(0)}"
            elif width := _only_length(given, 1):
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
        text = korean.about_the_input(sentence.text)
        yield sentence._replace(text=marking.marked(with_names(text, shapes), names))


def _name_all(limits: list[Sentence], shapes: Shapes) -> Iterator[str]:
    strings = any_of(each.value for each in shapes.values() if each.is_a_text)
    last: list[Shape] = []  # The parameters that were named last.
    for sentence in limits:
        text = korean.reworded(korean.with_its_subject(sentence.text, last, shapes), shapes)
        last = [shapes[name] for name in re.findall(any_of(shapes), text)[:1]] or last
        text = korean.without_explanations(_without_rows(text, shapes))
        for pattern, wording in _ENGLISH_WORDINGS.items():
            text = re.sub(pattern.replace("STRING", strings), wording, text)
        yield with_names(text, shapes)


def _without_rows(text: str, shapes: Shapes) -> str:
    """Take out "[u, v] 형태입니다", which a row's form now says."""
    for shape in shapes.values():
        labels = (rf"`?{re.escape(label)}`?(?:\([^()]*\))?" for label, _ in shape.columns)
        pattern = _SAYS_IT_IS_A_ROW.replace("ROW", rf"\[ ?{', ?'.join(labels)} ?\]")
        if shape.columns and (found := re.search(pattern, text)):
            before = re.sub(r"^[^≤<]*?(?:[은는를]|=+) (?:.*의 $)?", "", text[: found.start()])
            text = before + text[found.end() :].lstrip(" ,")
    return text
