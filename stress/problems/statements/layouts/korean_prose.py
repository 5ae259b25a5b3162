"""The layout from sentences such as "첫째 줄에 N이 주어진다", as Baekjoon has.

A saved Baekjoon statement has no samples. So where the words leave a choice, the sentence that
left it stays unread, unless there are samples to make that choice.
"""

import re
from collections.abc import Iterator, Sequence

from stress.inputs.phrases import marking
from stress.problems.statements.layouts import (
    korean_loose_bounds,
    korean_names,
    korean_queries,
    korean_spelling,
    korean_unsaid,
)
from stress.problems.statements.layouts.guess import Guess
from stress.problems.statements.layouts.korean_lines import Outline
from stress.problems.statements.layouts.korean_nouns import Nouns
from stress.problems.statements.layouts.korean_repairing import Repair
from stress.problems.statements.layouts.korean_shapes import UNCOUNTED, Shapes
from stress.problems.statements.layouts.korean_values import Value
from stress.problems.statements.page import Page
from stress.problems.statements.sentences import Section, Sentence, is_a_promise

_LONGEST_INPUT, _LONGEST = 4000, 20_000  # Characters. A longer statement would take too long.
_MOST_VALUES, _MOST_CHOICES = 40, 6
_BOUNDS_IN_BRACKETS = re.compile(r"\((\$[^$≤]*≤[^$]*\$)\)")
_A_BARE_LENGTH = re.compile(r"(?:^|, |[이그각는] )길이[는가] (?:최대 )?\$")
_AT_MOST = r"[^.]*\$ ?(?:이하|보다 작|[을를] 넘|까지)"
_HAS_A_LENGTH = r"(?:의 길이|[은는] [^$]*(?:길이[가는] \$|문자열이))"
_AN_EXAMPLE = re.compile(r"예를 들|예시|예제|그림|\$[^$<≤]*=")


def guesses(page: Page, said: tuple[Sentence, ...], samples: Sequence[str]) -> Iterator[Guess]:
    has_samples = bool(samples)
    about_the_input = "".join(each.text for each in said if each.section is Section.INPUT)
    length = sum(len(each.text) for each in said) + sum(len(each.text) for each in page.output)
    is_too_long = len(about_the_input) > _LONGEST_INPUT or length > _LONGEST
    if is_too_long or not re.search("[가-힣]", about_the_input):
        return
    said += tuple(korean_unsaid.bounds_on_the_answer(page.output))
    sentences = [part for each in said for part in korean_spelling.mended(each)]
    likeliest = Shapes(Outline(sentences), has_samples, reversed_choice=None)
    if not 0 < len(likeliest.outline.values()) <= _MOST_VALUES:
        return
    output = " ".join(each.text for each in page.output)
    yield _guess(likeliest, output)
    if has_samples:
        for choice in range(min(likeliest.choices, _MOST_CHOICES)):
            yield _guess(Shapes(Outline(sentences), has_samples, choice), output)
        yield _guess(Shapes(Outline(sentences), has_samples, None), output, samples)


def _guess(shapes: Shapes, output: str, samples: Sequence[str] = ()) -> Guess:
    """With `samples`, each line is repaired to fit them."""
    outline = shapes.outline
    repair = Repair(shapes, samples)
    repair.find_the_last_line()
    for line in outline.lines:
        korean_queries.give_forms(outline, line)
        korean_names.choose_all(outline, line)
        shapes.settle(line)
        if not line.forms:
            repair.mend(line)
    sentences = list(_about_the_input(outline))
    implied = [*shapes.lengths, *korean_unsaid.trees(shapes)]
    defaults = [e for line in outline.lines for e in korean_unsaid.usual_bounds(outline, line)]
    outline.unsure += korean_unsaid.doubts(outline)
    outline.unsure += korean_unsaid.doubt_the_paths(outline, output)
    layout = tuple(_written(outline))
    # A constraint that has no known word is unread.
    sentences += (Sentence(said, "모름", Section.CONSTRAINTS) for said in outline.unsure)
    sentences += _story(outline)
    words = tuple(value.name for value in outline.values() if value.is_a_word)
    return Guess(
        layout,
        tuple(sentences),
        tuple(implied),
        words,
        defaults=tuple(defaults),
        loose_bounds=tuple(korean_loose_bounds.find(outline, shapes.has_samples)),
    )


