"""Describe a large input in one line, such as "N = 100,000, K = 50,000, random values"."""

from stress.inputs.shapes.patterns import PAIRS, Pattern
from stress.inputs.shapes.shape import PARTS, Shape, Site, SiteKind, SiteMap
from stress.model.input import Input
from stress.model.message import Message, joined
from stress.model.results.large import in_words
from stress.model.words import brief, clauses

_MOST_PATTERNS = 4


def describe_input(given: Input, layout: SiteMap) -> Message:
    shape = given.origin.shape
    first_line = Message('it starts with "{line}"', line=brief(given.text.partition("\n")[0]))
    sizes = in_words(given.sizes) or first_line
    if shape.tests and not (layout.many_tests and layout.many_tests.is_counted):
        sizes = clauses([Message("{count:,} tests", count=shape.tests), sizes])
    names: dict[str, list[str]] = {}  # For each pattern's words, the sites that follow it.
    paired = set()
    for one, other in layout.pairs:
        words = PAIRS.get((shape[one.id].pattern, shape[other.id].pattern))
        if words and one.id not in paired and not (shape[one.id].then or shape[other.id].then):
            paired |= {one.id, other.id}
            names.setdefault(words, []).extend([one.name_without_index, other.name_without_index])
    for site in layout.elements:
        # Describe a word from the samples as a whole, and any other by its length and letters.
        is_a_word, word = site.kind is SiteKind.WORD, shape[site.id - site.id % PARTS]
        if site.id not in paired and (site.kind is SiteKind.NUMBER or is_a_word == word.is_seen):
            names.setdefault(_words(shape, site), []).append(site.name_without_index)
    if list(names) == [Pattern.RANDOM.formula.words]:
        return joined(", ", [sizes, Message("random values")])
    parts = [
        joined(": ", [joined(", ", dict.fromkeys(group)), words]) for words, group in names.items()
    ]
    return clauses([sizes, *parts[:_MOST_PATTERNS]])


def _words(shape: Shape, site: Site) -> str:
    first, then = shape[site.id].pattern.formula.words, shape[site.id].then
    return Message("{first}, then {then}", first=first, then=then.formula.words) if then else first
