"""Describe a large input in one line, such as "N = 100,000, K = 50,000, random values"."""

from stress.inputs.shapes.patterns import PAIRS, Pattern
from stress.inputs.shapes.shape import PARTS, Shape, Site, SiteKind, SiteMap
from stress.model.input import Input
from stress.model.message import Message, joined
from stress.model.results.large import in_words
from stress.model.words import brief, clauses

_MOST_PATTERNS = 4


def describe_input(given: Input, layout: SiteMap) -> Message:
    sizes = _sizes_in_words(given, layout)
    groups = _names_by_pattern(given.origin.shape, layout)
    if list(groups) == [Pattern.RANDOM.formula.words]:
        return joined(", ", [sizes, Message("random values")])
    parts = []
    for words, names in groups.items():
        parts.append(joined(": ", [joined(", ", dict.fromkeys(names)), words]))
    return clauses([sizes, *parts[:_MOST_PATTERNS]])


def _sizes_in_words(given: Input, layout: SiteMap) -> str:
    first_line = Message('it starts with "{line}"', line=brief(given.text.partition("\n")[0]))
    sizes = in_words(given.sizes) or first_line
    count = given.origin.shape.tests
    is_counted = layout.many_tests and layout.many_tests.is_counted
    if count and not is_counted:
        return clauses([Message("{count:,} tests", count=count), sizes])
    return sizes


def _names_by_pattern(shape: Shape, layout: SiteMap) -> dict[str, list[str]]:
    """For each pattern's words, the names of the elements that follow it."""
    names: dict[str, list[str]] = {}
    paired = set()
    for one, other in layout.pairs:
        first, second = shape[one.id], shape[other.id]
        words = PAIRS.get((first.pattern, second.pattern))
        if words and one.id not in paired and not (first.then or second.then):
            paired |= {one.id, other.id}
            names.setdefault(words, []).extend([one.name_without_index, other.name_without_index])
    for site in layout.elements:
        if site.id not in paired and _is_described(shape, site):
            names.setdefault(_words(shape, site), []).append(site.name_without_index)
    return names


def _is_described(shape: Shape, site: Site) -> bool:
    """A word from the samples is described as a whole, and any other by its length and letters."""
    if site.kind is SiteKind.NUMBER:
        return True
    is_from_the_samples = shape[site.id - site.id % PARTS].is_seen
    return is_from_the_samples if site.kind is SiteKind.WORD else not is_from_the_samples


def _words(shape: Shape, site: Site) -> str:
    if runs := shape[site.id].runs:
        return Message("{count} long runs, each of one value", count=len(runs))
    first, then = shape[site.id].pattern.formula.words, shape[site.id].then
    return Message("{first}, then {then}", first=first, then=then.formula.words) if then else first