def _written(outline: Outline) -> Iterator[str]:
    lines = outline.lines
    count = outline.count_of_tests()
    tests = ""
    if count and not outline.last_line:
        tests, lines = count.name, lines[1:]
    elif outline.has_uncounted_tests():
        tests = UNCOUNTED
    if tests:
        yield f"{tests} tests:"
    for line in lines:
        items = " ".join(value.item or value.name for value in line.values)
        items = " | ".join(line.forms) or items
        is_a_whole_test = line is lines[0] and line.repeats == tests
        if line.repeats and not is_a_whole_test:
            items = f"{line.repeats} lines: {items}"
        yield f"  {items}" if tests else items
    if outline.last_line:
        yield outline.last_line if outline.last_line[-1].isdigit() else f'"{outline.last_line}"'


def _about_the_input(outline: Outline) -> Iterator[Sentence]:
    """The sentences about the input, with a name for each noun."""
    bounded = korean_names.find_bounded(outline.text())
    for value in outline.values():
        value.is_bounded = value.name in bounded or "$" in value.words
    for line in outline.lines:
        for value in line.values:
            words = value.words.replace("@", f", ${value.name}$는 ")
            asides = re.sub(r"(?<=\(\$)(?=[<≤])", f"{value.name} ", value.asides)  # "(≤ 9)"
            own = Sentence(line.said, f"{words}, ${value.name}${asides}", Section.INPUT)
            yield _with_names(outline, own, [value])._replace(subject=(value.name,))
        yield from (_with_names(outline, each, line.values) for each in line.prose)
    for sentence in outline.opening:
        yield _with_names(outline, sentence, [])
    for sentence in outline.constraints:
        yield _with_names(outline, sentence, outline.lines[-1].values)


def _with_names(outline: Outline, sentence: Sentence, latest: list[Value]) -> Sentence:
    nouns = Nouns(outline.values(), latest)
    text = nouns.with_names(sentence.text)
    text = korean_names.with_each_numbered_name(text, outline.values())
    if any(outline.text(Section.INPUT).count(noun) < 2 for noun in nouns.guessed):
        outline.unsure.append(sentence.said)
    for value in outline.values():
        name = re.escape(f"${value.name}$")
        value.is_a_word |= not value.item and bool(re.search(name + _HAS_A_LENGTH, text))
        value.is_bounded |= bool(re.search(name + _AT_MOST, text))
    topic = (latest[0].name,) if len(latest) == 1 else ()
    if _A_BARE_LENGTH.search(text) and not any(value.is_a_word for value in latest):
        outline.unsure.append(sentence.said)  # A number's length would be taken for its size.
    return sentence._replace(text=text, topic=topic)


def _story(outline: Outline) -> Iterator[Sentence]:
    """The story without its examples, whose numbers are no bounds. Those in brackets are."""
    nouns = Nouns(outline.values())
    names = {value.name for value in outline.values()}
    stated = set(korean_names.find_bounded(outline.text(Section.INPUT, Section.CONSTRAINTS)))
    for sentence in outline.sentences:
        is_an_example = _AN_EXAMPLE.search(sentence.text) and not is_a_promise(sentence)
        if sentence.section is Section.INPUT and not is_a_promise(sentence):
            # The words that the layout has used up may still hint at a property.
            yield Sentence(sentence.said, marking.MARKED.sub("…", sentence.text), Section.STORY)
        elif sentence.section is Section.STORY and not is_an_example:
            yield sentence._replace(text=nouns.with_names(sentence.text))
            for clause in korean_unsaid.find_restrictions(sentence.text, names):
                yield Sentence(sentence.said, clause, Section.INPUT)
            for bounds in _BOUNDS_IN_BRACKETS.findall(sentence.text):
                bounded = set(korean_names.find_bounded(bounds))
                # Other bounds for one name are those of some case.
                is_settled = len(bounded) == 1 and bounded <= stated
                if bounded <= names and not is_settled:
                    yield Sentence(sentence.said, bounds, Section.INPUT)
