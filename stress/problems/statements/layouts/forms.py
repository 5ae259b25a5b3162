"""The forms of a query that a statement lists in its prose, such as "`1 l r`: add a range"."""

import re
from collections.abc import Iterable

from stress.problems.statements.sentences import Sentence

_NAME = r"[A-Za-z](?:_\{?\w\}?)?"
# A fixed word and its names, at the start of an item or after a word that brings in a format.
_A_FORM = re.compile(
    r"(?:^\W?|[:\"“] ?|\b(?:format|form|as|or) )"
    rf"(?P<form>(?:`(?:[^\s`]|[A-Z]+|[a-z]+)(?: {_NAME})*`|\$[-+\d](?: {_NAME})*\$)"
    rf"(?: ?[$`]{_NAME}(?: {_NAME})*[$`])*)"
    r"(?=[\"”]? ?(?:[:(—–.,]|or |- |$))"
)
_A_CASE = re.compile(r"^[Ii]f \$\w+(?:_\w)? ?= ?(\d)\$(.*)")


def listed_in(sentences: Iterable[Sentence]) -> list[str]:
    """The forms in the language of constraints, the fullest for each first word."""
    forms: dict[str, list[str]] = {}
    for sentence in sentences:
        found = [re.sub("[$`]", " ", each).split() for each in _A_FORM.findall(sentence.text)]
        for first, *names in filter(None, found or _after_a_condition(sentence.text)):
            if len(names) >= len(forms.get(first, [])):
                forms[first] = [name.partition("_")[0] for name in names]
    if not any(forms.values()):
        return []
    return [" ".join([fixed(first), *names]) for first, names in _of_one_kind(forms).items()]


def _after_a_condition(text: str) -> list[list[str]]:
    """The form in "If t = 1, two integers i and x follow (1 ≤ i ≤ n…)": the names with bounds."""
    case = _A_CASE.match(text)
    if not case:
        return []
    before_the_bounds = case[2].partition("(")[0]
    return [[case[1], *re.findall(rf"\$({_NAME})\$", before_the_bounds)]]


def _of_one_kind(forms: dict[str, list[str]]) -> dict[str, list[str]]:
    """Leave out quoted text that is unlike the forms with names, such as `Yes` among numbers."""
    kinds = {_kind_of(first) for first, names in forms.items() if names}
    return {first: names for first, names in forms.items() if _kind_of(first) in kinds}


def _kind_of(word: str) -> tuple[bool, bool, bool]:
    return word.isdigit(), word.isupper(), word.islower()


def fixed(text: str) -> str:
    """A word that stands in the input as it is."""
    return text if re.fullmatch(r"-?\d+", text) else f'"{text}"'
