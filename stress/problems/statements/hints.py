"""Properties that a sentence gives in passing, as in "You are given a tree"."""

import re
from collections.abc import Iterator, Sequence

from stress.inputs.phrases import table
from stress.inputs.phrases.table import Hint
from stress.problems.statements import columns
from stress.problems.statements.fitting import Fit
from stress.problems.statements.sentences import Sentence


def apply(fit: Fit, sentences: Sequence[Sentence], has_samples: bool) -> list[Sentence]:
    """Add each hinted property that the samples have. Return the sentences that stay unread."""
    first_mentions: dict[Hint, Sentence] = {}
    for sentence in sentences:
        for hint, pattern in table.for_the_language_of(sentence.text).hints.items():
            if pattern.search(sentence.text):
                first_mentions.setdefault(hint, sentence)
    unread = []
    for hint, sentence in first_mentions.items():
        if re.search(hint.unless, "\n".join(fit.accepted)):
            continue
        if _is_about_something_else(sentence, fit):
            continue
        meanings = list(_meanings(hint, fit))
        if not has_samples:  # Only they can tell which values have the property.
            is_of_edges = any("{edge}" in meaning for meaning in hint.means)
            is_settled = not meanings and (is_of_edges or hint.is_refutable)
        else:
            accepted = [meaning for meaning in meanings if fit.accept(meaning)]
            is_partial = any(columns.is_only_for_each_row(e, fit.description) for e in accepted)
            is_settled = (bool(accepted) or hint.is_refutable) and not is_partial
        if not is_settled:
            unread.append(sentence)
    return unread


def _is_about_something_else(sentence: Sentence, fit: Fit) -> bool:
    """A few single numbers are no tree or array. But a sentence may tell two of them apart."""
    description = fit.description
    if columns.has_rows(description) or description.arguments:
        return False
    if any(field.count is not None or field.letters for field in description.fields):
        return False
    names = {field.name for field in description.fields}
    return len(names.intersection(re.findall(r"[A-Za-z]\w*", sentence.text, re.ASCII))) < 2


def _meanings(hint: Hint, fit: Fit) -> Iterator[str]:
    description = fit.description
    places = {
        "{edge}": [columns.find_the_edge(description)],
        "{array}": columns.find_arrays(description),
        "{row}": columns.find_pairs(description),
    }
    for meaning in hint.means:
        for place, all_names in places.items():
            if place in meaning:
                yield from (meaning.replace(place, names) for names in all_names if names)
